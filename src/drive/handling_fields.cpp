#include "drive/handling_fields.hpp"

#include <algorithm>
#include <bit>
#include <cstdio>

namespace crumple::drive {
namespace {

bool inside(float value, float low, float high) {
    return value >= low && value <= high;
}

std::string must_be(float low, float high) {
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "must be from %g to %g", low, high);
    return text.data();
}

bool is_list(const std::vector<float>& values, float low, float high) {
    return !values.empty() && values.size() <= longest_list &&
           std::ranges::all_of(values, [&](float value) { return inside(value, low, high); });
}

} // namespace

std::vector<HandlingField> fields_of(Handling& handling) {
    auto& [engine, transmission, brakes, steering, suspension, tyres, assists, aero] = handling;
    return {
        {"engine", "peak_torque_nm", &engine.peak_torque_nm, 0.01F, 100'000},
        {"engine", "boost", &engine.boost, 0.05F, 10},
        {"engine", "idle_rpm", &engine.idle_rpm, 200, 5000},
        {"engine", "redline_rpm", &engine.redline_rpm, 1000, 25'000},
        {"engine", "braking", &engine.braking, 0.02F, 1},
        {"transmission", "reverse_ratio", &transmission.reverse_ratio, lowest_ratio, highest_ratio},
        {"transmission", "final_drive", &transmission.final_drive, lowest_ratio, highest_ratio},
        {"transmission", "shift_s", &transmission.shift_s, 0, 2},
        {"transmission", "front_torque_share", &transmission.front_torque_share, 0.05F, 0.95F},
        {"transmission", "front_lock", &transmission.front_lock, 0, 1},
        {"transmission", "rear_lock", &transmission.rear_lock, 0, 1},
        {"transmission", "centre_lock", &transmission.centre_lock, 0, 1},
        {"brakes", "strength_g", &brakes.strength_g, 0, 10},
        {"brakes", "front_share", &brakes.front_share, 0, 1},
        {"brakes", "handbrake_g", &brakes.handbrake_g, 0, 10},
        {"steering", "lock_deg", &steering.lock_deg, 1, 70},
        {"steering", "full_input_g", &steering.full_input_g, 0, 5},
        {"steering", "time_s", &steering.time_s, 0, 3},
        {"steering", "ackermann", &steering.ackermann, 0, 1},
        {"suspension", "frequency_hz", &suspension.frequency_hz, 0.8F, 4},
        {"suspension", "bump_damping", &suspension.bump_damping, 0, 1.5F},
        {"suspension", "rebound_damping", &suspension.rebound_damping, 0, 1.5F},
        {"suspension", "bump_travel_m", &suspension.bump_travel_m, 0.01F, 1},
        {"suspension", "front_anti_roll", &suspension.front_anti_roll, 0, 2},
        {"suspension", "rear_anti_roll", &suspension.rear_anti_roll, 0, 2},
        {"suspension", "rollover_margin", &suspension.rollover_margin, 0, 5},
        {"tyres", "front_grip", &tyres.front_grip, 0.1F, 4},
        {"tyres", "rear_grip", &tyres.rear_grip, 0.1F, 4},
        {"tyres", "sliding_grip", &tyres.sliding_grip, 0.3F, 2},
        {"assists", "countersteer", &assists.countersteer, 0, 1.5F},
        {"assists", "slide_limit_deg", &assists.slide_limit_deg, 0, 80},
        {"aero", "drag_area_m2", &aero.drag_area_m2, 0, 30},
        {"aero", "downforce_area_m2", &aero.downforce_area_m2, 0, 10},
    };
}

std::string tyre_complaint(const Tyre& tyre) {
    const MagicFormula& formula = tyre.formula;
    constexpr float largest_coefficient = 1e6F;
    for (const float value : std::bit_cast<std::array<float, sizeof formula / sizeof(float)>>(formula)) {
        if (!(std::abs(value) < largest_coefficient)) return "a coefficient is not a number, or is over a million";
    }
    struct Figure {
        const char* name;
        float value, low, high;
    };
    for (const Figure& figure :
         {Figure{"the shape PCX1", formula.pcx1, 0.5F, 2.5F}, Figure{"the shape PCY1", formula.pcy1, 0.5F, 2.5F},
          Figure{"the friction PDX1", formula.pdx1, 0.01F, 5},
          Figure{"the size of the friction PDY1", std::abs(formula.pdy1), 0.01F, 5},
          Figure{"the stiffness PKX1", formula.pkx1, 0.5F, 500},
          Figure{"the size of the stiffness PKY1", std::abs(formula.pky1), 0.5F, 500},
          Figure{"the size of PKY2", std::abs(formula.pky2), 0.05F, 100}, Figure{"PKY4", formula.pky4, 0.5F, 4},
          Figure{"the nominal load in N", tyre.nominal_load_n, 0, 1e6F},
          Figure{"the relaxation length along, in m,", tyre.relaxation_along_m, 0.001F, 10},
          Figure{"the relaxation length across, in m,", tyre.relaxation_across_m, 0.001F, 10}}) {
        if (!inside(figure.value, figure.low, figure.high))
            return figure.name + (" " + must_be(figure.low, figure.high));
    }
    for (const float affinity : tyre.affinity) {
        if (!inside(affinity, 0.01F, 10)) return "each affinity " + must_be(0.01F, 10);
    }
    return {};
}

std::optional<HandlingComplaint> find_complaint(Handling handling) {
    for (const HandlingField& field : fields_of(handling)) {
        if (!inside(*field.value, field.low, field.high))
            return {{field.section, field.key, must_be(field.low, field.high)}};
    }
    const std::string list_rule = "must list from 1 to " + std::to_string(longest_list) + " numbers, and each ";
    if (!is_list(handling.engine.torque_curve, weakest_torque_share, 1))
        return {{"engine", "torque_curve", list_rule + must_be(weakest_torque_share, 1)}};
    if (handling.engine.redline_rpm < 3 * handling.engine.idle_rpm) {
        return {{"engine", "redline_rpm", "must be at least three times idle_rpm"}};
    }
    const std::vector<float>& ratios = handling.transmission.ratios;
    if (!is_list(ratios, lowest_ratio, highest_ratio)) {
        return {{"transmission", "ratios", list_rule + must_be(lowest_ratio, highest_ratio)}};
    }
    if (std::ranges::adjacent_find(ratios, std::less_equal{}) != ratios.end()) {
        return {{"transmission", "ratios", "must fall from first gear to top"}};
    }
    if (const std::string complaint = tyre_complaint(handling.tyres.tyre); !complaint.empty()) {
        return {{"tyres", "tyre", "is unusable: " + complaint}};
    }
    return std::nullopt;
}

} // namespace crumple::drive

// The tyres and set-ups that ship with Crumple.
#include "drive/units.hpp"

#include <crumple/handling.hpp>

namespace crumple {
namespace {

using drive::radps_per_rpm;

struct ClassTraits {
    float power_w_per_kg;
    float redline_rpm;
    float top_gear_kmh; // at the redline
    DrivenWheels driven;
    float drag_coefficient;
    float ride_hz;
    TyreKind tyre = TyreKind::all_season;
};

ClassTraits traits_of(VehicleClass vehicle_class) {
    using enum DrivenWheels;
    switch (vehicle_class) {
        case VehicleClass::hatchback:
            return {85, 6500, 240, front, 0.32F, 1.55F};
        case VehicleClass::sports:
            return {210, 7500, 320, rear, 0.33F, 1.9F, TyreKind::sport};
        case VehicleClass::suv:
            return {95, 6000, 240, all, 0.37F, 1.45F};
        case VehicleClass::pickup:
            return {90, 5500, 220, all, 0.44F, 1.45F};
        case VehicleClass::van:
            return {62, 4800, 190, rear, 0.38F, 1.5F};
        case VehicleClass::truck:
            return {36, 3400, 140, rear, 0.6F, 1.6F};
        case VehicleClass::bus:
            return {24, 2800, 120, rear, 0.6F, 1.45F};
        case VehicleClass::sedan:
            break;
    }
    return {110, 6500, 265, rear, 0.3F, 1.5F};
}

Handling street_handling(const CarModel& car) {
    constexpr float filled_share_of_outline = 0.84F;
    constexpr float travel_per_radius = 0.34F;
    constexpr float long_vehicle_m = 7;
    const ClassTraits traits = traits_of(car.vehicle_class);
    const float radius_m = car.wheels.empty() ? 0.3F : car.wheels.back().radius_m;
    const Vec3 size_m = car.bounds_m.empty() ? Vec3(0) : car.bounds_m.size();
    const float redline_radps = traits.redline_rpm * radps_per_rpm;

    Handling handling;
    handling.engine.redline_rpm = traits.redline_rpm;
    handling.engine.idle_rpm = std::min(handling.engine.idle_rpm, traits.redline_rpm / 5);
    handling.engine.peak_torque_nm =
        traits.power_w_per_kg * car.mass_kg / (redline_radps * handling.engine.torque_curve.back());
    handling.transmission.driven =
        car.rear_engine && traits.driven == DrivenWheels::front ? DrivenWheels::rear : traits.driven;
    handling.transmission.final_drive =
        redline_radps * radius_m / (traits.top_gear_kmh / kmh_per_mps * handling.transmission.ratios.back());
    handling.suspension.frequency_hz = traits.ride_hz;
    handling.suspension.bump_travel_m = std::clamp(travel_per_radius * radius_m, 0.08F, 0.18F);
    handling.tyres.tyre = stock_tyre(traits.tyre);
    handling.aero.drag_area_m2 = traits.drag_coefficient * filled_share_of_outline * size_m.x * size_m.y;
    if (size_m.z > long_vehicle_m) {
        handling.steering.lock_deg = 46;
        handling.steering.full_input_g = 0.7F;
        handling.steering.time_s = 0.4F;
    }
    return handling;
}

// Quick, planted and hard to spin.
void make_arcade(Handling& handling) {
    handling.engine.boost = 1.7F;
    handling.transmission.driven = DrivenWheels::all;
    handling.transmission.shift_s = 0.08F;
    handling.brakes.strength_g = 2.4F;
    handling.brakes.handbrake_g = 1.3F;
    handling.steering.full_input_g = 1.45F;
    handling.steering.time_s = 0.16F;
    handling.suspension.frequency_hz = 1.9F;
    handling.suspension.rollover_margin = 1.8F;
    handling.tyres.front_grip = 1.45F;
    handling.tyres.rear_grip = 1.6F;
    handling.tyres.sliding_grip = 1.15F;
    handling.assists.countersteer = 0.9F;
    handling.assists.slide_limit_deg = 35;
}

// The throttle swings the tail out, and the slide is easy to hold.
void make_drift(Handling& handling) {
    handling.engine.boost = 1.9F;
    handling.transmission.driven = DrivenWheels::rear;
    handling.transmission.shift_s = 0.1F;
    handling.transmission.rear_lock = 0.9F;
    handling.brakes.handbrake_g = 1.2F;
    handling.steering.lock_deg = 58;
    handling.steering.time_s = 0.18F;
    handling.steering.ackermann = 0.2F;
    handling.suspension.frequency_hz = 1.9F;
    handling.suspension.rear_anti_roll = 0.4F;
    handling.tyres.rear_grip = 1;
    handling.tyres.sliding_grip = 1.15F;
    handling.assists.traction_control = false;
    handling.assists.countersteer = 1;
    handling.assists.slide_limit_deg = 50;
}

} // namespace

Tyre stock_tyre(TyreKind kind) {
    // clang-format off
    Tyre tyre{.formula = {.pcx1 = 1.65F, .pdx1 = 1.04F, .pdx2 = -0.1F, .pex1 = 0.35F, .pkx1 = 21,
                          .pcy1 = 1.35F, .pdy1 = 0.97F, .pdy2 = -0.12F, .pdy3 = 1, .pey1 = -0.6F,
                          .pky1 = -21, .pky2 = 1.9F, .pvy3 = -0.6F}};
    switch (kind) {
        //                                         paved  wet    loose  soft   snow   ice
        case TyreKind::sport:      tyre.affinity = {1.18F, 1.04F, 0.88F, 0.80F, 0.55F, 0.70F}; break;
        case TyreKind::off_road:   tyre.affinity = {0.88F, 0.86F, 1.22F, 1.45F, 1.12F, 0.95F}; break;
        case TyreKind::winter:     tyre.affinity = {0.90F, 0.96F, 1.04F, 1.08F, 1.30F, 1.55F}; break;
        case TyreKind::all_season: return tyre;
    }
    // clang-format on
    // A low sidewall and a shallow tread answer more sharply than a tall, blocky one.
    const float sharpness = kind == TyreKind::sport ? 1.25F : 0.85F;
    tyre.formula.pkx1 *= sharpness;
    tyre.formula.pky1 *= sharpness;
    return tyre;
}

Handling handling_for(const CarModel& car, HandlingPreset preset) {
    Handling handling = street_handling(car);
    if (preset == HandlingPreset::arcade) make_arcade(handling);
    if (preset == HandlingPreset::drift) make_drift(handling);
    return handling;
}

} // namespace crumple

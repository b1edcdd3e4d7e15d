#include "drive/corner.hpp"

#include "drive/units.hpp"

namespace crumple::drive {
namespace {

// Rear tyres work a little more stiffly than front ones, whose steering gives; this keeps a car stable at speed.
constexpr float rear_stiffness_scale = 1.3F;
constexpr float natural_roll_centre_share = 0.2F; // of the height of the centre of mass
// The solver converges in its few passes only while a carcass is no stiffer than this for its load.
constexpr float stiffest_carcass_per_m = 110;
// A wheel's inertia is about that of this share of the mass that it carries, were it all at the tread.
constexpr float rim_mass_share = 0.028F;

// Loads that balance the car's weight and vary linearly over its plan, as those of equal springs would.
void share_weight(const MassProperties& mass, std::span<Corner> corners) {
    const auto lever = [&](const Corner& corner) {
        return Vec3(1, corner.setup.centre_m.x - mass.centre_m.x, corner.setup.centre_m.z - mass.centre_m.z);
    };
    constexpr float against_wheels_in_line = 1e-6F;
    Mat3 moments(against_wheels_in_line);
    for (const Corner& corner : corners) moments += glm::outerProduct(lever(corner), lever(corner));
    const float weight_n = mass.mass_kg * standard_gravity_mps2;
    const Vec3 plane = glm::inverse(moments) * Vec3(weight_n, 0, 0);
    const float least_n = 0.1F * weight_n / static_cast<float>(corners.size());
    for (Corner& corner : corners) corner.setup.rest_load_n = std::max(least_n, glm::dot(plane, lever(corner)));
}

void place_wheels(const CarModel& model, std::span<Corner> corners) {
    Bounds plan_m;
    for (const Wheel& wheel : model.wheels) plan_m.add(wheel.centre_m);
    constexpr float steered_share_of_wheelbase = 0.35F;
    float pivot_sum_m = 0;
    float rear_count = 0;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Wheel& wheel = model.wheels[index];
        CornerSetup& setup = corners[index].setup;
        setup = {.centre_m = wheel.centre_m, .radius_m = wheel.radius_m, .width_m = wheel.width_m};
        setup.front = plan_m.high.z - wheel.centre_m.z < steered_share_of_wheelbase * plan_m.size().z;
        for (std::size_t other = 0; other < corners.size(); ++other) {
            const Wheel& across = model.wheels[other];
            if (across.axle == wheel.axle && across.centre_m.x * wheel.centre_m.x < 0) {
                setup.partner = static_cast<int>(other);
            }
        }
        if (setup.front) continue;
        pivot_sum_m += wheel.centre_m.z;
        rear_count += 1;
    }
    for (Corner& corner : corners) corner.setup.ahead_of_pivot_m = corner.setup.centre_m.z - pivot_sum_m / rear_count;
}

void fit_suspension(const Handling::Suspension& suspension, CornerSetup& setup) {
    const float sprung_kg = setup.rest_load_n / standard_gravity_mps2;
    const float frequency_radps = 2 * pi * suspension.frequency_hz;
    setup.spring_n_per_m = sprung_kg * square(frequency_radps);
    setup.anti_roll_n_per_m =
        setup.spring_n_per_m * (setup.front ? suspension.front_anti_roll : suspension.rear_anti_roll);
    setup.bump_ns_per_m = 2 * sprung_kg * frequency_radps * suspension.bump_damping;
    setup.rebound_ns_per_m = 2 * sprung_kg * frequency_radps * suspension.rebound_damping;
    setup.bump_travel_m = suspension.bump_travel_m;
    constexpr float longest_droop_per_radius = 0.6F;
    setup.droop_m = std::min(setup.rest_load_n / setup.spring_n_per_m, longest_droop_per_radius * setup.radius_m);
    setup.inertia_kgm2 = rim_mass_share * sprung_kg * square(setup.radius_m);
}

void fit_tyre(const Handling::Tyres& tyres, CornerSetup& setup) {
    const Tyre& tyre = tyres.tyre;
    const float grip = setup.front ? tyres.front_grip : tyres.rear_grip;
    setup.grip = {grip, grip * tyres.sliding_grip, setup.front ? grip : grip * rear_stiffness_scale};
    setup.nominal_load_n = tyre.nominal_load_n > 0 ? tyre.nominal_load_n : setup.rest_load_n;
    const Vec2 stiffness_n = slip_stiffness_n(tyre.formula, setup.nominal_load_n, setup.rest_load_n);
    setup.carcass_n_per_m =
        glm::clamp(stiffness_n * setup.grip.stiffness / Vec2(tyre.relaxation_along_m, tyre.relaxation_across_m),
                   setup.rest_load_n, stiffest_carcass_per_m * setup.rest_load_n);
}

float roll_centre_m(const Handling& handling, const MassProperties& mass, std::span<const Corner> corners) {
    const float natural_m = natural_roll_centre_share * mass.centre_m.y;
    if (handling.suspension.rollover_margin <= 0) return natural_m;
    float half_track_m = 0;
    for (const Corner& corner : corners) {
        half_track_m += std::abs(corner.setup.centre_m.x) / static_cast<float>(corners.size());
    }
    const Handling::Tyres& tyres = handling.tyres;
    const float grip =
        std::abs(tyres.tyre.formula.pdy1) * tyres.tyre.affinity[0] * std::max(tyres.front_grip, tyres.rear_grip);
    return std::max(natural_m, mass.centre_m.y - half_track_m / (handling.suspension.rollover_margin * grip));
}

} // namespace

void fit_corners(const CarModel& model, const Handling& handling, const MassProperties& mass,
                 std::span<Corner> corners) {
    place_wheels(model, corners);
    share_weight(mass, corners);
    float front_load_n = 0;
    float rear_load_n = 0;
    for (const Corner& corner : corners) (corner.setup.front ? front_load_n : rear_load_n) += corner.setup.rest_load_n;

    const Handling::Brakes& brakes = handling.brakes;
    const float roll_centre_height_m = roll_centre_m(handling, mass, corners);
    for (Corner& corner : corners) {
        CornerSetup& setup = corner.setup;
        fit_suspension(handling.suspension, setup);
        fit_tyre(handling.tyres, setup);
        setup.roll_centre_m = roll_centre_height_m;
        const float share_of_end = setup.rest_load_n / (setup.front ? front_load_n : rear_load_n);
        const float torque_per_g_nm = share_of_end * (front_load_n + rear_load_n) * setup.radius_m;
        setup.brake_nm =
            torque_per_g_nm * brakes.strength_g * (setup.front ? brakes.front_share : 1 - brakes.front_share);
        setup.handbrake_nm = setup.front ? 0 : torque_per_g_nm * brakes.handbrake_g;
    }
}

} // namespace crumple::drive

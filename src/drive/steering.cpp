#include "drive/steering.hpp"

#include "core/trig.hpp"
#include "drive/units.hpp"

namespace crumple::drive {
namespace {

constexpr float return_speed_up = 1.6F;
// On top of the path's own curve, the front tyres need more slip than the rear to reach their limit.
constexpr float slip_allowance_rad = 3 * rad_per_deg;
// The rear tyres slip about this much in an ordinary hard corner, which is not a slide.
constexpr float slide_starts_rad = 3.5F * rad_per_deg;
constexpr float countersteer_from_mps = 1.5F;
constexpr float countersteer_full_mps = 5;
constexpr float spun_from_rad = 70 * rad_per_deg;
constexpr float spun_rad = 100 * rad_per_deg;
// In a slide the driver gets more lock to play with.
constexpr float slide_authority = 0.3F;

// How far the tail's path is to the right of where the car points, beyond ordinary slip.
float slide_rad(Vec3 tail_mps) {
    const float angle_rad = trig::atan2(-tail_mps.x, tail_mps.z);
    const float speed_mps = glm::length(Vec2(tail_mps.x, tail_mps.z));
    return (angle_rad - within(angle_rad, slide_starts_rad)) *
           ramp(countersteer_from_mps, countersteer_full_mps, speed_mps) *
           ramp(spun_rad, spun_from_rad, std::abs(angle_rad));
}

} // namespace

Quat hub_rotation(const CornerCondition& condition, float left_rad) {
    Quat rotation(1, 0, 0, 0);
    if (left_rad + condition.toe_rad != 0) rotation = trig::rotation({0, 1, 0}, left_rad + condition.toe_rad);
    if (condition.camber_rad != 0) rotation *= trig::rotation({0, 0, 1}, condition.camber_rad);
    return rotation;
}

void Steering::turn_wheels(const Handling& handling, float input, const Motion& motion, Vec3 road_mps,
                           std::span<Corner> corners, float dt_s) {
    const Handling::Steering& steering = handling.steering;
    const bool returning = input_ * (input - input_) < 0;
    input_ = steering.time_s > 0
                 ? move_towards(input_, input, (returning ? return_speed_up : 1) * dt_s / steering.time_s)
                 : input;

    const CornerSetup& first = corners.front().setup;
    const float wheelbase_m = first.ahead_of_pivot_m;
    const Vec3 pivot_m(0, first.roll_centre_m, first.centre_m.z - wheelbase_m);
    const Vec3 tail_mps = motion.velocity_at(pivot_m) - road_mps;
    const float slide = handling.assists.countersteer * slide_rad(tail_mps);
    const float lock_rad = steering.lock_deg * rad_per_deg;
    float reach_rad = lock_rad;
    if (steering.full_input_g > 0) {
        const float path_rad = trig::atan2(wheelbase_m * steering.full_input_g * standard_gravity_mps2,
                                           square(tail_mps.x) + square(tail_mps.z));
        reach_rad = std::min(lock_rad, path_rad + slip_allowance_rad + slide_authority * std::abs(slide));
    }
    angle_rad_ = within(input_ * reach_rad + slide, lock_rad);

    // Ackermann: every wheel's axle points at one centre, on the line of the rear axle.
    const float sine = -trig::sin(angle_rad_);
    const float cosine = trig::cos(angle_rad_);
    for (Corner& corner : corners) {
        const CornerSetup& setup = corner.setup;
        const float left_rad = setup.front
                                   ? trig::atan2(setup.ahead_of_pivot_m * sine,
                                                 wheelbase_m * cosine - steering.ackermann * setup.centre_m.x * sine)
                                   : 0;
        corner.hub_rotation = hub_rotation(corner.condition, left_rad);
    }
}

} // namespace crumple::drive

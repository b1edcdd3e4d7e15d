#include "core/failure.hpp"
#include "core/trig.hpp"

#include <crumple/driving.hpp>
#include <crumple/pad.hpp>
#include <crumple/tools/drive_tests.hpp>
#include <crumple/world.hpp>

#include <algorithm>
#include <deque>
#include <numeric>

namespace crumple {
namespace {

using Figures = std::vector<DriveFigure>;

constexpr float slowest_kmh = 5;
constexpr float fastest_kmh = 300;
constexpr float pad_m = 1000;
constexpr int pads_each_way = 8;
constexpr float stopped_mps = 0.02F;
constexpr double longest_test_s = 900;

// One car at the origin, facing +Z, on a long strip of one surface.
class Rig {
public:
    Rig(const SharedCarModel& model, const DriveTestDef& def, float speed_mps, Quat tilt = {1, 0, 0, 0})
        : host_(JoltHost::create()), world_(*host_) {
        SurfaceDef surface = builtin_surface(def.surface);
        surface.id = SurfaceId::first_custom;
        surface.name += " test strip";
        surface.patch_only = false;
        if (!def.bogging) surface.bogging_per_s = 0;
        or_fail(define_surface(world_, surface));
        for (int pad = -pads_each_way; pad <= pads_each_way; ++pad) {
            const Pose pose{tilt * Vec3(0, 0, static_cast<float>(pad) * pad_m), tilt};
            or_fail(lay_pad(world_, *host_, {surface.id, pose, {pad_m, 4, pad_m}}));
        }
        car_ = or_fail(world_.add_car({.model = model, .state = {{Vec3(0), tilt}, tilt * Vec3(0, 0, speed_mps)}}));
        body_ = world_.status(car_)->body;
        Handling handling = def.handling.value_or(handling_of(world_, car_));
        handling.assists.abs = handling.assists.abs && def.abs;
        // The rig's driver holds the wheel itself.
        handling.steering.full_input_g = handling.steering.time_s = 0;
        handling.assists.countersteer = handling.assists.slide_limit_deg = 0;
        or_fail(set_handling(world_, car_, handling));
        lock_rad_ = glm::radians(handling.steering.lock_deg);
    }

    void step(const Controls& controls) {
        set_controls(world_, car_, controls);
        world_.step();
    }
    BodyState state() const { return host_->state(body_); }
    double time_s() const { return world_.time_s(); }
    float tick_s() const { return world_.tick_s(); }
    float lock_rad() const { return lock_rad_; }

private:
    std::unique_ptr<JoltHost> host_;
    World world_;
    CarId car_;
    BodyId body_;
    float lock_rad_ = 0;
};

float level_speed_mps(const BodyState& state) {
    return glm::length(Vec2(state.velocity_mps.x, state.velocity_mps.z));
}

// Returns the length of the path.
double run_to_a_stop(Rig& rig, const Controls& controls) {
    double distance_m = 0;
    for (BodyState state = rig.state(); level_speed_mps(state) > stopped_mps;) {
        if (rig.time_s() > longest_test_s || state.pose.position_m.y < -1) {
            throw Failure("the car did not stop within the test strip");
        }
        const Vec3 heading_mps = state.velocity_mps;
        rig.step(controls);
        state = rig.state();
        // A stop can fall between two ticks, as the car rocks back on its tyres.
        if (glm::dot(state.velocity_mps, heading_mps) < 0) break;
        // The host moves a body at its final speed for the whole tick; the true path lies between the two.
        distance_m += 0.5 * (glm::length(heading_mps) + level_speed_mps(state)) * rig.tick_s();
    }
    return distance_m;
}

Figures brake(const SharedCarModel& car, const DriveTestDef& def) {
    const float speed_kmh = def.speed_kmh.value_or(100);
    const float speed_mps = speed_kmh / kmh_per_mps;
    Rig rig(car, def, speed_mps);
    const double distance_m = run_to_a_stop(rig, {.brake = 1, .gear = 0});
    return {{"speed_kmh", speed_kmh},
            {"distance_m", distance_m},
            {"mean_g", speed_mps * speed_mps / (2 * distance_m * standard_gravity_mps2)},
            {"time_s", rig.time_s()}};
}

Figures coast(const SharedCarModel& car, const DriveTestDef& def) {
    const float speed_kmh = def.speed_kmh.value_or(50);
    Rig rig(car, def, speed_kmh / kmh_per_mps);
    const double distance_m = run_to_a_stop(rig, {.gear = 0});
    return {{"speed_kmh", speed_kmh},
            {"distance_m", distance_m},
            {"mean_g", speed_kmh / kmh_per_mps / (rig.time_s() * standard_gravity_mps2)},
            {"time_s", rig.time_s()}};
}

Figures slope(const SharedCarModel& car, const DriveTestDef& def) {
    constexpr float slope_deg = 15;
    constexpr double hold_s = 60;
    if (def.speed_kmh) throw Failure("the slope test starts at rest, so it takes no speed");
    Rig rig(car, def, 0, trig::rotation({1, 0, 0}, -glm::radians(slope_deg)));
    while (rig.time_s() < hold_s) rig.step({.brake = 1, .gear = 0});
    return {{"drift_m", glm::length(rig.state().pose.position_m)}};
}

// Follows a circle that starts at the origin and bends to the left.
class CircleDriver {
public:
    CircleDriver(float radius_m, float wheelbase_m) : radius_m_(radius_m), wheelbase_m_(wheelbase_m) {}

    float wide_by_m(const BodyState& state) const { return glm::length(from_centre_m(state)) - radius_m_; }

    Controls drive(const Rig& rig, float target_mps) {
        constexpr float look_ahead_s = 0.9F;
        constexpr float learning_per_s = 0.5F;
        constexpr float usual_understeer_s2_per_m = 0.004F;
        constexpr float throttle_per_mps = 0.3F;
        constexpr float throttle_learning_per_m = 0.1F;
        const BodyState state = rig.state();
        const float speed_mps = level_speed_mps(state);
        const float outward_mps =
            glm::dot(glm::normalize(from_centre_m(state)), Vec2(state.velocity_mps.x, state.velocity_mps.z));
        const float error_m = wide_by_m(state) + look_ahead_s * outward_mps;
        const float ahead_m = wheelbase_m_ + look_ahead_s * speed_mps;
        const float correction_rad =
            2 * error_m / (ahead_m * ahead_m) * (wheelbase_m_ + usual_understeer_s2_per_m * speed_mps * speed_mps);
        understeer_rad_ += learning_per_s * correction_rad * rig.tick_s();
        cruise_ = std::clamp(cruise_ + throttle_learning_per_m * (target_mps - speed_mps) * rig.tick_s(), 0.0F, 1.0F);
        return {.throttle = cruise_ + throttle_per_mps * (target_mps - speed_mps),
                .steer = -(trig::atan(wheelbase_m_ / radius_m_) + correction_rad + understeer_rad_) / rig.lock_rad()};
    }

private:
    Vec2 from_centre_m(const BodyState& state) const {
        return {state.pose.position_m.x - radius_m_, state.pose.position_m.z};
    }

    float radius_m_;
    float wheelbase_m_;
    float understeer_rad_ = 0;
    float cruise_ = 0.1F;
};

// The figure is that of the best two seconds spent on the line.
Figures skidpad(const SharedCarModel& car, const DriveTestDef& def) {
    constexpr float usual_radius_m = 40;
    constexpr float on_line_m = 1;
    constexpr float lost_m = 4;
    constexpr float window_s = 2;
    constexpr float first_share_of_grip = 0.25F;
    constexpr float share_of_grip_per_s = 0.01F;
    constexpr double longest_s = 300;
    // The surface's nominal grip only sizes the circle and paces the driver.
    const float grip_mps2 = builtin_surface(def.surface).peak_grip * standard_gravity_mps2;
    Bounds wheels_m;
    for (const Wheel& wheel : car->wheels) wheels_m.add(wheel.centre_m);
    const float wheelbase_m = wheels_m.size().z;
    const float asked_mps = def.speed_kmh.value_or(0) / kmh_per_mps;
    const float radius_m = std::clamp(def.speed_kmh ? asked_mps * asked_mps / grip_mps2 : usual_radius_m,
                                      std::min(4 * wheelbase_m, usual_radius_m), pad_m / 5);
    const auto target_mps = [&](double time_s) {
        return std::sqrt(radius_m * grip_mps2 *
                         (first_share_of_grip + share_of_grip_per_s * static_cast<float>(time_s)));
    };

    Rig rig(car, def, target_mps(0));
    CircleDriver driver(radius_m, wheelbase_m);
    std::deque<float> recent_mps2;
    float best_mps2 = 0;
    while (rig.time_s() < longest_s && std::abs(driver.wide_by_m(rig.state())) < lost_m) {
        const Vec3 before_mps = rig.state().velocity_mps;
        rig.step(driver.drive(rig, target_mps(rig.time_s())));
        const BodyState state = rig.state();
        recent_mps2.push_back(glm::cross(before_mps, state.velocity_mps).y /
                              (std::max(level_speed_mps(state), stopped_mps) * rig.tick_s()));
        if (std::abs(driver.wide_by_m(state)) > on_line_m) recent_mps2.clear();
        const auto count = static_cast<float>(recent_mps2.size());
        if (count * rig.tick_s() < window_s) continue;
        best_mps2 = std::max(best_mps2, std::accumulate(recent_mps2.begin(), recent_mps2.end(), 0.0F) / count);
        recent_mps2.pop_front();
    }
    if (best_mps2 == 0) throw Failure("the car could not hold the skidpad's circle at any speed");
    return {{"lateral_g", best_mps2 / standard_gravity_mps2},
            {"radius_m", radius_m},
            {"speed_kmh", std::sqrt(best_mps2 * radius_m) * kmh_per_mps}};
}

} // namespace

Result<std::vector<DriveFigure>> run_drive_test(const SharedCarModel& car, const DriveTestDef& def) {
    if (!car || car->wheels.empty()) return Error{"a driving test needs a car with wheels"};
    if (def.speed_kmh && !(*def.speed_kmh >= slowest_kmh && *def.speed_kmh <= fastest_kmh)) {
        return Error{"the speed must be from 5 to 300 km/h"};
    }
    return catch_failure("", [&] {
        if (def.test == DriveTest::skidpad) return skidpad(car, def);
        if (def.test == DriveTest::slope) return slope(car, def);
        return def.test == DriveTest::coast ? coast(car, def) : brake(car, def);
    });
}

} // namespace crumple

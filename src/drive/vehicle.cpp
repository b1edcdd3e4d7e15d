#include "drive/vehicle.hpp"

#include "core/trig.hpp"
#include "drive/units.hpp"

namespace crumple::drive {
namespace {

constexpr int solver_passes = 3;
constexpr float air_density_kg_per_m3 = 1.2F;
constexpr float most_slip_for_gears = 1.2F;
// A landing's spike of load is over before the tyre can make much of it.
constexpr float most_useful_loads = 4;

// Not-a-number becomes zero.
float clean(float value, float low) {
    return std::isnan(value) ? 0 : std::clamp(value, low, 1.0F);
}

Vec3 air_force_on(const Handling::Aero& aero, Vec3 velocity_mps) {
    return -0.5F * air_density_kg_per_m3 *
           (aero.drag_area_m2 * glm::length(velocity_mps) * velocity_mps +
            Vec3(0, aero.downforce_area_m2 * square(velocity_mps.z), 0));
}

// The solve knows nothing of what else pushes on the body, such as a load on its roof. Unless a standing tyre's carcass
// takes up what that has moved, the car creeps away for ever.
void hold_ground(Corner& corner, const Motion& now, float dt_s) {
    constexpr float standing_mps = 0.5F;
    const Vec3 velocity_mps = now.velocity_at(corner.push_point_m);
    if (corner.load_n <= 0 || glm::length(velocity_mps) > standing_mps) return;
    corner.deflection_m -= glm::clamp(velocity_mps - corner.foreseen_mps, -standing_mps, standing_mps) * dt_s;
}

void start_rolling(Corner& corner, float speed_mps) {
    corner = {.setup = corner.setup, .condition = corner.condition, .spin_radps = speed_mps / corner.radius_m()};
    corner.hub_rotation = hub_rotation(corner.condition, 0);
}

} // namespace

Vehicle::Vehicle(const CarModel& model)
    : model_(&model),
      handling_(handling_for(model)),
      corners_(model.wheels.size()),
      struts_(corners_.size()),
      treads_(corners_.size()) {
    for (std::size_t wheel = 0; wheel < corners_.size(); ++wheel) {
        const Wheel& built = model.wheels[wheel];
        corners_[wheel].setup = {.centre_m = built.centre_m, .radius_m = built.radius_m};
    }
    driveline_.settle(handling_, 1);
}

void Vehicle::set_handling(const Handling& handling) {
    handling_ = handling;
    disturbed_ = true;
    if (!mass_as_built_) return;
    fit_corners(*model_, handling_, *mass_as_built_, corners_);
    driveline_.connect(handling_, corners_);
}

void Vehicle::set_controls(const Controls& controls) {
    Controls cleaned = controls;
    for (float* pedal : {&cleaned.throttle, &cleaned.brake, &cleaned.handbrake, &cleaned.clutch})
        *pedal = clean(*pedal, 0);
    cleaned.steer = clean(cleaned.steer, -1);
    disturbed_ = disturbed_ || cleaned != controls_;
    controls_ = cleaned;
}

void Vehicle::restart(const BodyState& state) {
    speed_mps_ = (glm::conjugate(state.pose.rotation) * state.velocity_mps).z;
    for (Corner& corner : corners_) start_rolling(corner, speed_mps_);
    steering_ = {};
    gearbox_ = {};
    // The solver starts each tick from the last one's impulses.
    std::ranges::fill(treads_, Tread{});
    driveline_ = {};
    if (mass_as_built_) reconnect();
    driveline_.settle(handling_, 1);
    road_mps_ = Vec3(0);
    disturbed_ = true;
}

void Vehicle::refit(int wheel) {
    start_rolling(corners_[wheel], speed_mps_);
    reconnect();
}

void Vehicle::fit_once(const MassProperties& mass) {
    if (mass_as_built_) return;
    mass_as_built_ = mass;
    set_handling(handling_);
}

void Vehicle::steer(const BodyState& state, const MassProperties& mass, float dt_s) {
    if (corners_.empty()) return;
    const Motion motion(state, mass);
    steering_.turn_wheels(handling_, controls_.steer, motion, motion.from_world(road_mps_), corners_, dt_s);
}

void Vehicle::change_gear(const Motion& start, float dt_s) {
    speed_mps_ = (start.velocity_mps() - start.from_world(road_mps_)).z;
    const float rolling_radps = corners_.empty() ? 0 : std::max(0.0F, speed_mps_) / corners_.back().setup.radius_m;
    const float wheel_radps =
        std::clamp(driveline_.wheel_radps(corners_), rolling_radps, most_slip_for_gears * rolling_radps);
    pedals_ = gearbox_.update(handling_, controls_, speed_mps_, wheel_radps, dt_s);
}

Vec3 Vehicle::bogging_force_n(const Corner& corner, Vec3 normal, const Motion& start, float dt_s) const {
    const float per_s = corner.road.surface->bogging_per_s;
    if (per_s == 0) return Vec3(0);
    const Vec3 velocity_mps =
        start.velocity_at(corner.push_point_m) - start.from_world(corner.road.hit->ground_velocity_mps);
    const float mass_kg = corner.setup.rest_load_n / standard_gravity_mps2;
    return -mass_kg * per_s / (1 + per_s * dt_s) * (velocity_mps - normal * glm::dot(velocity_mps, normal));
}

void Vehicle::push(const BodyState& state, const MassProperties& mass, Vec3 gravity_mps2, float engine_power,
                   float dt_s) {
    disturbed_ = false;
    const Motion start(state, mass);
    const std::size_t count = corners_.size();
    change_gear(start, dt_s);
    air_force_n_ = air_force_on(handling_.aero, start.velocity_mps());
    Motion motion = start;
    motion.accelerate((start.from_world(gravity_mps2) + air_force_n_ / mass.mass_kg) * dt_s);

    for (Corner& corner : corners_) hold_ground(corner, start, dt_s);
    for (std::size_t wheel = 0; wheel < count; ++wheel) struts_[wheel].meet_road(corners_[wheel], start, dt_s);
    for (std::size_t wheel = 0; wheel < count; ++wheel) {
        const Corner& corner = corners_[wheel];
        const bool joined = corner.setup.partner >= 0 && !corners_[corner.setup.partner].condition.lost;
        struts_[wheel].prepare(corner, joined ? corners_[corner.setup.partner].squeeze_m : corner.squeeze_m, dt_s);
        struts_[wheel].warm_start(motion);
    }
    // The tyres need their loads before they can be solved, and the loads feel last tick's tyre forces.
    Motion trial = motion;
    for (const Tread& tread : treads_) tread.warm_start(trial);
    const Motion with_tyres = trial;
    for (Strut& strut : struts_) strut.solve(trial);
    motion.add_change(with_tyres, trial);

    const Braking braking{pedals_.brake, pedals_.handbrake, handling_.assists.abs};
    for (std::size_t wheel = 0; wheel < count; ++wheel) {
        Corner& corner = corners_[wheel];
        const Strut& strut = struts_[wheel];
        const float load_n = std::min(strut.impulse_ns() / dt_s, most_useful_loads * corner.setup.rest_load_n);
        treads_[wheel].prepare(corner, handling_.tyres.tyre, start, strut.normal(), load_n, dt_s);
        treads_[wheel].set_brakes(corner, braking, dt_s);
        treads_[wheel].warm_start(motion);
    }
    driveline_.prepare(handling_, pedals_, gearbox_, engine_power, corners_, treads_, dt_s);

    for (int pass = 0; pass < solver_passes; ++pass) {
        for (Tread& tread : treads_) tread.look(motion);
        driveline_.solve(treads_);
        for (Tread& tread : treads_) tread.push(motion);
        for (Strut& strut : struts_) strut.solve(motion);
    }

    driveline_.finish();
    for (std::size_t wheel = 0; wheel < count; ++wheel) {
        Corner& corner = corners_[wheel];
        const Strut& strut = struts_[wheel];
        corner.load_n = strut.impulse_ns() / dt_s;
        corner.strike_mps = strut.strike_mps();
        corner.foreseen_mps = motion.velocity_at(corner.push_point_m);
        corner.force_n = treads_[wheel].finish(corner, dt_s) + strut.force_n(dt_s);
        if (!treads_[wheel].gripping()) continue;
        corner.force_n += bogging_force_n(corner, strut.normal(), start, dt_s);
        road_mps_ = corner.road.hit->ground_velocity_mps;
    }
    limit_slide(start, motion, mass, dt_s);
}

// An aid, and no part of the physics: a couple through the wheels that lets a slide only ease up to its limit.
void Vehicle::limit_slide(const Motion& start, const Motion& end, const MassProperties& mass, float dt_s) {
    constexpr float acts_from_mps = 3;
    constexpr float approach_per_s = 3;
    constexpr float firmness_per_s = 20;
    constexpr float strongest_radps2 = 6;
    const float limit_rad = handling_.assists.slide_limit_deg * rad_per_deg;
    if (limit_rad == 0 || speed_mps_ < acts_from_mps || (pedals_.throttle == 0 && pedals_.steer == 0)) return;
    const auto slide_of = [&](const Motion& motion) {
        const Vec3 velocity_mps = motion.velocity_mps() - start.from_world(road_mps_);
        return trig::atan2(velocity_mps.x, velocity_mps.z);
    };
    const float slide_rad = slide_of(start);
    const float way = std::copysign(1.0F, slide_rad);
    const float growth_radps = way * ((slide_of(end) - slide_rad) / dt_s - end.spin_radps().y);
    const float excess_radps = growth_radps - approach_per_s * (limit_rad - std::abs(slide_rad));
    if (excess_radps <= 0) return;
    const float torque_nm = way * mass.inertia_kgm2[1][1] * std::min(strongest_radps2, firmness_per_s * excess_radps);
    const auto lever_m = [&](const Corner& corner) { return corner.setup.centre_m.z - mass.centre_m.z; };
    float leverage_nm2 = 0;
    for (const Corner& corner : corners_) leverage_nm2 += corner.setup.rest_load_n * square(lever_m(corner));
    for (Corner& corner : corners_) {
        if (corner.load_n > 0)
            corner.force_n.x += torque_nm * corner.setup.rest_load_n * lever_m(corner) / leverage_nm2;
    }
}

bool Vehicle::is_idle() const {
    constexpr float still_radps = 0.2F;
    const auto still = [](const Corner& corner) {
        const bool deflating = corner.condition.punctured && corner.condition.deflation < 1;
        return corner.condition.lost || (std::abs(corner.spin_radps) < still_radps && !deflating);
    };
    return !disturbed_ && pedals_.throttle == 0 && steering_.input() == controls_.steer &&
           std::ranges::all_of(corners_, still);
}

void Vehicle::rest(float engine_power) {
    speed_mps_ = 0;
    driveline_.settle(handling_, engine_power);
    for (Corner& corner : corners_) corner.spin_radps = 0;
}

void Vehicle::coast(const BodyState& state, float dt_s) {
    speed_mps_ = (glm::conjugate(state.pose.rotation) * state.velocity_mps).z;
    for (Corner& corner : corners_) {
        corner.spin_radps = corner.condition.jammed ? 0 : speed_mps_ / corner.radius_m();
        corner.spin_rad += corner.spin_radps * dt_s;
        corner.spin_rad -= 2 * pi * std::floor(corner.spin_rad / (2 * pi));
        corner.hub_rotation = hub_rotation(corner.condition, 0);
    }
}

Dashboard Vehicle::dashboard() const {
    return {.speed_mps = speed_mps_,
            .engine_rpm = driveline_.engine_radps() / radps_per_rpm,
            .gear = gearbox_.gear(),
            .steer_rad = steering_.angle_rad(),
            .braking = pedals_.brake > 0,
            .abs_active = std::ranges::any_of(treads_, &Tread::abs_active),
            .traction_control_active = driveline_.traction_control_active()};
}

void Vehicle::add_to(Hasher& hasher) const {
    hasher.add(std::array{driveline_.engine_radps(), steering_.input(), static_cast<float>(gearbox_.gear())});
    for (const Corner& corner : corners_) {
        hasher.add(std::array{corner.spin_radps, corner.spin_rad, corner.travel_m, corner.deflection_m.x,
                              corner.deflection_m.y, corner.deflection_m.z, corner.condition.deflation});
    }
}

} // namespace crumple::drive

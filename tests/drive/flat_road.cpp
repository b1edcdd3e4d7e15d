#include "flat_road.hpp"

#include "core/trig.hpp"
#include "drive/units.hpp"

namespace crumple::drive {
namespace {

CarModel model_of(const CarPlan& plan) {
    CarModel model{.vehicle_class = plan.vehicle_class, .mass_kg = plan.mass_kg};
    model.bounds_m = {Vec3(-0.5F, 0, -0.5F) * plan.size_m, Vec3(0.5F, 1, 0.5F) * plan.size_m};
    for (int axle = 0; axle < static_cast<int>(plan.axles_m.size()); ++axle) {
        for (const float side : {1.0F, -1.0F}) {
            const Vec3 centre_m(side * 0.42F * plan.size_m.x, plan.radius_m, plan.axles_m[axle]);
            model.wheels.push_back({.centre_m = centre_m, .radius_m = plan.radius_m, .width_m = 0.2F, .axle = axle});
        }
    }
    return model;
}

MassProperties mass_of(const CarPlan& plan) {
    const Vec3 spread = plan.size_m * plan.size_m * plan.mass_kg / 14.0F;
    Mat3 inertia(0);
    for (int axis = 0; axis < 3; ++axis) inertia[axis][axis] = spread.x + spread.y + spread.z - spread[axis];
    return {plan.mass_kg, plan.centre_m, inertia};
}

} // namespace

std::vector<CarPlan> every_plan() {
    using enum VehicleClass;
    return {{},
            {hatchback, {1.7F, 1.5F, 3.9F}, 1050, {0, 0.56F, 0.28F}, 0.29F, {1.2F, -1.25F}},
            {sports, {1.9F, 1.2F, 4.4F}, 1350, {0, 0.45F, -0.15F}, 0.34F, {1.3F, -1.3F}},
            {pickup, {2, 1.9F, 5.5F}, 2200, {0, 0.8F, 0.4F}, 0.4F, {1.8F, -1.6F}},
            {van, {2, 2.5F, 5.4F}, 2400, {0, 1.05F, 0.2F}, 0.35F, {1.8F, -1.5F}},
            {bus, {2.5F, 3.2F, 12}, 13000, {0, 1.4F, -0.6F}, 0.5F, {3.5F, -2.2F, -3.5F}}};
}

FlatRoad::FlatRoad(const CarPlan& plan, float speed_kmh)
    : model(model_of(plan)),
      mass(mass_of(plan)),
      vehicle(model),
      state{.velocity_mps = {0, 0, speed_kmh / kmh_per_mps}} {
    vehicle.fit_once(mass);
    vehicle.restart(state);
}

Road FlatRoad::road_under(const Corner& corner) const {
    const WheelCast cast = cast_for(corner, {}, state.pose);
    const float tilt = (cast.from.rotation * Vec3(1, 0, 0)).y;
    const float gap_m = cast.from.position_m.y - cast.radius_m * std::sqrt(1 - tilt * tilt);
    if (corner.condition.lost || cast.travel_m.y >= 0 || gap_m > -cast.travel_m.y) return {};
    const Vec3 below_m = cast.from.position_m * Vec3(1, 0, 1);
    return {WheelHit{.fraction = std::max(0.0F, gap_m / -cast.travel_m.y), .point_m = below_m},
            corner.setup.centre_m.x > 0 ? left_surface : right_surface};
}

void FlatRoad::tick() {
    vehicle.steer(state, mass, tick_s);
    for (Corner& corner : vehicle.corners()) corner.road = road_under(corner);
    vehicle.push(state, mass, gravity_mps2, engine_power, tick_s);
    Vec3 force_n = vehicle.air_force_n();
    Vec3 torque_nm(0);
    for (const Corner& corner : vehicle.corners()) {
        force_n += corner.force_n;
        torque_nm += glm::cross(corner.push_point_m - mass.centre_m, corner.force_n);
    }
    Quat& rotation = state.pose.rotation;
    state.velocity_mps += tick_s * (gravity_mps2 + rotation * force_n / mass.mass_kg);
    state.spin_radps += tick_s * (rotation * (glm::inverse(mass.inertia_kgm2) * torque_nm));
    const Vec3 centre_m = state.pose.to_world(mass.centre_m) + tick_s * state.velocity_mps;
    rotation = glm::normalize(Quat(1, tick_s / 2 * state.spin_radps) * rotation);
    state.pose.position_m = centre_m - rotation * mass.centre_m;
}

void FlatRoad::run(float seconds, const std::function<void()>& each_tick) {
    for (long left = std::lround(seconds / tick_s); left > 0; --left) {
        tick();
        if (each_tick) each_tick();
    }
}

void FlatRoad::drive(const Controls& controls, float seconds, const std::function<void()>& each_tick) {
    vehicle.set_controls(controls);
    run(seconds, each_tick);
}

float FlatRoad::slide_deg() const {
    const Vec3 velocity_mps = glm::conjugate(state.pose.rotation) * state.velocity_mps;
    return speed_kmh() < 10 ? 0 : trig::atan2(velocity_mps.x, velocity_mps.z) / rad_per_deg;
}

} // namespace crumple::drive

// A carried car's body stays dynamic, and is put back on its path after each tick, so any host can carry one.
#include "world/carried_cars.hpp"

#include "core/geometry.hpp"
#include "core/poses.hpp"
#include "core/trig.hpp"
#include "world/by_car.hpp"
#include "world/damage_only/reports.hpp"
#include "world/state_checks.hpp"
#include "world/world_state.hpp"

#include <algorithm>

namespace crumple {
namespace {

// So that nothing on the road can push a kinematic car aside within a tick.
constexpr float kinematic_mass_scale = 1000;
// Traffic knocks aside anything lighter than this share of its own mass.
constexpr float releasing_mass_share = 0.1F;

bool is_still(const BodyState& state) {
    return state.velocity_mps == Vec3(0) && state.spin_radps == Vec3(0);
}

// Whatever rebuilds the car's collider gives it its own mass again, so this is looked at in every tick.
float weigh(Host& host, const Car& car) {
    const float scale = car.motion == CarMotion::kinematic ? kinematic_mass_scale : 1;
    const float mass_kg = scale * car.mass.mass_kg;
    if (std::abs(host.mass_of(car.body).mass_kg - mass_kg) < 0.5F * mass_kg) return mass_kg;
    host.set_collider(car.body, {car.hulls_m.empty() ? car.kind->collider.hulls_m : car.hulls_m,
                                 {mass_kg, car.mass.centre_m, scale * car.mass.inertia_kgm2}});
    host.set_state(car.body, car.state);
    return mass_kg;
}

// A live lattice is no body of the host's, so its blows show only among the contacts.
bool is_struck_by_lattice(const WorldState& world, const Car& car) {
    return std::ranges::any_of(contacts_of(world, car), [&](const CarContact* contact) {
        const Car* other = world.car_of(contact->other);
        return other != nullptr && other->live;
    });
}

Pose pose_after(const Car& car, float dt_s) {
    const BodyState& state = car.state;
    if (state.spin_radps == Vec3(0)) return {state.pose.position_m + state.velocity_mps * dt_s, state.pose.rotation};
    const Quat turn = trig::rotation(direction_or(state.spin_radps, {0, 1, 0}), glm::length(state.spin_radps) * dt_s);
    const Quat rotation = glm::normalize(turn * state.pose.rotation);
    const Vec3 swing_m = state.pose.rotation * car.mass.centre_m - rotation * car.mass.centre_m;
    return {state.pose.position_m + (state.velocity_mps * dt_s + swing_m), rotation};
}

} // namespace

void sift_approaches(WorldState& world, Car& car, std::vector<Approach>& approaches) {
    // A path that clips the level, or another path, is the game's own affair.
    std::erase_if(approaches, [&](const Approach& approach) {
        if (const Car* other = world.car_of(approach.other)) return is_carried(*other);
        return approach.other_inverse_mass == 0 && approach.other_velocity_mps == Vec3(0);
    });
    const auto is_heavy_blow = [&](const Approach& approach) {
        return approach.other_inverse_mass * car.mass.mass_kg * releasing_mass_share <= 1 &&
               closing_of(approach, car.state, car.mass).is_impact();
    };
    if (car.motion == CarMotion::traffic && std::ranges::any_of(approaches, is_heavy_blow)) release(world.host, car);
}

void release(Host& host, Car& car) {
    car.motion = CarMotion::simulated;
    car.asleep = false;
    car.wake_rule = {};
    car.gear.teleported(car.state);
    weigh(host, car);
}

void carry(WorldState& world, Car& car) {
    if (car.motion == CarMotion::mirrored) return;
    const float mass_kg = weigh(world.host, car);
    if (world.host.is_asleep(car.body)) return;
    world.host.apply_impulse(car.body, -mass_kg * world.def.tick_s * world.host.gravity_mps2(), Vec3(0));
}

void follow_carried(WorldState& world, Car& car) {
    if (car.motion == CarMotion::traffic && is_struck_by_lattice(world, car)) {
        release(world.host, car);
        return;
    }
    if (car.motion == CarMotion::mirrored) {
        take_reported_state(world, car);
    } else {
        car.state.pose = pose_after(car, world.def.tick_s);
    }
    car.asleep = is_still(car.state) && is_still(car.state_before);
    if (car.motion != CarMotion::mirrored && car.asleep && world.host.is_asleep(car.body)) return;
    world.host.set_state(car.body, car.state);
    if (car.asleep) world.host.put_to_sleep(car.body);
}

Status set_car_motion(World& world, CarId car, CarMotion motion) {
    Host& host = WorldState::of(world).host;
    Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return stale_car_error();
    if (motion > CarMotion::mirrored) return Error{"that kind of motion is unknown"};
    if (motion == found->motion) return {};
    if (motion == CarMotion::mirrored || found->motion == CarMotion::mirrored)
        return Error{"only the cars of a damage-only world are mirrored, and they always are"};
    if (found->live) found->sleep(host);
    release(host, *found);
    found->motion = motion;
    weigh(host, *found);
    host.set_state(found->body, found->state);
    return {};
}

std::optional<CarMotion> car_motion(const World& world, CarId car) {
    const Car* found = WorldState::of(world).find(car);
    return found != nullptr ? std::optional(found->motion) : std::nullopt;
}

Status move_car(World& world, CarId car, const Pose& pose, float duration_s) {
    Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return stale_car_error();
    if (found->motion != CarMotion::traffic && found->motion != CarMotion::kinematic)
        return Error{"only a traffic or kinematic car can be moved along a path"};
    if (!(duration_s > 0 && duration_s < infinity)) return Error{"a move's duration must be positive and finite"};
    const Result<BodyState> goal = checked_car_state({pose});
    if (!goal) return goal.error();
    const Pose& from = found->state.pose;
    const Pose& to = goal->pose;
    const Vec3 centre_m = found->mass.centre_m;
    const Vec3 travel_m = (to.position_m - from.position_m) + (to.rotation * centre_m - from.rotation * centre_m);
    const Result<BodyState> moving =
        checked_car_state({from, travel_m / duration_s, turn_between_rad(from.rotation, to.rotation) / duration_s});
    if (!moving) return Error{moving.error().message + "; teleport it instead"};
    if (is_still(*moving) && is_still(found->state)) return {};
    found->state = *moving;
    found->asleep = false;
    WorldState::of(world).host.set_state(found->body, found->state);
    return {};
}

} // namespace crumple

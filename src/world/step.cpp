// The order of one tick.
#include "world/carried_cars.hpp"
#include "world/damage_only/reports.hpp"
#include "world/saves/replay_hooks.hpp"
#include "world/systems.hpp"
#include "world/tick_work.hpp"

#include <algorithm>

namespace crumple {
namespace {

void read_rigid_body(const Host& host, Car& car) {
    car.state = host.state(car.body);
    car.asleep = host.is_asleep(car.body);
}

void turn_wheels(WorldState& world, Car& car) {
    const bool mechanical = car.damage.mode == DamageMode::full;
    // Wheels of a car whose damage is only cosmetic stay where they were built, so its shape never changes for them.
    const Chassis chassis{car.id,
                          car.body,
                          car.state,
                          car.mass,
                          car.damage.mode == DamageMode::cosmetic ? std::span<const Vec3>() : car.crushed_shape_m(),
                          car.damage.mode == DamageMode::cosmetic ? 0 : car.shape_revision,
                          mechanical,
                          car.asleep};
    if (is_carried(car)) {
        car.gear.coast(world, chassis, world.def.tick_s);
    } else {
        car.gear.step(world, chassis, world.def.tick_s, car.loads);
        car.gear.finish_step(world, chassis, world.def.tick_s);
    }
}

// A car that is about to wake is found by all that it meets in this tick, so none of them is woken until all have
// looked.
void wake_threatened_cars(WorldState& world) {
    std::vector<Car*> threatened;
    for (const auto& car : world.cars) {
        if (car->live || car->motion == CarMotion::mirrored) continue;
        world.host.find_approaches(car->body, world.def.tick_s, world.approaches);
        if (is_carried(*car)) sift_approaches(world, *car, world.approaches);
        if (car->uses_lattice() && !is_carried(*car) &&
            car->wake_rule.wants_lattice(world.approaches, car->state, car->mass)) {
            threatened.push_back(car.get());
        } else {
            note_approaches(world, *car, -1, world.approaches, car->state, car->mass);
        }
    }
    for (Car* car : threatened) car->wake(world.host);
}

void push_rigid_body(Host& host, const Car& car, float dt_s) {
    if (car.loads.empty()) return;
    Vec3 force_n(0);
    Vec3 torque_nm(0);
    for (const BodyLoad& load : car.loads) {
        force_n += load.force_n;
        torque_nm += glm::cross(car.state.pose.rotation * (load.point_m - car.mass.centre_m), load.force_n);
    }
    host.apply_impulse(car.body, force_n * dt_s, torque_nm * dt_s);
}

Vec3 floor_centre_m(const Car& car) {
    const lattice::Structure& structure = car.kind->structure;
    if (car.shape_m.empty()) return structure.floor_centre_m;
    Vec3 sum_m(0);
    for (const int node : structure.floor_nodes) sum_m += car.shape_m[node];
    return sum_m / static_cast<float>(structure.floor_nodes.size());
}

// The host moves a body evenly through the tick.
void record_rigid_floor(const WorldState& world, Car& car, const BodyState& before) {
    const Vec3 floor_m = floor_centre_m(car);
    const auto floor_at = [&](const Pose& pose) {
        return glm::dvec3(pose.position_m) + glm::dvec3(pose.rotation * floor_m);
    };
    const glm::dvec3 from_m = floor_at(before.pose);
    const glm::dvec3 to_m = floor_at(car.state.pose);
    const Vec3 velocity_mps = (to_m - from_m) / static_cast<double>(world.def.tick_s);
    const int substeps = lattice::substep_count(world.def.tick_s);
    for (int substep = 1; substep <= substeps; ++substep) {
        const double share = static_cast<double>(substep) / substeps;
        car.floor_trace.push_back(
            {world.time_s + share * world.def.tick_s, glm::mix(from_m, to_m, share), velocity_mps});
    }
}

void follow_rigid_body(WorldState& world, Car& car) {
    const BodyState before = car.state;
    read_rigid_body(world.host, car);
    if (world.def.record_floors) record_rigid_floor(world, car, before);
    if (car.asleep) return;
    // Whatever changed the car's momentum, beyond gravity and its own loads, was a contact.
    const float dt_s = world.def.tick_s;
    const Vec3 gravity_mps2 = world.host.gravity_mps2();
    Vec3 force_n = car.mass.mass_kg * ((car.state.velocity_mps - before.velocity_mps) / dt_s - gravity_mps2);
    for (const BodyLoad& load : car.loads) force_n -= load.force_n;
    car.wake_rule.note_contact_force(glm::conjugate(car.state.pose.rotation) * force_n,
                                     car.mass.mass_kg * standard_gravity_mps2, dt_s);
}

} // namespace

void step_world(WorldState& world) {
    if (world.replay) world.replay->before_tick(world);
    const auto first_event = static_cast<std::ptrdiff_t>(world.events.size());
    world.is_stepping = true;
    world.events.insert(world.events.end(), world.waiting_events.begin(), world.waiting_events.end());
    world.waiting_events.clear();
    world.contacts.clear();
    world.hits.clear();
    world.ground.update(world.host);
    for (const auto& car : world.cars) {
        car->floor_trace.clear();
        if (!car->live && !is_carried(*car)) read_rigid_body(world.host, *car);
        car->state_before = car->state;
    }
    for (const auto& car : world.cars) turn_wheels(world, *car);
    wake_threatened_cars(world);
    work_of(world).live_cars.step(world);
    land_reports(world);
    move_parts(world);
    for (const auto& car : world.cars) {
        if (is_carried(*car)) carry(world, *car);
        if (!car->live && !is_carried(*car)) push_rigid_body(world.host, *car, world.def.tick_s);
    }
    world.host.step(world.def.tick_s);
    for (const auto& car : world.cars) {
        if (is_carried(*car)) follow_carried(world, *car);
        if (!car->live && !is_carried(*car)) follow_rigid_body(world, *car);
        car->loads.clear();
    }
    work_of(world).live_cars.hand_back(world);
    for (const System* system : systems()) {
        if (system->step != nullptr) system->step(world);
    }
    std::stable_sort(world.events.begin() + first_event, world.events.end(),
                     [](const Event& a, const Event& b) { return a.time_s < b.time_s; });
    world.time_s = static_cast<double>(++world.tick) * world.def.tick_s;
    world.is_stepping = false;
    if (world.replay) world.replay->after_tick(world);
}

} // namespace crumple

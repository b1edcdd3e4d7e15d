// The order of one tick.
#include "core/profile.hpp"
#include "world/by_car.hpp"
#include "world/carried_cars.hpp"
#include "world/damage_only/reports.hpp"
#include "world/dents.hpp"
#include "world/runaway.hpp"
#include "world/saves/replay_hooks.hpp"
#include "world/spread.hpp"
#include "world/systems.hpp"
#include "world/tick_work.hpp"

#include <algorithm>
#include <bit>

namespace crumple {
namespace {

constexpr int cars_per_task = 8;
// Room for these is made ahead, so that a touch that does no damage allocates nothing.
constexpr std::size_t usual_contacts_per_car = 8;

void read_rigid_body(const Host& host, Car& car) {
    car.state = host.state(car.body);
    car.asleep = host.is_asleep(car.body);
}

Chassis chassis_of(const Car& car) {
    // Wheels of a car whose damage is only cosmetic stay where they were built, so its shape never changes for them.
    const bool is_cosmetic = car.damage.mode == DamageMode::cosmetic;
    return {car.id,
            car.body,
            car.state,
            car.mass,
            is_cosmetic ? std::span<const Vec3>() : car.crushed_shape_m(),
            is_cosmetic ? 0 : car.shape_revision,
            car.damage.mode == DamageMode::full,
            car.asleep};
}

void turn_wheels(WorldState& world) {
    CRUMPLE_ZONE("wheels");
    const float dt_s = world.def.tick_s;
    spread(query_threads(world, world.def.tick_s), world.cars.size(), cars_per_task, [&](int index) {
        Car& car = *world.cars[index];
        if (!is_carried(car)) car.gear.step(world, chassis_of(car), dt_s, car.loads);
        catch_runaway_loads(car);
    });
    for (const auto& car : world.cars) {
        if (is_carried(*car)) {
            car->gear.coast(world, chassis_of(*car), dt_s);
        } else {
            car->gear.finish_step(world, chassis_of(*car), dt_s);
        }
    }
}

bool looks_ahead(const Car& car) {
    return !car.live && car.motion != CarMotion::mirrored;
}

bool wants_lattice(Car& car, std::span<const Approach> approaches) {
    if (!car.uses_lattice() || is_carried(car)) return false;
    const auto is_heavy = [&](const Approach& approach) { return approach.other_inverse_mass * car.mass.mass_kg < 2; };
    const bool stirs = !car.asleep || !car.loads.empty() || std::ranges::any_of(approaches, is_heavy);
    return car.wake_rule.wants_lattice(approaches, car.state, car.mass) || (stirs && car.wake_rule.is_pinned());
}

// A car that is about to wake is found by all that it meets in this tick, so none of them is woken until all have
// looked.
void find_threatened_cars(WorldState& world, TickWork& work) {
    CRUMPLE_ZONE("approaches");
    work.approaches.resize(world.cars.size());
    spread(query_threads(world, world.def.tick_s), world.cars.size(), cars_per_task, [&](int index) {
        const Car& car = *world.cars[index];
        if (looks_ahead(car)) world.host.find_approaches(car.body, world.def.tick_s, work.approaches[index]);
    });
    work.threatened.clear();
    for (std::size_t index = 0; index < world.cars.size(); ++index) {
        Car& car = *world.cars[index];
        std::vector<Approach>& approaches = work.approaches[index];
        if (!looks_ahead(car)) continue;
        if (is_carried(car)) sift_approaches(world, car, approaches);
        if (wants_lattice(car, approaches)) {
            work.threatened.push_back(&car);
        } else {
            note_approaches(world, car, -1, approaches, car.state, car.mass);
        }
    }
}

void step_lattices(WorldState& world, TickWork& work) {
    work.live_cars.admit(world, work.threatened);
    const LiveGroups& groups = work.live_cars.groups();
    work.counts.live = static_cast<int>(groups.members().size());
    work.counts.over_budget = static_cast<int>(groups.over_budget().size());
    // The host resolves these cars' contacts after all. Those with live cars are left to the lattices.
    for (Car* car : groups.over_budget()) {
        if (is_carried(*car)) continue;
        world.host.find_approaches(car->body, world.def.tick_s, world.approaches);
        note_approaches(world, *car, -1, world.approaches, car->state, car->mass);
    }
    work.live_cars.step(world);
}

// A stable sort allocates, so it is kept for ticks with a great many events, which have done damage anyway.
void sort_by_time(std::span<Event> events) {
    constexpr std::size_t many_events = 256;
    if (events.size() > many_events) {
        std::ranges::stable_sort(events, {}, &Event::time_s);
        return;
    }
    for (auto event = events.begin(); event != events.end(); ++event)
        std::rotate(std::ranges::upper_bound(events.begin(), event, event->time_s, {}, &Event::time_s), event,
                    event + 1);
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
    // Whatever has woken a pinned car is too light to move it, or its lattice would have woken instead.
    if (car.asleep && car.wake_rule.is_pinned() && car.uses_lattice() && !car.is_over_budget &&
        !world.host.is_asleep(car.body)) {
        world.host.set_state(car.body, {before.pose});
        world.host.put_to_sleep(car.body);
    }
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

void step_host(WorldState& world) {
    CRUMPLE_ZONE("host");
    world.host.step(world.def.tick_s);
}

void step_systems(WorldState& world) {
    CRUMPLE_ZONE("parts, glass, paint and debris");
    for (const System* system : systems()) {
        if (system->step != nullptr) system->step(world);
    }
}

} // namespace

void step_world(WorldState& world) {
    CRUMPLE_ZONE("Crumple");
    if (world.replay) world.replay->before_tick(world);
    const std::size_t first_event = world.events.size();
    world.is_stepping = true;
    world.events.insert(world.events.end(), world.waiting_events.begin(), world.waiting_events.end());
    world.waiting_events.clear();
    world.contacts.clear();
    world.contacts.reserve(usual_contacts_per_car * std::bit_ceil(world.cars.size()));
    world.hits.clear();
    world.ground.update(world.host);
    for (const auto& car : world.cars) {
        car->floor_trace.clear();
        if (!car->live && !is_carried(*car)) read_rigid_body(world.host, *car);
        car->state_before = car->state;
    }
    TickWork& work = work_of(world);
    turn_wheels(world);
    find_threatened_cars(world, work);
    step_lattices(world, work);
    land_reports(world);
    move_parts(world);
    sort_by_car(world);
    for (const auto& car : world.cars) {
        if (is_carried(*car)) carry(world, *car);
        if (!car->live && !is_carried(*car)) push_rigid_body(world.host, *car, world.def.tick_s);
    }
    step_host(world);
    for (const auto& car : world.cars) {
        if (is_carried(*car)) follow_carried(world, *car);
        if (!car->live && !is_carried(*car)) follow_rigid_body(world, *car);
        car->loads.clear();
    }
    work.live_cars.hand_back(world);
    step_systems(world);
    work.counts.fallback_hits += std::ranges::count_if(world.hits, is_fallback_hit);
    sort_by_time(std::span(world.events).subspan(first_event));
    world.time_s = static_cast<double>(++world.tick) * world.def.tick_s;
    world.is_stepping = false;
    if (world.replay) world.replay->after_tick(world);
}

} // namespace crumple

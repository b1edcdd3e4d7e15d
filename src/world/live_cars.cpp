#include "world/live_cars.hpp"

#include "core/geometry.hpp"
#include "world/carried_cars.hpp"
#include "world/lattice_contacts.hpp"
#include "world/world_state.hpp"

#include <algorithm>

namespace crumple {
namespace {

// For nodes that move faster than their car, as they do in a crash.
constexpr float spare_reach_m = 0.12F;

float radius_m(const Car& car) {
    return 0.5F * glm::length(car.bounds_m.size());
}

// Whether one of `car`'s three axes keeps the two apart throughout the tick.
bool parted_along_axes_of(const Car& car, const Car& other, float dt_s) {
    const Quat to_car = glm::conjugate(car.state.pose.rotation);
    const Mat3 turn = glm::mat3_cast(to_car * other.state.pose.rotation);
    const Vec3 centre_m = car.state.pose.to_local(other.state.pose.to_world(other.bounds_m.centre()));
    const Vec3 half_m = Mat3(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])) * (0.5F * other.bounds_m.size());
    const Vec3 travel_m = to_car * (other.state.velocity_mps - car.state.velocity_mps) * dt_s;
    const float swing_m =
        (glm::length(car.state.spin_radps) * radius_m(car) + glm::length(other.state.spin_radps) * radius_m(other)) *
        dt_s;
    const Bounds swept_m{centre_m - half_m + glm::min(travel_m, 0.0F), centre_m + half_m + glm::max(travel_m, 0.0F)};
    return !swept_m.grown(swing_m + spare_reach_m).overlaps(car.bounds_m);
}

bool may_touch(const Car& car, const Car& other, float dt_s) {
    const float travel_m = glm::distance(car.state.velocity_mps, other.state.velocity_mps) * dt_s;
    const float reach_m = 1.5F * (radius_m(car) + radius_m(other)) + travel_m;
    if (length_squared(car.state.pose.position_m - other.state.pose.position_m) > reach_m * reach_m) return false;
    return !parted_along_axes_of(car, other, dt_s) && !parted_along_axes_of(other, car, dt_s);
}

// Where the surface may get to in this tick, relative to the lattice's origin.
Bounds swept_bounds_m(const lattice::Lattice& lattice, float dt_s) {
    Bounds bounds_m;
    for (const int node : lattice.structure->surface_nodes) {
        bounds_m.add(lattice.position_m[node]);
        bounds_m.add(lattice.position_m[node] + lattice.velocity_mps[node] * dt_s);
    }
    return bounds_m.grown(spare_reach_m);
}

void apply_loads(Car& car, Vec3 gravity_mps2) {
    lattice::Lattice& lattice = *car.lattice;
    const Pose frame{car.state.pose.position_m - lattice.origin_m, car.state.pose.rotation};
    // Only a car's own wheels load it in one place. Another's stand on its collider, which does not give way while the
    // lattice is live, so they would crush it without end.
    Vec3 force_n(0);
    Vec3 torque_nm(0);
    for (const BodyLoad& load : car.loads) {
        if (load.wheel >= 0) continue;
        force_n += load.force_n;
        torque_nm += glm::cross(load.point_m - car.mass.centre_m, glm::conjugate(frame.rotation) * load.force_n);
    }
    lattice.reset_loads(gravity_mps2 + force_n / car.mass.mass_kg,
                        frame.rotation * (glm::inverse(car.mass.inertia_kgm2) * torque_nm),
                        frame.to_world(car.mass.centre_m));
    for (const BodyLoad& load : car.loads) {
        if (load.wheel >= 0)
            lattice.add_load(car.kind->wheel_coordinates[load.wheel], load.force_n, frame.to_world(load.point_m));
    }
}

glm::dvec3 floor_position_m(const lattice::Lattice& lattice) {
    glm::dvec3 sum_m(0);
    for (const int node : lattice.structure->floor_nodes) sum_m += lattice.position_m[node];
    return glm::dvec3(lattice.origin_m) + sum_m / static_cast<double>(lattice.structure->floor_nodes.size());
}

} // namespace

void LiveCars::step(WorldState& world) {
    form_groups(world);
    for (int index = 0; index < group_count_; ++index) prepare(world, groups_[index]);
    const auto simulate_group = [&](int index) { simulate(world, groups_[index]); };
    if (world.def.tasks != nullptr && group_count_ > 1) {
        world.def.tasks->run(group_count_, simulate_group);
    } else {
        for (int index = 0; index < group_count_; ++index) simulate_group(index);
    }
    for (int index = 0; index < group_count_; ++index) report(world, groups_[index]);
}

void LiveCars::form_groups(WorldState& world) {
    group_count_ = 0;
    ungrouped_.clear();
    for (const auto& car : world.cars) {
        const bool can_wake = car->motion == CarMotion::simulated || car->motion == CarMotion::traffic;
        if (car->uses_lattice() && can_wake) ungrouped_.push_back(car.get());
    }
    for (Car*& seed : ungrouped_) {
        if (seed == nullptr || !seed->live) continue;
        if (group_count_ == static_cast<int>(groups_.size())) groups_.emplace_back();
        std::vector<Car*>& cars = groups_[group_count_++].cars;
        cars.assign(1, std::exchange(seed, nullptr));
        for (std::size_t member = 0; member < cars.size(); ++member) {
            for (Car*& other : ungrouped_) {
                if (other == nullptr || !may_touch(*cars[member], *other, world.def.tick_s)) continue;
                if (is_carried(*other)) release(world.host, *other);
                if (!other->live) other->wake(world.host);
                cars.push_back(std::exchange(other, nullptr));
            }
        }
    }
}

void LiveCars::prepare(WorldState& world, Group& group) {
    const Vec3 origin_m = lattice::origin_near(group.cars.front()->state.pose.position_m);
    Bounds region_m;
    group.island.lattices.clear();
    for (Car* car : group.cars) {
        lattice::Lattice& lattice = *car->lattice;
        lattice.move_origin(origin_m);
        lattice.strength = car->damage.toughness;
        lattice.crush_cap_m = car->damage.crush_cap_m;
        apply_loads(*car, world.host.gravity_mps2());
        region_m.add(swept_bounds_m(lattice, world.def.tick_s));
        group.island.lattices.push_back(&lattice);
    }
    // A car that is struck in this tick may be carried as far as the one that strikes it.
    float carried_m = 0;
    for (const Car* car : group.cars) {
        const Vec3 relative_mps = car->state.velocity_mps - group.cars.front()->state.velocity_mps;
        carried_m = std::max(carried_m, glm::length(relative_mps) * world.def.tick_s);
    }
    region_m = region_m.grown(carried_m);
    world.host.gather_obstacles({region_m.low + origin_m, region_m.high + origin_m}, origin_m, world.def.tick_s,
                                group.island.obstacles);
    group.island.ignored.clear();
    for (const Obstacles::Body& body : group.island.obstacles.bodies) {
        const PartOwner owner = owner_of(world, body.id);
        if (owner.ignores_car && owner.car->live) group.island.ignored.emplace_back(owner.car->lattice.get(), body.id);
    }
}

// Runs on any thread, so it writes to nothing outside the group.
void LiveCars::simulate(const WorldState& world, Group& group) {
    const double step_s = static_cast<double>(world.def.tick_s) / lattice::substep_count(world.def.tick_s);
    std::vector<glm::dvec3> floors_m;
    if (world.def.record_floors) {
        for (const Car* car : group.cars) floors_m.push_back(floor_position_m(*car->lattice));
    }
    // A sensor reads how the floor really moves, which includes what the volume guard moves without velocity.
    const auto record = [&](int substep) {
        for (std::size_t member = 0; member < group.cars.size(); ++member) {
            Car& car = *group.cars[member];
            const glm::dvec3 before_m = std::exchange(floors_m[member], floor_position_m(*car.lattice));
            car.floor_trace.push_back(
                {world.time_s + (substep + 1) * step_s, floors_m[member], (floors_m[member] - before_m) / step_s});
        }
    };
    group.island.step(lattice::choose_kernels(world.def.simd), world.host.gravity_mps2(), world.def.tick_s,
                      world.def.record_floors ? std::function<void(int)>(std::cref(record)) : nullptr);
}

void LiveCars::report(WorldState& world, Group& group) {
    for (const lattice::ObstacleMotion& motion : group.island.obstacle_motions()) {
        if (motion.body.inverse_mass == 0 || motion.impulse_ns == Vec3(0)) continue;
        world.host.apply_impulse(motion.body.id, motion.impulse_ns, motion.angular_impulse_nms);
    }
    note_lattice_contacts(world, group.cars, group.island);
    for (Car* car : group.cars) car->follow_lattice(world.def.tick_s);
}

void LiveCars::hand_back(WorldState& world) {
    for (int index = 0; index < group_count_; ++index) {
        const Group& group = groups_[index];
        const bool touches = !group.island.touches().empty();
        const bool rests = std::ranges::all_of(group.cars, [](const Car* car) { return car->sleep_rule.is_at_rest(); });
        const bool quiet =
            rests || std::ranges::all_of(group.cars, [&](const Car* car) { return car->sleep_rule.is_quiet(touches); });
        for (Car* car : group.cars) {
            if (!quiet) {
                world.host.set_state(car->body, car->state);
                continue;
            }
            Vec3 impulse_ns(0);
            for (const lattice::Touch& touch : group.island.touches()) {
                if (touch.lattice == car->lattice.get()) impulse_ns += touch.impulse_ns;
            }
            car->wake_rule.settle_under(glm::conjugate(car->state.pose.rotation) * impulse_ns / world.def.tick_s);
            car->sleep(world.host);
        }
        if (!rests) continue;
        for (const Car* car : group.cars) world.host.put_to_sleep(car->body);
    }
}

} // namespace crumple

#include "world/live_cars.hpp"

#include "core/geometry.hpp"
#include "core/profile.hpp"
#include "world/carried_cars.hpp"
#include "world/lattice_contacts.hpp"
#include "world/parts/settling.hpp"
#include "world/runaway.hpp"
#include "world/spread.hpp"

#include <algorithm>
#include <numeric>

namespace crumple {
namespace {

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
    // A bump stop's blow is worked out for the whole car, and would fling the few nodes round the wheel.
    const auto local_share = [&](const BodyLoad& load) {
        constexpr float most_local_loads = 6;
        if (load.wheel < 0) return 0.0F;
        const float most_n = most_local_loads * car.gear.vehicle().corners()[load.wheel].setup.rest_load_n;
        return most_n / std::max(glm::length(load.force_n), most_n);
    };
    Vec3 force_n(0);
    Vec3 torque_nm(0);
    for (const BodyLoad& load : car.loads) {
        const Vec3 spread_n = (1 - local_share(load)) * load.force_n;
        force_n += spread_n;
        torque_nm += glm::cross(load.point_m - car.mass.centre_m, glm::conjugate(frame.rotation) * spread_n);
    }
    lattice.reset_loads(gravity_mps2 + force_n / car.mass.mass_kg,
                        frame.rotation * (glm::inverse(car.mass.inertia_kgm2) * torque_nm),
                        frame.to_world(car.mass.centre_m));
    for (const BodyLoad& load : car.loads) {
        if (load.wheel >= 0)
            lattice.add_load(car.kind->wheel_coordinates[load.wheel], local_share(load) * load.force_n,
                             frame.to_world(load.point_m));
    }
}

glm::dvec3 floor_position_m(const lattice::Lattice& lattice) {
    glm::dvec3 sum_m(0);
    for (const int node : lattice.structure->floor_nodes) sum_m += lattice.position_m[node];
    return glm::dvec3(lattice.origin_m) + sum_m / static_cast<double>(lattice.structure->floor_nodes.size());
}

void prepare_island(const WorldState& world, std::span<Car* const> cars, lattice::Island& island) {
    CRUMPLE_ZONE("gather obstacles");
    const Vec3 origin_m = lattice::origin_near(cars.front()->state.pose.position_m);
    Bounds region_m;
    island.lattices.clear();
    for (Car* car : cars) {
        lattice::Lattice& lattice = *car->lattice;
        lattice.move_origin(origin_m);
        lattice.strength = car->damage.toughness;
        lattice.crush_cap_m = car->damage.crush_cap_m;
        lattice.is_calm = car->sleep_rule.is_calm();
        apply_loads(*car, world.host.gravity_mps2());
        region_m.add(swept_bounds_m(lattice, world.def.tick_s));
        island.lattices.push_back(&lattice);
    }
    // A car that is struck in this tick may be carried as far as the one that strikes it.
    float carried_m = 0;
    for (const Car* car : cars) {
        const Vec3 relative_mps = car->state.velocity_mps - cars.front()->state.velocity_mps;
        carried_m = std::max(carried_m, glm::length(relative_mps) * world.def.tick_s);
    }
    region_m = region_m.grown(carried_m);
    world.host.gather_obstacles({region_m.low + origin_m, region_m.high + origin_m}, origin_m, world.def.tick_s,
                                island.obstacles);
    island.ignored.clear();
    for (const Obstacles::Body& body : island.obstacles.bodies) {
        const PartOwner owner = owner_of(world, body.id);
        if (owner.ignores_car && owner.car->live) island.ignored.emplace_back(owner.car->lattice.get(), body.id);
    }
}

void simulate_island(const WorldState& world, std::span<Car* const> cars, lattice::Island& island) {
    const double step_s = static_cast<double>(world.def.tick_s) / lattice::substep_count(world.def.tick_s);
    std::vector<glm::dvec3> floors_m;
    if (world.def.record_floors) {
        for (const Car* car : cars) floors_m.push_back(floor_position_m(*car->lattice));
    }
    // A sensor reads how the floor really moves, which includes what the volume guard moves without velocity.
    const auto record = [&](int substep) {
        for (std::size_t member = 0; member < cars.size(); ++member) {
            Car& car = *cars[member];
            const glm::dvec3 before_m = std::exchange(floors_m[member], floor_position_m(*car.lattice));
            car.floor_trace.push_back(
                {world.time_s + (substep + 1) * step_s, floors_m[member], (floors_m[member] - before_m) / step_s});
        }
    };
    island.step(lattice::choose_kernels(world.def.simd), world.host.gravity_mps2(), world.def.tick_s,
                world.def.record_floors ? std::function<void(int)>(std::cref(record)) : nullptr);
    catch_runaway_lattices(cars, island);
}

void report_island(WorldState& world, std::span<Car* const> cars, const lattice::Island& island) {
    for (const lattice::ObstacleMotion& motion : island.obstacle_motions()) {
        if (motion.body.inverse_mass == 0 || motion.impulse_ns == Vec3(0)) continue;
        world.host.apply_impulse(motion.body.id, motion.impulse_ns, motion.angular_impulse_nms);
    }
    note_lattice_contacts(world, cars, island);
}

bool is_creeping(const BodyState& state) {
    constexpr float creeping_mps = 0.25F; // a metre from the centre
    return glm::length(state.velocity_mps) + glm::length(state.spin_radps) < creeping_mps;
}

constexpr float heavy_weights = 3;

// The collider is fuller than the lattice, and the host would make the car give way to such a thing, however gently it
// touches: a far heavier body, or an immovable one overhead.
bool is_overbearing(const lattice::Touch& touch, float mass_kg, Vec3 gravity_mps2) {
    if (touch.obstacle == nullptr) return touch.other_lattice->structure->mass_kg > heavy_weights * mass_kg;
    const float inverse_mass = touch.obstacle->body.inverse_mass;
    if (inverse_mass > 0) return inverse_mass * heavy_weights * mass_kg < 1;
    return glm::dot(touch.normal, gravity_mps2) > 0.5F * glm::length(gravity_mps2);
}

// Also where the pushes on a car add up to several times its weight, whichever ways they point.
bool bears_heavy_load(const WorldState& world, std::span<Car* const> cars, const lattice::Island& island) {
    return std::ranges::any_of(cars, [&](const Car* car) {
        float sum_ns = 0;
        for (const lattice::Touch& touch : island.touches()) {
            if (touch.lattice != car->lattice.get()) continue;
            if (is_overbearing(touch, car->mass.mass_kg, world.host.gravity_mps2())) return true;
            sum_ns += glm::length(touch.impulse_ns);
        }
        return sum_ns > heavy_weights * car->mass.mass_kg * standard_gravity_mps2 * world.def.tick_s;
    });
}

// The hulls of wrecks that are crushed into each other overlap, so the host would never leave them in peace.
bool is_heap_of_wrecks(const lattice::Island& island) {
    return std::ranges::any_of(island.touches(), [](const lattice::Touch& touch) {
        return touch.obstacle == nullptr && touch.other_lattice != touch.lattice &&
               !touch.lattice->jammed_cells.empty();
    });
}

bool is_load(const lattice::ObstacleMotion& motion, Vec3 gravity_mps2) {
    return motion.body.inverse_mass > 0 && glm::dot(motion.impulse_ns, gravity_mps2) < 0;
}

// Whether something heavier than a car is still sliding or tipping on it.
bool bears_moving_load(const Host& host, const Car& car, const lattice::Island& island) {
    return std::ranges::any_of(island.obstacle_motions(), [&](const lattice::ObstacleMotion& motion) {
        return is_load(motion, host.gravity_mps2()) && motion.body.inverse_mass * car.mass.mass_kg < 1 &&
               !is_creeping(host.state(motion.body.id));
    });
}

// A load that stayed awake would wake the cars that it lies on, and a heavy one would sink into their rigid bodies.
void put_loads_to_sleep(WorldState& world, const lattice::Island& island) {
    Host& host = world.host;
    for (const lattice::ObstacleMotion& motion : island.obstacle_motions()) {
        if (motion.impulse_ns != Vec3(0)) settle_wedged_piece(world, motion.body.id);
        if (is_load(motion, host.gravity_mps2()) && is_creeping(host.state(motion.body.id)))
            host.put_to_sleep(motion.body.id);
    }
}

} // namespace

void LiveCars::admit(WorldState& world, std::span<Car* const> threatened) {
    CRUMPLE_ZONE("wake");
    groups_.form(world, threatened);
    for (Car* car : groups_.over_budget()) {
        if (car->live) car->sleep(world.host);
    }
    for (Car* car : groups_.members()) {
        if (is_carried(*car)) release(world.host, *car);
        if (!car->live) car->wake(world.host);
    }
}

void LiveCars::step(WorldState& world) {
    if (groups_.count() == 0) return;
    if (std::ssize(islands_) < groups_.count()) islands_.resize(groups_.count());
    // So that no thread is left alone with a pile-up at the end.
    largest_first_.resize(groups_.count());
    std::iota(largest_first_.begin(), largest_first_.end(), 0);
    std::ranges::sort(largest_first_, std::greater(), [&](int group) { return groups_.group(group).size(); });

    const bool gathers_first = query_threads(world, world.def.tick_s) == nullptr;
    for (int group = 0; gathers_first && group < groups_.count(); ++group)
        prepare_island(world, groups_.group(group), islands_[group]);
    spread(world.def.tasks, largest_first_.size(), 1, [&](int turn) {
        const int group = largest_first_[turn];
        if (!gathers_first) prepare_island(world, groups_.group(group), islands_[group]);
        simulate_island(world, groups_.group(group), islands_[group]);
    });
    CRUMPLE_ZONE("report lattices");
    for (int group = 0; group < groups_.count(); ++group) report_island(world, groups_.group(group), islands_[group]);
    const std::span<Car* const> cars = groups_.members();
    spread(world.def.tasks, cars.size(), 4, [&](int index) { cars[index]->follow_lattice(world.def.tick_s); });
}

LiveCars::Verdict LiveCars::judge(const WorldState& world, int group) const {
    const std::span<Car* const> cars = groups_.group(group);
    const auto all = [&](const auto& holds) {
        return std::ranges::all_of(cars, [&](const Car* car) { return holds(car->sleep_rule); });
    };
    const bool touches = !islands_[group].touches().empty();
    const bool is_still = all([](const SleepRule& rule) { return rule.is_at_rest(); });
    const bool is_quiet = all([&](const SleepRule& rule) { return rule.is_quiet(touches); });
    const bool is_driven = std::ranges::any_of(cars, [](Car* car) { return car->gear.vehicle().throttle() > 0; });
    const bool creeps = std::ranges::all_of(cars, [](const Car* car) { return is_creeping(car->state); });
    if ((is_still || is_quiet) && bears_heavy_load(world, cars, islands_[group])) {
        // The host would push such a car into the ground, so it only gets one that will stay asleep. Jammed cells let
        // a load creep, which is not worth waiting for.
        if (bears_moving_load(world.host, *cars.front(), islands_[group])) return Verdict::stays_live;
        const bool idles = std::ranges::all_of(cars, [](Car* car) { return car->gear.vehicle().is_idle(); });
        if ((is_still && idles) || (is_quiet && creeps)) return Verdict::rests_pinned;
    } else if ((is_still || (is_quiet && creeps)) && !is_driven && is_heap_of_wrecks(islands_[group])) {
        return Verdict::rests_pinned;
    } else if (is_still || is_quiet) {
        return is_still ? Verdict::rests : Verdict::sleeps;
    }
    // Cars that are under power will neither fall quiet nor come to rest, so there is nothing to wait for.
    return is_driven && all([](const SleepRule& rule) { return rule.is_calm(); }) ? Verdict::sleeps
                                                                                  : Verdict::stays_live;
}

void LiveCars::hand_back(WorldState& world) {
    CRUMPLE_ZONE("hand back");
    verdicts_.clear();
    sleepers_.clear();
    for (int group = 0; group < groups_.count(); ++group) {
        if (verdicts_.emplace_back(judge(world, group)) == Verdict::stays_live) continue;
        const bool is_pinned = verdicts_.back() == Verdict::rests_pinned;
        for (Car* car : groups_.group(group)) {
            Vec3 impulse_ns(0);
            for (const lattice::Touch& touch : islands_[group].touches()) {
                if (touch.lattice == car->lattice.get()) impulse_ns += touch.impulse_ns;
            }
            car->wake_rule.settle_under(glm::conjugate(car->state.pose.rotation) * impulse_ns / world.def.tick_s,
                                        is_pinned);
            sleepers_.push_back(car);
        }
    }
    const bool builds_ahead = sleepers_.size() > 1 && query_threads(world, 0) != nullptr;
    spread(world.def.tasks, sleepers_.size(), 1, [&](int index) {
        Car& car = *sleepers_[index];
        car.prepare_sleep();
        if (builds_ahead && !car.hulls_m.empty()) world.host.prepare_collider(car.body, {car.hulls_m, car.mass});
    });
    for (int group = 0; group < groups_.count(); ++group) {
        for (Car* car : groups_.group(group)) {
            if (verdicts_[group] == Verdict::stays_live) {
                world.host.set_state(car->body, car->state);
            } else {
                car->finish_sleep(world.host);
            }
        }
        if (verdicts_[group] != Verdict::rests && verdicts_[group] != Verdict::rests_pinned) continue;
        for (Car* car : groups_.group(group)) {
            world.host.put_to_sleep(car->body);
            car->asleep = world.host.is_asleep(car->body);
            if (!car->asleep) continue;
            settle_hinged_parts(world.host, *car);
            stop_trembling_wheels(*car);
        }
        put_loads_to_sleep(world, islands_[group]);
    }
}

} // namespace crumple

#include "world/repairs.hpp"

#include "core/geometry.hpp"
#include "world/dents.hpp"
#include "world/repairs_state.hpp"
#include "world/straighten.hpp"
#include "world/swaps.hpp"
#include "world/world_state.hpp"

#include <crumple/repair.hpp>

#include <algorithm>

namespace crumple {
namespace {

constexpr float longest_duration_s = 3600;
constexpr std::size_t most_under_way = 64;
// The metal at a point follows nodes up to about this far from it.
constexpr float node_reach_m = 0.25F;
constexpr float shortest_fade_m = 0.3F;
// A new collider costs most of a millisecond.
constexpr std::uint64_t ticks_between_colliders = 6;

// A nose that grows back against a wall must push the car away, and not end up inside the wall.
void move_clear(WorldState& world, Car& car) {
    constexpr int most_nudges = 6;
    constexpr float resting_overlap_m = 0.02F;
    for (int nudge = 0; nudge < most_nudges; ++nudge) {
        world.host.find_approaches(car.body, 0, world.approaches);
        // Light things are pushed away by the host.
        std::erase_if(world.approaches,
                      [&](const Approach& other) { return other.other_inverse_mass * car.mass.mass_kg > 4; });
        const auto deepest = std::ranges::max_element(world.approaches, {}, &Approach::depth_m);
        if (deepest == world.approaches.end() || deepest->depth_m <= resting_overlap_m) return;
        car.state = world.host.state(car.body);
        car.state.pose.position_m += deepest->normal * deepest->depth_m;
        world.host.set_state(car.body, car.state);
    }
}

float weight_at(const StraightenDef& def, Vec3 undamaged_m) {
    if (def.radius_m == infinity) return 1;
    const float beyond_m = glm::distance(undamaged_m, def.centre_m) - def.radius_m - node_reach_m;
    return 1 - glm::smoothstep(0.0F, std::max(0.5F * def.radius_m, shortest_fade_m), beyond_m);
}

// Takes the repair from one share of its course to another. It works on the shape as it is, so new dents are no bother.
void advance(WorldState& world, Car& car, const StraightenDef& def, float from, float to) {
    const auto share_of_rest = [&](float weight) { return weight * (to - from) / (1 - weight * from); };
    const bool finishes = to == 1;
    const bool renews_collider = finishes || world.tick % ticks_between_colliders == 0;
    if (car.dents) {
        fade_dents(world, car, share_of_rest(1), def.centre_m, def.radius_m);
        if (renews_collider && !car.live) move_clear(world, car);
    }
    if (finishes) restore_swap_panels(world, car, def.centre_m, def.radius_m + node_reach_m);
    if (!car.shape_m.empty()) {
        const LatticeModel& lattice = car.kind->model->lattice;
        std::vector<float> shares;
        shares.reserve(lattice.nodes.size());
        for (const LatticeNode& node : lattice.nodes) shares.push_back(share_of_rest(weight_at(def, node.position_m)));
        give_shape(world, car, straightened(lattice, car.shape_m, std::move(shares)), renews_collider);
    }
    car.gear.note_straightening(shape_for_mechanics_m(car));
    if (finishes) raise_repaired(world, car);
}

void carry_on(WorldState& world) {
    for (const auto& car : world.cars) {
        if (!car->repairs) continue;
        CarRepairs& repairs = *car->repairs;
        const bool is_crashing = car->live && !car->sleep_rule.is_calm();
        for (CarRepairs::Straightening& work : repairs.under_way) {
            if (is_crashing) break;
            const float step = world.def.tick_s / work.def.duration_s;
            const float done = work.done + 1.5F * step > 1 ? 1 : work.done + step;
            advance(world, *car, work.def, std::exchange(work.done, done), done);
        }
        std::erase_if(repairs.under_way, [](const CarRepairs::Straightening& work) { return work.done == 1; });
        if (repairs.under_way.empty()) car->repairs.reset();
    }
}

void hash_repairs(const Car& car, Hasher& hasher) {
    if (!car.repairs) return;
    for (const CarRepairs::Straightening& work : car.repairs->under_way) hasher.add(work);
}

void forget_repairs(WorldState& /*world*/, Car& car) {
    car.repairs.reset();
}

} // namespace

const System repair_system{.step = carry_on, .hash_car = hash_repairs, .reset_car = forget_repairs};

void give_shape(WorldState& world, Car& car, std::span<const Vec3> shape_m, bool collider_follows) {
    if (!car.live) car.state = world.host.state(car.body);
    car.reshape(world.host, shape_m, collider_follows);
    car.wake_rule = {};
    car.asleep = false;
    if (collider_follows) move_clear(world, car);
}

std::span<const Vec3> shape_for_mechanics_m(const Car& car) {
    return car.damage.mode == DamageMode::cosmetic ? std::span<const Vec3>() : car.crushed_shape_m();
}

void raise_repaired(WorldState& world, const Car& car) {
    world.raise({EventType::repaired, world.time_s, car.id, -1, car.state.pose.position_m});
}

Status straighten(World& world, CarId car, const StraightenDef& def) {
    Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return stale_car_error();
    if (!is_finite(def.centre_m)) return Error{"the centre of a repair must be finite"};
    if (!(def.radius_m > 0)) return Error{"the radius of a repair must be positive"};
    if (!(def.duration_s >= 0 && def.duration_s <= longest_duration_s))
        return Error{"the duration of a repair must be from 0 to 3,600 s"};
    if (def.duration_s == 0) {
        advance(WorldState::of(world), *found, def, 0, 1);
        return {};
    }
    if (!found->repairs) found->repairs = make_state<CarRepairs>();
    std::vector<CarRepairs::Straightening>& under_way = found->repairs->under_way;
    if (under_way.size() == most_under_way) return Error{"at most 64 repairs can be under way on one car"};
    under_way.push_back({def});
    return {};
}

bool is_straightening(const World& world, CarId car) {
    const Car* found = WorldState::of(world).find(car);
    return found != nullptr && found->repairs;
}

void stop_straightening(World& world, CarId car) {
    if (!is_straightening(world, car)) return;
    Car& found = *WorldState::of(world).find(car);
    found.repairs.reset();
    if (!found.live) give_shape(WorldState::of(world), found, found.shape_m, true);
}

} // namespace crumple

#include "world/hand_hits.hpp"

#include "core/geometry.hpp"
#include "model/embedding.hpp"
#include "model/unbend.hpp"
#include "world/by_car.hpp"
#include "world/crush_by_energy.hpp"
#include "world/hand_hits_state.hpp"
#include "world/parts/state.hpp"

#include <crumple/hits.hpp>

#include <algorithm>

namespace crumple {
namespace {

using Waiting = HandHits::Waiting;

constexpr float farthest_miss_m = 5;
constexpr float farthest_part_m = 2e6F;
// Nearer than this, a point is taken as it is: the samples of the bodywork are no finer.
constexpr float on_bodywork_m = 0.1F;
constexpr float steel_kg_per_m3 = 7800;
constexpr float glancing_friction = 0.5F;

Status check(const HitDef& hit) {
    if (!is_finite(hit.point_m)) return Error{"a hit's point must be finite"};
    if (hit.direction && !(std::isfinite(length_squared(*hit.direction)) && length_squared(*hit.direction) > 1e-20F))
        return Error{"a hit's direction must be finite, and not zero"};
    if (!(hit.energy_j >= 0 && hit.energy_j <= greatest_hit_energy_j))
        return Error{"a hit's energy must be from 0 to 100 MJ"};
    if (!(hit.shear >= 0 && hit.shear <= 1)) return Error{"a hit's shear must be from 0 to 1"};
    if (!(hit.radius_m > 0 && hit.radius_m < infinity)) return Error{"a hit's radius must be positive and finite"};
    return {};
}

Pose frame_of(const Car& car, int part) {
    return part < 0 ? car.state.pose : part_pose(car, part);
}

// The bodywork nearest to a point, in the frame of its part.
struct Landing {
    int part = -1;
    float miss_m = infinity;
    Vec3 point_m{0};
    Vec3 outward{0, 1, 0};
};

Landing land_on(const Car& car, int part, Vec3 world_m) {
    const LatticeModel& lattice = car.kind->model->lattice;
    const std::span<const Vec3> nodes_m = part < 0 ? car.shape_m : part_nodes_m(car, part);
    const Vec3 local_m = frame_of(car, part).to_local(world_m);
    const Vec3 undamaged_m = unbend_point(lattice, nodes_m, local_m);
    const SkinSample* nearest = nullptr;
    float nearest_m2 = infinity;
    for (const SkinSample& sample : car.kind->skin.samples()) {
        const float apart_m2 = length_squared(sample.position_m - undamaged_m);
        if (!(apart_m2 < nearest_m2) || (part < 0 ? !is_seated(car, sample.part) : sample.part != part)) continue;
        nearest = &sample;
        nearest_m2 = apart_m2;
    }
    if (nearest == nullptr) return {};
    Vec3 skin_m = nearest->position_m;
    if (!nodes_m.empty()) {
        skin_m += CellPoint(lattice, lattice_coordinates(lattice, skin_m)).inside().blend([&](int node) {
            return nodes_m[node] - lattice.nodes[node].position_m;
        });
    }
    const float miss_m = glm::distance(skin_m, local_m);
    return {part, miss_m, miss_m < on_bodywork_m ? local_m : skin_m,
            bend_rotation(lattice, nodes_m, nearest->position_m) * nearest->normal};
}

Landing land(const Car& car, Vec3 world_m) {
    Landing nearest = land_on(car, -1, world_m);
    if (!car.parts) return nearest;
    for (int part = 1; part < std::ssize(car.parts->parts); ++part) {
        const PartState state = state_of(car.parts->parts[part]);
        if (state == PartState::seated || state == PartState::gone) continue;
        const Landing landing = land_on(car, part, world_m);
        if (landing.miss_m < nearest.miss_m) nearest = landing;
    }
    return nearest;
}

Vec3 across(Vec3 vector, Vec3 axis) {
    return vector - axis * glm::dot(vector, axis);
}

Waiting aim(const Car& car, const Landing& landing, const HitDef& hit) {
    const Vec3 to_centre = direction_or(car.mass.centre_m - landing.point_m, -landing.outward);
    Vec3 direction = to_centre;
    if (hit.direction) {
        direction = glm::conjugate(frame_of(car, landing.part).rotation) * glm::normalize(*hit.direction);
        // One sample's normal can be that of a lip or a lining, so the way to the centre has a say too.
        if (glm::dot(direction, to_centre - 0.5F * landing.outward) < 0) direction = -direction;
    }
    // A slanting hit drags the way that it slants, and a square one along the car.
    constexpr float square_sine = 0.2F;
    Vec3 slide = across(landing.outward, direction);
    if (glm::length(slide) < square_sine) slide = across({0, 0, -1}, direction);
    if (glm::length(slide) < square_sine) slide = across({1, 0, 0}, direction);
    return {car.id,
            landing.part,
            {landing.point_m, direction, hit.energy_j, hit.radius_m},
            glm::normalize(slide),
            hit.shear};
}

// What strikes is taken for a steel ball, so a bullet is fast and carries little impulse, and a wall the reverse.
Hit as_hit(const WorldState& world, Car& car, const Waiting& waiting) {
    const Blow& blow = waiting.blow;
    const float radius_m = std::clamp(blow.radius_m, 0.002F, flat_hit_radius_m);
    const float ball_kg = steel_kg_per_m3 * (4 * pi / 3) * radius_m * radius_m * radius_m;
    const float reduced_kg = 1 / (1 / ball_kg + 1 / car.mass.mass_kg);
    const float speed_mps = std::sqrt(2 * blow.energy_j / reduced_kg);
    const Vec3 travel = blow.direction * std::sqrt(1 - waiting.shear * waiting.shear) + waiting.slide * waiting.shear;
    const Pose frame = frame_of(car, waiting.part);
    const Vec3 point_m = frame.to_world(blow.point_m);
    const CarContact contact{&car,
                             {},
                             world.time_s,
                             point_m,
                             frame.rotation * blow.direction,
                             frame.rotation * travel * -speed_mps,
                             reduced_kg * speed_mps,
                             locate(car, point_m, waiting.part)};
    return {contact, {speed_mps, blow.energy_j}, car.uses_lattice() && waiting.part < 0, blow.radius_m};
}

void land_waiting_hits(WorldState& world) {
    if (!world.hand_hits || world.hand_hits->waiting.empty()) return;
    std::vector<Waiting> all = std::exchange(world.hand_hits->waiting, {});
    std::ranges::stable_sort(all, {}, &Waiting::car);
    std::vector<Blow> blows;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const Waiting& waiting = all[index];
        Car& car = *world.find(waiting.car);
        const Hit hit = as_hit(world, car, waiting);
        note_impact(world, hit);
        if (hit.is_crushed && waiting.blow.energy_j >= least_impact_energy_j) {
            Blow& blow = blows.emplace_back(waiting.blow);
            blow.direction = glm::normalize(blow.direction + waiting.slide * (glancing_friction * waiting.shear));
        }
        if (blows.empty() || (index + 1 < all.size() && all[index + 1].car == car.id)) continue;
        crush_by_energy(world, car, blows);
        blows.clear();
    }
    sort_by_car(world);
}

void forget_hits(WorldState& world, Car& car) {
    if (world.hand_hits) std::erase_if(world.hand_hits->waiting, [&](const Waiting& hit) { return hit.car == car.id; });
}

} // namespace

const System hand_hit_system{.step = land_waiting_hits, .reset_car = forget_hits};

Status apply_hit(World& world, CarId car, const HitDef& hit) {
    WorldState& state = WorldState::of(world);
    const Car* found = state.find(car);
    if (found == nullptr) return stale_car_error();
    if (Status valid = check(hit); !valid) return valid;
    const bool in_range = glm::distance(hit.point_m, found->state.pose.position_m) < farthest_part_m;
    const Landing landing = in_range ? land(*found, hit.point_m) : Landing{};
    if (!(landing.miss_m <= farthest_miss_m + hit.radius_m)) return Error{"a hit's point must be on or near the car"};
    if (hit.energy_j == 0) return {};
    if (!state.hand_hits) state.hand_hits = make_state<HandHits>();
    state.hand_hits->waiting.push_back(aim(*found, landing, hit));
    return {};
}

} // namespace crumple

// From a car's contact to a hit on its meshes: where, how wide and how strong.
#include "core/geometry.hpp"
#include "model/unbend.hpp"
#include "world/dents_state.hpp"

#include <algorithm>

namespace crumple {
namespace {

// Crush grows in step with the speed at which the same energy would be spent on a wall, as it does in crash tests.
constexpr float unmarking_mps = 1.2F;
constexpr float mps_per_strength = 7.2F;
// A smaller patch goes deeper, though far less than in proportion, since the structure spreads the load.
constexpr float greatest_concentration = 2.2F;
// A panel with nothing behind it gives way as a car of this share of the mass would.
constexpr float loose_part_share = 0.08F;
// So that a bullet leaves a pock and not a crater.
constexpr float hand_strength_per_radius_m = 1.6F;
// Sheet metal spreads a smaller blow this far, and a mesh has no vertices to show less.
constexpr float least_hand_radius_m = 0.1F;

constexpr float probe_step_m = 0.1F;
constexpr float probe_inset_m = 0.6F;
constexpr float probe_length_m = 2;
// What stands back by more than this takes no part in the blow.
constexpr float flat_within_m = 0.2F;

// A contact lies on the collider, or wherever the game aimed. This is the bodywork that it stands for, as built.
Vec3 struck_point_m(const Hit& hit, Vec3 direction, bool is_loose) {
    const Car& car = *hit.car;
    Vec3 point_m = hit.spot.undamaged_m;
    if (is_loose) return point_m;
    if (!car.dented_shape_m.empty() && (!hit.other || car.dents->collider_is_dented)) {
        const Vec3 local_m = follow_body(*car.kind->model, car.shape_m, {point_m}).position_m;
        point_m = unbend_point(car.kind->model->lattice, car.dented_shape_m, local_m);
    }
    return point_m + direction * glm::dot(car.kind->skin.nearest(point_m).position_m - point_m, direction);
}

// The host reports one point for a wall and for a pole alike, so rays feel how far the other body runs each way.
void feel_patch(WorldState& world, const Hit& hit, DentHit& dent) {
    const Car& car = *hit.car;
    const Pose& pose = car.state.pose;
    const Vec3 contact_m = follow_body(*car.kind->model, car.shape_m, {hit.spot.undamaged_m}).position_m;
    const std::array<Vec3, 2> axes = patch_axes(dent.direction);
    const BodyFilter is_other = [&](BodyId body) { return body == hit.other; };
    const auto gap_m = [&](Vec2 at_m) {
        const Vec3 from_m = contact_m + at_m.x * axes[0] + at_m.y * axes[1] + probe_inset_m * dent.direction;
        const auto met =
            world.host.cast_ray(pose.to_world(from_m), pose.rotation * (-probe_length_m * dent.direction), is_other);
        return met ? met->fraction * probe_length_m - probe_inset_m : infinity;
    };
    const float own_gap_m = gap_m(Vec2(0));
    const float limit_m = (own_gap_m < infinity ? std::max(own_gap_m, 0.0F) : 0) + flat_within_m;
    Vec2 middle_m(0);
    for (int axis = 0; axis < 2; ++axis) {
        const float centre_m = glm::dot(car.kind->bounds_m.centre() - contact_m, axes[axis]);
        const float half_m = 0.5F * glm::dot(car.kind->bounds_m.size(), glm::abs(axes[axis]));
        const auto extent_m = [&](float sign) {
            Vec2 at_m = middle_m;
            while (sign * (at_m[axis] - centre_m) < half_m) {
                Vec2 next_m = at_m;
                next_m[axis] += sign * probe_step_m;
                if (gap_m(next_m) > limit_m) break;
                at_m = next_m;
            }
            return at_m[axis];
        };
        dent.patch_low_m[axis] = extent_m(-1);
        dent.patch_high_m[axis] = extent_m(1);
        middle_m[axis] = 0.5F * (dent.patch_low_m[axis] + dent.patch_high_m[axis]);
    }
}

float strength_of(const WorldState& world, const Hit& hit, const CarDentHit& dent) {
    const Car& car = *hit.car;
    const Car* other = world.car_of(hit.other);
    const bool is_shared = other != nullptr && other->damage.mode != DamageMode::invulnerable;
    const float energy_j = hit.closing.energy_j * (is_shared ? 0.5F : 1);
    const float mass_kg = car.kind->collider.mass.mass_kg * (dent.loose_part >= 0 ? loose_part_share : 1);
    const float wall_speed_mps = std::sqrt(2 * energy_j / (mass_kg * car.damage.toughness));

    const float usual_radius_m = DentSettings{}.radius_m;
    const Vec2 nose_m = Vec2(car.kind->bounds_m.size()) + usual_radius_m;
    const Vec2 patch_m =
        dent.hit.patch_high_m - dent.hit.patch_low_m + (dent.hit.radius_m > 0 ? dent.hit.radius_m : usual_radius_m);
    const float concentration =
        std::clamp(std::sqrt(std::sqrt(nose_m.x * nose_m.y / (patch_m.x * patch_m.y))), 1.0F, greatest_concentration);
    if (hit.other) return std::max(wall_speed_mps * concentration - unmarking_mps, 0.0F) / mps_per_strength;
    const float strength = wall_speed_mps * concentration / mps_per_strength;
    return dent.hit.radius_m > 0 ? std::min(strength, hand_strength_per_radius_m * dent.hit.radius_m) : strength;
}

} // namespace

CarDentHit dent_hit_of(WorldState& world, const Hit& hit) {
    const Car& car = *hit.car;
    const bool is_loose = !is_seated(car, hit.spot.part);
    const Vec3 direction = direction_or(hit.spot.to_undamaged * hit.normal, Vec3(0));
    const Vec3 passing_mps = hit.spot.to_undamaged * -hit.velocity_mps;
    CarDentHit dent{{.point_m = struck_point_m(hit, direction, is_loose),
                     .direction = direction,
                     .shear = std::min(hit.shear(), 1.0F),
                     .slide = direction_or(passing_mps - direction * glm::dot(passing_mps, direction), Vec3(0)),
                     .radius_m = hit.radius_m > 0 ? std::clamp(hit.radius_m, least_hand_radius_m, 100.0F) : 0,
                     .seed = static_cast<std::uint32_t>(world.def.seed) + car.id.value,
                     .time_s = world.time_s},
                    is_loose ? hit.spot.part : -1};
    if (hit.other) dent.hit.speed_mps = hit.closing.speed_mps;
    if (hit.other && !is_loose) feel_patch(world, hit, dent.hit);
    dent.hit.strength = strength_of(world, hit, dent);
    return dent;
}

} // namespace crumple

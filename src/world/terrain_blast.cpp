// What a blast does to the cars and props around it.
#include "core/geometry.hpp"
#include "world/world_state.hpp"

#include <crumple/hits.hpp>
#include <crumple/terrain.hpp>

namespace crumple {
namespace {

constexpr float greatest_strength = 10;
// For each metre of radius, on something that the blast touches.
constexpr float impulse_ns_per_m = 5000;
constexpr float energy_j_per_m = 20000;
constexpr float greatest_energy_j = 400000;
constexpr float least_energy_j = 300;
constexpr float greatest_kick_mps = 40;
// The ground reflects a blast upward.
constexpr float lift = 0.6F;
// A push acts this share of the way from a car's centre to its nearest point, which sets it tumbling.
constexpr float off_centre = 0.25F;

// From 1 at the blast to 0 at its reach.
float exposure(const BlastDef& def, Vec3 point_m) {
    const float near = std::max(1 - glm::distance(def.point_m, point_m) / (blast_reach_radii * def.radius_m), 0.0F);
    return near * near;
}

// Nothing outruns the wind that pushes it, however light it is.
Vec3 impulse_ns(const BlastDef& def, float share, Vec3 centre_m, float mass_kg) {
    const float wind_mps =
        std::min(2.5F * std::sqrt(standard_gravity_mps2 * def.radius_m) * def.strength, greatest_kick_mps);
    const Vec3 away = direction_or(centre_m - def.point_m, Vec3(0, 1, 0));
    return direction_or(away + Vec3(0, lift, 0), away) * share *
           std::min(impulse_ns_per_m * def.radius_m * def.strength, wind_mps * mass_kg);
}

// A live car's body is a proxy, so cars are pushed through their loads.
Status strike_cars(World& world, const BlastDef& def) {
    for (const auto& car : WorldState::of(world).cars) {
        const Pose& pose = car->state.pose;
        const Vec3 nearest_m = glm::clamp(pose.to_local(def.point_m), car->bounds_m.low, car->bounds_m.high);
        const float share = exposure(def, pose.to_world(nearest_m));
        if (share * def.strength == 0) continue;
        car->loads.push_back(
            {impulse_ns(def, share, pose.to_world(car->mass.centre_m), car->mass.mass_kg) / world.tick_s(),
             glm::mix(car->mass.centre_m, nearest_m, off_centre)});
        const float energy_j = std::min(energy_j_per_m * def.radius_m * def.strength * share, greatest_energy_j);
        if (energy_j < least_energy_j) continue;
        // A blast at ground level still strikes the panels, and not just the sill.
        const Vec3 struck_m = pose.to_local(def.point_m + Vec3(0, 0.2F * def.radius_m, 0));
        const bool beneath = std::abs(nearest_m.x - struck_m.x) + std::abs(nearest_m.z - struck_m.z) < 0.1F;
        const Vec3 point_m = beneath ? nearest_m : glm::clamp(struck_m, car->bounds_m.low, car->bounds_m.high);
        if (Status hit =
                apply_hit(world, car->id, {.point_m = pose.to_world(point_m), .energy_j = energy_j, .radius_m = 1});
            !hit)
            return hit;
    }
    return {};
}

void shove_props(WorldState& world, const BlastDef& def) {
    std::vector<BodyId> bodies;
    world.host.find_bodies(Bounds{def.point_m, def.point_m}.grown(blast_reach_radii * def.radius_m), bodies);
    for (const BodyId body : bodies) {
        const MassProperties mass = world.host.mass_of(body);
        if (mass.mass_kg == 0 || world.car_of(body) != nullptr) continue;
        const Vec3 centre_m = world.host.state(body).pose.to_world(mass.centre_m);
        const float share = exposure(def, centre_m);
        if (share * def.strength > 0)
            world.host.apply_impulse(body, impulse_ns(def, share, centre_m, mass.mass_kg), Vec3(0));
    }
}

} // namespace

Status validate_blast(const BlastDef& def) {
    if (!(glm::length(def.point_m) <= 1e6F)) return Error{"a blast's point must be finite, and within 1,000 km"};
    if (!(def.radius_m >= least_crater_radius_m && def.radius_m <= greatest_crater_radius_m))
        return Error{"a blast's radius must be from 0.5 to 20 m"};
    if (!(def.strength >= 0 && def.strength <= greatest_strength))
        return Error{"a blast's strength must be from 0 to 10"};
    return {};
}

Result<CraterOutcome> blast(World& world, const BlastDef& def) {
    if (const Status valid = validate_blast(def); !valid) return valid.error();
    if (const Status struck = strike_cars(world, def); !struck) return struck.error();
    shove_props(WorldState::of(world), def);

    const Vec2 centre_m(def.point_m.x, def.point_m.z);
    const std::optional<float> ground_m = terrain_height_m(world, centre_m);
    if (!ground_m) return CraterOutcome{};
    // The crater is where a ball of the blast's radius meets the ground.
    const float above_m = def.point_m.y - *ground_m;
    const float radius_m = std::sqrt(std::max(def.radius_m * def.radius_m - above_m * above_m, 0.0F));
    if (radius_m < 0.9F * least_crater_radius_m) return CraterOutcome{};
    const auto fresh =
        static_cast<std::uint32_t>(scramble(scramble(WorldState::of(world).def.seed) + craters(world).size() + 1));
    return dig_crater(world, {centre_m, std::clamp(radius_m, least_crater_radius_m, def.radius_m), 0,
                              def.seed != 0 ? def.seed : fresh});
}

} // namespace crumple

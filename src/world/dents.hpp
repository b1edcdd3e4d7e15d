// The `dent` damage model, on cars and props.
#pragma once

#include "world/system.hpp"

#include <crumple/skin.hpp>

namespace crumple {

struct CarDents;
struct Hit;
struct WorldDents;

extern const System dent_system;

// Whether a hit falls to this model because the lattice budget had no room for its car.
bool is_fallback_hit(const Hit& hit);

// Adds the dents to meshes that are otherwise ready.
void add_dents(const DentedMeshes& dents, std::span<SkinnedMesh> meshes);

// Takes away this share, from 0 to 1, of a car's dents and section damage within a ball of the undamaged car, easing
// off over a further half of its radius. Parts that are off their seats are included.
void fade_dents(WorldState& world, Car& car, float share, Vec3 centre_m = Vec3(0), float radius_m = infinity);

} // namespace crumple

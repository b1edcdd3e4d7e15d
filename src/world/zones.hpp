// Damage zones, protection boxes and hit zones.
#pragma once

#include "world/system.hpp"

namespace crumple {

namespace lattice {
struct Structure;
}

struct CarZones;

extern const System zone_system;

// How much a hit does at a point of the undamaged car: 1 with no zones, more where it is soft, 0 where it is protected.
float zone_softness(const Car& car, Vec3 undamaged_m);
// Damage zones or protection boxes.
bool has_damage_zones(const Car& car);
// For each node of the lattice, how freely protection boxes let it move, from 0 to 1. Empty where there are none.
std::span<const float> node_freedoms(const Car& car);
// The model's structure, or the car's own where zones change its strength. Valid until its zones change.
const lattice::Structure& structure_of(const Car& car);

} // namespace crumple

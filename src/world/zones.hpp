// Damage zones, protection boxes and hit zones.
#pragma once

#include "world/system.hpp"

namespace crumple {

struct CarZones;

extern const System zone_system;

// How much a hit does at a point of the undamaged car: 1 with no zones, more where it is soft, 0 where it is protected.
float zone_softness(const Car& car, Vec3 undamaged_m);
bool has_damage_zones(const Car& car);

} // namespace crumple

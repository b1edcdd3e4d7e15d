// The `swap` damage model.
#pragma once

#include "world/system.hpp"

namespace crumple {

struct CarSwaps;

extern const System swap_system;

// These give panels their health back: those of a part, or those near a point. The shape is the repair's to restore.
void restore_swap_panels(WorldState& world, Car& car, int part);
void restore_swap_panels(WorldState& world, Car& car, Vec3 undamaged_m, float radius_m);

} // namespace crumple

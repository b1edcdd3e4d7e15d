// Parts that have come off.
#pragma once

#include "world/parts/hinging.hpp"

namespace crumple {

// In the world: outward in the car's present frame, and upward in the world's.
Vec3 kick_of_ns(const PartRef& ref);

// The part leaves with the motion that `hinging` gives it, or with none with that of its feeler.
void set_loose(const PartRef& ref, const std::optional<Hinging>& hinging);

// Before the host's step, and after it.
void prepare_loose(const PartRef& ref);
void follow_loose(const PartRef& ref);

// Removes the parts that are past the world's limits.
void prune_loose(WorldState& world);

} // namespace crumple

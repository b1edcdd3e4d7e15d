// A tick in the life of a part that is still on its car.
#pragma once

#include "world/parts/state.hpp"

namespace crumple {

// Before the host's step, for a part that has a body there.
void prepare_attached(const PartRef& ref);

// `is_crushed` says that a crash has changed the body's shape in this tick. Returns whether the part needs another
// look in the next tick, even if nothing happens to the car.
bool step_attached(const PartRef& ref, bool is_crushed);

// Breaks every joint that still holds.
void break_joints(const PartRef& ref);

// Shuts the latch if it is sound enough, and the part is in its place.
void try_latch(const PartRef& ref);

} // namespace crumple

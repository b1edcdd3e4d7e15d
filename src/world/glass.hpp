// Panes that crack and shatter.
#pragma once

#include "world/system.hpp"

namespace crumple {

struct CarGlass;

extern const System glass_system;

// Throws the debris of a pane that shatters.
void shed_shards(WorldState& world, const Car& car, int pane);

// Call it once the pane's part has the shape that the glass is to fit.
void fit_new_pane(Car& car, int pane);

} // namespace crumple

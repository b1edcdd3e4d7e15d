// The windows of a car. A pane's number is its place in CarModel::panes. See docs/debris.md.
#pragma once

#include <crumple/world.hpp>

namespace crumple {

Result<PaneView> pane_status(const World& world, CarId car, int pane);

// Shatters the pane in the next tick, with its shards and events. It does nothing to an invulnerable car.
Status break_pane(World& world, CarId car, int pane);

// Fits new glass at once. In a bent frame it lasts until the frame bends further.
Status replace_pane(World& world, CarId car, int pane);

} // namespace crumple

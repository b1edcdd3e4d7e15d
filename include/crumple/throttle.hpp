#pragma once

#include <crumple/ids.hpp>

namespace crumple {

class World;

// From 0 to 1, whoever drives the car and whichever pedal is reversing it: what an engine's sound follows.
// A stale id gives 0.
float throttle_of(const World& world, CarId car);

} // namespace crumple

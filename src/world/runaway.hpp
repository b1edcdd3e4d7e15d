// Numbers that each pass their own check can still be absurd together, as in a forged car or save. These keep what
// follows from that away from the host and from the rest of the tick.
#pragma once

#include "lattice/island.hpp"
#include "world/car.hpp"

namespace crumple {

// Drops the coming tick's loads, and restarts the wheels, if any load is beyond all reason.
void catch_runaway_loads(Car& car);

// After an island's step. If any lattice has blown up, the step is undone, and all its cars stand where they were.
void catch_runaway_lattices(std::span<Car* const> cars, lattice::Island& island);

} // namespace crumple

// Turns what live lattices touched into the world's contacts and hits.
#pragma once

#include "lattice/island.hpp"
#include "world/contacts.hpp"

namespace crumple {

// After the island's step, while the cars still have the poses and shapes that they began the tick with.
void note_lattice_contacts(WorldState& world, std::span<Car* const> cars, const lattice::Island& island);

} // namespace crumple

// Puts wrecks and their pieces to sleep where the host never would.
#pragma once

#include "world/parts/state.hpp"

namespace crumple {

// A host lets bodies sleep only once all that touch are still. In a heap, one wedged piece that trembles, or one feeler
// that is steered in every tick, keeps the rest awake for ever. So whatever has got nowhere for a time is put to sleep.
void settle_heaps(WorldState& world);

// For lattices that have just come to rest: parts that only tremble rest with them. The first two are for a car's own,
// and the last for any body that touches one.
void settle_hinged_parts(Host& host, Car& car);
void stop_trembling_wheels(Car& car);
void settle_wedged_piece(WorldState& world, BodyId body);

} // namespace crumple

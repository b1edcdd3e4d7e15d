#pragma once

#include "world/world_state.hpp"

namespace crumple {

// `approach` is how `car` met the other body, with the two as they moved at the start of the tick. Raises an impact
// event unless the contact is gentle, or is still the same crash.
void note_contact(WorldState& world, Car& car, const Approach& approach, Closing closing, double time_s);

} // namespace crumple

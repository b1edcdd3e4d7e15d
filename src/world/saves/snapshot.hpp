#pragma once

#include "world/world_state.hpp"

#include <crumple/files.hpp>

namespace crumple {

// Replaces `bytes` with ones that differ after nearly any change to the world or its bodies, other than to controls,
// forces and hits made by hand. It takes microseconds for a car.
void write_outline(const WorldState& world, Bytes& bytes);

} // namespace crumple

// Hits that the game makes itself, for bullets and blasts.
#pragma once

#include "world/system.hpp"

namespace crumple {

struct HandHits;

extern const System hand_hit_system;

} // namespace crumple

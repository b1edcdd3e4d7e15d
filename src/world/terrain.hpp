// Ground that breaks, and the blasts that break it.
#pragma once

#include "world/system.hpp"

namespace crumple {

struct WorldTerrain;

extern const System terrain_system;

} // namespace crumple

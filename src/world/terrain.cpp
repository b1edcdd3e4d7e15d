#include "world/terrain.hpp"

#include "world/world_state.hpp"

namespace crumple {

const System terrain_system{};

} // namespace crumple

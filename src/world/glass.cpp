#include "world/glass.hpp"

#include "world/world_state.hpp"

namespace crumple {

const System glass_system{};

} // namespace crumple

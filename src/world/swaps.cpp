#include "world/swaps.hpp"

#include "world/world_state.hpp"

namespace crumple {

const System swap_system{};

} // namespace crumple

#include "world/paint.hpp"

#include "world/world_state.hpp"

namespace crumple {

const System paint_system{};

} // namespace crumple

#include "world/repairs.hpp"

#include "world/world_state.hpp"

namespace crumple {

const System repair_system{};

} // namespace crumple

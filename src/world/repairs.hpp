// Repairs that take time.
#pragma once

#include "world/system.hpp"

namespace crumple {

struct CarRepairs;

extern const System repair_system;

} // namespace crumple

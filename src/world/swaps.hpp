// The `swap` damage model.
#pragma once

#include "world/system.hpp"

namespace crumple {

struct CarSwaps;

extern const System swap_system;

} // namespace crumple

// Panes that crack and shatter.
#pragma once

#include "world/system.hpp"

namespace crumple {

struct CarGlass;

extern const System glass_system;

} // namespace crumple

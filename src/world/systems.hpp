#pragma once

#include "world/system.hpp"

#include <span>

namespace crumple {

// In the order in which they step.
std::span<const System* const> systems();

} // namespace crumple

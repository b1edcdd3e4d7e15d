#pragma once

#include <crumple/view.hpp>

namespace crumple::sandbox {

// The moment `share` of the way from one tick to the next. Whatever cannot be blended is taken from `later`.
Frame blend(const Frame& earlier, Frame later, float share);

} // namespace crumple::sandbox

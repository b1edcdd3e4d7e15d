#pragma once

#include "render/pass.hpp"

namespace crumple::render {

// `pixel_size` is that of one of the caller's pixels in clip space.
void draw_lines(const Pass& pass, std::span<const DebugLine> lines, Vec2 pixel_size, bool on_top);

} // namespace crumple::render

#pragma once

#include "render/pictures/canvas.hpp"

#include <crumple/tools/pictures.hpp>

namespace crumple::render {

// Deceleration against time, with its peak marked.
void plot_pulse(Canvas& canvas, Rect box, std::span<const PulseSample> pulse);

} // namespace crumple::render

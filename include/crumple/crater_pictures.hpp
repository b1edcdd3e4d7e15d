// A finished picture of craters. Like those of <crumple/pictures.hpp>, it needs no display.
#pragma once

#include <crumple/image.hpp>
#include <crumple/view.hpp>

namespace crumple {

// The two largest craters of the frame's terrain, from the street and from above.
Result<Image> draw_crater_sheet(const std::string& title, const Frame& frame);

} // namespace crumple

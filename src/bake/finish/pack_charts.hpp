#pragma once

#include "bake/finish/charts.hpp"

#include <optional>

namespace crumple::bake {

struct Packing {
    std::vector<std::vector<Vec2>> uvs; // for each chart, one for each of its corners
    float coverage = 0;                 // the share of the square that triangles cover
};

// Fits charts, all at one scale and as large as it can, into a square of `side` cells. Each keeps a ring of cells to
// itself, so any two are at least two cells apart. The charts lie against the origin, as `cut_long_charts` leaves them.
// Gives nothing if they fit at no scale that covers more than `coverage_to_beat`.
std::optional<Packing> pack_charts(std::span<const Chart> charts, int side, float coverage_to_beat);

} // namespace crumple::bake

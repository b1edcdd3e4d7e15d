#pragma once

#include "door.hpp"

namespace crumple::lab {

// Moves and enlarges the charts that these triangles use until they fill the map. Their seams stay where they were.
void spread_charts(std::span<Vertex> vertices, std::span<const std::uint32_t> indices, int map_size);

} // namespace crumple::lab

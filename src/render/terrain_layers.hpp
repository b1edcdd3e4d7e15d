// A height field's surfaces as layers, each painted over those before it.
#pragma once

#include <crumple/files.hpp>
#include <crumple/surfaces.hpp>

namespace crumple::render {

struct TerrainLayer {
    SurfaceId surface = SurfaceId::tarmac;
    std::vector<int> cells; // where it is drawn: its own cells, and those near them
    Bytes cover;            // for every cell: over half where this layer or a later one shows
};

// `cells` is a square of `columns` a side. The first layer covers its cells fully.
std::vector<TerrainLayer> terrain_layers(std::span<const SurfaceId> cells, int columns);

} // namespace crumple::render

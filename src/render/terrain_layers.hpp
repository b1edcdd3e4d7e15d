// A height field's surfaces as layers, each painted over those before it.
#pragma once

#include "render/gl.hpp"

#include <crumple/files.hpp>
#include <crumple/surfaces.hpp>

namespace crumple::render {

struct TerrainLayer {
    SurfaceId surface = SurfaceId::tarmac;
    std::vector<int> cells; // where it is drawn: its own cells, and those near them
    Bytes cover;            // for every cell: over half where this layer or a later one shows
};

// `cells` is a square of `columns` a side. The first layer covers its cells fully. `borders_cm`, if given, is as in
// TerrainPlan.
std::vector<TerrainLayer> terrain_layers(std::span<const SurfaceId> cells, int columns,
                                         std::span<const std::uint8_t> borders_cm = {});

void upload_cover(const GpuTexture& texture, const TerrainLayer& layer, int columns);

} // namespace crumple::render

#include "render/terrain_layers.hpp"

#include <crumple/terrain.hpp>

#include <algorithm>
#include <bitset>
#include <numeric>

namespace crumple::render {
namespace {

// Blurring straightens a staircase of cells, but must leave the middle of each cell on its own side of the edge.
constexpr float least_own_cover = 0.66F;
constexpr int overlap_cells = 2;
constexpr float border_span_cm = 150; // over which the cover goes from none to all

} // namespace

std::vector<TerrainLayer> terrain_layers(std::span<const SurfaceId> cells, int columns,
                                         std::span<const std::uint8_t> borders_cm) {
    if (std::ranges::count(cells, cells.front()) == std::ssize(cells)) {
        TerrainLayer only{builtin_surface(cells.front()).id, std::vector<int>(cells.size()),
                          Bytes(cells.size(), UINT8_MAX)};
        std::iota(only.cells.begin(), only.cells.end(), 0);
        return {only};
    }
    const auto look_at = [&](int x, int z) {
        return builtin_surface(cells[std::clamp(z, 0, columns - 1) * columns + std::clamp(x, 0, columns - 1)]).id;
    };
    const auto cover_at = [&](int x, int z, SurfaceId surface) {
        float blurred = 0;
        for (int dz = -1; dz <= 1; ++dz) {
            for (int dx = -1; dx <= 1; ++dx) blurred += look_at(x + dx, z + dz) >= surface ? 1.0F / 9 : 0;
        }
        const std::uint8_t border_cm = borders_cm.empty() ? TerrainPlan::unknown_border : borders_cm[z * columns + x];
        if (border_cm != TerrainPlan::unknown_border && blurred > 0.05F && blurred < 0.95F) {
            const float beyond = std::min(static_cast<float>(border_cm) / border_span_cm, 0.5F);
            return 0.5F + (look_at(x, z) >= surface ? beyond : -beyond);
        }
        return look_at(x, z) >= surface ? std::clamp(blurred, least_own_cover, 1.0F)
                                        : std::min(blurred, 1 - least_own_cover);
    };

    std::vector<TerrainLayer> layers;
    for (const SurfaceDef& surface : builtin_surfaces()) layers.push_back({surface.id});
    for (int cell = 0; cell < columns * columns; ++cell) {
        const int x = cell % columns;
        const int z = cell / columns;
        std::bitset<static_cast<std::size_t>(SurfaceId::first_custom)> near;
        for (int dz = -overlap_cells; dz <= overlap_cells; ++dz) {
            for (int dx = -overlap_cells; dx <= overlap_cells; ++dx)
                near.set(static_cast<std::size_t>(look_at(x + dx, z + dz)));
        }
        for (TerrainLayer& layer : layers) {
            if (near[static_cast<std::size_t>(layer.surface)]) layer.cells.push_back(cell);
        }
    }
    std::erase_if(layers, [](const TerrainLayer& layer) { return layer.cells.empty(); });
    for (TerrainLayer& layer : layers) {
        for (int cell = 0; cell < columns * columns; ++cell)
            layer.cover.push_back(static_cast<std::uint8_t>(
                std::lround(UINT8_MAX * cover_at(cell % columns, cell / columns, layer.surface))));
    }
    return layers;
}

void upload_cover(const GpuTexture& texture, const TerrainLayer& layer, int columns) {
    bind_texture(Unit::cover, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, columns, columns, 0, GL_RED, GL_UNSIGNED_BYTE, layer.cover.data());
    set_clamped_filter(GL_LINEAR);
}

} // namespace crumple::render

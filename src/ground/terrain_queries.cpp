#include <crumple/terrain.hpp>

#include <algorithm>

namespace crumple {
namespace {

template <class ValueAt>
float on_triangles(const TerrainPlan& plan, Vec2 at_m, const ValueAt& value_at) {
    const glm::ivec2 cell = plan.cell_at(at_m);
    const Vec2 inside = (at_m - plan.place_m(cell)) / terrain_cell_m;
    const float first = value_at(cell);
    const float middle = value_at(cell + (inside.x > inside.y ? glm::ivec2(1, 0) : glm::ivec2(0, 1)));
    return first + (middle - first) * std::max(inside.x, inside.y) +
           (value_at(cell + 1) - middle) * std::min(inside.x, inside.y);
}

} // namespace

std::size_t TerrainPlan::cell_index(glm::ivec2 cell) const {
    const glm::ivec2 on_map = glm::clamp(cell, glm::ivec2(0), tiles * tile_cells - 1);
    return on_map.y * tiles.x * tile_cells + on_map.x;
}

std::size_t TerrainPlan::tile_index(glm::ivec2 cell) const {
    const glm::ivec2 tile = glm::clamp(cell / tile_cells, glm::ivec2(0), tiles - 1);
    return tile.y * tiles.x + tile.x;
}

float TerrainPlan::height_m(glm::ivec2 sample) const {
    const glm::ivec2 on_map = glm::clamp(sample, glm::ivec2(0), tiles * tile_cells);
    return corner_m.y + heights_m[on_map.y * (tiles.x * tile_cells + 1) + on_map.x];
}

float TerrainPlan::height_at_m(Vec2 at_m) const {
    return on_triangles(*this, at_m, [&](glm::ivec2 sample) { return height_m(sample); });
}

SurfaceId TerrainPlan::look(glm::ivec2 cell) const {
    return looks[static_cast<std::size_t>(cells[cell_index(cell)])];
}

Paving TerrainPlan::paving(glm::ivec2 cell) const {
    const SurfaceId surface = look(cell);
    if (surface == SurfaceId::tarmac || surface == SurfaceId::wet_tarmac) return Paving::asphalt;
    return surface == SurfaceId::concrete ? Paving::concrete : Paving::none;
}

bool TerrainPlan::contains(Vec2 at_m) const {
    const Vec2 high_m = place_m(tiles * tile_cells);
    return at_m.x >= corner_m.x && at_m.y >= corner_m.z && at_m.x <= high_m.x && at_m.y <= high_m.y;
}

int TerrainGround::depth_steps(glm::ivec2 sample) const {
    const glm::ivec2 on_map = glm::clamp(sample, glm::ivec2(0), plan->tiles * tile_cells);
    const glm::ivec2 tile = glm::min(on_map / tile_cells, plan->tiles - 1);
    const std::vector<std::uint8_t>& steps = tiles[tile.y * plan->tiles.x + tile.x]->depth_steps;
    const glm::ivec2 own = on_map - tile * tile_cells;
    return steps.empty() ? 0 : steps[own.y * (tile_cells + 1) + own.x];
}

float TerrainGround::depth_at_m(Vec2 at_m) const {
    return on_triangles(*plan, at_m, [&](glm::ivec2 sample) { return depth_m(sample); });
}

bool TerrainGround::is_dug(glm::ivec2 cell) const {
    constexpr int dug_steps = 2;
    return depth_steps(cell) + depth_steps(cell + glm::ivec2(1, 0)) + depth_steps(cell + glm::ivec2(0, 1)) +
               depth_steps(cell + 1) >=
           4 * dug_steps;
}

} // namespace crumple

// Draws breakable ground: its layers and paint, craters, cracks, curbs and rubble.
#pragma once

#include "render/pass.hpp"
#include "render/shared_cache.hpp"
#include "render/terrain_mesh.hpp"

namespace crumple::render {

// Meshes are made when they are first in view.
class Terrain {
public:
    void prepare(const Frame& frame);
    void draw_shadows(const Pass& pass);
    // Face culling and polygon offset must be on.
    void draw(const Pass& pass);

    // What a patch may lie on.
    struct Ground {
        std::shared_ptr<const void> source; // a new one means a new shape
        const TileMesh* mesh = nullptr;
    };
    std::vector<Ground> ground_under(const Bounds& region_m, const Pass& pass);

private:
    struct Tile {
        TileMesh mesh;
        Bounds bounds_m;
        GpuMesh top; // with a list of triangles for each layer, after the list of them all
        GpuMesh dug;
        std::vector<GpuTexture> covers; // of the layers after the first
        std::vector<GpuMesh> cracks;
    };
    struct Heap {
        Pose pose;
        Bounds bounds_m;
        std::vector<std::pair<std::optional<SurfaceId>, GpuMesh>> meshes; // no surface for broken faces
        std::vector<Marking> markings;
    };

    bool is_cracked(const Pass& pass) const { return view_->cracked && pass.quality != RenderQuality::low; }
    const std::vector<Vec2>& levels_m();
    const Tile& tile_at(glm::ivec2 first_cell, const Pass& pass);
    std::vector<std::pair<const Tile*, std::size_t>> tiles_in_view(const Pass& pass);
    const Heap& heap_of(const std::shared_ptr<const Rubble>& rubble);
    void draw_top(const Tile& tile, std::span<const Marking> markings, const Pass& pass) const;
    void draw_cracks(const Tile& tile, const Pass& pass);

    std::shared_ptr<const TerrainView> view_;
    SharedCache<TerrainPlan, std::vector<Vec2>> levels_m_; // the least and greatest height of each tile, as built
    std::array<SharedCache<TerrainTile, Tile>, 2> tiles_;  // without cracks, and with
    SharedCache<Rubble, Heap> heaps_;
    std::array<std::optional<GpuTexture>, crack_variants> crack_maps_;
};

} // namespace crumple::render

// The triangles of breakable ground. Positions are relative to an origin nearby, and coordinates to the map's corner.
#pragma once

#include "render/terrain_cracks.hpp"
#include "render/terrain_layers.hpp"
#include "render/tessellate.hpp"

namespace crumple::render {

// With a further attribute for each vertex. On top of the ground, its x is the distance to a broken edge. For
// looks/strata.glsl it is the depth below the top, and the shares of asphalt and of concrete at the top.
struct CrustMesh : GroundMesh {
    static constexpr Vec3 unbroken{1, 0, 0};
    std::vector<Vec3> crust;

    // Gives the value to the vertices that have none yet.
    void finish_vertices(Vec3 value) { crust.resize(positions_m.size(), value); }
    // A vertical face, seen with `left_m` on the left, that hangs from those two points.
    void add_wall(Vec3 left_m, Vec3 right_m, Vec2 drops_m, Paving paving);
    void append(const CrustMesh& other, const Pose& pose);
    GpuMesh upload_with_crust() const;
};

inline Vec3 strata_at(float depth_m, Paving paving) {
    return {depth_m, paving == Paving::asphalt, paving == Paving::concrete};
}

// The cover of a tile's layers reaches this many cells beyond it.
inline constexpr int cover_margin_cells = 2;
inline constexpr int cover_cells = tile_cells + 2 * cover_margin_cells;

struct TileMesh {
    struct Cracks {
        CrackPlacement placement;
        GroundMesh pavement;
    };

    Vec3 origin_m{0};
    CrustMesh top; // what is left of the surface as it was built
    CrustMesh dug; // the floors of craters, the broken edges around them, and curbs
    std::vector<TerrainLayer> layers;
    std::vector<std::vector<std::uint32_t>> layer_indices; // into `top`
    std::vector<Cracks> cracks;
};

TileMesh mesh_tile(const TerrainGround& ground, glm::ivec2 first_cell, bool cracked);

struct RubbleMesh {
    Vec3 origin_m{0};
    CrustMesh asphalt; // the tops of slabs
    CrustMesh concrete;
    CrustMesh broken;
};

RubbleMesh mesh_rubble(const Rubble& rubble, const TerrainPlan& plan);
void add_curb(CrustMesh& mesh, const Curb& curb, Vec3 origin_m);

} // namespace crumple::render

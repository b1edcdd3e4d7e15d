// What a crater does to the ground, and what the ground then is to the host and to tyres.
#pragma once

#include <crumple/terrain.hpp>

namespace crumple::ground {

// No sample is dug, and no crack runs, farther from the centre.
inline constexpr float crater_reach_radii = 1.75F;

Status check(const Crater& crater, const TerrainPlan& plan);

struct Dig {
    std::vector<glm::ivec2> reshaped;   // the first cell of each tile whose collider has changed
    std::vector<std::size_t> new_curbs; // the tiles whose curbs have changed
    std::vector<Curb> broken_stones;    // one each
    std::vector<Curb> curbs_near;       // as they were before
};

Dig dig(TerrainGround& ground, const Crater& crater);

// A tile's collider reaches 1.5 m into each neighbour, and there sinks gently below it. Its open border, on which
// a sliding body would catch, is thus buried.
struct TileBody {
    Shape shape;
    Pose pose;
    TerrainSurfaces grip;
};

TileBody tile_body(const TerrainGround& ground, glm::ivec2 first_cell);

Box box_of(const Curb& curb);
Pose pose_of(const Curb& curb);

} // namespace crumple::ground

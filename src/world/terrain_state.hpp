#pragma once

#include "ground/rubble.hpp"

namespace crumple {

struct WorldState;

struct WorldTerrain {
    struct Piece {
        std::shared_ptr<const Shape> shape;
        Pose pose;
        Vec3 colour{0};
        BodyId body; // none unless it is solid
        float sunk_m = 0;
    };
    struct Tile {
        BodyId body;
        std::vector<BodyId> curbs;
        std::vector<Piece> pieces;
    };
    struct Heap {
        std::shared_ptr<const Rubble> rubble; // posed as in the last view
        std::vector<BodyId> bodies;
    };

    TerrainGround ground;
    std::vector<Tile> tiles;
    std::vector<Crater> craters;
    std::vector<Heap> heaps;
    int rubble_count = 0;
    std::shared_ptr<const TerrainView> view; // the last one; none once a crater has outdated it
};

// Each replaces the bodies that were there, and is false if the host is full or refuses the shape.
bool build_tile(WorldState& world, WorldTerrain& terrain, glm::ivec2 first_cell);
bool build_curbs(WorldState& world, WorldTerrain& terrain, std::size_t tile);
bool build_piece(WorldState& world, WorldTerrain::Piece& piece);

} // namespace crumple

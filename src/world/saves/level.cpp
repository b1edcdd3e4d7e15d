// Terrain, rubble and debris in a snapshot.
#include "debris/saved.hpp"
#include "ground/saved.hpp"
#include "world/debris_state.hpp"
#include "world/saves/systems.hpp"
#include "world/terrain_state.hpp"

namespace crumple {
namespace {

void transfer_piece(Archive& archive, WorldTerrain::Piece& piece) {
    Shape shape = piece.shape ? *piece.shape : Shape();
    archive(shape, piece.pose, piece.colour, piece.body, piece.sunk_m);
    archive.require(!std::holds_alternative<HeightField>(shape) || piece.body, "a street piece has no valid shape");
    if (archive.is_reading()) piece.shape = std::make_shared<const Shape>(std::move(shape));
}

// The pieces' poses are only those of the last view, and the next one reads them from the host.
void transfer_heap(Archive& archive, WorldTerrain::Heap& heap, const TerrainPlan& plan) {
    Rubble rubble = heap.rubble ? *heap.rubble : Rubble();
    ground::transfer_rubble(archive, rubble, plan);
    archive(heap.bodies);
    archive.require(!heap.bodies.empty() && heap.bodies.size() == rubble.pieces.size(), "rubble lacks its bodies");
    if (archive.is_reading()) heap.rubble = std::make_shared<const Rubble>(std::move(rubble));
}

} // namespace

void transfer_terrain(Archive& archive, WorldState& world) {
    if (!transfer_presence(archive, world.terrain)) return;
    WorldTerrain& terrain = *world.terrain;
    ground::transfer_terrain(archive, terrain.ground);
    const TerrainPlan& plan = *terrain.ground.plan;
    terrain.tiles.resize(terrain.ground.tiles.size());
    for (WorldTerrain::Tile& tile : terrain.tiles) {
        archive(tile.body, tile.curbs);
        archive.list(tile.pieces, [&](WorldTerrain::Piece& piece) { transfer_piece(archive, piece); });
    }
    archive.list(terrain.craters, [&](Crater& crater) { ground::transfer_crater(archive, crater, plan); });
    archive.list(terrain.heaps, [&](WorldTerrain::Heap& heap) { transfer_heap(archive, heap, plan); });
    archive.within(terrain.rubble_count, 0, 1 << 30);
}

void transfer_debris(Archive& archive, WorldState& world) {
    if (!transfer_presence(archive, world.debris, world.def)) return;
    debris::Saved::transfer_field(archive, world.debris->field);
    archive.list(world.debris->footings, [&](WorldDebris::Footing& footing) { archive(footing.body, footing.pose); });
}

} // namespace crumple

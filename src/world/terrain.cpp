// The terrain's bodies in the host, and its part in a tick, a view and the hash.
#include "world/terrain.hpp"

#include "ground/layout.hpp"
#include "ground/strips.hpp"
#include "world/terrain_state.hpp"
#include "world/world_state.hpp"

namespace crumple {
namespace {

constexpr float ground_friction = 0.5F;
// Rubble that falls off the map is put to sleep this far below its crater.
constexpr float abyss_m = 500;

void remove_tile_body(WorldState& world, WorldTerrain::Tile& tile) {
    if (!tile.body) return;
    world.ground.unpaint(tile.body);
    world.host.remove_body(std::exchange(tile.body, {}));
}

void remove_bodies(WorldState& world, WorldTerrain& terrain) {
    for (const WorldTerrain::Heap& heap : terrain.heaps) {
        for (const BodyId body : heap.bodies) {
            world.ground.unpaint(body);
            world.host.remove_body(body);
        }
    }
    for (WorldTerrain::Tile& tile : terrain.tiles) {
        remove_tile_body(world, tile);
        for (const BodyId body : tile.curbs) {
            world.ground.unpaint(body);
            world.host.remove_body(body);
        }
        for (const WorldTerrain::Piece& piece : tile.pieces) {
            if (piece.body) world.host.remove_body(piece.body);
        }
    }
}

// One piece a tick, in turn.
void catch_fallen_rubble(WorldState& world) {
    if (!world.terrain || world.terrain->heaps.empty()) return;
    const WorldTerrain& terrain = *world.terrain;
    const WorldTerrain::Heap& heap = terrain.heaps[world.tick % terrain.heaps.size()];
    const BodyId body = heap.bodies[world.tick / terrain.heaps.size() % heap.bodies.size()];
    if (world.host.is_asleep(body)) return;
    const float ground_m = terrain.ground.plan->height_at_m(heap.rubble->crater.centre_m);
    if (world.host.state(body).pose.position_m.y < ground_m - abyss_m) world.host.put_to_sleep(body);
}

// Whether any piece has moved since the last view.
bool follow(const Host& host, WorldTerrain::Heap& heap) {
    std::shared_ptr<Rubble> moved;
    for (std::size_t index = 0; index < heap.bodies.size(); ++index) {
        const Pose pose = host.state(heap.bodies[index]).pose;
        const Pose& seen = heap.rubble->pieces[index].pose;
        if (pose.position_m == seen.position_m && pose.rotation == seen.rotation) continue;
        if (!moved) moved = std::make_shared<Rubble>(*heap.rubble);
        moved->pieces[index].pose = pose;
    }
    if (moved) heap.rubble = moved;
    return moved != nullptr;
}

void describe(const WorldState& world, Frame& frame) {
    if (!world.terrain) return;
    WorldTerrain& terrain = *world.terrain;
    bool moved = false;
    for (WorldTerrain::Heap& heap : terrain.heaps) moved |= follow(world.host, heap);
    if (moved || !terrain.view) {
        TerrainView view{terrain.view ? terrain.view->ground : std::make_shared<const TerrainGround>(terrain.ground),
                         {},
                         world.def.detail != DetailTier::low};
        view.rubble.reserve(terrain.heaps.size());
        for (const WorldTerrain::Heap& heap : terrain.heaps) view.rubble.push_back(heap.rubble);
        terrain.view = std::make_shared<const TerrainView>(std::move(view));
    }
    frame.terrain = terrain.view;
    for (const WorldTerrain::Tile& tile : terrain.tiles) {
        for (const WorldTerrain::Piece& piece : tile.pieces)
            frame.props.push_back({piece.shape, piece.pose, std::nullopt, nullptr, piece.colour});
    }
}

void hash(const WorldState& world, Hasher& hasher) {
    if (!world.terrain) return;
    hasher.add_all(world.terrain->craters);
    for (const WorldTerrain::Heap& heap : world.terrain->heaps) {
        for (const BodyId body : heap.bodies) hasher.add(world.host.state(body));
    }
}

void close(WorldState& world) {
    if (world.terrain) remove_bodies(world, *world.terrain);
}

Status build_all(WorldState& world, WorldTerrain& terrain, std::vector<StreetPiece> pieces) {
    const TerrainPlan& plan = *terrain.ground.plan;
    bool fits = true;
    ground::for_each_in({0, 0}, plan.tiles - 1, [&](glm::ivec2 tile) {
        fits = fits && build_tile(world, terrain, tile * tile_cells) &&
               build_curbs(world, terrain, plan.tile_index(tile * tile_cells));
    });
    if (!fits) return Error{"the host has no room for the terrain's tiles and curbs"};
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        StreetPiece& def = pieces[index];
        auto& near = terrain.tiles[plan.tile_index(plan.cell_at(ground::on_map(def.pose.position_m)))].pieces;
        near.push_back({std::make_shared<const Shape>(std::move(def.shape)), def.pose, def.colour});
        if (def.solid && !build_piece(world, near.back()))
            return Error{"street piece " + std::to_string(index + 1) + ": its shape is not valid, or the host is full"};
    }
    return {};
}

} // namespace

const System terrain_system{
    .step = catch_fallen_rubble, .describe_world = describe, .hash_world = hash, .close = close};

bool build_tile(WorldState& world, WorldTerrain& terrain, glm::ivec2 first_cell) {
    WorldTerrain::Tile& tile = terrain.tiles[terrain.ground.plan->tile_index(first_cell)];
    remove_tile_body(world, tile);
    ground::TileBody body = ground::tile_body(terrain.ground, first_cell);
    tile.body = world.host.add_fixed_body(body.shape, body.pose, ground_friction);
    // The body's own paint is for contacts on the very edge of its cells.
    return tile.body && world.ground.paint(tile.body, body.grip.cells.front()) &&
           world.ground.paint_terrain(tile.body, body.pose, std::move(body.grip), false);
}

bool build_curbs(WorldState& world, WorldTerrain& terrain, std::size_t tile) {
    std::vector<BodyId>& bodies = terrain.tiles[tile].curbs;
    for (const BodyId body : bodies) {
        world.ground.unpaint(body);
        world.host.remove_body(body);
    }
    bodies.clear();
    for (const Curb& curb : terrain.ground.tiles[tile]->curbs) {
        const BodyId body = world.host.add_fixed_body(ground::box_of(curb), ground::pose_of(curb), ground_friction);
        if (!world.ground.paint(body, SurfaceId::concrete)) return false;
        bodies.push_back(body);
    }
    return true;
}

bool build_piece(WorldState& world, WorldTerrain::Piece& piece) {
    if (piece.body) world.host.remove_body(piece.body);
    piece.body = world.host.add_fixed_body(*piece.shape, piece.pose, ground_friction);
    return static_cast<bool>(piece.body);
}

Status add_terrain(World& world, const TerrainDef& def) {
    WorldState& state = WorldState::of(world);
    if (state.terrain) return Error{"this world has a terrain already"};
    std::array<const SurfaceDef*, 256> surfaces{};
    for (std::size_t id = 0; id < surfaces.size(); ++id)
        surfaces[id] = &state.ground.surface(static_cast<SurfaceId>(id));
    Result<ground::Layout> layout = ground::lay_out(def, surfaces);
    if (!layout) return layout.error();

    Opaque<WorldTerrain> terrain = make_state<WorldTerrain>();
    const auto plan = std::make_shared<const TerrainPlan>(std::move(layout->plan));
    std::vector<TerrainTile> tiles(plan->markings.size());
    for (const Curb& curb : layout->curbs)
        tiles[plan->tile_index(plan->cell_at(ground::on_map(0.5F * (curb.from_m + curb.to_m))))].curbs.push_back(curb);
    terrain->ground.plan = plan;
    for (TerrainTile& tile : tiles)
        terrain->ground.tiles.push_back(std::make_shared<const TerrainTile>(std::move(tile)));
    terrain->tiles.resize(tiles.size());
    if (Status built = build_all(state, *terrain, std::move(layout->pieces)); !built) {
        remove_bodies(state, *terrain);
        return built;
    }
    state.terrain = std::move(terrain);
    return {};
}

std::span<const Crater> craters(const World& world) {
    const auto& terrain = WorldState::of(world).terrain;
    return terrain ? terrain->craters : std::span<const Crater>();
}

std::optional<float> terrain_height_m(const World& world, Vec2 at_m) {
    const auto& terrain = WorldState::of(world).terrain;
    if (!terrain || !terrain->ground.plan->contains(at_m)) return std::nullopt;
    return terrain->ground.height_at_m(at_m);
}

bool is_rubble_at_rest(const World& world) {
    const WorldState& state = WorldState::of(world);
    return !state.terrain || std::ranges::all_of(state.terrain->heaps, [&](const WorldTerrain::Heap& heap) {
        return std::ranges::all_of(heap.bodies, [&](BodyId body) { return state.host.is_asleep(body); });
    });
}

} // namespace crumple

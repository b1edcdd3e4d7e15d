// Digging a crater in a world: new colliders, rubble and the event.
#include "ground/strips.hpp"
#include "world/terrain_state.hpp"
#include "world/world_state.hpp"

namespace crumple {
namespace {

struct Allowance {
    int slabs_a_crater = 0;
    int rubble = 0;
};
constexpr std::array<Allowance, 3> allowances = {{{12, 480}, {24, 3000}, {40, 3000}}}; // by DetailTier

constexpr float piece_reach_radii = 0.8F;
constexpr float whole_terrain_m = 2e5F;

Bounds column(Vec2 low_m, Vec2 high_m) {
    return {{low_m.x, -whole_terrain_m, low_m.y}, {high_m.x, whole_terrain_m, high_m.y}};
}

// Replacing a tile wakes all that is on it, of which only what is near the crater has reason to stir.
std::vector<BodyId> sleepers_to_keep(Host& host, const TerrainPlan& plan, const Crater& crater,
                                     const ground::Dig& dug) {
    constexpr float margin_m = 1.5F;
    Bounds tiles_m;
    for (const glm::ivec2 first : dug.reshaped)
        tiles_m.add(column(plan.place_m(first), plan.place_m(first + tile_cells)));
    std::vector<BodyId> sleepers;
    if (tiles_m.empty()) return sleepers;
    std::vector<BodyId> near;
    const float reach_m = 1.2F * crater.radius_m + margin_m;
    host.find_bodies(column(crater.centre_m - reach_m, crater.centre_m + reach_m), near);
    host.find_bodies(tiles_m.grown(2 * margin_m), sleepers);
    std::erase_if(sleepers,
                  [&](BodyId body) { return !host.is_asleep(body) || std::ranges::binary_search(near, body); });
    return sleepers;
}

// A piece that stays, but has lost its ground, sinks with it.
void clear_pieces(WorldState& world, WorldTerrain& terrain, const Crater& crater) {
    const TerrainPlan& plan = *terrain.ground.plan;
    const ground::Rectangle middle(Strip{crater.centre_m - Vec2(0, 0.1F), crater.centre_m + Vec2(0, 0.1F), 0});
    ground::for_tiles_near(plan, middle, ground::crater_reach_radii * crater.radius_m, [&](glm::ivec2 first) {
        std::vector<WorldTerrain::Piece>& pieces = terrain.tiles[plan.tile_index(first)].pieces;
        for (WorldTerrain::Piece& piece : pieces) {
            const Vec2 at_m = ground::on_map(piece.pose.position_m);
            if (glm::distance(at_m, crater.centre_m) <= piece_reach_radii * crater.radius_m) {
                if (piece.body) world.host.remove_body(piece.body);
                piece.shape = nullptr;
            } else if (const float depth_m = terrain.ground.depth_at_m(at_m); depth_m > piece.sunk_m) {
                piece.pose.position_m.y -= depth_m - std::exchange(piece.sunk_m, depth_m);
                if (piece.body) build_piece(world, piece);
            }
        }
        std::erase_if(pieces, [](const WorldTerrain::Piece& piece) { return !piece.shape; });
    });
}

// Such a piece would be forced out of the car, far harder than any blast throws it.
bool starts_in_a_car(const WorldState& world, const RubblePiece& piece) {
    constexpr float half_width_m = 0.6F;
    return std::ranges::any_of(world.cars, [&](const auto& car) {
        const Vec3 top_m = car->state.pose.to_local(piece.pose.position_m + Vec3(0, piece.thickness_m / 2, 0));
        Bounds body_m = car->bounds_m.grown(half_width_m);
        body_m.low.y = car->bounds_m.low.y;
        return body_m.contains(top_m);
    });
}

CraterOutcome throw_rubble(WorldState& world, WorldTerrain& terrain, const Crater& crater,
                           std::span<const ground::Thrown> all_thrown, int limit) {
    CraterOutcome outcome{true};
    Rubble rubble{crater};
    std::vector<BodyId> bodies;
    for (const auto& [piece, velocity_mps, spin_radps] : all_thrown) {
        if (terrain.rubble_count >= limit) break;
        if (starts_in_a_car(world, piece)) continue;
        const BodyId body = world.host.add_loose_body(ground::hull_of(piece), ground::mass_kg(piece),
                                                      {piece.pose, velocity_mps, spin_radps});
        if (!world.ground.paint(body, piece.paving == Paving::asphalt ? SurfaceId::tarmac : SurfaceId::concrete)) break;
        bodies.push_back(body);
        rubble.pieces.push_back(piece);
        ++terrain.rubble_count;
        ++(piece.paving == Paving::none ? outcome.curb_pieces : outcome.slabs);
    }
    if (!bodies.empty())
        terrain.heaps.push_back({std::make_shared<const Rubble>(std::move(rubble)), std::move(bodies)});
    return outcome;
}

} // namespace

Result<CraterOutcome> dig_crater(World& world, const Crater& crater, Digging digging) {
    WorldState& state = WorldState::of(world);
    if (!state.terrain) return Error{"this world has no terrain to dig"};
    WorldTerrain& terrain = *state.terrain;
    TerrainGround& ground = terrain.ground;
    if (const Status valid = ground::check(crater, *ground.plan); !valid) return valid.error();

    const Allowance allowance = allowances[std::min(static_cast<std::size_t>(state.def.detail), allowances.size() - 1)];
    const bool throws = digging == Digging::live && terrain.rubble_count < allowance.rubble;
    std::vector<ground::Thrown> rubble = ground::cut_slabs(ground, crater, throws ? allowance.slabs_a_crater : 0);
    const ground::Dig dug = ground::dig(ground, crater);

    const std::vector<BodyId> sleepers = sleepers_to_keep(state.host, *ground.plan, crater, dug);
    for (const glm::ivec2 first_cell : dug.reshaped) build_tile(state, terrain, first_cell);
    for (const std::size_t tile : dug.new_curbs) build_curbs(state, terrain, tile);
    clear_pieces(state, terrain, crater);
    for (const BodyId body : sleepers) state.host.put_to_sleep(body);

    if (throws) ground::finish_rubble(rubble, ground, crater, dug);
    const CraterOutcome outcome = throw_rubble(state, terrain, crater, rubble, allowance.rubble);
    terrain.craters.push_back(crater);
    terrain.view = nullptr;
    state.raise({.type = EventType::crater,
                 .time_s = state.time_s,
                 .point_m = {crater.centre_m.x, ground.plan->height_at_m(crater.centre_m), crater.centre_m.y},
                 .slabs = outcome.slabs,
                 .curb_pieces = outcome.curb_pieces,
                 .is_old = digging == Digging::replayed});
    return outcome;
}

} // namespace crumple

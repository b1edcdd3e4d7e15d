#include "net/ground_items.hpp"

#include "ground/saved.hpp"
#include "net/delta.hpp"
#include "world/terrain_state.hpp"

namespace crumple::net {
namespace {

using Kind = GroundKey::Kind;
using ground::Saved;

constexpr std::size_t most_cells = std::size_t{1} << 23U;

// A car's body has another id on each peer.
struct BodyName {
    CarId car;
    BodyId body;
};

struct BodyItem {
    bool is_local = false; // a peer leaves it as it is
    BodyName own;
    BodyName parent;
    std::optional<std::uint8_t> paint;
};

void transfer(Archive& archive, BodyName& name) {
    archive(name.car, name.body);
}

void transfer(Archive& archive, BodyItem& item) {
    archive(item.is_local, item.own, item.parent, item.paint);
}

BodyName name_body(const WorldState& world, BodyId body) {
    const Car* car = world.car_of(body);
    return car != nullptr ? BodyName{car->id} : BodyName{{}, body};
}

// In runs of one surface.
void transfer_cells(Archive& archive, TerrainSurfaces& grid) {
    std::vector<SurfaceId>& cells = grid.cells;
    std::size_t count = cells.size();
    archive(grid.columns, grid.cell_m);
    transfer_size(archive, count);
    archive.require(count <= most_cells, "a body has too many cells");
    for (std::size_t done = 0; done < count;) {
        SurfaceId surface = archive.is_reading() ? SurfaceId::tarmac : cells[done];
        std::size_t run = 0;
        while (!archive.is_reading() && done + run < count && cells[done + run] == surface) ++run;
        archive.bytes(&surface, sizeof surface);
        transfer_size(archive, run);
        archive.require(run <= count - done, "a run of cells is too long");
        if (archive.is_reading()) cells.insert(cells.end(), run, surface);
        done += run;
    }
}

void transfer_patch(Archive& archive, PatchDef& def, BodyName& follows) {
    archive.bytes(&def.surface, sizeof def.surface);
    archive(def.pose, def.size_m, follows, def.visible, def.outline_seed, def.priority);
}

std::vector<BodyId> bodies_of_terrain(const WorldState& world) {
    std::vector<BodyId> bodies;
    if (!world.terrain) return bodies;
    for (const WorldTerrain::Tile& tile : world.terrain->tiles) {
        bodies.push_back(tile.body);
        bodies.insert(bodies.end(), tile.curbs.begin(), tile.curbs.end());
    }
    for (const WorldTerrain::Heap& heap : world.terrain->heaps)
        bodies.insert(bodies.end(), heap.bodies.begin(), heap.bodies.end());
    std::ranges::sort(bodies);
    return bodies;
}

} // namespace

void transfer(Archive& archive, GroundKey& key) {
    archive.choice(key.kind, Kind::patch);
    archive(key.id);
}

bool list_ground(const WorldState& world, const Locals& locals, GroundItems& items) {
    GroundItems listed;
    const auto list = [&](GroundKey key, const auto& write) {
        const auto known = items.find(key);
        // A patch never changes.
        if (known != items.end() && key.kind == Kind::patch) return void(listed.insert(*known));
        Bytes bytes = written(write);
        const bool is_same = known != items.end() && *known->second == bytes;
        listed[key] = is_same ? known->second : std::make_shared<const Bytes>(std::move(bytes));
    };
    for (const SurfaceDef& surface : Saved::surfaces_of(world.ground)) {
        if (surface.id < SurfaceId::first_custom) continue;
        list({Kind::surface, static_cast<std::uint32_t>(surface.id)},
             [&](Archive& archive) { ground::transfer_surface(archive, for_writing(surface)); });
    }
    const std::vector<BodyId> terrain = bodies_of_terrain(world);
    for (const auto& [id, body] : Saved::bodies_of(world.ground)) {
        if ((!body.painted && !body.parent && body.terrain < 0) || std::ranges::binary_search(terrain, BodyId{id}))
            continue;
        BodyItem item{locals.ground.contains({Kind::body, id}), name_body(world, {id}), name_body(world, body.parent)};
        if (body.painted && !item.is_local) item.paint = static_cast<std::uint8_t>(body.surface);
        const TerrainSurfaces* grid =
            body.terrain >= 0 && !item.is_local ? &Saved::terrains_of(world.ground)[body.terrain].grid : nullptr;
        if (grid != nullptr && grid->cells.size() > most_cells) item.is_local = true;
        list({Kind::body, id}, [&](Archive& archive) {
            archive(item);
            if (archive.flag(grid != nullptr && !item.is_local)) transfer_cells(archive, for_writing(*grid));
        });
    }
    for (const auto& [id, record] : Saved::patches_of(world.ground)) {
        if (locals.ground.contains({Kind::patch, id.value})) continue;
        BodyName follows = name_body(world, record.def.follows);
        const PatchDef& def = record.def;
        list({Kind::patch, id.value}, [&](Archive& archive) { transfer_patch(archive, for_writing(def), follows); });
    }
    const bool has_changed = listed != items;
    items = std::move(listed);
    return has_changed;
}

GroundReplica::GroundReplica(World& world) : world_(world) {
    GroundItems items;
    list_ground(WorldState::of(world), {}, items);
    for (const auto& [key, bytes] : items) level_.insert(key);
}

void GroundReplica::clear_body(BodyId body) {
    std::ignore = set_parent_body(world_, body, {}); // fails only for no body
    unpaint_body(world_, body);
}

// A body that this peer lacks is no error, since a game may have bodies on its server alone.
void GroundReplica::apply(GroundKey key, std::span<const std::uint8_t> bytes,
                          const std::function<Car*(CarId)>& local_car) {
    const auto local_body = [&](BodyName name) {
        const Car* car = name.car ? local_car(name.car) : nullptr;
        return car != nullptr ? car->body : name.body;
    };
    WorldState& state = WorldState::of(world_);
    Archive archive(bytes, protocol_version);
    if (key.kind == Kind::surface) {
        if (bytes.empty()) return; // nothing takes a surface out of a world
        SurfaceDef surface;
        ground::transfer_surface(archive, surface);
        or_fail(state.ground.define(surface));
    } else if (key.kind == Kind::patch) {
        if (const auto known = patches_.extract(key.id)) state.ground.remove_patch(known.mapped());
        if (bytes.empty()) return;
        PatchDef def;
        BodyName follows;
        transfer_patch(archive, def, follows);
        def.follows = local_body(follows);
        if ((follows.car || follows.body) && !state.host.has_body(def.follows)) return;
        patches_[key.id] =
            or_fail(state.ground.add_patch(def, def.follows ? state.host.state(def.follows).pose : Pose()));
    } else if (bytes.empty()) {
        if (const auto known = bodies_.extract(key.id)) clear_body(known.mapped());
    } else {
        BodyItem item;
        archive(item);
        level_.erase(key);
        const BodyId body = local_body(item.own);
        if (item.is_local || !body) return;
        bodies_[key.id] = body;
        state.ground.unpaint(body);
        // Where the server has turned a line of descent round, the parent's own item is still to come.
        const BodyId parent = local_body(item.parent);
        if (!state.ground.set_parent(body, parent)) {
            or_fail(state.ground.set_parent(parent, {}));
            or_fail(state.ground.set_parent(body, parent));
        }
        if (item.paint) std::ignore = state.ground.paint(body, static_cast<SurfaceId>(*item.paint));
        if (!archive.flag(false) || !state.host.has_body(body)) return;
        TerrainSurfaces grid;
        transfer_cells(archive, grid);
        or_fail(state.ground.paint_terrain(body, state.host.state(body).pose, std::move(grid)));
    }
}

void GroundReplica::drop_level() {
    for (const GroundKey key : std::exchange(level_, {})) {
        if (key.kind == Kind::patch) WorldState::of(world_).ground.remove_patch({key.id});
        if (key.kind == Kind::body) clear_body({key.id});
    }
}

} // namespace crumple::net

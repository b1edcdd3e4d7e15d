#include "ground/saved.hpp"

#include "core/archive_values.hpp"
#include "ground/craters.hpp"
#include "ground/layout.hpp"

namespace crumple::ground {
namespace {

constexpr float farthest_saved_m = 1e7F;

void transfer_id(Archive& archive, SurfaceId& id) {
    archive.bytes(&id, sizeof id);
}

void transfer_plan(Archive& archive, TerrainPlan& plan) {
    archive.within(plan.corner_m, farthest_saved_m);
    archive.within(plan.tiles.x, 1, most_terrain_tiles);
    archive.within(plan.tiles.y, 1, most_terrain_tiles);
    archive.list(plan.heights_m,
                 [&](float& height_m) { archive.within(height_m, -farthest_saved_m, farthest_saved_m); });
    transfer_bytes(archive, plan.cells);
    archive(plan.border_cm);
    archive.bytes(plan.looks.data(), plan.looks.size());
    archive.list(plan.markings, [&](std::vector<Marking>& markings) {
        archive.list(markings, [&](Marking& marking) {
            archive(marking.strip.from_m, marking.strip.to_m, marking.strip.width_m, marking.dash_m, marking.gap_m,
                    marking.colour);
        });
        archive.require(markings.size() <= most_tile_markings, "a tile has too many markings");
    });
    const glm::vec<2, std::size_t> cells(plan.tiles * tile_cells);
    archive.require(plan.heights_m.size() == (cells.x + 1) * (cells.y + 1) && plan.cells.size() == cells.x * cells.y &&
                        plan.border_cm.size() == plan.cells.size() &&
                        plan.markings.size() == static_cast<std::size_t>(plan.tiles.x) * plan.tiles.y,
                    "its terrain has the wrong number of cells");
    archive.require(std::ranges::all_of(plan.looks, [](SurfaceId look) { return builtin_surface(look).id == look; }),
                    "a surface's look is not built in");
}

void transfer_tile(Archive& archive, TerrainTile& tile, const TerrainPlan& plan) {
    constexpr std::size_t samples = std::size_t{tile_cells + 1} * (tile_cells + 1);
    archive(tile.depth_steps);
    archive.require(tile.depth_steps.empty() || tile.depth_steps.size() == samples, "a tile has the wrong size");
    archive.list(tile.craters, [&](Crater& crater) { transfer_crater(archive, crater, plan); });
    archive.list(tile.curbs, [&](Curb& curb) {
        archive.within(curb.from_m, farthest_saved_m);
        archive.within(curb.to_m, farthest_saved_m);
        archive.within(curb.stones, 1, most_run_stones);
    });
}

// What is shared is never changed, so a reader makes a new one.
template <class T, class Transfer>
void transfer_shared(std::shared_ptr<const T>& value, const Transfer& transfer_value) {
    if (value) {
        transfer_value(for_writing(*value));
        return;
    }
    const auto made = std::make_shared<T>();
    transfer_value(*made);
    value = made;
}

} // namespace

void Saved::transfer_bodies(Archive& archive, Ground& ground) {
    struct Entry {
        BodyId body;
        BodyId parent;
        bool painted = false;
        SurfaceId surface = SurfaceId::tarmac;
    };
    std::vector<Entry> entries;
    for (const auto& [id, body] : ground.bodies_) {
        if (body.painted || body.parent)
            entries.push_back({{id}, body.parent, body.painted, body.painted ? body.surface : SurfaceId::tarmac});
    }
    std::ranges::sort(entries, {}, &Entry::body);
    archive.list(entries, [&](Entry& entry) {
        archive(entry.body, entry.parent, entry.painted);
        transfer_id(archive, entry.surface);
        if (!archive.is_reading()) return;
        if (entry.painted) or_fail(ground.paint(entry.body, entry.surface));
        if (entry.parent) or_fail(ground.set_parent(entry.body, entry.parent));
    });

    std::vector<Ground::Terrain> read;
    archive.list(archive.is_reading() ? read : ground.terrains_, [&](Ground::Terrain& terrain) {
        archive(terrain.body, terrain.pose, terrain.grid.columns, terrain.grid.cell_m);
        transfer_bytes(archive, terrain.grid.cells);
        const bool follows = archive.flag(std::ranges::find(ground.followed_, terrain.body) != ground.followed_.end());
        if (archive.is_reading())
            or_fail(ground.paint_terrain(terrain.body, terrain.pose, std::move(terrain.grid), follows));
    });
}

void Saved::transfer_patches(Archive& archive, Ground& ground) {
    struct Entry {
        PatchId id;
        PatchDef def;
        Pose pose; // in the world
    };
    Patches& patches = ground.patches_;
    std::vector<Entry> entries;
    entries.reserve(patches.records_.size());
    for (const auto& [id, record] : patches.records_)
        entries.push_back({id, record.def, patches.regions_[record.region].pose});
    archive.list(entries, [&](Entry& entry) {
        PatchDef& def = entry.def;
        transfer_id(archive, def.surface);
        archive(entry.id, entry.pose, def.pose, def.size_m, def.follows, def.visible, def.outline_seed, def.priority);
        if (!archive.is_reading()) return;
        archive.require(entry.id.value > patches.last_id_, "its patches are out of order");
        patches.last_id_ = entry.id.value - 1;
        Patches::Record& record = patches.records_[or_fail(ground.add_patch(def))];
        // Adding has normalised the rotation once more, and knows nothing of the body that the patch follows.
        patches.unfile(record);
        record.def = def;
        patches.regions_[record.region].pose = entry.pose;
        record.cells = Patches::cells_under(patches.regions_[record.region]);
        patches.file(record);
    });
    const std::uint32_t newest = entries.empty() ? 0 : entries.back().id.value;
    archive(patches.last_id_);
    archive.require(patches.last_id_ >= newest, "its patches are out of order");
}

void Saved::transfer_ground(Archive& archive, Ground& ground) {
    std::vector<SurfaceDef> custom(ground.surfaces_.begin() + std::ssize(builtin_surfaces()), ground.surfaces_.end());
    archive.list(custom, [&](SurfaceDef& surface) {
        transfer_surface(archive, surface);
        if (!archive.is_reading()) return;
        // A body may have been painted with it before it became one for patches only.
        SurfaceDef paintable = surface;
        paintable.patch_only = false;
        or_fail(ground.define(paintable));
    });
    transfer_bodies(archive, ground);
    for (std::size_t index = 0; archive.is_reading() && index < custom.size(); ++index)
        or_fail(ground.define(custom[index]));
    transfer_patches(archive, ground);
}

std::array<std::size_t, 5> Saved::outline_of(const Ground& ground) {
    return {ground.surfaces_.size(), ground.bodies_.size(), ground.terrains_.size(), ground.patches_.records_.size(),
            ground.patches_.last_id_};
}

void transfer_surface(Archive& archive, SurfaceDef& surface) {
    transfer_id(archive, surface.id);
    transfer_id(archive, surface.look);
    archive.choice(surface.surface_class, SurfaceClass::ice);
    archive.choice(surface.skid_sound, SkidSound::none);
    archive(surface.name, surface.label, surface.peak_grip, surface.sliding_grip, surface.stiffness,
            surface.rolling_resistance, surface.bogging_per_s, surface.roughness, surface.dust_colour,
            surface.patch_only);
}

void transfer_terrain(Archive& archive, TerrainGround& ground) {
    transfer_shared(ground.plan, [&](TerrainPlan& plan) { transfer_plan(archive, plan); });
    ground.tiles.resize(ground.plan->markings.size());
    for (auto& shared : ground.tiles)
        transfer_shared(shared, [&](TerrainTile& tile) { transfer_tile(archive, tile, *ground.plan); });
}

void transfer_crater(Archive& archive, Crater& crater, const TerrainPlan& plan) {
    archive(crater.centre_m, crater.radius_m, crater.depth_m, crater.seed);
    archive.require(static_cast<bool>(check(crater, plan)), "a crater is out of range");
}

void transfer_rubble(Archive& archive, Rubble& rubble, const TerrainPlan& plan) {
    transfer_crater(archive, rubble.crater, plan);
    archive.list(rubble.pieces, [&](RubblePiece& piece) {
        archive.choice(piece.paving, Paving::concrete);
        archive.within(piece.corners, 3, static_cast<int>(piece.outline_m.size()));
        archive(piece.outline_m, piece.thickness_m, piece.home_m);
    });
}

} // namespace crumple::ground

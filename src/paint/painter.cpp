#include "core/geometry.hpp"
#include "paint/common.hpp"
#include "paint/map_codec.hpp"
#include "paint/stamps.hpp"

#include <cstring>

namespace crumple {

struct Painter::State {
    paint::TexelTable table;
    std::vector<int> patches; // working memory

    Status check_map(const SharedPaintMap& map) const {
        if (!map || (map->size == table.map_size() && std::ssize(map->tiles) == tile_count())) return {};
        return Error{"the paint map is not of this painter's size, " + std::to_string(table.map_size())};
    }
    int tile_count() const { return table.map_size() / paint_tile_size * (table.map_size() / paint_tile_size); }

    // Fills `patches`, in order of tile.
    template <class Test>
    void find_patches(const Bounds& region_m, std::uint64_t parts, const Test& is_wanted) {
        patches.clear();
        table.visit_patches(region_m, parts, [&](int index, const paint::Patch& patch) {
            if (is_wanted(patch)) patches.push_back(index);
        });
        std::ranges::sort(patches);
    }

    // Lets `edit` change a copy of each tile that has any of `patches`, and offers `keep` those that came out changed.
    template <class Edit, class Keep>
    void edit_tiles(const PaintMap* map, const Edit& edit, const Keep& keep) {
        static constexpr PaintTile clean{};
        for (auto patch = patches.begin(); patch != patches.end();) {
            const int index = table.tile_of(*patch);
            const PaintTile& old = map != nullptr && map->tiles[index] ? *map->tiles[index] : clean;
            std::shared_ptr<PaintTile> tile = std::make_shared<PaintTile>(old);
            for (; patch != patches.end() && table.tile_of(*patch) == index; ++patch) {
                edit(table.filled_patch(*patch), *tile);
            }
            if (std::memcmp(tile->data(), old.data(), sizeof(old)) != 0) keep(index, std::move(tile));
        }
    }
};

namespace {

Status check_mesh(const PaintMesh& mesh) {
    constexpr float farthest_m = 1e6F;
    const std::size_t count = mesh.positions.size();
    const auto is_near = [](Vec3 vector) { return length_squared(vector) < farthest_m * farthest_m; };
    if (mesh.part < 0) return Error{"its part is negative"};
    if (mesh.normals.size() != count || mesh.atlas_uvs.size() != count)
        return Error{"it needs a normal and an atlas UV for each position"};
    if (mesh.indices.size() % 3 != 0 ||
        std::ranges::any_of(mesh.indices, [&](std::uint32_t at) { return at >= count; }))
        return Error{"its indices must be whole triangles of its own vertices"};
    if (!std::ranges::all_of(mesh.positions, is_near) || !std::ranges::all_of(mesh.normals, is_near))
        return Error{"a position or a normal is not finite, or is past 1,000 km"};
    if (!std::ranges::all_of(mesh.atlas_uvs, [](Vec2 uv) { return uv.x >= 0 && uv.x <= 1 && uv.y >= 0 && uv.y <= 1; }))
        return Error{"an atlas UV is not from 0 to 1"};
    return {};
}

} // namespace

Result<Painter> Painter::create(std::span<const PaintMesh> meshes, int map_size) {
    if (const Status fits = paint::check_map_size(map_size); !fits) return fits.error();
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        if (const Status sound = check_mesh(meshes[index]); !sound)
            return Error{"mesh " + std::to_string(index) + " cannot be painted: " + sound.error().message};
    }
    return Painter(std::make_shared<State>(State{{meshes, map_size}}));
}

Result<Painter> Painter::create(const CarModel& car) {
    std::vector<PaintMesh> meshes;
    for (const CarMesh& mesh : car.meshes) {
        if (mesh.atlas_uvs.empty()) continue;
        meshes.push_back(
            {mesh.surface.positions, mesh.surface.normals, mesh.atlas_uvs, mesh.surface.indices, mesh.part});
    }
    return create(meshes, paint::map_size_for(car.atlas_size));
}

Result<DrawnMark> Painter::draw(const SharedPaintMap& map, const PaintMark& mark, const PaintPatterns* patterns,
                                int spare_tiles) const {
    if (const Status sound = validate_mark(mark); !sound) return sound.error();
    if (const Status fits = state_->check_map(map); !fits) return fits.error();
    const paint::TexelTable& table = state_->table;
    const paint::Stamp stamp(mark);
    const paint::Sheet& sheet =
        stamp.sheet_of(patterns != nullptr ? *patterns : paint::stock_patterns(), table.texel_m());
    const paint::Press press = paint::choose_press(mark.kind);
    state_->find_patches(stamp.bounds_m(), mark.parts, [&](const paint::Patch& patch) { return stamp.reaches(patch); });

    DrawnMark drawn{map};
    if (spare_tiles <= 0) {
        // No work is spent on what could not be kept.
        int last_tile = -1;
        std::erase_if(state_->patches, [&](int patch) {
            const int tile = table.tile_of(patch);
            if (map && map->tiles[tile]) return false;
            if (std::exchange(last_tile, tile) != tile) ++drawn.refused_tiles;
            return true;
        });
    }
    std::shared_ptr<PaintMap> marked;
    state_->edit_tiles(
        map.get(),
        [&](const paint::Patch& patch, PaintTile& tile) { drawn.texels += press(stamp, sheet, patch, tile); },
        [&](int index, std::shared_ptr<const PaintTile> tile) {
            if (!map || !map->tiles[index]) {
                const bool is_spare = drawn.new_tiles < spare_tiles;
                ++(is_spare ? drawn.new_tiles : drawn.refused_tiles);
                if (!is_spare) return;
            }
            if (!marked) {
                marked = std::make_shared<PaintMap>(map ? *map : PaintMap{table.map_size()});
                marked->tiles.resize(state_->tile_count());
            }
            marked->tiles[index] = std::move(tile);
        });
    if (marked) drawn.map = std::move(marked);
    return drawn;
}

Status Painter::find_tiles(const PaintMark& mark, std::vector<int>& tiles) const {
    tiles.clear();
    if (Status sound = validate_mark(mark); !sound) return sound;
    const paint::Stamp stamp(mark);
    state_->table.visit_patches(stamp.bounds_m(), mark.parts, [&](int /*index*/, const paint::Patch& patch) {
        if (stamp.reaches(patch)) tiles.push_back(patch.tile);
    });
    std::ranges::sort(tiles);
    tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
    return {};
}

Result<SharedPaintMap> Painter::respray(const SharedPaintMap& map, std::uint64_t parts) const {
    if (const Status fits = state_->check_map(map); !fits) return fits.error();
    if (!map || parts == every_part) return SharedPaintMap();
    state_->find_patches({Vec3(-infinity), Vec3(infinity)}, parts,
                         [&](const paint::Patch& patch) { return map->tiles[patch.tile] != nullptr; });
    PaintMap cleaned = *map;
    state_->edit_tiles(
        map.get(),
        [](const paint::Patch& patch, PaintTile& tile) {
            for (const paint::TexelBlock& block : patch.blocks) {
                for (int lane = 0; lane < paint::TexelBlock::size; ++lane) {
                    if (block.has(lane)) tile[block.in_tile(lane)] = {};
                }
            }
        },
        [&](int index, std::shared_ptr<const PaintTile> tile) {
            cleaned.tiles[index] = *tile == PaintTile{} ? nullptr : std::move(tile);
        });
    return cleaned.tile_count() == 0 ? SharedPaintMap() : std::make_shared<const PaintMap>(std::move(cleaned));
}

void Painter::prepare() const {
    for (int patch = 0; patch < state_->table.patch_count(); ++patch) state_->table.filled_patch(patch);
    paint::stock_patterns().crumple();
    for (int scratch = 0; scratch < scratch_count; ++scratch) paint::stock_patterns().scratch(scratch, 1);
}

int Painter::map_size() const {
    return state_->table.map_size();
}

std::size_t Painter::memory_bytes() const {
    return state_->table.memory_bytes();
}

} // namespace crumple

#include "ground/patches.hpp"

#include <algorithm>
#include <bit>

namespace crumple::ground {
namespace {

constexpr float finest_cell_m = 4;
constexpr int bits_per_grid = 3;
constexpr int most_cells_across = 4;
constexpr std::size_t buckets_per_patch = 4;
constexpr float farthest_cell = 1 << 22;

// Coarser grids shift this. Anything farther out, or not a number, lands in the outermost cells.
glm::ivec2 finest_cell_at(Vec3 point_m) {
    const auto along = [](float position_m) {
        const float cell = std::min(farthest_cell, std::max(-farthest_cell, position_m / finest_cell_m));
        const int towards_zero = static_cast<int>(cell);
        return towards_zero - (cell < static_cast<float>(towards_zero) ? 1 : 0);
    };
    return {along(point_m.x), along(point_m.z)};
}

std::uint64_t rank_of(int priority, PatchId id) {
    constexpr std::uint32_t sign_bit = 1U << 31U;
    return std::uint64_t{static_cast<std::uint32_t>(priority) ^ sign_bit} << 32U | id.value;
}

} // namespace

bool Patches::Region::contains(Vec3 point_m) const {
    const Vec3 local_m = pose.to_local(point_m);
    const Vec3 beyond_m = glm::abs(local_m) - reach_m;
    if (!(std::max({beyond_m.x, beyond_m.y, beyond_m.z}) <= 0)) return false;
    return !blob || outline.contains({local_m.x / reach_m.x, local_m.z / reach_m.z});
}

Bounds Patches::Region::bounds_m() const {
    const Mat3 axes = glm::mat3_cast(pose.rotation);
    const Vec3 half_m = glm::abs(axes[0]) * reach_m.x + glm::abs(axes[1]) * reach_m.y + glm::abs(axes[2]) * reach_m.z;
    return {pose.position_m - half_m, pose.position_m + half_m};
}

Patches::Cells Patches::cells_under(const Region& region) {
    const Bounds bounds_m = region.bounds_m();
    Cells cells{0, finest_cell_at(bounds_m.low), finest_cell_at(bounds_m.high)};
    while (cells.grid + 1 < grid_count &&
           std::max(cells.high.x - cells.low.x, cells.high.y - cells.low.y) >= most_cells_across) {
        cells = {cells.grid + 1, cells.low >> bits_per_grid, cells.high >> bits_per_grid};
    }
    return cells;
}

std::size_t Patches::bucket_of(int grid, glm::ivec2 cell) const {
    const std::uint64_t mixed = static_cast<std::uint32_t>(cell.x) * 0x9E3779B97F4A7C15ULL +
                                static_cast<std::uint32_t>(cell.y) * 0xC2B2AE3D27D4EB4FULL +
                                static_cast<std::uint32_t>(grid) * 0x165667B19E3779F9ULL;
    return (mixed >> 36U) & (buckets_.size() - 1);
}

void Patches::file(const Record& record) {
    const Cells& cells = record.cells;
    Entry entry{record.region};
    // One that follows a body moves within its cells without being filed again.
    if (!record.def.follows) {
        const Bounds bounds_m = regions_[record.region].bounds_m();
        entry = {record.region, {bounds_m.low.x, bounds_m.low.z}, {bounds_m.high.x, bounds_m.high.z}};
    }
    const auto rank = [this](const Entry& filed) { return regions_[filed.region].rank; };
    for (int z = cells.low.y; z <= cells.high.y; ++z) {
        for (int x = cells.low.x; x <= cells.high.x; ++x) {
            std::vector<Entry>& bucket = buckets_[bucket_of(cells.grid, {x, z})];
            bucket.insert(std::ranges::upper_bound(bucket, rank(entry), {}, rank), entry);
        }
    }
    ++patches_in_grid_[cells.grid];
    grids_in_use_ |= 1U << cells.grid;
}

void Patches::unfile(const Record& record) {
    const Cells& cells = record.cells;
    for (int z = cells.low.y; z <= cells.high.y; ++z) {
        for (int x = cells.low.x; x <= cells.high.x; ++x) {
            std::erase_if(buckets_[bucket_of(cells.grid, {x, z})],
                          [&](const Entry& entry) { return entry.region == record.region; });
        }
    }
    if (--patches_in_grid_[cells.grid] == 0) grids_in_use_ &= ~(1U << cells.grid);
}

void Patches::set_look(Record& record, SurfaceId look) {
    record.look = look;
    Region& region = regions_[record.region];
    region.blob = is_blob(look);
    region.footing = {record.def.surface, record.def.visible ? patch_height_m(look) : 0};
}

PatchId Patches::add(const PatchDef& def, SurfaceId look, const Pose& carrier) {
    if (buckets_.size() < buckets_per_patch * (records_.size() + 1)) {
        buckets_.assign(std::bit_ceil(buckets_per_patch * (records_.size() + 1)), {});
        patches_in_grid_ = {};
        for (const auto& [id, record] : records_) file(record);
    }
    if (free_regions_.empty()) {
        free_regions_.push_back(static_cast<std::uint32_t>(regions_.size()));
        regions_.emplace_back();
    }
    const PatchId id{++last_id_};
    Record& record = records_[id] = {.def = def, .region = free_regions_.back()};
    free_regions_.pop_back();
    record.def.pose.rotation = glm::normalize(def.pose.rotation);
    regions_[record.region] = {.pose = carrier * record.def.pose,
                               .reach_m = 0.5F * def.size_m + Vec3(0, patch_reach_m, 0),
                               .rank = rank_of(def.priority, id),
                               .outline = blob_outline(def.outline_seed)};
    set_look(record, look);
    record.cells = cells_under(regions_[record.region]);
    file(record);
    if (def.follows) followers_.push_back(id);
    return id;
}

void Patches::remove(PatchId id) {
    const auto found = records_.find(id);
    if (found == records_.end()) return;
    unfile(found->second);
    free_regions_.push_back(found->second.region);
    if (found->second.def.follows) std::erase(followers_, id);
    records_.erase(found);
}

void Patches::follow_bodies(const Host& host) {
    std::vector<PatchId> orphans;
    for (const PatchId id : followers_) {
        Record& record = records_.find(id)->second;
        if (!host.has_body(record.def.follows)) {
            orphans.push_back(id);
            continue;
        }
        Region& region = regions_[record.region];
        region.pose = host.state(record.def.follows).pose * record.def.pose;
        const Cells cells = cells_under(region);
        if (cells == record.cells) continue;
        unfile(record);
        record.cells = cells;
        file(record);
    }
    for (const PatchId id : orphans) remove(id);
}

void Patches::shift(Vec3 by_m) {
    for (auto& [id, record] : records_) {
        unfile(record);
        if (!record.def.follows) record.def.pose.position_m += by_m;
        regions_[record.region].pose.position_m += by_m;
        record.cells = cells_under(regions_[record.region]);
        file(record);
    }
}

void Patches::change_look(SurfaceId surface, SurfaceId look) {
    for (auto& [id, record] : records_) {
        if (record.def.surface == surface) set_look(record, look);
    }
}

const Footing* Patches::top_at(Vec3 point_m) const {
    const glm::ivec2 cell = finest_cell_at(point_m);
    const Region* top = nullptr;
    for (std::uint32_t grids = grids_in_use_; grids != 0; grids &= grids - 1) {
        const int grid = std::countr_zero(grids);
        const std::vector<Entry>& bucket = buckets_[bucket_of(grid, cell >> (grid * bits_per_grid))];
        for (auto entry = bucket.rbegin(); entry != bucket.rend(); ++entry) {
            if (!entry->may_hold(point_m)) continue;
            const Region& region = regions_[entry->region];
            if (top != nullptr && region.rank <= top->rank) break;
            if (region.contains(point_m)) {
                top = &region;
                break;
            }
        }
    }
    return top != nullptr ? &top->footing : nullptr;
}

std::vector<PatchDef> Patches::visible() const {
    std::vector<PatchDef> shown;
    for (const auto& [id, record] : records_) {
        if (!record.def.visible) continue;
        PatchDef& patch = shown.emplace_back(record.def);
        patch.surface = record.look;
        patch.pose = regions_[record.region].pose;
        patch.follows = {};
    }
    std::ranges::stable_sort(shown, {}, &PatchDef::priority);
    return shown;
}

} // namespace crumple::ground

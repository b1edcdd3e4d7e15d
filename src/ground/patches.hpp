// Patches, filed in hashed grids so that finding the one under a point does not depend on how many there are.
#pragma once

#include <crumple/host.hpp>
#include <crumple/surfaces.hpp>

#include <algorithm>
#include <map>

namespace crumple::ground {

// What a wheel is on.
struct Footing {
    SurfaceId surface = SurfaceId::tarmac;
    float raised_m = 0; // how far a visible patch stands above the ground
};

class Patches {
public:
    // `carrier` is the pose of the body that the patch follows, if any.
    PatchId add(const PatchDef& def, SurfaceId look, const Pose& carrier);
    void remove(PatchId id);
    void follow_bodies(const Host& host);
    void shift(Vec3 by_m);
    void change_look(SurfaceId surface, SurfaceId look);

    // Null where there is no patch.
    const Footing* top_at(Vec3 point_m) const;
    // Posed in the world, with each surface replaced by its look, lowest first.
    std::vector<PatchDef> visible() const;

private:
    friend struct Saved;

    // Each grid's cells are eight times as wide as the last's; a patch goes in the first where it spans few.
    static constexpr int grid_count = 7;

    struct Cells {
        int grid = 0;
        glm::ivec2 low{0};
        glm::ivec2 high{0};
        bool operator==(const Cells&) const = default;
    };
    // All that a look-up reads.
    struct Region {
        Pose pose;
        Vec3 reach_m{0};
        std::uint64_t rank = 0;
        Footing footing;
        bool blob = false;
        BlobOutline outline;

        bool contains(Vec3 point_m) const;
        Bounds bounds_m() const;
    };
    // With the region's outline on the map, so that most misses never read the region itself.
    struct Entry {
        std::uint32_t region = 0;
        Vec2 low_m{-infinity};
        Vec2 high_m{infinity};

        bool may_hold(Vec3 point_m) const {
            return std::min({point_m.x - low_m.x, high_m.x - point_m.x, point_m.z - low_m.y, high_m.y - point_m.z}) >=
                   0;
        }
    };
    struct Record {
        PatchDef def;
        SurfaceId look = SurfaceId::tarmac;
        std::uint32_t region = 0;
        Cells cells;
    };

    static Cells cells_under(const Region& region);
    std::size_t bucket_of(int grid, glm::ivec2 cell) const;
    void set_look(Record& record, SurfaceId look);
    void file(const Record& record);
    void unfile(const Record& record);

    std::map<PatchId, Record> records_;
    std::vector<PatchId> followers_;
    std::vector<Region> regions_;
    std::vector<std::uint32_t> free_regions_;
    std::vector<std::vector<Entry>> buckets_; // in rising rank; cells that collide share one
    std::array<int, grid_count> patches_in_grid_{};
    std::uint32_t grids_in_use_ = 0; // a bit for each
    std::uint32_t last_id_ = 0;
};

} // namespace crumple::ground

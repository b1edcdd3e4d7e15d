// Where each texel of the map is on the undamaged body.
#pragma once

#include <crumple/painter.hpp>

#include <algorithm>

namespace crumple::paint {

// A piece of a tile, four texels wide and two high, in 12 bytes a texel. From the top, the word for each axis has 14
// bits of the offset from the patch's centre, 7 of the normal and 7 of the tangent. A texel of another patch is all
// zeros.
struct TexelBlock {
    static constexpr int width = 4;
    static constexpr int size = 8;
    static constexpr float most_steps = 8191;
    static constexpr float unit = 63; // the length of a normal or a tangent

    void set(int lane, Vec3 offset_steps, Vec3 normal, Vec3 tangent);
    bool has(int lane) const { return axes[0][lane] != 0; }
    int in_tile(int lane) const { return corner + lane / width * paint_tile_size + lane % width; }

    int corner = 0; // the first texel's index in its tile
    std::array<std::array<std::uint32_t, size>, 3> axes{};
};

// The texels of one tile that lie together on one part. A tile may hold charts from opposite ends of the car.
struct Patch {
    Bounds bounds_m;
    Bounds normals; // of its triangles' corners
    int tile = 0;
    int part = 0;
    std::vector<TexelBlock> blocks;

    float step_m() const { return glm::length(bounds_m.size()) / (2 * TexelBlock::most_steps); }
};

// A tile's texels are worked out when a mark first reaches it.
class TexelTable {
public:
    TexelTable(std::span<const PaintMesh> meshes, int map_size);

    // Visits each patch of those parts that overlaps the region, with its index, in no useful order.
    template <class Visit>
    void visit_patches(const Bounds& region_m, std::uint64_t parts, const Visit& visit) const {
        for (auto entry = std::ranges::lower_bound(by_low_z_, std::pair(region_m.low.z - longest_z_m_, 0));
             entry != by_low_z_.end() && entry->first <= region_m.high.z; ++entry) {
            const Patch& patch = patches_[entry->second];
            if ((parts & part_bit(patch.part)) != 0 && patch.bounds_m.overlaps(region_m)) visit(entry->second, patch);
        }
    }
    const Bounds& bounds_m(int patch) const { return patches_[patch].bounds_m; }
    int tile_of(int patch) const { return patches_[patch].tile; }
    const Patch& filled_patch(int patch);

    int patch_count() const { return static_cast<int>(patches_.size()); }
    int map_size() const { return map_size_; }
    float texel_m() const { return texel_m_; }
    std::size_t memory_bytes() const;

private:
    struct Vertex {
        Vec3 position_m;
        Vec3 normal;
        Vec3 tangent;
        Vec2 texel; // with centres at whole numbers
    };
    struct Triangle {
        std::array<std::uint32_t, 3> corners;
        int part;
    };
    struct Entry {
        std::uint32_t triangle;
        int patch;
    };
    struct Claim;

    void add_mesh(const PaintMesh& mesh);
    void sort_into_tiles();
    void form_patches();
    void claim_texels(int entry, Vec2 tile_corner, bool gutter, std::span<Claim> claims) const;
    void fill_tile(int tile);

    int map_size_;
    float texel_m_ = 0;
    std::vector<Vertex> vertices_;
    std::vector<Triangle> triangles_;
    std::vector<Entry> entries_;   // the triangles near each tile
    std::vector<int> first_entry_; // by tile, and one more
    std::vector<bool> filled_;     // by tile
    std::vector<Patch> patches_;   // in order of tile
    std::vector<std::pair<float, int>> by_low_z_;
    float longest_z_m_ = 0;
};

} // namespace crumple::paint

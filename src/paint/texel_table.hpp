// Where each texel of the map is on the undamaged body.
#pragma once

#include "paint/lanes.hpp"

#include <crumple/painter.hpp>

namespace crumple::paint {

// Four texels in 12 bytes each. From the top, the word for each axis has 14 bits of the offset from the patch's centre,
// 7 of the normal, 7 of the tangent, and 4 of the texel's index in its tile.
class TexelBlock {
public:
    static constexpr float most_steps = 8191;
    static constexpr float unit = 63; // the length of a normal or a tangent

    // Also fills the lanes after `lane`, so that none is left without a texel.
    void set(int lane, int in_tile, Vec3 offset_steps, Vec3 normal, Vec3 tangent);

    Vectors offsets() const { return field(0, 14); }
    Vectors normals() const { return field(14, 7); }
    Vectors tangents() const { return field(21, 7); }
    Words in_tile() const { return (axes_[0] & 15) | (axes_[1] & 15) << 4 | (axes_[2] & 15) << 8; }

private:
    Vectors field(int skipped, int bits) const {
        const auto read = [&](Words words) { return floats_of(Ints(words << skipped) >> (32 - bits)); };
        return {read(axes_[0]), read(axes_[1]), read(axes_[2])};
    }

    std::array<Words, 3> axes_{};
};

// The texels of one tile that lie together on one part. A tile may hold charts from opposite ends of the car.
struct Patch {
    Bounds bounds_m;
    int tile = 0;
    int part = 0;
    int texel_count = 0;
    std::vector<TexelBlock> blocks;

    float step_m() const { return glm::length(bounds_m.size()) / (2 * TexelBlock::most_steps); }
};

// A tile's texels are worked out when a mark first reaches it.
class TexelTable {
public:
    TexelTable(std::span<const PaintMesh> meshes, int map_size);

    // In order of tile.
    void find_patches(const Bounds& region_m, std::uint64_t parts, std::vector<int>& found) const;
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

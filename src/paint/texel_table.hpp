// Where each texel of the map is on the undamaged body.
#pragma once

#include <crumple/painter.hpp>

namespace crumple::paint {

struct BodyTexel {
    std::uint16_t in_tile = 0;
    std::array<std::int16_t, 3> offset{}; // from its patch's centre, in the patch's steps
    std::array<std::int8_t, 3> normal{};  // 127 is 1
    std::array<std::int8_t, 3> tangent{};
};

// The texels of one tile that lie together on one part. A tile may hold charts from opposite ends of the car.
struct Patch {
    Bounds bounds_m;
    int tile = 0;
    int part = 0;
    std::vector<BodyTexel> texels;

    float step_m() const { return glm::length(bounds_m.size()) / 65000; }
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

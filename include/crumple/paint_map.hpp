// The dents and scratches in a car's paint, as one RGBA8 texture in its paint atlas. See docs/paint.md.
//
// Texel (x, y) of a map is centred on the atlas UV ((x + 0.5) / size, (y + 0.5) / size).
//
// Tangent space: N is the interpolated vertex normal. T is the direction in which the atlas's u grows, less its part
// along N, at unit length. B is cross(N, T), which is the side on which v grows, as no chart is mirrored. With R and G
// from 0 to 255, the tilted normal is normalize(N + strength * ((R - 128) * T + (G - 128) * B) / 127).
#pragma once

#include <crumple/files.hpp>
#include <crumple/math.hpp>

#include <array>
#include <memory>
#include <span>
#include <vector>

namespace crumple {

// R, G, B and A, in that order.
struct PaintTexel {
    std::uint8_t tilt_u = 128; // 128 is none; 1 and 255 are full
    std::uint8_t tilt_v = 128;
    std::uint8_t scuff = 0;
    std::uint8_t scratch = 0;

    bool operator==(const PaintTexel&) const = default;
};

inline constexpr int paint_tile_size = 32;                                                // texels along a side
using PaintTile = std::array<PaintTexel, std::size_t{paint_tile_size} * paint_tile_size>; // x fastest

// Never changed once made: a mark gives a new map, which shares every tile that the mark left alone.
struct PaintMap {
    int size = 0;                                        // texels along a side: a multiple of `paint_tile_size`
    std::vector<std::shared_ptr<const PaintTile>> tiles; // x fastest; null where the paint is clean

    int tiles_across() const { return size / paint_tile_size; }
    int tile_count() const; // of those that are not null
    PaintTexel at(int x, int y) const;
};

using SharedPaintMap = std::shared_ptr<const PaintMap>;

// In texels.
struct PaintRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

// What to upload to turn a texture of `before` into one of `after`. Null stands for a clean map.
// Keep `before` alive until then, since tiles are compared by address.
std::vector<PaintRect> changed_rects(const PaintMap* before, const PaintMap& after);

// RGBA8, x fastest, lowest y first. What lies outside the map is clean.
Bytes read_texels(const PaintMap& map, const PaintRect& rect);
inline Bytes read_texels(const PaintMap& map) {
    return read_texels(map, {0, 0, map.size, map.size});
}

// The reverse of `read_texels`, for a saved or received map.
Result<SharedPaintMap> make_paint_map(int size, std::span<const std::uint8_t> rgba);

// T at each vertex, for the bent or the undamaged positions and normals of a mesh that has atlas UVs.
std::vector<Vec3> atlas_tangents(std::span<const Vec3> positions, std::span<const Vec3> normals,
                                 std::span<const Vec2> atlas_uvs, std::span<const std::uint32_t> indices);

} // namespace crumple

#include "paint/common.hpp"

#include <crumple/paint_map.hpp>

#include <algorithm>
#include <cstring>

namespace crumple {
namespace {

constexpr PaintTile clean_tile{};
static_assert(sizeof(PaintTexel) == 4);

const PaintTile& tile_at(const PaintMap& map, int x, int y) {
    if (x < 0 || y < 0 || x >= map.size || y >= map.size) return clean_tile;
    const auto& tile = map.tiles[y / paint_tile_size * map.tiles_across() + x / paint_tile_size];
    return tile ? *tile : clean_tile;
}

int in_tile(int coordinate) {
    return (coordinate % paint_tile_size + paint_tile_size) % paint_tile_size;
}

} // namespace

int PaintMap::tile_count() const {
    return static_cast<int>(std::ranges::count_if(tiles, [](const auto& tile) { return tile != nullptr; }));
}

PaintTexel PaintMap::at(int x, int y) const {
    return tile_at(*this, x, y)[in_tile(y) * paint_tile_size + in_tile(x)];
}

std::vector<PaintRect> changed_rects(const PaintMap* before, const PaintMap& after) {
    if (before != nullptr && before->size != after.size) return {{0, 0, after.size, after.size}};
    std::vector<PaintRect> rects;
    for (int tile = 0; tile < std::ssize(after.tiles); ++tile) {
        if (after.tiles[tile].get() == (before != nullptr ? before->tiles[tile].get() : nullptr)) continue;
        const int x = tile % after.tiles_across() * paint_tile_size;
        const int y = tile / after.tiles_across() * paint_tile_size;
        if (!rects.empty() && rects.back().y == y && rects.back().x + rects.back().width == x) {
            rects.back().width += paint_tile_size;
        } else {
            rects.push_back({x, y, paint_tile_size, paint_tile_size});
        }
    }
    return rects;
}

Bytes read_texels(const PaintMap& map, const PaintRect& rect) {
    if (rect.width <= 0 || rect.height <= 0) return {};
    Bytes rgba(sizeof(PaintTexel) * rect.width * rect.height);
    std::uint8_t* out = rgba.data();
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
        for (int x = rect.x; x < rect.x + rect.width;) {
            const int run = std::min(paint_tile_size - in_tile(x), rect.x + rect.width - x);
            std::memcpy(out, &tile_at(map, x, y)[in_tile(y) * paint_tile_size + in_tile(x)], sizeof(PaintTexel) * run);
            out += sizeof(PaintTexel) * run;
            x += run;
        }
    }
    return rgba;
}

Status paint::check_map_size(int size) {
    constexpr int largest = 8192;
    if (size > 0 && size <= largest && size % paint_tile_size == 0) return {};
    return Error{"a paint map's size must be a multiple of 32 up to 8192, not " + std::to_string(size)};
}

Result<SharedPaintMap> make_paint_map(int size, std::span<const std::uint8_t> rgba) {
    if (const Status fits = paint::check_map_size(size); !fits) return fits.error();
    if (rgba.size() != sizeof(PaintTexel) * size * size) return Error{"a paint map needs four bytes for each texel"};
    PaintMap map{size};
    for (int top = 0; top < size; top += paint_tile_size) {
        for (int left = 0; left < size; left += paint_tile_size) {
            PaintTile tile;
            for (int texel = 0; texel < std::ssize(tile); ++texel) {
                const int at = (top + texel / paint_tile_size) * size + left + texel % paint_tile_size;
                const std::uint8_t* bytes = &rgba[sizeof(PaintTexel) * at];
                tile[texel] = {bytes[0], bytes[1], bytes[2], bytes[3]};
            }
            map.tiles.push_back(tile == clean_tile ? nullptr : std::make_shared<const PaintTile>(tile));
        }
    }
    return std::make_shared<const PaintMap>(std::move(map));
}

std::vector<Vec3> atlas_tangents(std::span<const Vec3> positions, std::span<const Vec3> normals,
                                 std::span<const Vec2> atlas_uvs, std::span<const std::uint32_t> indices) {
    std::vector<Vec3> tangents(std::min({positions.size(), normals.size(), atlas_uvs.size()}), Vec3(0));
    for (std::size_t corner = 0; corner + 2 < indices.size(); corner += 3) {
        const std::uint32_t a = indices[corner];
        const std::uint32_t b = indices[corner + 1];
        const std::uint32_t c = indices[corner + 2];
        if (std::max({a, b, c}) >= tangents.size()) continue;
        // Its length grows with the triangle's area, which weights the mean.
        const Vec3 along_u = (positions[b] - positions[a]) * (atlas_uvs[c].y - atlas_uvs[a].y) -
                             (positions[c] - positions[a]) * (atlas_uvs[b].y - atlas_uvs[a].y);
        for (const std::uint32_t vertex : {a, b, c}) tangents[vertex] += along_u;
    }
    for (std::size_t vertex = 0; vertex < tangents.size(); ++vertex) {
        tangents[vertex] = paint::unit_across(normals[vertex], tangents[vertex]);
    }
    return tangents;
}

} // namespace crumple

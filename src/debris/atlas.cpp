// Draws the nine shapes: splinters, wedges and chips, each with a bright broken edge.
#include "core/random.hpp"
#include "core/trig.hpp"
#include "debris/materials.hpp"

#include <algorithm>
#include <cmath>

namespace crumple {
namespace {

constexpr int cell_px = 64;
constexpr float edge_px = 3.5F;

float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

// Counter-clockwise, in pixels from the middle of the cell. The clear margin keeps cells apart in smaller mipmaps.
std::vector<Vec2> outline(int shape, Random& random) {
    const int corners = shape % debris_atlas_cells == 0 ? 3 : 4;
    const int row = shape / debris_atlas_cells;
    const float slimness = 0.9F - 0.22F * static_cast<float>(row);
    std::vector<Vec2> points(corners);
    for (int corner = 0; corner < corners; ++corner) {
        const float turn = (static_cast<float>(corner) + random.between(-0.3F, 0.3F)) / static_cast<float>(corners);
        points[corner] = 0.44F * cell_px * Vec2(trig::cos(2 * pi * turn), slimness * trig::sin(2 * pi * turn));
    }
    float area_px2 = 0;
    for (int corner = 0; corner < corners; ++corner)
        area_px2 += 0.5F * cross(points[corner], points[(corner + 1) % corners]);
    const float scale = std::min(std::sqrt(0.98F * debris::card_coverage * cell_px * cell_px / area_px2), 1.0F);
    for (Vec2& point : points) point *= scale;
    return points;
}

void draw_shape(Image& atlas, int shape, Random& random) {
    const std::vector<Vec2> points = outline(shape, random);
    std::vector<float> edge_greys(points.size());
    for (float& grey : edge_greys) grey = random.between(0.75F, 1);
    const Vec2 crease{random.between(-1, 1), random.between(0.3F, 1)};
    for (int y = 0; y < cell_px; ++y) {
        for (int x = 0; x < cell_px; ++x) {
            const Vec2 at = Vec2(x, y) + 0.5F - 0.5F * cell_px;
            float inside_px = infinity;
            float edge_grey = 1;
            for (std::size_t edge = 0; edge < points.size(); ++edge) {
                const Vec2 along = glm::normalize(points[(edge + 1) % points.size()] - points[edge]);
                const float depth_px = cross(along, at - points[edge]);
                if (depth_px < inside_px) edge_grey = edge_greys[edge];
                inside_px = std::min(inside_px, depth_px);
            }
            const float face_grey = glm::dot(at, crease) > 2 ? 0.4F : 0.55F;
            const float grey = glm::mix(edge_grey, face_grey, std::clamp(inside_px - edge_px, 0.0F, 1.0F));
            const float alpha = 255 * std::clamp(inside_px + 0.5F, 0.0F, 1.0F);
            const int row = shape / debris_atlas_cells * cell_px + y;
            const int column = shape % debris_atlas_cells * cell_px + x;
            std::uint8_t* texel = &atlas.rgba[4 * static_cast<std::size_t>(row * atlas.width + column)];
            std::fill_n(texel, 3, static_cast<std::uint8_t>(grey * alpha));
            texel[3] = static_cast<std::uint8_t>(alpha);
        }
    }
}

Image draw_atlas() {
    constexpr int side_px = debris_atlas_cells * cell_px;
    Image atlas{side_px, side_px, std::vector<std::uint8_t>(std::size_t{4} * side_px * side_px)};
    Random random(9);
    for (int shape = 0; shape < debris_shape_count; ++shape) draw_shape(atlas, shape, random);
    return atlas;
}

} // namespace

const Image& debris_atlas() {
    static const Image atlas = draw_atlas();
    return atlas;
}

} // namespace crumple

#include "fittings/number_plate.hpp"

#include "geometry/curves.hpp"
#include "geometry/shapes.hpp"

#include <crumple/image.hpp>

#include <algorithm>
#include <stdexcept>

namespace crumple::stock {
namespace {

constexpr float frame_m = 0.008F;

// The name on the plates, as strokes in a box one unit square.
const std::vector<std::vector<Vec2>>& plate_letters() {
    static const std::vector<std::vector<Vec2>> letters{
        {{1, 1}, {0, 1}, {0, 0}, {1, 0}},
        {{0, 0}, {0, 1}, {1, 1}, {1, 0.5F}, {0.3F, 0.5F}, {1, 0}},
        {{0, 1}, {0, 0}, {1, 0}, {1, 1}},
        {{0, 0}, {0, 1}, {0.5F, 0.45F}, {1, 1}, {1, 0}},
        {{0, 0}, {0, 1}, {1, 1}, {1, 0.45F}, {0, 0.45F}},
        {{0, 1}, {0, 0}, {1, 0}},
        {{1, 1}, {0, 1}, {0, 0.5F}, {0.8F, 0.5F}, {0, 0.5F}, {0, 0}, {1, 0}},
    };
    return letters;
}

// How far a point of the plate is from the nearest ink; negative within it.
float distance_to_ink_m(Vec2 point_m) {
    constexpr Vec2 letter_m{0.032F, 0.058F};
    constexpr float pitch_m = 0.054F;
    constexpr float half_stroke_m = 0.0055F;
    const Vec2 to_frame_m = 0.5F * plate_size_m - frame_m - glm::abs(point_m);
    float distance_m = std::min(to_frame_m.x, to_frame_m.y);
    Vec2 origin = -0.5F * (letter_m + Vec2(pitch_m * (plate_letters().size() - 1), 0));
    for (const std::vector<Vec2>& letter : plate_letters()) {
        for (std::size_t i = 0; i + 1 < letter.size(); ++i) {
            const float to_stroke_m =
                distance_to_segment(point_m - origin, letter[i] * letter_m, letter[i + 1] * letter_m);
            distance_m = std::min(distance_m, to_stroke_m - half_stroke_m);
        }
        origin.x += pitch_m;
    }
    return distance_m;
}

} // namespace

Mesh number_plate() {
    constexpr float face_m = 0.009F;
    constexpr float back_m = -0.026F;
    constexpr glm::ivec2 cells{10, 3};
    // The outermost rows and columns turn back to make the sides.
    Rows rows;
    for (int row = -1; row <= cells.y + 1; ++row) {
        std::vector<Vec3>& points = rows.emplace_back();
        for (int column = -1; column <= cells.x + 1; ++column) {
            const glm::ivec2 on_face = glm::clamp(glm::ivec2(column, row), glm::ivec2(0), cells);
            points.emplace_back((Vec2(on_face) / Vec2(cells) - 0.5F) * plate_size_m,
                                on_face == glm::ivec2(column, row) ? face_m : back_m);
        }
    }
    Mesh plate = loft(rows);
    // The back is as finely divided as the face, so that the two fold alike.
    Rows back(rows.begin() + 1, rows.end() - 1);
    for (std::vector<Vec3>& points : back) {
        points.pop_back();
        points.erase(points.begin());
        for (Vec3& point : points) point.z = back_m;
    }
    append(plate, flipped(loft(back)));
    std::vector<Vec2>& uvs = plate.uv_sets.emplace_back();
    for (const Vec3 position : plate.positions) uvs.push_back(0.5F + Vec2(position.x, -position.y) / plate_size_m);
    return plate;
}

Texture number_plate_picture() {
    constexpr float ink = 30;
    constexpr float ground = 231;
    Image image{.width = 256, .height = 64};
    const Vec2 texel_m = plate_size_m / Vec2(image.width, image.height);
    for (int row = 0; row < image.height; ++row) {
        for (int column = 0; column < image.width; ++column) {
            const Vec2 point_m = (Vec2(column, image.height - 1 - row) + 0.5F) * texel_m - 0.5F * plate_size_m;
            const float clear = std::clamp(0.5F + distance_to_ink_m(point_m) / texel_m.x, 0.0F, 1.0F);
            const auto grey = static_cast<std::uint8_t>(glm::mix(ink, ground, clear));
            image.rgba.insert(image.rgba.end(), {grey, grey, grey, 255});
        }
    }
    const Result<Bytes> png = encode_png(image);
    if (!png) throw std::runtime_error(png.error().message);
    return {"number_plate", *png};
}

} // namespace crumple::stock

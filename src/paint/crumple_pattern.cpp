// Crumpled sheet: smooth hollows that meet in sharp ridges, crossed by smaller creases that run out to nothing.
#include "core/random.hpp"
#include "core/trig.hpp"
#include "paint/common.hpp"

#include <crumple/painter.hpp>

namespace crumple {
namespace {

constexpr int side = 256;
using Heights = std::vector<float>; // in texels, x fastest

Vec2 any_direction(Random& random) {
    const float angle_rad = random.between(0, 2 * pi);
    return {trig::cos(angle_rad), trig::sin(angle_rad)};
}

// Visits each texel within `reach` of `centre`, with its place along and across `direction`.
template <class Visit>
void each_texel(Vec2 centre, Vec2 direction, Vec2 reach, const Visit& visit) {
    const glm::ivec2 low = glm::max(glm::ivec2(centre - reach), 0);
    const glm::ivec2 high = glm::min(glm::ivec2(centre + reach) + 1, side);
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            const float right = static_cast<float>(x) - centre.x;
            const float down = static_cast<float>(y) - centre.y;
            visit(y * side + x, right * direction.x + down * direction.y, down * direction.x - right * direction.y);
        }
    }
}

// The lowest of many long hollows. A negative `slope` turns the ridges into valleys.
void add_buckles(Heights& heights, Random& random, float spacing, float slope) {
    Heights lowest(heights.size(), infinity);
    const int cells = static_cast<int>(side / spacing) + 3;
    const float rounding = 0.1F * spacing * spacing;
    for (int cell = 0; cell < cells * cells; ++cell) {
        Vec2 centre(glm::ivec2(cell % cells, cell / cells) - 1);
        centre.x += random.unit();
        centre.y += random.unit();
        const Vec2 direction = any_direction(random);
        const float stretch = random.between(0.25F, 0.6F);
        each_texel(centre * spacing, direction, Vec2(2 * spacing), [&](int texel, float along, float across) {
            // The last term ends a hollow before its reach does.
            const float far = (along * along + across * across) / (2.6F * spacing * spacing);
            const float squared = stretch * stretch * along * along + across * across;
            lowest[texel] = std::min(lowest[texel], squared + rounding + far * far * spacing * spacing);
        });
    }
    for (std::size_t texel = 0; texel < heights.size(); ++texel) heights[texel] += slope * std::sqrt(lowest[texel]);
}

void add_creases(Heights& heights, Random& random, int count, float half_length, float slope) {
    for (int crease = 0; crease < count; ++crease) {
        Vec2 centre(random.between(0, side), 0);
        centre.y = random.between(0, side);
        const Vec2 direction = any_direction(random);
        const float length = half_length * random.between(0.6F, 1.4F);
        const float width = length * random.between(0.18F, 0.32F);
        const float bow = random.between(-0.25F, 0.25F) * length;
        const float sign = random.below(2) == 0 ? 1.0F : -1.0F;
        const float height = sign * slope * width * random.between(0.25F, 0.5F);
        const Vec2 reach = length * glm::abs(direction) + width + std::abs(bow);
        each_texel(centre, direction, reach, [&](int texel, float along, float across) {
            const float out = along * along / (length * length);
            const float ends = std::max(1 - out, 0.0F);
            const float tent = std::max(1 - std::abs(across - bow * out) / width, 0.0F);
            heights[texel] += height * ends * ends * tent * tent;
        });
    }
}

} // namespace

PaintArt generate_crumple_pattern(std::uint64_t seed) {
    Random random(seed);
    Heights heights(std::size_t{side} * side, 0);
    add_buckles(heights, random, 56, 0.5F);
    add_buckles(heights, random, 36, -0.25F);
    add_creases(heights, random, 45, 30, 0.45F);
    add_creases(heights, random, 110, 13, 0.25F);

    PaintArt art{side, side, Bytes(4 * heights.size(), 255)};
    // Mirrored, as the pattern is when it is tiled.
    const auto at = [&](int x, int y) {
        const auto fold = [](int index) { return side - 1 - std::abs(side - 1 - std::abs(index)); };
        return heights[fold(y) * side + fold(x)];
    };
    std::uint8_t* rgba = art.rgba.data();
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x, rgba += 4) {
            const float sharpness = 4 * at(x, y) - at(x - 1, y) - at(x + 1, y) - at(x, y - 1) - at(x, y + 1);
            rgba[0] = paint::tilt_byte(0.5F * (at(x - 1, y) - at(x + 1, y)));
            rgba[1] = paint::tilt_byte(0.5F * (at(x, y - 1) - at(x, y + 1)));
            rgba[2] = paint::unit_byte(paint::ease(0.05F, 0.7F, sharpness));
        }
    }
    return art;
}

} // namespace crumple

// Crumpled sheet: smooth hollows that meet in sharp ridges, crossed by smaller creases that run out to nothing.
#include "core/random.hpp"
#include "core/trig.hpp"
#include "paint/common.hpp"

#include <crumple/painter.hpp>

#include <cstring>

namespace crumple {
namespace {

constexpr int lane_count = 4;
using Floats = float __attribute__((vector_size(sizeof(float) * lane_count)));

Floats at_least(Floats value, float low) {
    const Floats lows = low - Floats{};
    return value > lows ? value : lows;
}

Floats magnitude(Floats value) {
    return value < 0 ? -value : value;
}

constexpr int side = 256;
using Heights = std::vector<float>; // in texels, x fastest

Vec2 any_direction(Random& random) {
    const float angle_rad = random.between(0, 2 * pi);
    return {trig::cos(angle_rad), trig::sin(angle_rad)};
}

// Changes the values within `reach` of `centre`, by their places along and across `direction`.
template <class Change>
void change_near(Heights& values, Vec2 centre, Vec2 direction, Vec2 reach, const Change& change) {
    const glm::ivec2 low = glm::max(glm::ivec2(centre - reach), 0);
    const glm::ivec2 high = glm::min(glm::ivec2(centre + reach) + 1, side);
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x / lane_count * lane_count; x < high.x; x += lane_count) {
            const Floats right = static_cast<float>(x) - centre.x + Floats{0, 1, 2, 3};
            const float down = static_cast<float>(y) - centre.y;
            Floats lanes;
            std::memcpy(&lanes, &values[y * side + x], sizeof(lanes));
            lanes = change(lanes, right * direction.x + down * direction.y, down * direction.x - right * direction.y);
            std::memcpy(&values[y * side + x], &lanes, sizeof(lanes));
        }
    }
}

// The lowest of many long hollows. A negative `slope` turns the ridges into valleys.
void add_buckles(Heights& heights, Random& random, float spacing, float slope) {
    Heights lowest(heights.size(), infinity);
    const int cells = static_cast<int>(side / spacing) + 3;
    const float rounding = 0.6F * spacing * spacing; // of a hollow's floor
    const float blend = 0.025F * spacing * spacing;  // of a ridge
    for (int cell = 0; cell < cells * cells; ++cell) {
        Vec2 centre(glm::ivec2(cell % cells, cell / cells) - 1);
        centre.x += random.unit();
        centre.y += random.unit();
        const Vec2 direction = any_direction(random);
        const float stretch = random.between(0.25F, 0.6F);
        const float per_spacing = 1 / (2.6F * spacing);
        const float per_blend = 0.25F / blend;
        change_near(lowest, centre * spacing, direction, Vec2(2 * spacing),
                    [=](Floats old, Floats along, Floats across) {
                        const Floats far =
                            (along * along + across * across) * per_spacing; // ends a hollow before its reach does
                        const Floats own = stretch * stretch * along * along + across * across + rounding + far * far;
                        const Floats near = at_least(blend - magnitude(own - old), 0);
                        return (own < old ? own : old) - near * near * per_blend;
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
        change_near(heights, centre, direction, reach, [=](Floats old, Floats along, Floats across) {
            const Floats out = along * along * (1 / (length * length));
            const Floats ends = at_least(1 - out, 0);
            const Floats tent = at_least(1 - magnitude(across - bow * out) * (1 / width), 0);
            return old + height * ends * ends * tent * tent;
        });
    }
}

// Sheet metal bends about a radius, and a perfect edge would also show the map's texels as steps.
void round_off(Heights& heights) {
    for (const int stride : {1, side}) {
        const Heights sharp = heights;
        for (int texel = 0; texel < side * side; ++texel) {
            const int place = stride == 1 ? texel % side : texel / side;
            const float before = sharp[place > 0 ? texel - stride : texel + stride];
            const float after = sharp[place < side - 1 ? texel + stride : texel - stride];
            heights[texel] = 0.25F * (before + after) + 0.5F * sharp[texel];
        }
    }
}

} // namespace

Image generate_crumple_pattern(std::uint64_t seed) {
    Random random(seed);
    Heights heights(std::size_t{side} * side, 0);
    add_buckles(heights, random, 60, 1.4F);
    add_buckles(heights, random, 45, -0.35F);
    add_creases(heights, random, 30, 42, 0.9F);
    add_creases(heights, random, 40, 15, 0.4F);
    round_off(heights);

    // Paint gives way along only some stretches of a ridge.
    Heights brittle(heights.size(), 0);
    for (int spot = 0; spot < 90; ++spot) {
        const Vec2 centre{random.between(0, side), random.between(0, side)};
        const float radius = random.between(6, 18);
        change_near(brittle, centre, {1, 0}, Vec2(radius), [=](Floats old, Floats along, Floats across) {
            const Floats own = 1 - (along * along + across * across) * (1 / (radius * radius));
            return own > old ? own : old;
        });
    }

    Image art{side, side, Bytes(4 * heights.size(), 255)};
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
            rgba[2] = paint::unit_byte(brittle[y * side + x] * paint::ease(0.03F, 0.3F, sharpness));
        }
    }
    return art;
}

} // namespace crumple

// A scratch is a few grooves that bite, wander, skip and trail off, in a haze of hairlines.
#include "core/random.hpp"
#include "paint/common.hpp"
#include "paint/patterns.hpp"

namespace crumple {
namespace {

using paint::ease;
constexpr int width = paint::scratch_cell_width;
constexpr int height = paint::scratch_cell_height;
constexpr int groove_channel = 0;
constexpr int haze_channel = 1;

// Smooth, from 0 to 1, with a new value at each whole `place`, which is not negative.
float noise(std::uint64_t seed, float place) {
    const int whole = static_cast<int>(place);
    const auto value = [&](int index) { return static_cast<float>(scramble(seed + index) >> 40U) * 0x1p-24F; };
    return glm::mix(value(whole), value(whole + 1), ease(0, 1, place - static_cast<float>(whole)));
}

struct Stroke {
    int channel = groove_channel;
    float row = 0;
    float half_width = 1;
    float depth = 1;
    float skipping = 0; // about the share of its length that it misses
};

// All the strokes of a cell follow one `sway`, as one edge cut them.
void draw(Bytes& rgba, Random& random, std::span<const float> sway, const Stroke& stroke) {
    // The slow changes along a stroke are worked out once for this many columns.
    constexpr int run = 4;
    const float from = random.between(0.01F, 0.3F) * width;
    const float to = random.between(0.7F, 0.99F) * width;
    const float slant = random.between(-0.02F, 0.02F);
    const std::uint64_t seed = random.next();
    for (int column = static_cast<int>(from) / run * run; column + run < static_cast<int>(to); column += run) {
        const auto x = static_cast<float>(column);
        const float share = (x - from) / (to - from);
        const float pressure = ease(0, 0.12F, share) * ease(1, 0.7F, share) *
                               ease(stroke.skipping - 0.15F, stroke.skipping + 0.15F, noise(seed, x / 90));
        const float half_width = stroke.half_width * (0.35F + 0.65F * pressure) * (0.7F + 0.6F * noise(~seed, x / 14));
        const float centre = stroke.row + sway[column] + slant * (x - 0.5F * width);
        const int last = std::min(static_cast<int>(centre + half_width) + 1, height - 1);
        for (int y = std::max(static_cast<int>(centre - half_width), 0); y <= last; ++y) {
            const float inside = half_width + 0.5F - std::abs(static_cast<float>(y) - centre);
            const int amount =
                paint::unit_byte(stroke.depth * pressure * paint::clamp_unit(inside / (1 + 0.4F * half_width)));
            for (int step = 0; step < run; ++step) {
                std::uint8_t& value = rgba[4 * (y * width + column + step) + stroke.channel];
                value = paint::combined(value, amount);
            }
        }
    }
}

void fade_edges(Bytes& rgba) {
    std::array<float, width> ends{};
    for (int x = 0; x < width; ++x) ends[x] = ease(4, 40, static_cast<float>(std::min(x, width - 1 - x)));
    for (int y = 0; y < height; ++y) {
        const float sides = ease(4, 28, static_cast<float>(std::min(y, height - 1 - y)));
        for (int x = 0; x < width; ++x) rgba[4 * (y * width + x) + 3] = paint::unit_byte(sides * ends[x]);
    }
}

} // namespace

Bytes paint::generate_scratch_cell(std::uint64_t seed, int scratch) {
    Random random(scramble(seed) + scratch);
    const float severity = static_cast<float>(scratch) / (scratch_count - 1);
    const float spread = glm::mix(45.0F, 100.0F, severity);
    std::array<float, width> sway{};
    const std::uint64_t sway_seed = random.next();
    for (int x = 0; x < width; ++x) sway[x] = 14 * (noise(sway_seed, static_cast<float>(x) / 420) - 0.5F);

    Bytes rgba(std::size_t{4} * width * height, 0);
    const auto any_row = [&] { return 0.5F * height + spread * random.between(-1, 1); };
    for (int hairline = 0; hairline < 12 + 4 * scratch; ++hairline) {
        // A braced list is evaluated in order.
        draw(rgba, random, sway,
             {haze_channel, any_row(), random.between(1, 3.5F), random.between(0.25F, 0.75F), 0.25F});
    }
    const int grooves = 2 + scratch;
    for (int groove = 0; groove < grooves; ++groove) {
        // Each has a lane of its own, so that they stay apart in a coarse map.
        const float lane = (static_cast<float>(groove) + random.between(0.05F, 0.95F)) / static_cast<float>(grooves);
        const float row = 0.5F * height + spread * (2 * lane - 1);
        const float bite = groove == grooves / 2 ? 1 : random.between(0.05F, 0.6F);
        const float half_width = 1.2F + bite * glm::mix(1.5F, 3.6F, severity);
        draw(rgba, random, sway, {groove_channel, row, half_width, 0.7F + 0.3F * bite, 0.18F - 0.25F * bite});
        draw(rgba, random, sway, {haze_channel, row, 4 * half_width, 0.2F + 0.15F * severity, 0.2F});
    }
    fade_edges(rgba);
    return rgba;
}

Image generate_scratch_atlas(std::uint64_t seed) {
    Image art{width, scratch_count * height};
    for (int scratch = 0; scratch < scratch_count; ++scratch) {
        const Bytes cell = paint::generate_scratch_cell(seed, scratch);
        art.rgba.insert(art.rgba.end(), cell.begin(), cell.end());
    }
    return art;
}

} // namespace crumple

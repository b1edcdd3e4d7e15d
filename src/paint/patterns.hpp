// The crumple pattern and the scratches, resampled for drawing.
#pragma once

#include "paint/lanes.hpp"

#include <crumple/painter.hpp>

#include <algorithm>
#include <cstring>
#include <mutex>

namespace crumple::paint {

inline constexpr int scratch_cell_width = 1024;
inline constexpr int scratch_cell_height = 256;

// Three channels of a byte each, in a picture of at least 2 x 2.
class Sheet {
public:
    Sheet() = default;
    Sheet(int width, int height) : width_(width), height_(height), words_(static_cast<std::size_t>(width) * height) {}

    int width() const { return width_; }
    int height() const { return height_; }
    void set(int x, int y, std::uint32_t first, std::uint32_t second, std::uint32_t third) {
        words_[y * width_ + x] = first | second << 8U | third << 16U;
    }
    // With `y` held to the sheet.
    std::uint8_t channel(int x, int y, unsigned index) const {
        return static_cast<std::uint8_t>(words_[std::clamp(y, 0, height_ - 1) * width_ + x] >> 8 * index);
    }
    Sheet halved() const;

    // Bilinear, at a share of the way from the first texel to the last. Channels are from 0 to 255.
    [[gnu::always_inline]] Vectors sample(Floats u, Floats v) const {
        const auto x = Words(truncated(u * static_cast<float>((width_ - 1) * 256 - 1)));
        const auto y = Words(truncated(v * static_cast<float>((height_ - 1) * 256 - 1)));
        const Ints at = truncated(floats_of(y >> 8) * static_cast<float>(width_)) + Ints(x >> 8);
        const std::array lanes = {&words_[at[0]], &words_[at[1]], &words_[at[2]], &words_[at[3]]};
        // Neighbours in a row are read together.
        const auto pairs = [&](int lane, int step) {
            std::uint64_t first = 0;
            std::uint64_t second = 0;
            std::memcpy(&first, lanes[lane] + step, sizeof(first));
            std::memcpy(&second, lanes[lane + 1] + step, sizeof(second));
            return Words(Pairs{first, second});
        };
        const std::array read = {pairs(0, 0), pairs(2, 0), pairs(0, width_), pairs(2, width_)};
        const std::array corners = {Halves(__builtin_shufflevector(read[0], read[1], 0, 2, 4, 6)),
                                    Halves(__builtin_shufflevector(read[0], read[1], 1, 3, 5, 7)),
                                    Halves(__builtin_shufflevector(read[2], read[3], 0, 2, 4, 6)),
                                    Halves(__builtin_shufflevector(read[2], read[3], 1, 3, 5, 7))};
        // Two channels at a time, in 16 bits each.
        const auto right = Halves((x & 255) | (x & 255) << 16);
        const auto down = Halves((y & 255) | (y & 255) << 16);
        const auto mix = [](Halves from, Halves to, Halves share) {
            return ((from << 8) + (to - from) * share + 128) >> 8;
        };
        const auto even = Words(
            mix(mix(corners[0] & 255, corners[1] & 255, right), mix(corners[2] & 255, corners[3] & 255, right), down));
        const auto odd = Words(
            mix(mix(corners[0] >> 8, corners[1] >> 8, right), mix(corners[2] >> 8, corners[3] >> 8, right), down));
        return {floats_of(even & 255), floats_of(odd), floats_of(even >> 16)};
    }

private:
    int width_ = 0;
    int height_ = 0;
    std::vector<std::uint32_t> words_;
};

// One cell of `generate_scratch_atlas`.
Bytes generate_scratch_cell(std::uint64_t seed, int scratch);
const PaintPatterns& stock_patterns();

} // namespace crumple::paint

namespace crumple {

// Stock art is generated a piece at a time, as marks ask for it.
class PaintPatterns {
public:
    PaintPatterns() = default;
    PaintPatterns(const Image& crumple, const Image& scratches);

    // Tilt along u, tilt along v, and crazing.
    const paint::Sheet& crumple() const;
    // Groove, haze, and the groove's slope along v. The coarsest level that has at least `rows` rows.
    const paint::Sheet& scratch(int index, float rows) const;

private:
    mutable std::once_flag crumple_made_;
    mutable paint::Sheet crumple_;
    mutable std::array<std::once_flag, scratch_count> scratches_made_;
    mutable std::array<std::vector<paint::Sheet>, scratch_count> scratches_; // finest level first
};

} // namespace crumple

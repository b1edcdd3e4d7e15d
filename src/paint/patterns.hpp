// The crumple pattern and the scratches, resampled for drawing.
#pragma once

#include <crumple/painter.hpp>

#include <mutex>

namespace crumple::paint {

inline constexpr int scratch_cell_width = 1024;
inline constexpr int scratch_cell_height = 256;

// Three channels of a byte each, 21 bits apart, so that one multiplication weights all three.
class Sheet {
public:
    Sheet() = default;
    Sheet(int width, int height) : width_(width), height_(height), words_(static_cast<std::size_t>(width) * height) {}

    int width() const { return width_; }
    int height() const { return height_; }
    void set(int x, int y, std::uint64_t first, std::uint64_t second, std::uint64_t third) {
        words_[y * width_ + x] = first | second << channel_bits | third << 2 * channel_bits;
    }
    // With `x` and `y` held to the sheet.
    std::uint8_t channel(int x, int y, unsigned index) const;
    Sheet halved() const;

    // Bilinear, at a share of the way from the first texel to the last. Channels are from 0 to 255.
    Vec3 sample(float u, float v) const {
        const auto x = static_cast<unsigned>(static_cast<int>(u * static_cast<float>((width_ - 1) * 64 - 1)));
        const auto y = static_cast<unsigned>(static_cast<int>(v * static_cast<float>((height_ - 1) * 64 - 1)));
        const std::uint64_t* top = &words_[y / 64 * width_ + x / 64];
        const std::uint64_t* bottom = top + width_;
        const std::uint64_t right = x % 64;
        const std::uint64_t down = y % 64;
        const std::uint64_t sum = (top[0] * (64 - right) + top[1] * right) * (64 - down) +
                                  (bottom[0] * (64 - right) + bottom[1] * right) * down;
        return Vec3(static_cast<int>(sum & channel_mask), static_cast<int>(sum >> channel_bits & channel_mask),
                    static_cast<int>(sum >> 2 * channel_bits)) *
               (1.0F / 4096);
    }

private:
    static constexpr unsigned channel_bits = 21;
    static constexpr std::uint64_t channel_mask = (std::uint64_t{1} << channel_bits) - 1;

    int width_ = 0;
    int height_ = 0;
    std::vector<std::uint64_t> words_;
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
    PaintPatterns(const PaintArt& crumple, const PaintArt& scratches);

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

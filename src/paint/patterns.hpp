// The crumple pattern and the scratches, resampled for drawing.
#pragma once

#include <crumple/painter.hpp>

#include <algorithm>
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
    const std::uint32_t* words() const { return words_.data(); } // x fastest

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

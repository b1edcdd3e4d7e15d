#include "paint/patterns.hpp"

#include "paint/common.hpp"

namespace crumple {
namespace paint {

// A tent filter, since a box would leave beads along a slanting line.
Sheet Sheet::halved() const {
    // Each channel is given 16 bits for its sum.
    constexpr std::uint64_t ones = 0x100010001;
    const auto wide = [](std::uint64_t word) { return (word | word << 24U) & 255 * ones; };
    Sheet half(std::max(width_ / 2, 2), std::max(height_ / 2, 2));
    std::vector<std::uint64_t> row(width_);
    for (int y = 0; y < half.height_; ++y) {
        const auto line = [&](int step) {
            return &words_[static_cast<std::size_t>(std::clamp(2 * y + step, 0, height_ - 1)) * width_];
        };
        const std::array lines = {line(-1), line(0), line(1), line(2)};
        for (int x = 0; x < width_; ++x)
            row[x] = wide(lines[0][x]) + 3 * (wide(lines[1][x]) + wide(lines[2][x])) + wide(lines[3][x]);
        for (int x = 0; x < half.width_; ++x) {
            const auto at = [&](int step) { return row[std::clamp(2 * x + step, 0, width_ - 1)]; };
            const std::uint64_t mean = (at(-1) + 3 * (at(0) + at(1)) + at(2) + 32 * ones) >> 6U & 255 * ones;
            half.words_[y * half.width_ + x] = static_cast<std::uint32_t>(mean | mean >> 24U);
        }
    }
    return half;
}

const PaintPatterns& stock_patterns() {
    static const PaintPatterns stock;
    return stock;
}

} // namespace paint

namespace {

using paint::scratch_cell_height;
using paint::scratch_cell_width;
using paint::Sheet;

constexpr std::uint64_t stock_seed = 1;
constexpr int largest_crumple_side = 4096;
constexpr int largest_drawn_crumple_side = 384; // finer art would alias
constexpr std::size_t cell_bytes = std::size_t{4} * scratch_cell_width * scratch_cell_height;

Sheet crumple_sheet(const Image& art) {
    Sheet sheet(art.width, art.height);
    const std::uint8_t* rgba = art.rgba.data();
    for (int y = 0; y < art.height; ++y) {
        for (int x = 0; x < art.width; ++x, rgba += 4) sheet.set(x, y, rgba[0], rgba[1], rgba[2]);
    }
    while (std::max(sheet.width(), sheet.height()) > largest_drawn_crumple_side) sheet = sheet.halved();
    return sheet;
}

void add_slopes(Sheet& sheet) {
    for (int y = 0; y < sheet.height(); ++y) {
        for (int x = 0; x < sheet.width(); ++x) {
            const int rise = sheet.channel(x, y + 1, 0) - sheet.channel(x, y - 1, 0);
            sheet.set(x, y, sheet.channel(x, y, 0), sheet.channel(x, y, 1), 128 + rise / 2);
        }
    }
}

// Coverage is multiplied in first, or what it hides would bleed into the coarser levels.
std::vector<Sheet> scratch_levels(const std::uint8_t* rgba) {
    constexpr int fewest_rows = 8;
    Sheet full(scratch_cell_width, scratch_cell_height);
    for (int y = 0; y < scratch_cell_height; ++y) {
        for (int x = 0; x < scratch_cell_width; ++x, rgba += 4) {
            full.set(x, y, (rgba[0] * rgba[3] + 127) / 255, (rgba[1] * rgba[3] + 127) / 255, 0);
        }
    }
    std::vector<Sheet> levels;
    levels.push_back(full.halved());
    while (levels.back().height() > fewest_rows) levels.push_back(levels.back().halved());
    for (Sheet& level : levels) add_slopes(level);
    return levels;
}

bool is_empty(const Image& art) {
    return art.width == 0 && art.height == 0 && art.rgba.empty();
}

bool is_complete(const Image& art) {
    return art.rgba.size() == std::size_t{4} * art.width * art.height;
}

} // namespace

PaintPatterns::PaintPatterns(const Image& crumple, const Image& scratches) {
    if (!is_empty(crumple)) std::call_once(crumple_made_, [&] { crumple_ = crumple_sheet(crumple); });
    if (is_empty(scratches)) return;
    for (int index = 0; index < scratch_count; ++index) {
        std::call_once(scratches_made_[index],
                       [&] { scratches_[index] = scratch_levels(&scratches.rgba[index * cell_bytes]); });
    }
}

const Sheet& PaintPatterns::crumple() const {
    std::call_once(crumple_made_, [&] { crumple_ = crumple_sheet(generate_crumple_pattern(stock_seed)); });
    return crumple_;
}

const Sheet& PaintPatterns::scratch(int index, float rows) const {
    std::vector<Sheet>& levels = scratches_[index];
    std::call_once(scratches_made_[index],
                   [&] { levels = scratch_levels(paint::generate_scratch_cell(stock_seed, index).data()); });
    std::size_t level = 0;
    while (level + 1 < levels.size() && static_cast<float>(levels[level + 1].height()) >= rows) ++level;
    return levels[level];
}

Result<SharedPaintPatterns> make_paint_patterns(const Image& crumple, const Image& scratches) {
    const auto fits = [](int side) { return side >= 2 && side <= largest_crumple_side; };
    if (!is_empty(crumple) && !(fits(crumple.width) && fits(crumple.height) && is_complete(crumple))) {
        return Error{"a crumple pattern must be from 2 to 4096 texels along each side, with four bytes for each"};
    }
    if (!is_empty(scratches) && !(scratches.width == scratch_cell_width &&
                                  scratches.height == scratch_count * scratch_cell_height && is_complete(scratches))) {
        return Error{"a scratch atlas must be 1024 texels wide and 2048 high, with four bytes for each"};
    }
    return std::make_shared<const PaintPatterns>(crumple, scratches);
}

} // namespace crumple

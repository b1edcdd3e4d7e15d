#include "bake/finish/pack_charts.hpp"

#include "core/random.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace crumple::bake {
namespace {

constexpr int ring_cells = 1;
constexpr std::size_t carefully_placed_charts = 120; // the largest try every row; the rest take the next gap

// Cells from `begin` up to `end` of one row.
struct Run {
    int row;
    int begin;
    int end;
};

struct Footprint {
    glm::ivec2 size;
    std::vector<Run> runs;
};

// One quarter turn, within a rectangle of the given size.
template <class Point>
Point quarter_turned(Point point, Point size) {
    return {size.y - point.y, point.x};
}

// The cells that a chart touches, and the ring around them.
class Stencil {
public:
    Stencil(const Chart& chart, float cells_per_m) {
        Vec2 high(0);
        for (const Vec2 corner : chart.corners_m) high = glm::max(high, corner * cells_per_m);
        size_ = glm::ivec2(high) + 1 + 2 * ring_cells;
        cells_.resize(static_cast<std::size_t>(size_.x) * size_.y);
        const std::vector<Vec2>& corners = chart.corners_m;
        for (std::size_t first = 0; first < corners.size(); first += 3) {
            mark({corners[first] * cells_per_m, corners[first + 1] * cells_per_m, corners[first + 2] * cells_per_m});
        }
    }

    glm::ivec2 size() const { return size_; }

    void turn() {
        std::vector<std::uint8_t> turned(cells_.size());
        for (int y = 0; y < size_.y; ++y) {
            for (int x = 0; x < size_.x; ++x) {
                const glm::ivec2 to = quarter_turned(glm::ivec2(x, y), size_ - 1);
                turned[to.y * size_.y + to.x] = cells_[y * size_.x + x];
            }
        }
        cells_ = std::move(turned);
        std::swap(size_.x, size_.y);
    }

    Footprint footprint() const {
        Footprint footprint{size_};
        for (int y = 0; y < size_.y; ++y) {
            const auto row = cells_.begin() + y * size_.x;
            const auto row_end = row + size_.x;
            for (auto begin = std::find(row, row_end, 1); begin != row_end;) {
                const auto end = std::find(begin, row_end, 0);
                footprint.runs.push_back({y, static_cast<int>(begin - row), static_cast<int>(end - row)});
                begin = std::find(end, row_end, 1);
            }
        }
        // Neighbouring runs fit or fail together, so a shuffled order finds a misfit sooner.
        Random random(1);
        for (int left = static_cast<int>(footprint.runs.size()); left > 1; --left) {
            std::swap(footprint.runs[left - 1], footprint.runs[random.below(left)]);
        }
        return footprint;
    }

private:
    void mark(const std::array<Vec2, 3>& triangle) {
        const auto [bottom, top] = std::minmax({triangle[0].y, triangle[1].y, triangle[2].y});
        for (int row = static_cast<int>(bottom); row <= static_cast<int>(top); ++row) {
            const auto floor = static_cast<float>(row);
            float left = infinity;
            float right = 0;
            for (int side = 0; side < 3; ++side) {
                const Vec2 a = triangle[side];
                const Vec2 b = triangle[(side + 1) % 3];
                if (std::max(a.y, b.y) < floor || std::min(a.y, b.y) > floor + 1) continue;
                for (const Vec2 end : {a, b}) {
                    const float y = std::clamp(end.y, floor, floor + 1);
                    const float x = y == end.y ? end.x : a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
                    left = std::min(left, x);
                    right = std::max(right, x);
                }
            }
            const int end = std::min(static_cast<int>(right) + 1 + 2 * ring_cells, size_.x);
            for (int y = row; y <= row + 2 * ring_cells; ++y) {
                const auto cells = cells_.begin() + y * size_.x;
                std::fill(cells + static_cast<int>(left), cells + end, 1);
            }
        }
    }

    glm::ivec2 size_{0};
    std::vector<std::uint8_t> cells_;
};

// The square, a bit for each cell.
class Board {
public:
    explicit Board(int side) : side_(side), row_words_(side / word_bits + 1), taken_(row_words_ * side) {}

    // The first fit in reading order whose lowest row is from `first_row` up to `end_row`.
    std::optional<glm::ivec2> find_room(const Footprint& footprint, int first_row, int end_row) const {
        const glm::ivec2 last = side_ - footprint.size;
        for (int y = first_row; y < end_row && y <= last.y; ++y) {
            std::size_t fitting = 0;
            std::size_t next = 0;
            for (int x = 0; x <= last.x;) {
                const Run& run = footprint.runs[next];
                const int blocked = first_with(true, y + run.row, x + run.begin, x + run.end);
                if (blocked < x + run.end) {
                    x = first_with(false, y + run.row, blocked, side_) - run.begin;
                    fitting = 0;
                    continue;
                }
                if (++fitting == footprint.runs.size()) return glm::ivec2(x, y);
                if (++next == footprint.runs.size()) next = 0;
            }
        }
        return std::nullopt;
    }

    void take(const Footprint& footprint, glm::ivec2 at) {
        for (const Run& run : footprint.runs) {
            for (int x = at.x + run.begin; x < at.x + run.end; ++x) {
                taken_[(at.y + run.row) * row_words_ + x / word_bits] |= std::uint64_t{1} << (x % word_bits);
            }
        }
    }

private:
    static constexpr int word_bits = 64;

    // The first cell from `begin` that is taken, or free; `end` or more if there is none before that.
    int first_with(bool taken, int row, int begin, int end) const {
        for (auto x = static_cast<unsigned>(begin); x < static_cast<unsigned>(end); x += word_bits - x % word_bits) {
            const std::uint64_t word = taken_[row * row_words_ + x / word_bits];
            const std::uint64_t wanted = (taken ? word : ~word) >> (x % word_bits);
            if (wanted != 0) return static_cast<int>(x) + std::countr_zero(wanted);
        }
        return end;
    }

    int side_;
    int row_words_;
    std::vector<std::uint64_t> taken_;
};

struct Placement {
    Footprint footprint;
    glm::ivec2 at;
    int quarter_turns;
};

// The turn and place that leave the chart's top lowest.
std::optional<Placement> place(const Board& board, Stencil stencil, int first_row, int side) {
    std::optional<Placement> best;
    for (int quarter_turns = 0; quarter_turns < 4; ++quarter_turns) {
        if (quarter_turns > 0) stencil.turn();
        Footprint footprint = stencil.footprint();
        const int end_row = best ? best->at.y + best->footprint.size.y - footprint.size.y : side;
        if (const auto at = board.find_room(footprint, first_row, end_row)) {
            best = {std::move(footprint), *at, quarter_turns};
        }
    }
    return best;
}

std::vector<Vec2> placed_uvs(const Chart& chart, float cells_per_m, Vec2 size, const Placement& placement, int side) {
    std::vector<Vec2> uvs;
    uvs.reserve(chart.corners_m.size());
    for (const Vec2 corner : chart.corners_m) {
        Vec2 cell = corner * cells_per_m + static_cast<float>(ring_cells);
        for (int turn = 0; turn < placement.quarter_turns; ++turn) {
            cell = quarter_turned(cell, turn % 2 == 0 ? size : Vec2(size.y, size.x));
        }
        uvs.push_back((cell + Vec2(placement.at)) / static_cast<float>(side));
    }
    return uvs;
}

std::optional<Packing> pack_at_scale(std::span<const Chart> charts, std::span<const std::size_t> order,
                                     float cells_per_m, int side) {
    Board board(side);
    Packing packing{std::vector<std::vector<Vec2>>(charts.size())};
    int next_row = 0;
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        const Chart& chart = charts[order[rank]];
        const Stencil stencil(chart, cells_per_m);
        std::optional<Placement> placement = place(board, stencil, next_row, side);
        if (!placement && next_row > 0) placement = place(board, stencil, 0, side);
        if (!placement) return std::nullopt;

        board.take(placement->footprint, placement->at);
        if (rank >= carefully_placed_charts) next_row = placement->at.y;
        packing.uvs[order[rank]] = placed_uvs(chart, cells_per_m, stencil.size(), *placement, side);
        packing.coverage += chart.area_m2 * cells_per_m * cells_per_m / static_cast<float>(side * side);
    }
    return packing;
}

} // namespace

std::optional<Packing> pack_charts(std::span<const Chart> charts, int side, float coverage_to_beat) {
    constexpr float mean_margin_cells = ring_cells + 0.5F;
    constexpr float first_fill = 0.9F;
    constexpr int attempts = 14;
    float area_m2 = 0;
    float outline_m = 0;
    std::vector<float> bulks; // a long thin chart is as hard to place as a much larger compact one
    float longest_m = 0;
    for (const Chart& chart : charts) {
        area_m2 += chart.area_m2;
        outline_m += chart.outline_m;
        Vec2 size_m(0);
        for (const Vec2 corner : chart.corners_m) size_m = glm::max(size_m, corner);
        bulks.push_back(chart.area_m2 + 0.25F * size_m.x * size_m.y + 0.05F * glm::dot(size_m, size_m));
        longest_m = std::max({longest_m, size_m.x, size_m.y});
    }
    std::vector<std::size_t> order(charts.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t chart) { return bulks[chart]; });

    // Each attempt aims to fill less of the square than the last, with charts, their margins and their corners.
    const float margins = mean_margin_cells * outline_m;
    const float corners = 4 * mean_margin_cells * mean_margin_cells * static_cast<float>(charts.size());
    float fill = first_fill;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const float room = fill * static_cast<float>(side * side) - corners;
        if (room <= 0) break;
        const float filling_scale = 2 * room / (margins + std::sqrt(margins * margins + 4 * area_m2 * room));
        const float cells_per_m = std::min(filling_scale, static_cast<float>(side - 2 - 2 * ring_cells) / longest_m);
        if (area_m2 * cells_per_m * cells_per_m <= coverage_to_beat * static_cast<float>(side * side)) break;
        if (auto packing = pack_at_scale(charts, order, cells_per_m, side)) return packing;
        fill *= attempt < attempts / 2 ? 0.955F : 0.8F;
    }
    return std::nullopt;
}

} // namespace crumple::bake

#pragma once

#include <crumple/math.hpp>

#include <algorithm>
#include <array>

namespace crumple::lattice {

// A box round each run of a list. Nodes, edges and faces are listed in the grid's order, so a run lies close together,
// and a small obstacle need not look at most of them.
class Runs {
public:
    // `bounds_of` maps an index to its box.
    template <class BoundsOf>
    Runs(std::size_t count, const BoundsOf& bounds_of)
        : count_(count), length_(std::max<std::size_t>(8, count / most + 1)) {
        for (std::size_t index = 0; index < count; ++index) boxes_m_[index / length_].add(bounds_of(index));
    }

    // Visits, in order, every index that may be in the region.
    template <class Visit>
    void for_each_in(const Bounds& region_m, const Visit& visit) const {
        for (std::size_t first = 0, run = 0; first < count_; first += length_, ++run) {
            if (!boxes_m_[run].overlaps(region_m)) continue;
            for (std::size_t index = first; index < std::min(first + length_, count_); ++index) visit(index);
        }
    }

private:
    static constexpr std::size_t most = 64;
    std::size_t count_;
    std::size_t length_;
    std::array<Bounds, most> boxes_m_;
};

} // namespace crumple::lattice

// Finding shared edges and nearby points in constant time. No result depends on hash order.
#pragma once

#include "core/random.hpp"

#include <crumple/math.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace crumple::bake {

inline constexpr std::uint32_t none = ~0U;

constexpr std::uint64_t pair_key(std::uint32_t first, std::uint32_t second) {
    return std::uint64_t{first} << 32U | second;
}

// The same whichever way round the edge is given.
constexpr std::uint64_t edge_key(std::uint32_t a, std::uint32_t b) {
    return pair_key(std::min(a, b), std::max(a, b));
}

// Corner 3t + k of a list of triangles also stands for the edge from it to the next corner.
constexpr std::uint32_t next_corner(std::uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

constexpr std::uint32_t previous_corner(std::uint32_t corner) {
    return corner % 3 == 0 ? corner + 2 : corner - 1;
}

// Numbers keys 0, 1, 2... in the order in which they are first added.
class KeyNumbers {
public:
    explicit KeyNumbers(std::size_t expected_keys = 0) : slots_(std::bit_ceil(2 * expected_keys + 16), none) {}

    std::uint32_t find(std::uint64_t key) const { return slots_[slot_of(key)]; }

    std::uint32_t add(std::uint64_t key) {
        if (2 * keys_.size() >= slots_.size()) grow();
        std::uint32_t& number = slots_[slot_of(key)];
        if (number == none) {
            number = static_cast<std::uint32_t>(keys_.size());
            keys_.push_back(key);
        }
        return number;
    }

private:
    std::size_t slot_of(std::uint64_t key) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t slot = scramble(key) & mask;
        while (slots_[slot] != none && keys_[slots_[slot]] != key) slot = (slot + 1) & mask;
        return slot;
    }

    void grow() {
        slots_.assign(2 * slots_.size(), none);
        for (std::uint32_t number = 0; number < keys_.size(); ++number) slots_[slot_of(keys_[number])] = number;
    }

    std::vector<std::uint32_t> slots_;
    std::vector<std::uint64_t> keys_;
};

// Items filed by the cube that holds them.
class PointGrid {
public:
    explicit PointGrid(float cell_m) : cell_m_(cell_m) {}

    void add(std::uint32_t item, Vec3 position_m) {
        const std::uint32_t cell = cells_.add(key_of(cell_at(position_m)));
        if (cell == newest_in_cell_.size()) newest_in_cell_.push_back(none);
        entries_.push_back({item, newest_in_cell_[cell]});
        newest_in_cell_[cell] = static_cast<std::uint32_t>(entries_.size() - 1);
    }

    // Visits the items of every cell that the box touches. The box should be about the size of a cell, or smaller.
    template <class Visit>
    void visit_near(const Bounds& box_m, const Visit& visit) const {
        const glm::ivec3 low = cell_at(box_m.low);
        const glm::ivec3 high = cell_at(box_m.high);
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int x = low.x; x <= high.x; ++x) visit_cell(cells_.find(key_of({x, y, z})), visit);
            }
        }
    }

private:
    struct Entry {
        std::uint32_t item;
        std::uint32_t older;
    };
    static constexpr int bits_per_axis = 21;
    static constexpr int middle_cell = 1 << (bits_per_axis - 1);
    static constexpr int most_visits_per_cell = 512; // keeps a heap of points from taking quadratic time

    template <class Visit>
    void visit_cell(std::uint32_t cell, const Visit& visit) const {
        std::uint32_t entry = cell == none ? none : newest_in_cell_[cell];
        for (int visits = 0; entry != none && visits < most_visits_per_cell; ++visits) {
            visit(entries_[entry].item);
            entry = entries_[entry].older;
        }
    }

    glm::ivec3 cell_at(Vec3 position_m) const {
        constexpr float reach = middle_cell - 1;
        return glm::ivec3(glm::floor(glm::clamp(position_m / cell_m_ + 0.5F, -reach, reach))) + middle_cell;
    }

    static std::uint64_t key_of(glm::ivec3 cell) {
        return (std::uint64_t(cell.x) << bits_per_axis | std::uint64_t(cell.y)) << bits_per_axis |
               std::uint64_t(cell.z);
    }

    float cell_m_;
    KeyNumbers cells_;
    std::vector<std::uint32_t> newest_in_cell_;
    std::vector<Entry> entries_;
};

} // namespace crumple::bake

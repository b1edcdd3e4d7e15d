// The undamaged structure of a car: a full block of nodes, moulded so that its outside lies on the bodywork.
#pragma once

#include <crumple/math.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace crumple {

using GridIndex = glm::ivec3;

// Every node is linked along three axes and six face diagonals.
inline constexpr int link_directions = 9;
inline constexpr std::array<std::array<int, 3>, link_directions> link_steps = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {-1, 1, 0}, {1, 0, 1}, {-1, 0, 1}, {0, 1, 1}, {0, -1, 1}}};

// The longest sub-step for which baked links are stable.
inline constexpr float lattice_step_s = 1.0F / 1920;

enum class Region : std::uint8_t { bumper, crumple_zone, engine, cabin };

struct LatticeNode {
    Vec3 position_m{0};
    float mass_kg = 0;
    Region region = Region::crumple_zone;
};

struct Link {
    float stiffness_n_per_m = 0; // zero where the link would leave the block
    float damping_ns_per_m = 0;
    float yield_n = 0;
};

struct LatticeModel {
    GridIndex size{0};              // nodes along x, y and z
    std::vector<LatticeNode> nodes; // x runs fastest, then y
    std::vector<Link> links;        // [direction * nodes.size() + first node]

    int index(GridIndex at) const { return at.x + size.x * (at.y + size.y * at.z); }
    GridIndex at(int node) const { return {node % size.x, node / size.x % size.y, node / (size.x * size.y)}; }
    int link_offset(int direction) const {
        const auto& step = link_steps[direction];
        return index({step[0], step[1], step[2]});
    }
    int link_count() const {
        int count = 0;
        for (const Link& link : links) count += link.stiffness_n_per_m > 0 ? 1 : 0;
        return count;
    }
};

} // namespace crumple

// Lattice coordinates, in which nodes are at whole numbers and each cell blends its eight corners.
#pragma once

#include <crumple/lattice_model.hpp>

namespace crumple {

// Corner c of a cell is this step from the cell's first node.
inline GridIndex corner_step(int corner) {
    return {corner & 1, corner >> 1 & 1, corner >> 2};
}

inline GridIndex link_step(int direction) {
    return {link_steps[direction][0], link_steps[direction][1], link_steps[direction][2]};
}

// A place in a cell. Just outside the block, `within` runs past 0 or 1.
struct CellPoint {
    std::array<int, 8> nodes{};
    Vec3 within{0};

    CellPoint(const LatticeModel& lattice, Vec3 coordinates) {
        const GridIndex cell = glm::clamp(GridIndex(glm::floor(coordinates)), GridIndex(0), lattice.size - 2);
        for (int corner = 0; corner < 8; ++corner) nodes[corner] = lattice.index(cell + corner_step(corner));
        within = coordinates - Vec3(cell);
    }

    // The same cell, at the nearest place inside it.
    CellPoint inside() const {
        CellPoint point = *this;
        point.within = glm::clamp(within, 0.0F, 1.0F);
        return point;
    }

    float weight(int corner) const {
        const Vec3 share = glm::mix(1.0F - within, within, Vec3(corner_step(corner)));
        return share.x * share.y * share.z;
    }

    // `value` maps a node to anything that can be scaled and added.
    template <class Value>
    auto blend(const Value& value) const {
        const auto lerp = [](const auto& from, const auto& to, float share) { return from + (to - from) * share; };
        const auto row = [&](int first) { return lerp(value(nodes[first]), value(nodes[first + 1]), within.x); };
        return lerp(lerp(row(0), row(2), within.y), lerp(row(4), row(6), within.y), within.z);
    }

    // The derivative of the blend along each lattice coordinate, as columns.
    template <class Value>
    Mat3 slope(const Value& value) const {
        Mat3 columns(0);
        for (int axis = 0; axis < 3; ++axis) {
            const int along = 1 << axis;
            const int second = (axis + 1) % 3;
            const int third = (axis + 2) % 3;
            const auto edge = [&](int corner) { return value(nodes[corner + along]) - value(nodes[corner]); };
            const auto pair = [&](int corner) {
                return glm::mix(edge(corner), edge(corner + (1 << second)), within[second]);
            };
            columns[axis] = glm::mix(pair(0), pair(1 << third), within[third]);
        }
        return columns;
    }
};

// A continuous function of position, so that vertices in one place stay together however the lattice bends.
Vec3 lattice_coordinates(const LatticeModel& lattice, Vec3 position_m);

// The triple product of the three edges at a corner of a cell: positive unless the corner is inside out.
inline float corner_volume(const std::array<Vec3, 8>& cell, int corner) {
    const Vec3 x = cell[corner | 1] - cell[corner & 6];
    const Vec3 y = cell[corner | 2] - cell[corner & 5];
    const Vec3 z = cell[corner | 4] - cell[corner & 3];
    return glm::dot(x, glm::cross(y, z));
}

// Whether a cell starts at this node.
inline bool starts_cell(const LatticeModel& lattice, int node) {
    const GridIndex at = lattice.at(node);
    return at.x + 1 < lattice.size.x && at.y + 1 < lattice.size.y && at.z + 1 < lattice.size.z;
}

inline std::array<Vec3, 8> undamaged_cell(const LatticeModel& lattice, int first_node) {
    std::array<Vec3, 8> cell{};
    for (int corner = 0; corner < 8; ++corner) {
        cell[corner] = lattice.nodes[first_node + lattice.index(corner_step(corner))].position_m;
    }
    return cell;
}

} // namespace crumple

// The undamaged mesh, sorted into blocks of neighbouring vertices, so that a hit visits only those near it.
#pragma once

#include "dent/kernel.hpp"

namespace crumple::dent {

struct BlockInfo {
    Bounds bounds_m;
    int section = 0;
    int count = 0;
    std::array<std::uint32_t, block_size> vertices{}; // in the primitive
};

struct Layout {
    Layout(std::span<const DentPrimitive> primitives, bool simd);

    // Those that the dent may move, in order.
    std::vector<int> blocks_within(const Dent& dent) const;

    struct Place {
        int block = -1;
        int lane = 0;
    };
    // No block if the mask reaches no vertex.
    Place nearest_vertex(Vec3 point_m, const DentMask& mask) const;

    // A tree of boxes, each followed by its children.
    struct Node {
        Bounds bounds_m;
        int next = 0;   // past its children
        int block = -1; // of a leaf
    };
    struct Primitive {
        int first_block = 0;
        int end_block = 0;
        std::size_t vertex_count = 0;
    };

    std::vector<RestBlock> rest;
    std::vector<BlockInfo> blocks;
    std::vector<Node> nodes;
    std::vector<Primitive> primitives;
    Bounds bounds_m;
    int section_count = 0;
    Kernel kernel;

private:
    void add_tree(const DentPrimitive& primitive, int section, std::span<std::uint32_t> vertices);
    void add_block(const DentPrimitive& primitive, int section, std::span<const std::uint32_t> vertices);
};

inline bool reaches(const DentMask& mask, int section) {
    return !mask.reaches || mask.reaches(section);
}

} // namespace crumple::dent

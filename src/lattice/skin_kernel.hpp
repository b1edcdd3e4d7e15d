// Bends a mesh by the lattice and its folds, a vector of vertices at a time.
#pragma once

#include "lattice/skin_table.hpp"

namespace crumple::lattice {

// Each has an entry for every vertex. The last two may both be empty.
struct SkinBuffers {
    std::span<Vec3> positions;
    std::span<Vec3> normals;
    std::span<float> crumpling;
    std::span<Vec4> tangents;
    std::span<const Vec4> built_tangents;
};

struct SkinJob {
    const CarModel& model;
    const SkinTable& table;
    std::span<const Vec3> nodes_m;
    const FoldField& folds;
    int mesh;
    SkinBuffers bent;
};

// Every SIMD width gives the same bits.
void bend_blocks(const SkinJob& job, bool simd);

} // namespace crumple::lattice

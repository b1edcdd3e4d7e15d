// The loops that run over every link or cell. Each gives the same bits at every vector width.
#pragma once

#include "lattice/lattice.hpp"
#include "lattice/turned_box.hpp"

namespace crumple::lattice {

// Working memory of `step_links`, for one lattice.
struct LinkForces {
    // Call again whenever anything but `step_links` may have changed the rest lengths.
    void fit(const Structure& structure);

    Aligned<float> sums_n;   // a field
    Aligned<float> pulls_n;  // two fields, with `reach` zeros in front of each axis, so that they can be read backwards
    Aligned<float> limits_m; // by link slot: how far each link now stretches before it yields
    std::optional<float> strength; // for which the limits hold
    int reach = 0;
};

// A corner under the first share of its undamaged volume stops shrinking. Under the second it is also opened again,
// by moving its nodes no more than this far at a time.
inline constexpr float resisting_ratio = 0.25F;
inline constexpr float restoring_ratio = 0.2F;
// Once the blow is over. Cells that cannot all be opened would otherwise be worked at for ever, and shake the wreck.
inline constexpr float calm_restoring_ratio = 0.13F;
inline constexpr float longest_mend_m = 0.02F;

// Copies of cells that share no node, one in each lane. A lane with no inverse volume is left alone.
struct CellBatch {
    std::array<float, 8 * 3 * block_size> positions_m{}; // [corner][axis][lane]
    std::array<float, 8 * 3 * block_size> velocities_mps{};
    CornerBlock inverse_masses{};
    CornerBlock inverse_volumes{};
    float restored_ratio = restoring_ratio;
};

struct LinkKernel {
    // Applies link forces and loads for one sub-step, and moves the nodes.
    // Returns the greatest speed of any node, relative to `reference_mps`.
    float (*step_links)(Lattice& lattice, LinkForces& forces, Vec3 reference_mps, float dt_s);

    const char* name;
    int lanes;
};

struct Kernels : LinkKernel {
    // For each cell of the listed blocks, the least ratio of a corner's volume to its undamaged volume.
    // `least` is indexed by the cell's first node, and is 1 where no cell starts.
    void (*measure_corners)(const Lattice& lattice, std::span<const int> blocks, float* least);

    // Resists and restores each squashed corner of the first `count` cells in turn. Momentum is kept.
    void (*mend_cells)(CellBatch& batch, int count, float dt_s);

    // Of all the nodes, along the rows of `to_box`.
    Bounds (*measure_box)(const Lattice& lattice, const Mat3& to_box);

    // For each node, a bit for each side of the box that it is beyond.
    void (*mark_sides)(const Lattice& lattice, const TurnedBox& box, std::int32_t* sides);
};

// The widest that this processor runs, or Highway's scalar target.
LinkKernel choose_link_kernel(bool simd);
const Kernels& choose_kernels(bool simd);

} // namespace crumple::lattice

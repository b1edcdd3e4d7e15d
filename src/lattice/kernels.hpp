// The loops that run over every link or cell. Each gives the same bits at every vector width.
#pragma once

#include "lattice/lattice.hpp"

namespace crumple::lattice {

// Working memory of `step_links`, for one structure.
struct LinkForces {
    void fit(const Structure& structure);

    Aligned<float> values_n;
};

struct Kernels {
    // Applies link forces and loads for one sub-step, and moves the nodes.
    // Returns the greatest speed of any node, relative to `reference_mps`.
    float (*step_links)(Lattice& lattice, LinkForces& forces, Vec3 reference_mps, float dt_s);

    // For each cell of the listed blocks, the least ratio of a corner's volume to its undamaged volume.
    // `least` is indexed by the cell's first node, and is 1 where no cell starts.
    void (*measure_corners)(const Lattice& lattice, std::span<const int> blocks, float* least);

    const char* name;
};

// The widest that this processor runs, or Highway's scalar target.
const Kernels& choose_kernels(bool simd);

} // namespace crumple::lattice

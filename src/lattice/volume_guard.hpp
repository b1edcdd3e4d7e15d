// Keeps cells from turning inside out, which links alone cannot do and which would show as a spike in the mesh.
#pragma once

#include "lattice/kernels.hpp"

namespace crumple::lattice {

class VolumeGuard {
public:
    void start_tick(Lattice& lattice, const Kernels& kernels);

    // Counts how far nodes may have moved against each other, and looks for squashed cells again when that is far.
    void note_travel(float distance_m);

    // One pass over the squashed cells. Returns the least volume ratio that it met, before mending.
    float mend(float dt_s);

    // Looks at every cell, and returns the least volume ratio.
    float survey();
    // Records the cells that the last survey found jammed or inverted.
    void finish_tick();

    // A pass that met nothing below this ratio need not be repeated.
    static constexpr float safe_ratio = 0.11F;

private:
    void shortlist();
    void mend_batch(std::span<const int> cells, float dt_s);

    Lattice* lattice_ = nullptr;
    const Kernels* kernels_ = nullptr;
    std::vector<int> all_blocks_;
    std::vector<int> squashed_blocks_;
    std::vector<float> least_ratios_;
    std::array<std::vector<int>, 8> squashed_cells_; // by parity
    CellBatch batch_;
    float travel_m_ = 0;
};

} // namespace crumple::lattice

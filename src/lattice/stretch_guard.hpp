// Keeps links from growing much longer than they were built. Metal would tear first, but a mesh cannot, and would show
// a spike.
#pragma once

#include "lattice/lattice.hpp"

namespace crumple::lattice {

class StretchGuard {
public:
    // Of a link's length as built.
    static constexpr float longest_ratio = 1.8F;

    // In each sub-step, from a tick's first.
    void watch(const Lattice& lattice, int substep);
    // Returns whether it moved any node. Momentum is kept.
    bool mend(Lattice& lattice) const;

private:
    struct LongLink {
        int from = 0;
        int to = 0;
        float longest_m = 0;
    };

    std::vector<LongLink> links_;
};

} // namespace crumple::lattice

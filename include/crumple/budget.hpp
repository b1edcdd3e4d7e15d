// What `WorldDef::lattice_budget` has done. See docs/damage-models.md.
#pragma once

#include <crumple/world.hpp>

namespace crumple {

struct LatticeCounts {
    // In the last tick.
    int live = 0;
    int over_budget = 0; // cars that needed their lattices, and stayed rigid
    // Since the world was made: hits on such cars, which the `dent` model took.
    std::uint64_t fallback_hits = 0;
};

LatticeCounts lattice_counts(const World& world);

} // namespace crumple

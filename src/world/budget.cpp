#include "world/tick_work.hpp"

namespace crumple {

LatticeCounts lattice_counts(const World& world) {
    const WorldState& state = WorldState::of(world);
    return state.work ? state.work->counts : LatticeCounts{};
}

} // namespace crumple

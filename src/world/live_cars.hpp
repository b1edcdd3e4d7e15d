// The part of a tick that belongs to live lattices.
#pragma once

#include "lattice/island.hpp"
#include "world/live_groups.hpp"

#include <deque>

namespace crumple {

class LiveCars {
public:
    // Wakes the `threatened` cars, which are in order of id, and those that a live one may touch. Cars that the budget
    // has no room for are made rigid instead.
    void admit(WorldState& world, std::span<Car* const> threatened);
    // Before the host's step: steps each group of them.
    void step(WorldState& world);
    // After it: moves the proxies, and puts quiet groups back to sleep.
    void hand_back(WorldState& world);

    const LiveGroups& groups() const { return groups_; }

private:
    enum class Verdict : std::uint8_t { stays_live, sleeps, rests, rests_pinned };

    Verdict judge(const WorldState& world, int group) const;

    LiveGroups groups_;
    std::deque<lattice::Island> islands_; // by group; spare ones keep their memory
    std::vector<int> largest_first_;
    std::vector<Verdict> verdicts_;
    std::vector<Car*> sleepers_;
};

} // namespace crumple

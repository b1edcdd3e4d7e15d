// The part of a tick that belongs to live lattices.
#pragma once

#include "lattice/island.hpp"

#include <deque>

namespace crumple {

struct Car;
struct WorldState;

class LiveCars {
public:
    // Before the host's step: wakes the cars that live ones may touch, and steps each group of them.
    void step(WorldState& world);
    // After it: moves the proxies, and puts quiet groups back to sleep.
    void hand_back(WorldState& world);

private:
    struct Group {
        std::vector<Car*> cars;
        lattice::Island island;
    };

    void form_groups(WorldState& world);
    static void prepare(WorldState& world, Group& group);
    static void simulate(const WorldState& world, Group& group);
    static void report(WorldState& world, Group& group);

    std::deque<Group> groups_; // the first `group_count_` are in use; the rest keep their memory
    int group_count_ = 0;
    std::vector<Car*> ungrouped_;
};

} // namespace crumple

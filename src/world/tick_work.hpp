// The working memory of a world's ticks.
#pragma once

#include "world/live_cars.hpp"
#include "world/world_state.hpp"

#include <crumple/budget.hpp>

namespace crumple {

struct TickWork {
    LiveCars live_cars;
    std::vector<std::vector<Approach>> approaches; // by a car's place in the world's list
    std::vector<Car*> threatened;
    std::vector<const CarContact*> contacts_by_car;
    std::vector<const Hit*> hits_by_car;
    LatticeCounts counts;
};

inline TickWork& work_of(WorldState& world) {
    if (!world.work) world.work = make_state<TickWork>();
    return *world.work;
}

} // namespace crumple

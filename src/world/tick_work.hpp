// The working memory of a world's ticks, and the way that work is spread over its threads.
#pragma once

#include "world/live_cars.hpp"
#include "world/world_state.hpp"

namespace crumple {

struct TickWork {
    LiveCars live_cars;
};

inline TickWork& work_of(WorldState& world) {
    if (!world.work) world.work = make_state<TickWork>();
    return *world.work;
}

} // namespace crumple

// Each kind of host, with the engine that it needs.
#pragma once

#include "support/stock_car.hpp"

#include <crumple/world.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace crumple::test {

// Empty, and in a game's Jolt system, which lives as long as the pointer.
std::shared_ptr<Host> joined_host();

inline void run_for(World& world, float duration_s, std::vector<Event>* events = nullptr) {
    for (const double until_s = world.time_s() + duration_s; world.time_s() < until_s;) {
        world.step();
        if (events != nullptr) events->insert(events->end(), world.events().begin(), world.events().end());
    }
}

inline std::ptrdiff_t count_of(const std::vector<Event>& events, EventType type) {
    return std::ranges::count(events, type, &Event::type);
}

} // namespace crumple::test

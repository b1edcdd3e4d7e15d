#pragma once

#include "support/stock_car.hpp"

#include <crumple/derby.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace crumple::test {

// Sedans and nothing else, with no countdown.
inline DerbyDef bare_derby(int cars) {
    return {.cars = cars, .models = {stock_car()}, .props_per_car = 0, .pedestrians_per_car = 0, .countdown_s = 0};
}

// A derby that is being run.
struct Ring {
    explicit Ring(const Scene& scene, const SimulationDef& def = {})
        : simulation(or_fail(Simulation::create(scene, def))) {}
    explicit Ring(const DerbyDef& def) : Ring(or_fail(derby_scene(def))) {}

    World& world() const { return simulation->world(); }
    const DerbyState& state() const { return *simulation->derby(); }
    const DerbyEntrant& entrant(int index) const { return state().entrants[index]; }
    CarStatus status(int index) const { return *world().status(entrant(index).car); }
    Vec3 position_m(int index) const { return status(index).state.pose.position_m; }

    // Takes the driver out, and sets the car rolling in neutral.
    void place(int index, Vec3 position_m, float yaw_rad = 0, float speed_mps = 0) const {
        const Quat rotation = glm::angleAxis(yaw_rad, Vec3(0, 1, 0));
        simulation->release(entrant(index).car);
        set_controls(world(), entrant(index).car, {.gear = 0});
        or_fail(world().teleport(entrant(index).car, {{position_m, rotation}, rotation * Vec3(0, 0, speed_mps)}));
    }

    void run(float duration_s) {
        for (long tick = std::lround(duration_s / world().tick_s()); tick > 0; --tick) {
            simulation->step();
            events.insert(events.end(), world().events().begin(), world().events().end());
        }
    }

    std::unique_ptr<Simulation> simulation;
    std::vector<Event> events;
};

} // namespace crumple::test

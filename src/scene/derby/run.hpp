// Runs a derby in a world: holds the cars for the start, lets the drivers drive, keeps the score and ends it.
#pragma once

#include "scene/derby/driver.hpp"

#include <crumple/derby.hpp>

namespace crumple {

struct Car;

class DerbyRun {
public:
    // `cars` are in order of id, and in their starting places.
    DerbyRun(DerbyDef def, const World& world, std::span<const CarId> cars);

    // Neither allocates, unless a car rejoins.
    void before_tick(World& world);
    void after_tick(const World& world);
    // Takes the computer driver out of that car. The rules still apply to it.
    void release(CarId car);

    const DerbyState& state() const { return state_; }

private:
    struct Seat {
        scene::Driver driver;
        bool is_released = false;
        Car* car = nullptr;    // looked up again on each side of a tick; null once it is removed
        Vec2 anchor_m{0};      // where it was when it last counted as moving
        float lost_health = 0; // summed over its sides, when it was last inspected
        float nose_hurt = 0;
        float inspect_at_s = infinity;
        int culprit = -1; // who gets the points for what the inspection finds
    };

    void find_cars(const World& world);
    int entrant_of(CarId car) const;
    void survey();
    void rejoin(World& world, int entrant);
    void note_impact(const Event& impact);
    void inspect(int entrant);
    DerbyFate judge(int entrant, float tick_s);
    void set_clock(const World& world);

    DerbyDef def_;
    DerbyState state_;
    scene::Field field_;
    std::vector<Seat> seats_;
};

} // namespace crumple

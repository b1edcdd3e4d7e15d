// Cars that the game moves: traffic, kinematic and mirrored ones.
#pragma once

#include "world/car.hpp"

namespace crumple {

inline bool is_carried(const Car& car) {
    return car.motion != CarMotion::simulated;
}

// Leaves only the approaches that concern a carried car, and releases traffic that is about to be hit.
void sift_approaches(WorldState& world, Car& car, std::vector<Approach>& approaches);
// The car is simulated from now on.
void release(Host& host, Car& car);

// Before the host's step, and after it. The second may release the car.
void carry(WorldState& world, Car& car);
void follow_carried(WorldState& world, Car& car);

} // namespace crumple

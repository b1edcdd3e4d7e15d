#pragma once

#include "drive/corner.hpp"
#include "drive/motion.hpp"

namespace crumple::drive {

class Steering {
public:
    // Sets each corner's `hub_rotation`. `road_mps` is the velocity of whatever the car is driving on.
    void turn_wheels(const Handling& handling, float input, const Motion& motion, Vec3 road_mps,
                     std::span<Corner> corners, float dt_s);

    float input() const { return input_; }
    float angle_rad() const { return angle_rad_; } // positive to the right, as the input is

private:
    friend struct Saved;

    float input_ = 0;
    float angle_rad_ = 0;
};

// Bent and steered; `left_rad` is about the car's +Y.
Quat hub_rotation(const CornerCondition& condition, float left_rad);

} // namespace crumple::drive

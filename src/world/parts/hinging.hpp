// Parts that swing or droop on the car.
#pragma once

#include "world/parts/state.hpp"

namespace crumple {

// How an attached part may now move, in the car's frame.
struct Hinging {
    explicit Hinging(const PartRef& ref);

    Pose pose_at(float open_rad, float droop_rad) const;
    parts::Pendulum opening(const PartRef& ref) const;
    parts::Pendulum drooping(const PartRef& ref) const;
    // Of a point of the part, relative to the car.
    Vec3 velocity_mps(const CarPart& part, Vec3 point_m) const;
    Vec3 spin_radps(const CarPart& part) const;
    // A door that droops no longer fits its opening.
    float closed_stop_rad(const CarPart& part) const { return 2 * part.droop.angle_rad; }

    bool opens = false;
    bool droops = false;
    Vec3 pivot_m{0};
    Vec3 own_pivot_m{0}; // in the frame of the part's meshes
    Vec3 open_axis{0, 1, 0};
    Vec3 outward{0, 1, 0};
    Vec3 droop_axis{0, 1, 0};
    float droop_stop_rad = 0;
};

// What struck a part in this tick, as its feeler found.
struct PartBlow {
    bool landed = false;
    Pose pose; // where it has left the part, in the car's frame
    float past_stop_rad = 0;
    bool is_lean = false; // the part only rests against something, and its car stands
};

void steer_feeler(const PartRef& ref);
// Moves the swings on by a tick, and lets a blow turn them as far as they can go.
PartBlow follow_feeler(const PartRef& ref, const Hinging& hinging);
// Gravity, the wind, the car's motion and the game's hand. Returns the rate at which the part struck a stop of its
// hinges: negative for the closed one.
float push_swings(const PartRef& ref, const Hinging& hinging);

// The change in the velocity of a point of the car over the last tick, less what gravity would have done alone.
Vec3 felt_change_mps(const WorldState& world, const Car& car, Vec3 point_m);

} // namespace crumple

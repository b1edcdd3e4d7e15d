// One way for a part to turn on the car: about its hinges, or about its last joint.
#pragma once

#include <crumple/math.hpp>

namespace crumple::parts {

// Everything is in the car's axes.
struct Pendulum {
    Vec3 axis{0, 1, 0};
    Vec3 arm_m{0}; // from the pivot to the part's centre of mass
    float mass_kg = 0;
    Mat3 inertia_kgm2{0}; // about that centre

    float moment_kgm2() const;
    // Of an impulse at the centre of mass.
    float turning_nms(Vec3 impulse_ns) const { return glm::dot(axis, glm::cross(arm_m, impulse_ns)); }
    // The angular impulse that the part feels when the car under it changes speed, gravity's share left out, and spin.
    float jolt_nms(Vec3 velocity_change_mps, Vec3 spin_change_radps) const;
    // The torque of the part's weight if it hung at right angles: the measure for friction and springs.
    float weight_nm() const;
};

struct Swing {
    float angle_rad = 0;
    float rate_radps = 0;

    // Adds an angular impulse, of which dry friction takes up to `friction_nms`.
    void push(const Pendulum& pendulum, float impulse_nms, float friction_nms, float dt_s);
    // Holds the swing between its stops. Returns the rate at which it struck one: negative for the lower.
    float stop_between(float low_rad, float high_rad);
};

// The wind's push on a flat plate that moves through still air.
Vec3 wind_force_n(Vec3 normal, float area_m2, Vec3 velocity_mps);

} // namespace crumple::parts

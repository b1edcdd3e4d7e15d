// A spring, damper and bump stop, solved implicitly: no stiffness can make them ring or gain energy.
#pragma once

#include "drive/corner.hpp"
#include "drive/motion.hpp"

namespace crumple::drive {

// The sweep that finds a corner's road.
WheelCast cast_for(const Corner& corner, BodyId body, const Pose& pose);
float cast_length_m(const CornerSetup& setup);
// What its spring and buffer could give back, from full droop.
float spring_energy_j(const Corner& corner);

class Strut {
public:
    // Moves the wheel to the road that its cast found. `motion` is still that of the start of the tick.
    void meet_road(Corner& corner, const Motion& motion, float dt_s);
    // Once every wheel has moved, since the anti-roll bar joins two of them.
    void prepare(const Corner& corner, float partner_squeeze_m, float dt_s);
    // Tries the spring's present force, which is nearly right.
    void warm_start(Motion& motion);
    void solve(Motion& motion);

    bool on_ground() const { return on_ground_; }
    Vec3 normal() const { return axis_.direction; }
    float impulse_ns() const { return spring_ns_ + stop_ns_; }
    Vec3 force_n(float dt_s) const;
    float strike_mps() const { return stop_ns_ > 0 ? rate_mps_ : 0; }

private:
    void note_burial(Corner& corner, const Motion& motion, float reach_m, float dt_s);
    float closing_rate_mps(Corner& corner, const Motion& motion, float reach_m, float dt_s) const;

    bool on_ground_ = false;
    Axis axis_;
    float compression_m_ = 0;
    float rate_mps_ = 0;       // of compression, at the start of the tick
    float road_speed_mps_ = 0; // the rate at the end is this, less the body's speed along the normal
    float held_ns_ = 0;
    float spring_kg_ = 0; // these three are impulse per unit of rate
    float bump_kg_ = 0;
    float rebound_kg_ = 0;
    float most_damping_ns_ = 0;
    float allowed_rate_mps_ = 0;
    float most_stop_ns_ = 0;
    float most_ns_ = 0;
    float road_give_ = 0; // its inverse mass, for any change from the last tick's load
    float borne_ns_ = 0;
    Vec3 climb_drag_{0}; // for each unit of the spring's force
    float spring_ns_ = 0;
    float stop_ns_ = 0;
};

} // namespace crumple::drive

// Decides when a live lattice has nothing more to do.
#pragma once

#include "lattice/lattice.hpp"

namespace crumple {

class SleepRule {
public:
    void observe(const lattice::RigidMotion& motion, float dt_s);
    // A press crushes too slowly to stir the nodes, but the car is not at peace.
    void note_press(float speed_mps);

    // Jammed cells may give up their stress, since that could not change a crash.
    bool lets_cells_relax() const;
    // The blow is over, and whatever could spring back has done so.
    bool is_calm() const;
    // The lattice moves as one body. The collider is a little fuller than the lattice, and would shove a wreck out of
    // whatever it is wrapped round, so one that touches something is given longer to come to rest.
    bool is_quiet(bool touches) const;
    // It is not going anywhere either.
    bool is_at_rest() const;

    void shift(Vec3 by_m) { still_since_.position_m += by_m; }

private:
    friend struct SavedRules;

    float calm_s_ = 0;
    float quiet_s_ = 0;
    float still_s_ = 0;
    float pressed_for_s_ = 0; // counts down from a press
    Pose still_since_;
};

} // namespace crumple

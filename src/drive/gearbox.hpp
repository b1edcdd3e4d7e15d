#pragma once

#include <crumple/driving.hpp>

namespace crumple::drive {

class Gearbox {
public:
    // Returns the controls as the rest of the car should see them, which may be with the pedals swapped.
    // `wheel_radps` is how fast the driven wheels turn, wheelspin aside.
    Controls update(const Handling& handling, Controls controls, float speed_mps, float wheel_radps, float dt_s);

    int gear() const { return gear_; }
    bool shifting() const { return shift_left_s_ > 0; }
    // Engine turns for each turn of the wheels: zero in neutral and negative in reverse.
    static float ratio(const Handling::Transmission& transmission, int gear);

private:
    friend struct Saved;

    int automatic_gear(const Handling& handling, float wheel_radps) const;

    int gear_ = 0;
    float shift_left_s_ = 0;
    float hold_left_s_ = 0;
    float eagerness_ = 0; // the throttle, slow to fall, so that tapping a key does not hunt through the gears
    bool backing_ = false;
};

} // namespace crumple::drive

// Driving a car. What each wheel is doing is in its WheelView.
#pragma once

#include <crumple/handling.hpp>
#include <crumple/ids.hpp>

namespace crumple {

class World;

// They hold until they are set again. Values out of range are clamped.
struct Controls {
    float throttle = 0; // the pedals and the handbrake run from 0 to 1
    float brake = 0;
    float steer = 0; // -1 is left and 1 is right; a key's jump from 0 to 1 is smoothed by the car
    float handbrake = 0;
    float clutch = 0; // 1 is pressed; left at 0, the clutch works itself
    int gear = 1;     // -1 is reverse and 0 neutral; an automatic takes any higher gear to mean "drive"
    bool manual = false;
    bool brake_reverses = false; // in "drive", at a standstill, the brake selects reverse and the pedals swap

    bool operator==(const Controls&) const = default;
};

struct Dashboard {
    float speed_mps = 0; // along the car; negative going backwards
    float engine_rpm = 0;
    int gear = 0;
    float steer_rad = 0; // of the front wheels; positive to the right
    bool braking = false;
    bool abs_active = false;
    bool traction_control_active = false;
    bool steering_bent = false;
    bool radiator_leaking = false;
    bool engine_running = true;
    float coolant = 1;      // the share that is left
    float engine_heat = 0;  // 0 is normal; from 0.5 it overheats and fades; at 1 it dies
    float engine_power = 1; // the share that is left
};

// Which failures a car can suffer. Turning one off does not mend it.
struct MechanicalDamage {
    bool bent_steering = true;
    bool punctures = true;
    bool jammed_wheels = true;
    bool lost_wheels = true;
    bool radiator_leaks = true;
    bool overheating = true;
    bool engine_death = true;
    bool broken_lamps = true;
};

// A new car is in neutral with its brakes off. For a stale id, setters do nothing and getters give defaults.
void set_controls(World& world, CarId car, const Controls& controls);
Dashboard dashboard(const World& world, CarId car);

// Takes effect at once, even while driving. A value out of range is refused, and the car stays as it was.
Status set_handling(World& world, CarId car, const Handling& handling);
Handling handling_of(const World& world, CarId car);

void set_mechanical_damage(World& world, CarId car, const MechanicalDamage& allowed);
// For spike strips and the like. Does nothing unless the car can take punctures; the event follows next tick.
void puncture_tyre(World& world, CarId car, int wheel);

} // namespace crumple

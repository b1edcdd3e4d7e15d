// Controls, instruments, wheels and handling.
#pragma once

#include <crumple/c/base.h>

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming)

// They hold until they are set again. Finite values out of range are clamped.
typedef struct CrumpleControls {
    float throttle; // the pedals and the handbrake run from 0 to 1
    float brake;
    float steer; // -1 is left and 1 is right
    float handbrake;
    float clutch; // left at 0, it works itself
    int32_t gear; // -1 is reverse and 0 neutral; an automatic takes any higher gear to mean "drive"
    CrumpleBool manual;
    CrumpleBool brake_reverses; // in "drive", at a standstill, the brake selects reverse and the pedals swap
} CrumpleControls;

typedef struct CrumpleDashboard {
    float speed_mps; // along the car; negative going backwards
    float engine_rpm;
    int32_t gear;
    float steer_rad; // positive to the right
    CrumpleBool braking;
    CrumpleBool abs_active;
    CrumpleBool traction_control_active;
    CrumpleBool steering_bent;
    CrumpleBool radiator_leaking;
    CrumpleBool engine_running;
    float coolant;      // the share that is left
    float engine_heat;  // 0 is normal; from 0.5 it overheats; at 1 it dies
    float engine_power; // the share that is left
} CrumpleDashboard;

typedef struct CrumpleWheelStatus {
    CrumplePose hub; // in the car's frame: suspension travel, steering and damage, but not spin
    float spin_rad;  // grows when rolling forward
    float spin_radps;
    CrumpleBool on_ground;
    CrumpleVec3 contact_m; // in the world
    CrumpleVec3 contact_normal;
    float load_n;
    float slip_ratio;
    float slip_angle_rad;
    float skid;      // 0 while gripping, 1 in a full slide
    int32_t surface; // a CrumpleSurface, or the id of one of the game's own
    CrumpleBool punctured;
    CrumpleBool jammed;
    CrumpleBool lost;
} CrumpleWheelStatus;

typedef int32_t CrumpleHandlingPreset;
enum { CRUMPLE_HANDLING_PRESET_STREET, CRUMPLE_HANDLING_PRESET_ARCADE, CRUMPLE_HANDLING_PRESET_DRIFT };

typedef int32_t CrumpleDrivenWheels;
enum { CRUMPLE_DRIVEN_WHEELS_FRONT, CRUMPLE_DRIVEN_WHEELS_REAR, CRUMPLE_DRIVEN_WHEELS_ALL };

// The values that games tune most, which no conventions change. A handling file can set all the others.
typedef struct CrumpleHandling {
    float peak_torque_nm;
    float boost; // multiplies the torque
    float redline_rpm;
    CrumpleDrivenWheels driven;
    float final_drive;
    float brake_strength_g;
    float brake_front_share;
    float handbrake_g;
    float steering_lock_deg;
    float steering_time_s; // from straight to full input
    float suspension_hz;
    float front_grip;
    float rear_grip;
    float sliding_grip;
    CrumpleBool abs;
    CrumpleBool traction_control;
    float countersteer; // how far the front wheels turn into a slide by themselves
} CrumpleHandling;

// Which failures a car can suffer. Turning one off does not mend it.
typedef struct CrumpleFailures {
    CrumpleBool bent_steering, punctures, jammed_wheels, lost_wheels;
    CrumpleBool radiator_leaks, overheating, engine_death, broken_lamps;
} CrumpleFailures;

// In "drive", with no pedal pressed.
CRUMPLE_API CrumpleResult crumple_default_controls(CrumpleControls* controls);
CRUMPLE_API CrumpleResult crumple_car_set_controls(CrumpleCar car, const CrumpleControls* controls);
CRUMPLE_API CrumpleResult crumple_car_dashboard(CrumpleCar car, CrumpleDashboard* dashboard);
CRUMPLE_API CrumpleResult crumple_car_wheels(CrumpleCar car, CrumpleWheelStatus wheels[], int32_t capacity,
                                             int32_t* count);

CRUMPLE_API CrumpleResult crumple_car_handling(CrumpleCar car, CrumpleHandling* handling);
CRUMPLE_API CrumpleResult crumple_car_set_handling(CrumpleCar car, const CrumpleHandling* handling);
CRUMPLE_API CrumpleResult crumple_car_use_preset(CrumpleCar car, CrumpleHandlingPreset preset);
// A TOML file. It needs a build with the baker.
CRUMPLE_API CrumpleResult crumple_car_load_handling(CrumpleCar car, const char* path);

CRUMPLE_API CrumpleResult crumple_default_failures(CrumpleFailures* allowed);
CRUMPLE_API CrumpleResult crumple_car_allow_failures(CrumpleCar car, const CrumpleFailures* allowed);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

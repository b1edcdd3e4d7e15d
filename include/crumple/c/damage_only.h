// Damage for a game that keeps its own rigid bodies and vehicle controller. After each of its own steps, the game
// reports every car's state and contacts, and calls `crumple_world_step`.
#pragma once

#include <crumple/c/world.h>

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming)

// The height of the ground below a point, along the up axis.
typedef float (*CrumpleGroundCallback)(void* user, const CrumpleVec3* point_m);

typedef struct CrumpleDamageOnlyDef {
    CrumpleWorldDef world;
    float ground_height_m;              // where parts and debris come to rest
    CrumpleGroundCallback ground_under; // in place of that, for a level that is not flat
    void* ground_user;
} CrumpleDamageOnlyDef;

// One point at which the game's body touched something during the game's last step. Leave out the tyres.
typedef struct CrumpleContact {
    CrumpleVec3 point_m;
    CrumpleVec3 normal;             // the way the car is pushed
    uint32_t other;                 // any number below 2^31 that tells the game's bodies apart
    CrumpleCar other_car;           // in place of `other`, its velocity and its mass; report it for both cars
    CrumpleVec3 other_velocity_mps; // before the step
    float other_mass_kg;            // 0 for what cannot be moved
    float energy_j;                 // that this car absorbs here; negative works it out from the velocities
    float radius_m;                 // of a post or the like; negative is a wall, or a metre for what can be moved
} CrumpleContact;

// What the game's controller should do to one of its wheels.
typedef struct CrumpleWheelDamage {
    CrumpleVec3 shift_m;  // of its mount, in the car's frame
    CrumpleQuat rotation; // of its hub, in the car's frame: the next two together
    float toe_rad;        // positive to the car's left
    float camber_rad;
    float deflation; // from 0 to 1
    CrumpleBool jammed;
    CrumpleBool lost;
} CrumpleWheelDamage;

// All that the game needs to make a rigid body of a part. The body's frame is that of the part's meshes.
typedef struct CrumpleLoosePart {
    CrumpleMass mass;
    CrumpleBodyState state;
    int32_t hull_count;
    CrumpleVec3 hull_m[64];
} CrumpleLoosePart;

typedef struct CrumpleHullPoint {
    int32_t hull; // the points of each hull come together
    CrumpleVec3 point_m;
} CrumpleHullPoint;

CRUMPLE_API CrumpleResult crumple_default_damage_only_def(CrumpleDamageOnlyDef* def);
CRUMPLE_API CrumpleResult crumple_world_create_damage_only(const CrumpleDamageOnlyDef* def, CrumpleWorld* world);

// The pose is that of the model's frame. A car that is not reported stays as it was.
CRUMPLE_API CrumpleResult crumple_car_report_state(CrumpleCar car, const CrumpleBodyState* state);
CRUMPLE_API CrumpleResult crumple_default_contact(CrumpleContact* contact);
CRUMPLE_API CrumpleResult crumple_car_report_contact(CrumpleCar car, const CrumpleContact* contact);

CRUMPLE_API CrumpleResult crumple_car_wheel_damage(CrumpleCar car, int32_t wheel, CrumpleWheelDamage* damage);
// Convex pieces of the car as it is now, in its frame, for a game whose collider follows the damage.
CRUMPLE_API CrumpleResult crumple_car_hulls(CrumpleCar car, CrumpleHullPoint points[], int32_t capacity,
                                            int32_t* count);

// Crumple lets a lost part fall to the ground by itself. Once taken, it moves only as the game reports.
CRUMPLE_API CrumpleResult crumple_car_take_part(CrumpleCar car, int32_t part, CrumpleLoosePart* loose);
CRUMPLE_API CrumpleResult crumple_car_report_part(CrumpleCar car, int32_t part, const CrumpleBodyState* state);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

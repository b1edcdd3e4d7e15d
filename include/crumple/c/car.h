// Cars: adding, pooling and moving them, and how they are.
#pragma once

#include <crumple/c/base.h>

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming)

typedef int32_t CrumpleDamageMode;
enum {
    CRUMPLE_DAMAGE_MODE_FULL,
    CRUMPLE_DAMAGE_MODE_COSMETIC, // the body crumples, but the car drives as new
    CRUMPLE_DAMAGE_MODE_INVULNERABLE,
};

typedef int32_t CrumpleDamageModel;
enum { CRUMPLE_DAMAGE_MODEL_LATTICE, CRUMPLE_DAMAGE_MODEL_DENT, CRUMPLE_DAMAGE_MODEL_SWAP };

typedef struct CrumpleDamageSettings {
    float toughness; // from 0.25 to 10: 1 is realistic, 3 to 6 suits an arcade game
    CrumpleDamageMode mode;
    CrumpleDamageModel model;
    float crush_cap_m; // about how far any point may be pushed in for good; negative for no cap
    float importance;  // where the world's `lattice_budget` is exceeded, cars with more of it get the lattices
} CrumpleDamageSettings;

typedef struct CrumpleCarDef {
    CrumpleModel model;
    CrumpleBodyState state;
    CrumpleDamageSettings damage;
    CrumpleBool has_colour; // false keeps the artist's
    CrumpleVec3 colour;     // linear
} CrumpleCarDef;

typedef int32_t CrumpleCarMotion;
enum {
    CRUMPLE_CAR_MOTION_SIMULATED,
    CRUMPLE_CAR_MOTION_TRAFFIC,   // kinematic until something heavy is about to hit it, and simulated from then on
    CRUMPLE_CAR_MOTION_KINEMATIC, // whatever hits it
    CRUMPLE_CAR_MOTION_MIRRORED,  // in a damage-only world; it cannot be switched to or from
};

// From 1 when new to 0 when wrecked.
typedef struct CrumpleHealth {
    float overall, front, rear, left, right, roof;
} CrumpleHealth;

typedef struct CrumpleCarStatus {
    CrumpleModel model; // none once the model's id has been destroyed
    uint32_t body;
    CrumpleBodyState state;
    CrumpleMass mass;
    CrumpleDamageSettings damage;
    CrumpleHealth health;
    CrumpleCarMotion motion;
    CrumpleCar last_hit_by;
    CrumpleVec3 colour; // linear: its own, or else the artist's
    CrumpleBool lattice_live;
    CrumpleBool asleep;
} CrumpleCarStatus;

// At rest at the origin, with no model yet.
CRUMPLE_API CrumpleResult crumple_default_car_def(CrumpleCarDef* def);
// It takes a spare from the pool if there is one.
CRUMPLE_API CrumpleResult crumple_car_add(CrumpleWorld world, const CrumpleCarDef* def, CrumpleCar* car);
CRUMPLE_API CrumpleResult crumple_car_remove(CrumpleCar car);
CRUMPLE_API CrumpleResult crumple_car_status(CrumpleCar car, CrumpleCarStatus* status);

// Keeps the car's dents, and adds none.
CRUMPLE_API CrumpleResult crumple_car_teleport(CrumpleCar car, const CrumpleBodyState* state);
CRUMPLE_API CrumpleResult crumple_car_set_damage(CrumpleCar car, const CrumpleDamageSettings* damage);
CRUMPLE_API CrumpleResult crumple_car_set_colour(CrumpleCar car, CrumpleVec3 colour);
// Through the next tick. The force is in the world's axes, and the point in the car's frame.
CRUMPLE_API CrumpleResult crumple_car_add_force(CrumpleCar car, CrumpleVec3 force_n, CrumpleVec3 point_m);

// The car keeps its damage, its pose and its velocity.
CRUMPLE_API CrumpleResult crumple_car_set_motion(CrumpleCar car, CrumpleCarMotion motion);
// Gives a traffic or kinematic car the velocity that brings it there in that time. A simulated car is refused.
CRUMPLE_API CrumpleResult crumple_car_move(CrumpleCar car, const CrumplePose* pose, float duration_s);

// Makes spare cars of this model until there are that many.
CRUMPLE_API CrumpleResult crumple_pool_fill(CrumpleWorld world, CrumpleModel model, int32_t spares);
CRUMPLE_API CrumpleResult crumple_pool_count(CrumpleWorld world, CrumpleModel model, int32_t* spares);
// Removes the car, whose id becomes stale, and keeps it as a spare.
CRUMPLE_API CrumpleResult crumple_pool_return(CrumpleCar car);
CRUMPLE_API CrumpleResult crumple_pool_empty(CrumpleWorld world);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

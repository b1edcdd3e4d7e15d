// Parts, glass, paint, hits and repair, in any kind of world.
#pragma once

#include <crumple/c/base.h>

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming)

typedef int32_t CrumplePartState;
enum {
    CRUMPLE_PART_STATE_SEATED,
    CRUMPLE_PART_STATE_OPEN,    // unlatched, on its hinges
    CRUMPLE_PART_STATE_HANGING, // from its last joint
    CRUMPLE_PART_STATE_LOOSE,
    CRUMPLE_PART_STATE_GONE,
};

typedef struct CrumplePartStatus {
    CrumplePartState state;
    CrumplePose pose; // takes the part's meshes into the world
    float open_rad;
    int32_t holding_joints;
    uint32_t body; // while the part stands open or is loose
} CrumplePartStatus;

typedef int32_t CrumplePaneState;
enum { CRUMPLE_PANE_STATE_INTACT, CRUMPLE_PANE_STATE_CRACKED, CRUMPLE_PANE_STATE_SHATTERED };

typedef struct CrumplePaneStatus {
    CrumplePaneState state;
    CrumpleVec3 crack_m; // where the cracks start, on the undamaged car
    float crazing;       // from 0 for a first crack to 1 for a pane that is about to go
} CrumplePaneStatus;

typedef int32_t CrumpleAction;
enum {
    CRUMPLE_ACTION_OPEN_PART = 1, // the index is a part's
    CRUMPLE_ACTION_SHUT_PART,
    CRUMPLE_ACTION_UNLATCH_PART,
    CRUMPLE_ACTION_DETACH_PART,
    CRUMPLE_ACTION_REFIT_PART, // with its marks and its glass
    CRUMPLE_ACTION_FIT_NEW_PART,
    CRUMPLE_ACTION_BREAK_PANE, // a pane's
    CRUMPLE_ACTION_REPLACE_PANE,
    CRUMPLE_ACTION_PUNCTURE_TYRE, // a wheel's
    CRUMPLE_ACTION_REPLACE_TYRE,
    CRUMPLE_ACTION_REPLACE_WHEEL,
    CRUMPLE_ACTION_REPLACE_LAMP,     // a lamp's
    CRUMPLE_ACTION_REPLACE_RADIATOR, // the rest ignore it
    CRUMPLE_ACTION_REPLACE_ENGINE,
    CRUMPLE_ACTION_RESPRAY,
    CRUMPLE_ACTION_STOP_STRAIGHTENING,
    CRUMPLE_ACTION_REPAIR_ALL,
};

typedef struct CrumpleStraightenDef {
    CrumpleVec3 centre_m; // on the undamaged car
    float radius_m;       // negative for the whole car
    float duration_s;     // 0 does it at once
} CrumpleStraightenDef;

typedef struct CrumpleHitDef {
    CrumpleVec3 point_m;   // in the world; it is moved onto the nearest bodywork
    CrumpleVec3 direction; // zero aims at the car's centre
    float energy_j;
    float shear;    // 0 straight on, 1 fully glancing
    float radius_m; // of what strikes
} CrumpleHitDef;

typedef struct CrumpleBlastDef {
    CrumpleVec3 point_m;
    float radius_m; // it reaches two and a half times as far
    float strength; // from 0 to 10
} CrumpleBlastDef;

// In the undamaged car's space.
typedef struct CrumpleMark {
    CrumpleBool is_scrape;
    uint32_t variant; // an impact's number, which turns its pattern; a scrape's scratch, from 0 to 7
    CrumpleVec3 centre_m;
    CrumpleVec3 outward;
    CrumpleVec3 slide; // the way that a scrape runs
    float radius_m;
    float strength; // from 0 to 1
    float scuff;    // from 0 to 1
} CrumpleMark;

// One panel sliding over one other body.
typedef struct CrumpleScrape {
    CrumpleCar car;
    int32_t part;
    CrumpleVec3 point_m; // in the world
    CrumpleVec3 normal;
    CrumpleVec3 slide_mps;
    float severity; // from 0 to 1
} CrumpleScrape;

// Each list is in the model's order.
CRUMPLE_API CrumpleResult crumple_car_parts(CrumpleCar car, CrumplePartStatus parts[], int32_t capacity,
                                            int32_t* count);
CRUMPLE_API CrumpleResult crumple_car_panes(CrumpleCar car, CrumplePaneStatus panes[], int32_t capacity,
                                            int32_t* count);
CRUMPLE_API CrumpleResult crumple_car_broken_lamps(CrumpleCar car, CrumpleBool broken[], int32_t capacity,
                                                   int32_t* count);
// Where each socket now is, in the car's frame.
CRUMPLE_API CrumpleResult crumple_car_sockets(CrumpleCar car, CrumplePose poses[], int32_t capacity, int32_t* count);
// For the whole world; the oldest go first. A negative value is no limit.
CRUMPLE_API CrumpleResult crumple_world_limit_loose_parts(CrumpleWorld world, float lifetime_s, int32_t most);

CRUMPLE_API CrumpleResult crumple_car_act(CrumpleCar car, CrumpleAction action, int32_t index);
CRUMPLE_API CrumpleResult crumple_default_straighten_def(CrumpleStraightenDef* def);
CRUMPLE_API CrumpleResult crumple_car_straighten(CrumpleCar car, const CrumpleStraightenDef* def);

// Defaults with a length or a direction in them take the world, for its conventions.
CRUMPLE_API CrumpleResult crumple_default_hit_def(CrumpleWorld world, CrumpleHitDef* def);
// The damage is done in the next tick. It does not push the car.
CRUMPLE_API CrumpleResult crumple_car_hit(CrumpleCar car, const CrumpleHitDef* def);
CRUMPLE_API CrumpleResult crumple_default_blast_def(CrumpleWorld world, CrumpleBlastDef* def);
// Shoves and damages what is within reach.
CRUMPLE_API CrumpleResult crumple_world_blast(CrumpleWorld world, const CrumpleBlastDef* def);

CRUMPLE_API CrumpleResult crumple_default_mark(CrumpleWorld world, CrumpleMark* mark);
CRUMPLE_API CrumpleResult crumple_car_add_mark(CrumpleCar car, const CrumpleMark* mark);
// For a loading screen: does now what the first marks on a car of this model would otherwise do.
CRUMPLE_API CrumpleResult crumple_car_prepare_paint(CrumpleCar car);
// Those that have slid in the last tenth of a second: what a looping sound follows.
CRUMPLE_API CrumpleResult crumple_world_scrapes(CrumpleWorld world, CrumpleScrape scrapes[], int32_t capacity,
                                                int32_t* count);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

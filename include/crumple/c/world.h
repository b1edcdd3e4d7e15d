// Worlds, their ticks and their events. A body is named by its host's number for it, and zero is none.
#pragma once

#include <crumple/c/base.h>

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming)

typedef int32_t CrumpleDetail;
enum { CRUMPLE_DETAIL_LOW, CRUMPLE_DETAIL_MEDIUM, CRUMPLE_DETAIL_HIGH };

typedef void (*CrumpleTaskCallback)(void* context, int32_t number);
// Calls `task` once with each number from 0 to count - 1, on any threads, and returns when all are done.
typedef void (*CrumpleRunTasksCallback)(void* user, int32_t count, CrumpleTaskCallback task, void* context);

typedef struct CrumpleWorldDef {
    CrumpleConventions conventions;
    float tick_s; // from 1/240 to 1/30
    CrumpleDetail detail;
    CrumpleBool simd;                  // false runs the scalar kernels, which give the same bits
    uint64_t seed;                     // of debris and the variety of marks
    CrumpleRunTasksCallback run_tasks; // lends the game's threads; results do not depend on it
    void* tasks_user;
    int32_t lattice_budget; // the most cars whose lattices run at once; 0 for no limit
} CrumpleWorldDef;

typedef struct CrumpleLatticeCounts {
    int32_t live;           // in the last tick
    int32_t over_budget;    // cars that needed their lattices in the last tick, and stayed rigid
    uint64_t fallback_hits; // hits on such cars since the world was made, which the dent model took
} CrumpleLatticeCounts;

typedef struct CrumpleClock {
    double time_s;
    float tick_s;
    float tick_progress; // how far `crumple_world_advance` has got towards the next tick, from 0 to 1
} CrumpleClock;

typedef int32_t CrumpleEventType;
enum {
    CRUMPLE_EVENT_TYPE_IMPACT,
    CRUMPLE_EVENT_TYPE_STEERING_BENT,
    CRUMPLE_EVENT_TYPE_TYRE_PUNCTURED,
    CRUMPLE_EVENT_TYPE_WHEEL_JAMMED,
    CRUMPLE_EVENT_TYPE_WHEEL_LOST,
    CRUMPLE_EVENT_TYPE_RADIATOR_LEAKING,
    CRUMPLE_EVENT_TYPE_ENGINE_OVERHEATING,
    CRUMPLE_EVENT_TYPE_ENGINE_DIED,
    CRUMPLE_EVENT_TYPE_LAMP_BROKEN,
    CRUMPLE_EVENT_TYPE_SCRAPE,
    CRUMPLE_EVENT_TYPE_LATCH_OPENED,
    CRUMPLE_EVENT_TYPE_LATCH_CLOSED,
    CRUMPLE_EVENT_TYPE_JOINT_BROKEN,
    CRUMPLE_EVENT_TYPE_PART_DETACHED,
    CRUMPLE_EVENT_TYPE_PART_REMOVED,
    CRUMPLE_EVENT_TYPE_GLASS_CRACKED,
    CRUMPLE_EVENT_TYPE_GLASS_BROKEN,
    CRUMPLE_EVENT_TYPE_PANEL_SWAPPED,
    CRUMPLE_EVENT_TYPE_ZONE_HIT,
    CRUMPLE_EVENT_TYPE_ZONE_THRESHOLD,
    CRUMPLE_EVENT_TYPE_REPAIRED,
    CRUMPLE_EVENT_TYPE_CRATER,
};

// A hit between two cars is one event for each.
typedef struct CrumpleEvent {
    double time_s;
    CrumpleEventType type;
    CrumpleCar car;
    int32_t index;       // the wheel, lamp, pane, swap panel or joint concerned, or -1
    int32_t part;        // or -1
    CrumpleVec3 point_m; // in the world
    CrumpleVec3 normal;  // the way the car is pushed
    CrumpleCar other_car;
    uint32_t other_body;
    CrumpleCar striker; // the car that drove into the other
    float closing_speed_mps;
    float slide_speed_mps;
    float energy_j;
    CrumpleBool is_old; // it happened before this world heard of it, so it should make no sound
} CrumpleEvent;

typedef int32_t CrumpleBodyKind;
enum {
    CRUMPLE_BODY_KIND_SCENERY,
    CRUMPLE_BODY_KIND_PEDESTRIAN, // never scratches paint, and debris passes through it
    CRUMPLE_BODY_KIND_VEHICLE,    // debris passes through it
};

// A world is made in <crumple/c/level.h>, <crumple/c/host.h> or <crumple/c/damage_only.h>.
CRUMPLE_API CrumpleResult crumple_default_world_def(CrumpleWorldDef* def);
// Its cars' ids become stale with it.
CRUMPLE_API CrumpleResult crumple_world_destroy(CrumpleWorld world);

// One tick.
CRUMPLE_API CrumpleResult crumple_world_step(CrumpleWorld world);
// As many ticks as fit in the time, up to a quarter of a second's worth. Not for a damage-only world.
CRUMPLE_API CrumpleResult crumple_world_advance(CrumpleWorld world, double elapsed_s, int32_t* ticks);
CRUMPLE_API CrumpleResult crumple_world_clock(CrumpleWorld world, CrumpleClock* clock);
// Of the last step or advance, in a repeatable order.
CRUMPLE_API CrumpleResult crumple_world_events(CrumpleWorld world, CrumpleEvent events[], int32_t capacity,
                                               int32_t* count);
CRUMPLE_API CrumpleResult crumple_world_cars(CrumpleWorld world, CrumpleCar cars[], int32_t capacity, int32_t* count);
// The same inputs give the same hash, at any thread count and SIMD width.
CRUMPLE_API CrumpleResult crumple_world_hash(CrumpleWorld world, uint64_t* hash);
CRUMPLE_API CrumpleResult crumple_world_lattice_counts(CrumpleWorld world, CrumpleLatticeCounts* counts);

// What was at `new_origin_m` is then at zero. Crumple moves the host's bodies, unless the game has just done so.
CRUMPLE_API CrumpleResult crumple_world_shift_origin(CrumpleWorld world, CrumpleVec3 new_origin_m,
                                                     CrumpleBool game_moved_bodies);
CRUMPLE_API CrumpleResult crumple_body_set_kind(CrumpleWorld world, uint32_t body, CrumpleBodyKind kind);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

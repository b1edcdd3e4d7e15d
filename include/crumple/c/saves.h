// Saves of one car's damage, snapshots of a world, and replays. Bytes that are damaged, newer or for another car are
// refused, changing nothing. The bytes that a world gives last until it next gives any, or is destroyed.
#pragma once

#include <crumple/c/level.h>

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming)

typedef struct CrumpleReplayOutcome {
    uint64_t ticks;      // played
    CrumpleBool differs; // from the recording, in which case playing has stopped
    uint64_t first_differing_tick;
    uint64_t hash; // after the last tick that was played
} CrumpleReplayOutcome;

// Shape, parts, glass, paint and mechanics, for a car of the same model in any world.
CRUMPLE_API CrumpleResult crumple_car_encode_damage(CrumpleCar car, CrumpleBytes* bytes);
CRUMPLE_API CrumpleResult crumple_car_restore_damage(CrumpleCar car, const uint8_t bytes[], int32_t count);

// The rest are for Jolt worlds. A snapshot holds all that the next tick depends on, the level included.
CRUMPLE_API CrumpleResult crumple_world_encode_snapshot(CrumpleWorld world, CrumpleBytes* bytes);
// Cars and bodies come back under the numbers that they had. Each car's model must be loaded, and the world must have
// the tick, seed and detail of the saved one.
CRUMPLE_API CrumpleResult crumple_world_restore_snapshot(CrumpleWorld world, const uint8_t bytes[], int32_t count);

// It drops any earlier recording.
CRUMPLE_API CrumpleResult crumple_world_start_recording(CrumpleWorld world);
CRUMPLE_API CrumpleResult crumple_world_stop_recording(CrumpleWorld world);
// Of the ticks so far, with the models of their cars. The recording goes on.
CRUMPLE_API CrumpleResult crumple_world_encode_replay(CrumpleWorld world, CrumpleBytes* bytes);
// A Jolt world at the start of the replay, which gives it its tick, seed and detail in place of the definition's.
CRUMPLE_API CrumpleResult crumple_world_create_replay(const CrumpleJoltDef* def, const uint8_t bytes[], int32_t count,
                                                      CrumpleWorld* world);
// In place of a step: plays that many more ticks, or to the end, or to the first that differs.
CRUMPLE_API CrumpleResult crumple_world_play(CrumpleWorld world, int32_t ticks, CrumpleReplayOutcome* outcome);

// Atomic: an earlier file stays whole, even if the process is killed.
CRUMPLE_API CrumpleResult crumple_file_write(const char* path, const uint8_t bytes[], int32_t count);
// Up to 1 GiB. The bytes last until this thread reads another file.
CRUMPLE_API CrumpleResult crumple_file_read(const char* path, CrumpleBytes* bytes);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

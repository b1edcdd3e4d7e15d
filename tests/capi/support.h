#pragma once

#include "guest_crash.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define NEAR(value, expected, margin) check_near(value, expected, margin, #value, __LINE__)
// The call gives this result, with a message that has these words.
#define FAILS(call, result, words)                                  \
    (expect_result(call, CRUMPLE_RESULT_##result, #call, __LINE__), \
     check(strstr(crumple_last_error(), words) != NULL, crumple_last_error(), __LINE__))

void check(int holds, const char* what, int line);
void check_near(double value, double expected, double margin, const char* what, int line);

float dot(CrumpleVec3 a, CrumpleVec3 b);
// How many metres the vector has to the left, up and forward.
CrumpleVec3 in_metres(const CrumpleConventions* conventions, CrumpleVec3 vector);

CrumpleModel sedan(void);
CrumpleDamageOnlyDef guest_def(CrumpleEngine engine);
CrumpleJoltDef jolt_def(CrumpleEngine engine);
// Flat ground, with a wall whose face is 20 m ahead of the origin.
CrumpleWorld make_yard(const CrumpleJoltDef* def);
CrumpleCar add_sedan(CrumpleWorld world, const CrumpleConventions* conventions, float left_m, float ahead_m,
                     float speed_mps);
void step(CrumpleWorld world, int ticks);
CrumpleCarStatus status_of(CrumpleCar car);
uint64_t hash_of(CrumpleWorld world);
int32_t part_of_kind(CrumplePartKind kind);
CrumplePartStatus part_status(CrumpleCar car, int32_t part);

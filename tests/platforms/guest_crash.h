// A game with no physics to speak of, in C99: it stops a car dead at a wall, and reports that.
#pragma once

#include <crumple/crumple.h>

// Ends the program unless the call succeeds.
#define OK(call) expect_result(call, CRUMPLE_RESULT_OK, #call, __LINE__)
void expect_result(CrumpleResult result, CrumpleResult expected, const char* call, int line);

// From metres to the left, up and forward.
CrumpleVec3 game_vector(const CrumpleConventions* conventions, float left, float up, float forward);
CrumpleCar add_guest_car(const CrumpleDamageOnlyDef* def, CrumpleModel model, CrumpleDamageModel damage);
// Its front left corner meets the wall. Returns the first impact.
CrumpleEvent crash_guest_car(CrumpleCar car, const CrumpleConventions* conventions, float speed_mps);

// Crumple's flat API, for C99 and for any language that can call C. See docs/c-api.md.
//
// - A function that can fail returns a CrumpleResult, and `crumple_last_error` then names the cause.
// - Stale ids, null pointers, unknown enumerators and numbers that are not finite are errors.
// - Fill each definition with its `crumple_default_` function, and then change what you need.
// - Positions, directions, lengths and speeds are in the world's conventions, whatever unit their names give.
// - `items[], capacity, count` copies a list. Null and 0 ask for the count alone; a list that does not fit is an error.
// - A world serves one call at a time, from any thread. Different worlds may run at once, and share models.
#pragma once

#include <crumple/c/base.h>
#include <crumple/c/car.h>
#include <crumple/c/damage.h>
#include <crumple/c/damage_only.h>
#include <crumple/c/drawing.h>
#include <crumple/c/driving.h>
#include <crumple/c/host.h>
#include <crumple/c/level.h>
#include <crumple/c/model.h>
#include <crumple/c/replication.h>
#include <crumple/c/saves.h>
#include <crumple/c/world.h>

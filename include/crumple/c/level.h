// A world on Crumple's own Jolt, its level, and what the ground of any world is made of.
#pragma once

#include <crumple/c/world.h>

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming)

typedef struct CrumpleJoltDef {
    CrumpleWorldDef world;
    int32_t threads; // the calling one included; the cars use them too, unless the world has `run_tasks`
    int32_t body_limit;
    float gravity_g; // downward, as a multiple of the Earth's
} CrumpleJoltDef;

typedef int32_t CrumpleShapeKind;
enum {
    CRUMPLE_SHAPE_KIND_BOX,
    CRUMPLE_SHAPE_KIND_CYLINDER, // along the up axis
    CRUMPLE_SHAPE_KIND_SPHERE,
    CRUMPLE_SHAPE_KIND_MESH, // solid behind its front faces
    CRUMPLE_SHAPE_KIND_HEIGHT_FIELD,
    CRUMPLE_SHAPE_KIND_HULL, // round 4 to 64 points
};

// Only the fields of its kind are read, and they are copied.
typedef struct CrumpleShape {
    CrumpleShapeKind kind;
    CrumpleVec3 size_m;          // of a box
    float radius_m;              // of a cylinder or a sphere
    float height_m;              // of a cylinder
    const CrumpleVec3* points_m; // of a mesh or a hull
    int32_t point_count;
    const uint32_t* indices; // of a mesh: three to a triangle
    int32_t index_count;
    // Of a height field: samples * samples heights along the up axis, from the origin along the positive directions of
    // the other two axes. The one that comes first in x, y, z runs fastest.
    const float* heights_m;
    int32_t samples;
    float cell_m;
} CrumpleShape;

typedef int32_t CrumpleMotion;
enum {
    CRUMPLE_MOTION_FIXED,
    CRUMPLE_MOTION_KINEMATIC,
    CRUMPLE_MOTION_DYNAMIC, // not for meshes and height fields
};

typedef struct CrumplePieceDef {
    CrumpleShape shape;
    CrumplePose pose;
    const char* material; // its name chooses the surface; null is tarmac
    CrumpleMotion motion;
    float mass_kg;  // if it is dynamic
    float friction; // against bodywork; tyres go by the surface
} CrumplePieceDef;

typedef int32_t CrumpleSurface;
enum {
    CRUMPLE_SURFACE_TARMAC,
    CRUMPLE_SURFACE_WET_TARMAC,
    CRUMPLE_SURFACE_CONCRETE,
    CRUMPLE_SURFACE_COBBLES,
    CRUMPLE_SURFACE_RUMBLE,
    CRUMPLE_SURFACE_GRAVEL,
    CRUMPLE_SURFACE_DIRT,
    CRUMPLE_SURFACE_GRASS,
    CRUMPLE_SURFACE_SAND,
    CRUMPLE_SURFACE_MUD,
    CRUMPLE_SURFACE_SNOW,
    CRUMPLE_SURFACE_ICE,
    CRUMPLE_SURFACE_PUDDLE,
    CRUMPLE_SURFACE_OIL,
    CRUMPLE_SURFACE_FIRST_CUSTOM = 128, // a game's own run from here to 255
};

typedef struct CrumpleSurfaceDef {
    const char* name;    // a level's material of this name has this surface
    CrumpleSurface like; // the built-in surface whose sound, dust and class it shares
    float peak_grip;     // these three multiply the tyre's own figures
    float sliding_grip;
    float stiffness;
    float rolling_resistance; // a share of the wheel's load
    float bogging_per_s;      // the share of its speed that a car loses each second
    float roughness;          // from 0 to 1
} CrumpleSurfaceDef;

// Overrides the ground under a turned box whose origin is at ground level.
typedef struct CrumplePatchDef {
    CrumpleSurface surface;
    CrumplePose pose; // in the world, or in the frame of `follows`
    CrumpleVec3 size_m;
    uint32_t follows; // a body, or zero
    int32_t priority; // where patches overlap the highest wins
} CrumplePatchDef;

CRUMPLE_API CrumpleResult crumple_default_jolt_def(CrumpleJoltDef* def);
// It needs a build with Jolt.
CRUMPLE_API CrumpleResult crumple_world_create_jolt(const CrumpleJoltDef* def, CrumpleWorld* world);

// A fixed cube of one metre.
CRUMPLE_API CrumpleResult crumple_default_piece_def(CrumpleWorld world, CrumplePieceDef* def);
CRUMPLE_API CrumpleResult crumple_level_add(CrumpleWorld world, const CrumplePieceDef* def, uint32_t* body);
// Adds a model file as one body for each material, or adds nothing. It needs a build with the baker.
CRUMPLE_API CrumpleResult crumple_level_load(CrumpleWorld world, const char* path, const CrumplePose* pose);
// Oldest first.
CRUMPLE_API CrumpleResult crumple_level_bodies(CrumpleWorld world, uint32_t bodies[], int32_t capacity, int32_t* count);
// Gives a kinematic piece the velocity that brings it there in that time, which it keeps until the next call.
CRUMPLE_API CrumpleResult crumple_level_move(CrumpleWorld world, uint32_t body, const CrumplePose* pose,
                                             float duration_s);
CRUMPLE_API CrumpleResult crumple_level_remove(CrumpleWorld world, uint32_t body);
// For pieces that are added from now on, in place of a guess from the name.
CRUMPLE_API CrumpleResult crumple_level_set_material(CrumpleWorld world, const char* material, CrumpleSurface surface);

// The rest serve a game's own host as well.
CRUMPLE_API CrumpleResult crumple_body_state(CrumpleWorld world, uint32_t body, CrumpleBodyState* state);
CRUMPLE_API CrumpleResult crumple_body_set_surface(CrumpleWorld world, uint32_t body, CrumpleSurface surface);
CRUMPLE_API CrumpleResult crumple_body_surface_at(CrumpleWorld world, uint32_t body, CrumpleVec3 point_m,
                                                  CrumpleSurface* surface);
CRUMPLE_API CrumpleResult crumple_default_surface_def(CrumpleSurface like, CrumpleSurfaceDef* def);
CRUMPLE_API CrumpleResult crumple_surface_define(CrumpleWorld world, CrumpleSurface surface,
                                                 const CrumpleSurfaceDef* def);
CRUMPLE_API CrumpleResult crumple_default_patch_def(CrumpleWorld world, CrumplePatchDef* def);
CRUMPLE_API CrumpleResult crumple_patch_add(CrumpleWorld world, const CrumplePatchDef* def, uint32_t* patch);
CRUMPLE_API CrumpleResult crumple_patch_remove(CrumpleWorld world, uint32_t patch);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

// Results, ids, maths and conventions.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
#define CRUMPLE_LINKAGE extern "C"
#else
#define CRUMPLE_LINKAGE extern
#endif
#if defined(_WIN32) && defined(CRUMPLE_BUILDING_C_API)
#define CRUMPLE_API CRUMPLE_LINKAGE __declspec(dllexport)
#else
#define CRUMPLE_API CRUMPLE_LINKAGE
#endif

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming)

// It changes whenever a struct or a function does.
#define CRUMPLE_API_VERSION 1

// Zero is false.
typedef int32_t CrumpleBool;

typedef int32_t CrumpleResult;
enum {
    CRUMPLE_RESULT_OK,
    CRUMPLE_RESULT_NULL_POINTER,
    CRUMPLE_RESULT_STALE_ID,
    CRUMPLE_RESULT_NOT_FINITE,
    CRUMPLE_RESULT_OUT_OF_RANGE, // an index, a count, an enumerator or a magnitude
    CRUMPLE_RESULT_TOO_SMALL,    // the list does not fit; its count has been written
    CRUMPLE_RESULT_REFUSED,      // a bad file or setting, or something that cannot be done now
    CRUMPLE_RESULT_UNSUPPORTED,  // by this build, or by this kind of world
    CRUMPLE_RESULT_BUSY,         // the world is in another call, on this thread or another
    CRUMPLE_RESULT_BAD_ANSWER,   // from one of the game's callbacks; the call went on without that answer
    CRUMPLE_RESULT_OUT_OF_MEMORY,
    CRUMPLE_RESULT_INTERNAL,
};

// An index and a generation. Zero is none.
typedef struct CrumpleWorld {
    uint32_t id;
} CrumpleWorld;

// An index and a generation. Zero is none.
typedef struct CrumpleModel {
    uint32_t id;
} CrumpleModel;

// A world does not reuse its cars' numbers. Number zero is none.
typedef struct CrumpleCar {
    CrumpleWorld world;
    uint32_t number;
} CrumpleCar;

typedef struct CrumpleVec2 {
    float x, y;
} CrumpleVec2;

typedef struct CrumpleVec3 {
    float x, y, z;
} CrumpleVec3;

typedef struct CrumpleVec4 {
    float x, y, z, w;
} CrumpleVec4;

typedef struct CrumpleQuat {
    float x, y, z, w;
} CrumpleQuat;

// By columns.
typedef struct CrumpleMat3 {
    CrumpleVec3 x, y, z;
} CrumpleMat3;

typedef struct CrumplePose {
    CrumpleVec3 position_m;
    CrumpleQuat rotation;
} CrumplePose;

typedef struct CrumpleBounds {
    CrumpleVec3 low_m, high_m;
} CrumpleBounds;

typedef struct CrumpleBodyState {
    CrumplePose pose;
    CrumpleVec3 velocity_mps; // of the centre of mass
    CrumpleVec3 spin_radps;
} CrumpleBodyState;

// In the body's frame.
typedef struct CrumpleMass {
    float mass_kg;
    CrumpleVec3 centre_m;
    CrumpleMat3 inertia_kgm2; // about the centre
} CrumpleMass;

// Memory of Crumple's. The function that gives it says how long it lasts.
typedef struct CrumpleBytes {
    const uint8_t* data;
    int32_t size;
} CrumpleBytes;

typedef int32_t CrumpleAxis;
enum {
    CRUMPLE_AXIS_PLUS_X,
    CRUMPLE_AXIS_MINUS_X,
    CRUMPLE_AXIS_PLUS_Y,
    CRUMPLE_AXIS_MINUS_Y,
    CRUMPLE_AXIS_PLUS_Z,
    CRUMPLE_AXIS_MINUS_Z,
};

// They hold for the world and for a car's frame alike.
typedef struct CrumpleConventions {
    CrumpleAxis up;
    CrumpleAxis forward; // the way that an unturned car faces
    CrumpleBool left_handed;
    CrumpleBool clockwise; // a triangle's corners, as seen on the screen from its front
    float units_per_m;
} CrumpleConventions;

typedef int32_t CrumpleEngine;
enum {
    CRUMPLE_ENGINE_GLTF, // Crumple's own: metres, +Y up, +Z forward, +X to the car's left
    CRUMPLE_ENGINE_UNITY,
    CRUMPLE_ENGINE_UNREAL,
    CRUMPLE_ENGINE_GODOT,
};

typedef struct CrumpleLibraryInfo {
    int32_t api_version; // it must equal CRUMPLE_API_VERSION
    CrumpleBool has_jolt;
    CrumpleBool has_baker;
    CrumpleBool has_replication; // without it, the functions of <crumple/c/replication.h> are absent
} CrumpleLibraryInfo;

typedef int32_t CrumpleLogLevel;
enum { CRUMPLE_LOG_LEVEL_INFO, CRUMPLE_LOG_LEVEL_WARNING, CRUMPLE_LOG_LEVEL_ERROR };

// Called on the thread whose call it concerns, so on several at once if the game uses several.
typedef void (*CrumpleLogCallback)(void* user, CrumpleLogLevel level, const char* message);

CRUMPLE_API CrumpleResult crumple_library_info(CrumpleLibraryInfo* info);
// Of the last call that failed on this thread, in UTF-8, and valid until the next does. Never null.
CRUMPLE_API const char* crumple_last_error(void);
// For the whole process. It hears every error, the baker's stages, and warnings about files. Null is silence.
CRUMPLE_API CrumpleResult crumple_set_log(CrumpleLogCallback callback, void* user);
CRUMPLE_API CrumpleResult crumple_default_conventions(CrumpleEngine engine, CrumpleConventions* conventions);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

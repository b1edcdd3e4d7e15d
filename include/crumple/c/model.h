// Baked cars. A model is immutable, and any number of worlds and threads may use it at once.
#pragma once

#include <crumple/c/base.h>

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming)

typedef int32_t CrumplePartKind;
enum {
    CRUMPLE_PART_KIND_OTHER,
    CRUMPLE_PART_KIND_DOOR,
    CRUMPLE_PART_KIND_BONNET,
    CRUMPLE_PART_KIND_BOOT,
    CRUMPLE_PART_KIND_BUMPER,
    CRUMPLE_PART_KIND_FENDER,
};

typedef int32_t CrumplePaneKind;
enum { CRUMPLE_PANE_KIND_WINDSCREEN, CRUMPLE_PANE_KIND_SIDE, CRUMPLE_PANE_KIND_REAR, CRUMPLE_PANE_KIND_ROOF };

typedef struct CrumpleBakeDef {
    const char* settings_path; // a TOML file of corrections to the baker's guesses, or null
    float mass_kg;             // 0 leaves it to the settings or the guess
    int32_t atlas_size;        // likewise
} CrumpleBakeDef;

// The frame's origin is on the ground, under the middle of the body. Names last until the model is destroyed.
typedef struct CrumpleModelInfo {
    const char* name;
    CrumpleBounds bounds;
    float mass_kg;
    CrumpleVec3 paint_colour; // linear
    int32_t part_count;       // part 0 is the shell
    int32_t wheel_count;      // front to rear, left before right
    int32_t pane_count;
    int32_t lamp_count;
    int32_t socket_count;
    int32_t mesh_count;
    int32_t material_count;
    int32_t texture_count;
} CrumpleModelInfo;

typedef struct CrumplePartInfo {
    const char* name;
    CrumplePartKind kind;
    float mass_kg;
    int32_t joint_count;
} CrumplePartInfo;

typedef struct CrumpleWheelInfo {
    const char* name;
    CrumpleVec3 centre_m;
    float radius_m;
    float width_m;
    int32_t axle; // counted from the front
} CrumpleWheelInfo;

typedef struct CrumplePaneInfo {
    const char* name;
    CrumplePaneKind kind;
    int32_t part;
    CrumpleVec3 centre_m;
    CrumpleVec3 normal; // outward
} CrumplePaneInfo;

// A lamp or a socket.
typedef struct CrumpleFittingInfo {
    const char* name;
    int32_t part;
    CrumplePose pose;
} CrumpleFittingInfo;

// These take a .crumple file. Every path is UTF-8.
CRUMPLE_API CrumpleResult crumple_model_load(const char* path, CrumpleModel* model);
CRUMPLE_API CrumpleResult crumple_model_decode(const uint8_t bytes[], int32_t count, CrumpleModel* model);
// Atomic.
CRUMPLE_API CrumpleResult crumple_model_save(CrumpleModel model, const char* path);
// Cars of this model live on.
CRUMPLE_API CrumpleResult crumple_model_destroy(CrumpleModel model);

CRUMPLE_API CrumpleResult crumple_default_bake_def(CrumpleBakeDef* def);
// From glTF, GLB, OBJ or FBX. It takes seconds, and needs a build with the baker.
CRUMPLE_API CrumpleResult crumple_model_bake(const char* path, const CrumpleBakeDef* def, CrumpleModel* model);

CRUMPLE_API CrumpleResult crumple_model_info(CrumpleModel model, const CrumpleConventions* conventions,
                                             CrumpleModelInfo* info);
CRUMPLE_API CrumpleResult crumple_model_part(CrumpleModel model, int32_t part, CrumplePartInfo* info);
CRUMPLE_API CrumpleResult crumple_model_wheel(CrumpleModel model, const CrumpleConventions* conventions, int32_t wheel,
                                              CrumpleWheelInfo* info);
CRUMPLE_API CrumpleResult crumple_model_pane(CrumpleModel model, const CrumpleConventions* conventions, int32_t pane,
                                             CrumplePaneInfo* info);
CRUMPLE_API CrumpleResult crumple_model_lamp(CrumpleModel model, const CrumpleConventions* conventions, int32_t lamp,
                                             CrumpleFittingInfo* info);
CRUMPLE_API CrumpleResult crumple_model_socket(CrumpleModel model, const CrumpleConventions* conventions,
                                               int32_t socket, CrumpleFittingInfo* info);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

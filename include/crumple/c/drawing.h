// All that a game's own renderer needs. See docs/own-renderer.md for how to use it.
#pragma once

#include <crumple/c/base.h>

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming)

typedef int32_t CrumpleMeshRole;
enum {
    CRUMPLE_MESH_ROLE_TRIM,
    CRUMPLE_MESH_ROLE_PAINT,
    CRUMPLE_MESH_ROLE_GLASS,
    CRUMPLE_MESH_ROLE_LAMP,
    CRUMPLE_MESH_ROLE_INTERIOR,
    CRUMPLE_MESH_ROLE_ENGINE,
    CRUMPLE_MESH_ROLE_WHEEL,
};

// What holds in any conventions and never changes. The pointers last until the model is destroyed.
typedef struct CrumpleMeshInfo {
    const char* name;
    CrumpleMeshRole role;
    int32_t material;
    int32_t part;
    int32_t pane, lamp, wheel; // or -1
    int32_t vertex_count;      // in each of these lists; one that the mesh lacks is null
    const CrumpleVec2* uvs;
    const CrumpleVec2* second_uvs;
    const CrumpleVec4* colours;
    const CrumpleVec2* atlas_uvs; // in the damage map
    const CrumpleVec3* embedding; // in lattice coordinates, for skinning on the GPU
    int32_t level_count;          // of detail
} CrumpleMeshInfo;

typedef struct CrumpleTextureUse {
    int32_t texture; // or -1
    int32_t uv_set;
    CrumpleVec2 offset;
    CrumpleVec2 scale;
    float rotation_rad;
} CrumpleTextureUse;

typedef int32_t CrumpleAlphaMode;
enum { CRUMPLE_ALPHA_MODE_OPAQUE, CRUMPLE_ALPHA_MODE_MASK, CRUMPLE_ALPHA_MODE_BLEND };

// In glTF's terms. Colours are linear.
typedef struct CrumpleMaterial {
    const char* name;
    CrumpleVec4 base_colour;
    CrumpleVec3 emissive;
    float metallic, roughness, clearcoat, clearcoat_roughness, transmission, normal_scale;
    CrumpleAlphaMode alpha_mode;
    float alpha_cutoff;
    CrumpleBool double_sided, unlit;
    CrumpleTextureUse base_colour_map, metallic_roughness_map, normal_map, occlusion_map, emissive_map;
} CrumpleMaterial;

typedef int32_t CrumpleSkinning;
enum {
    CRUMPLE_SKINNING_CPU, // vertices are bent
    CRUMPLE_SKINNING_GPU, // vertices stay as built, and `crumple_skinning_glsl` bends them by `node_rows`
};

// "Changed" means since the car was last drawn. Its own pointers last until the car is next drawn, or leaves.
typedef struct CrumpleDrawnCar {
    CrumplePose pose;
    const CrumpleVec3* node_rows; // an RGB32F texture, for skinning on the GPU
    int32_t node_count;           // its width
    int32_t node_row_count;
    const int32_t* changed_node_rows;
    int32_t changed_node_row_count;
    int32_t lattice_size_x, lattice_size_y, lattice_size_z;
    int32_t paint_size; // texels along a side of the damage map; 0 until the first mark
} CrumpleDrawnCar;

// The pointers stay the same until the car leaves the world, or is drawn with the other kind of skinning.
typedef struct CrumpleDrawnMesh {
    const CrumpleVec3* positions;
    const CrumpleVec3* normals;
    const CrumpleVec4* tangents;
    const float* crumpling; // 0 where the sheet is as built, up to 1 where it is folded flat
    const uint32_t* indices;
    int32_t vertex_count;
    int32_t index_count;
    CrumplePose pose; // takes the vertices into the car's frame
    int32_t node_row;
    CrumpleBool shown;
    CrumpleBool changed; // any of its vertices
} CrumpleDrawnMesh;

// In texels.
typedef struct CrumpleRect {
    int32_t x, y, width, height;
} CrumpleRect;

typedef int32_t CrumpleDebrisKind;
enum {
    CRUMPLE_DEBRIS_KIND_SHARD,
    CRUMPLE_DEBRIS_KIND_GLITTER,
    CRUMPLE_DEBRIS_KIND_CRUMB,
    CRUMPLE_DEBRIS_KIND_FASTENER,
    CRUMPLE_DEBRIS_KIND_FLAKE,
    CRUMPLE_DEBRIS_KIND_SPARK,
};

// A square card across its own up axis, cut out by one cell of the atlas. A spark is a streak along its velocity.
typedef struct CrumpleDebrisPiece {
    CrumpleVec3 position_m;
    float size_m;
    CrumpleQuat rotation;
    CrumpleVec3 velocity_mps;
    float heat;         // of a spark: from 1 when struck to 0 when it goes out
    CrumpleVec3 colour; // linear
    CrumpleDebrisKind kind;
    int32_t shape; // the cell in column `shape % 3` and row `shape / 3`
} CrumpleDebrisPiece;

// The pointers last until the world's debris is next drawn.
typedef struct CrumpleDrawnDebris {
    const CrumpleDebrisPiece* flying;
    const CrumpleDebrisPiece* settled;
    int32_t flying_count;
    int32_t settled_count;
    CrumpleBool settled_changed;
} CrumpleDrawnDebris;

// RGBA8, top row first.
typedef struct CrumpleImage {
    int32_t width, height;
    CrumpleBytes rgba;
} CrumpleImage;

CRUMPLE_API CrumpleResult crumple_model_mesh(CrumpleModel model, int32_t mesh, CrumpleMeshInfo* info);
CRUMPLE_API CrumpleResult crumple_model_material(CrumpleModel model, int32_t index, CrumpleMaterial* material);
// A PNG, JPEG or WebP file, which lasts until the model is destroyed.
CRUMPLE_API CrumpleResult crumple_model_texture(CrumpleModel model, int32_t texture, CrumpleBytes* encoded);

// Brings the car's buffers up to date: call it once a frame. The next four read what it left.
CRUMPLE_API CrumpleResult crumple_car_draw(CrumpleCar car, CrumpleSkinning skinning, CrumpleDrawnCar* drawn);
// In the model's order.
CRUMPLE_API CrumpleResult crumple_car_drawn_meshes(CrumpleCar car, CrumpleDrawnMesh meshes[], int32_t capacity,
                                                   int32_t* count);
// Level 0 is the finest.
CRUMPLE_API CrumpleResult crumple_car_drawn_indices(CrumpleCar car, int32_t mesh, int32_t level, uint32_t indices[],
                                                    int32_t capacity, int32_t* count);
// The damage map starts clean, as (128, 128, 0, 0).
CRUMPLE_API CrumpleResult crumple_car_changed_paint(CrumpleCar car, CrumpleRect rects[], int32_t capacity,
                                                    int32_t* count);
// RGBA8, x fastest, lowest y first.
CRUMPLE_API CrumpleResult crumple_car_read_paint(CrumpleCar car, CrumpleRect rect, uint8_t rgba[], int32_t capacity,
                                                 int32_t* count);
CRUMPLE_API const char* crumple_skinning_glsl(void);

CRUMPLE_API CrumpleResult crumple_world_draw_debris(CrumpleWorld world, CrumpleDrawnDebris* drawn);
CRUMPLE_API CrumpleResult crumple_world_clear_debris(CrumpleWorld world);
// It lasts for ever.
CRUMPLE_API CrumpleResult crumple_debris_atlas(CrumpleImage* atlas);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

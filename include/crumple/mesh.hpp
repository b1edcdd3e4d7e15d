// Triangle meshes and their materials, in glTF's terms.
#pragma once

#include <crumple/files.hpp>
#include <crumple/math.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace crumple {

// A PNG, JPEG or WebP file, kept encoded so that a baked car stays small and loads quickly.
struct Texture {
    std::string name;
    Bytes encoded;
};

enum class TextureWrap : std::uint8_t { repeat, clamp, mirror };

struct TextureUse {
    int texture = -1; // -1 for none
    int uv_set = 0;
    Vec2 offset{0};
    Vec2 scale{1};
    float rotation_rad = 0;
    TextureWrap wrap_u = TextureWrap::repeat;
    TextureWrap wrap_v = TextureWrap::repeat;
    bool nearest = false;
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

// Colours are linear.
struct Material {
    std::string name;
    Vec4 base_colour{1};
    float metallic = 0;
    float roughness = 0.5F;
    Vec3 emissive{0}; // may exceed 1
    float clearcoat = 0;
    float clearcoat_roughness = 0;
    float transmission = 0;
    float normal_scale = 1;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    bool unlit = false;
    TextureUse base_colour_map;
    TextureUse metallic_roughness_map;
    TextureUse normal_map;
    TextureUse occlusion_map;
    TextureUse emissive_map;
};

// Counter-clockwise triangles of one material. `normals` and each UV set have an entry for every position.
struct Mesh {
    std::string name; // of the artist's node
    int material = 0;
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<std::vector<Vec2>> uv_sets;
    std::vector<Vec4> colours; // empty, or one for every position
    std::vector<std::uint32_t> indices;
};

} // namespace crumple

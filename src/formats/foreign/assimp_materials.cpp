#include "formats/foreign/assimp_materials.hpp"

#include <cmath>

namespace crumple::formats::foreign {
namespace {

// Exporters disagree on which way opacity runs, and no artist means a surface to be invisible.
constexpr float least_opacity = 0.01F;

template <class Value>
Value property(const aiMaterial& source, const char* key, unsigned type, unsigned index, const Value& fallback) {
    Value value = fallback;
    return source.Get(key, type, index, value) == aiReturn_SUCCESS ? value : fallback;
}

Vec3 as_vector(const aiColor3D& colour) {
    return {colour.r, colour.g, colour.b};
}

TextureWrap wrap_of(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Clamp) return TextureWrap::clamp;
    return mode == aiTextureMapMode_Mirror ? TextureWrap::mirror : TextureWrap::repeat;
}

float roughness_of(const aiMaterial& source) {
    constexpr float without_highlight = 0.6F;
    const float given = property(source, AI_MATKEY_ROUGHNESS_FACTOR, -1.0F);
    if (given >= 0) return given;
    // The GGX lobe that is as wide as the Blinn-Phong highlight.
    const float exponent = property(source, AI_MATKEY_SHININESS, 0.0F);
    return exponent > 0 ? std::sqrt(std::sqrt(2 / (exponent + 2))) : without_highlight;
}

class ForeignMaterialReader {
public:
    ForeignMaterialReader(const aiScene& scene, Import& import) : scene_(scene), import_(import) {}

    Material read(const aiMaterial& source) {
        Material material;
        material.name = source.GetName().C_Str();
        const bool has_base = source.GetTextureCount(aiTextureType_BASE_COLOR) > 0;
        const aiTextureType colour_type = has_base ? aiTextureType_BASE_COLOR : aiTextureType_DIFFUSE;
        material.base_colour_map = read_use(source, colour_type);
        material.normal_map = read_use(source, aiTextureType_NORMALS);
        material.emissive_map = read_use(source, aiTextureType_EMISSIVE);

        // In the programs that write these files, a texture replaces the colour rather than tinting it.
        const aiColor3D diffuse = property(source, AI_MATKEY_COLOR_DIFFUSE, aiColor3D(1));
        const Vec3 colour = as_vector(property(source, AI_MATKEY_BASE_COLOR, diffuse));
        material.base_colour = Vec4(material.base_colour_map.texture >= 0 ? Vec3(1) : colour, 1);
        const Vec3 glow = as_vector(property(source, AI_MATKEY_COLOR_EMISSIVE, aiColor3D(0)));
        const bool glow_mapped = source.GetTextureCount(aiTextureType_EMISSIVE) > 0;
        material.emissive = glow_mapped ? Vec3(material.emissive_map.texture >= 0 ? 1 : 0) : glow;
        material.metallic = property(source, AI_MATKEY_METALLIC_FACTOR, 0.0F);
        material.roughness = roughness_of(source);
        material.clearcoat = property(source, AI_MATKEY_CLEARCOAT_FACTOR, 0.0F);
        material.clearcoat_roughness = property(source, AI_MATKEY_CLEARCOAT_ROUGHNESS_FACTOR, 0.0F);
        material.double_sided = property(source, AI_MATKEY_TWOSIDED, 0) != 0;

        const float opacity = property(source, AI_MATKEY_OPACITY, 1.0F);
        if (opacity >= least_opacity && opacity < 1) {
            material.base_colour.a = opacity;
            material.alpha_mode = AlphaMode::blend;
        } else if (material.base_colour_map.texture >= 0 && source.GetTextureCount(aiTextureType_OPACITY) > 0) {
            material.alpha_mode = AlphaMode::mask;
        }
        return material;
    }

private:
    TextureUse read_use(const aiMaterial& source, aiTextureType type) {
        aiString path;
        if (source.GetTexture(type, 0, &path) != aiReturn_SUCCESS || path.length == 0) return {};
        TextureUse use;
        use.texture = texture_at(path.C_Str());
        use.uv_set = property(source, AI_MATKEY_UVWSRC(type, 0), 0);
        use.wrap_u = wrap_of(static_cast<aiTextureMapMode>(property(source, AI_MATKEY_MAPPINGMODE_U(type, 0), 0)));
        use.wrap_v = wrap_of(static_cast<aiTextureMapMode>(property(source, AI_MATKEY_MAPPINGMODE_V(type, 0), 0)));
        const aiUVTransform transform = property(source, AI_MATKEY_UVTRANSFORM(type, 0), aiUVTransform());
        use.scale = {transform.mScaling.x, transform.mScaling.y};
        // V runs upwards in these files, and downwards in glTF.
        use.offset = {transform.mTranslation.x, 1 - transform.mScaling.y - transform.mTranslation.y};
        return use;
    }

    int texture_at(const char* path) {
        const aiTexture* embedded = scene_.GetEmbeddedTexture(path);
        // A height of 0 marks an encoded file, whose size is then the width.
        if (embedded == nullptr || embedded->mHeight != 0) return import_.add_texture_file(path);
        const auto [entry, is_new] = embedded_textures_.emplace(embedded, -1);
        if (is_new) {
            const auto* bytes = reinterpret_cast<const std::uint8_t*>(embedded->pcData);
            entry->second =
                import_.add_texture(aiScene::GetShortFilename(path), Bytes(bytes, bytes + embedded->mWidth));
        }
        return entry->second;
    }

    const aiScene& scene_;
    Import& import_;
    std::map<const aiTexture*, int> embedded_textures_;
};

} // namespace

void read_materials(const aiScene& scene, Import& import) {
    limits::materials.check(scene.mNumMaterials);
    ForeignMaterialReader reader(scene, import);
    for (const aiMaterial* source : std::span(scene.mMaterials, scene.mNumMaterials)) {
        import.model.materials.push_back(reader.read(*source));
    }
}

} // namespace crumple::formats::foreign

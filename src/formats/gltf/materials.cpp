#include "formats/gltf/materials.hpp"

#include "formats/gltf/constants.hpp"
#include "formats/text.hpp"

#include <algorithm>

namespace crumple::formats::gltf {
namespace {

TextureWrap wrap_of(const Field& field) {
    const std::size_t wrap = field.count(wrap_repeat);
    return wrap == wrap_clamp ? TextureWrap::clamp : wrap == wrap_mirror ? TextureWrap::mirror : TextureWrap::repeat;
}

float brightest(Vec3 colour) {
    return std::max({colour.r, colour.g, colour.b});
}

class MaterialReader {
public:
    explicit MaterialReader(Data& data) : data_(data) {}

    Material read(const Field& source) {
        Material material;
        material.name = source["name"].as_text();
        if (const Field specular = source.extension("KHR_materials_pbrSpecularGlossiness")) {
            read_specular_glossiness(specular, material);
        } else {
            const Field metal = source["pbrMetallicRoughness"];
            material.base_colour = metal["baseColorFactor"].vector(Vec4(1));
            material.metallic = metal["metallicFactor"].number(1);
            material.roughness = metal["roughnessFactor"].number(1);
            material.base_colour_map = read_use(metal["baseColorTexture"]);
            material.metallic_roughness_map = read_use(metal["metallicRoughnessTexture"]);
        }
        material.normal_map = read_use(source["normalTexture"]);
        material.normal_scale = source["normalTexture"]["scale"].number(1);
        material.occlusion_map = read_use(source["occlusionTexture"]);
        material.emissive_map = read_use(source["emissiveTexture"]);
        material.emissive = source["emissiveFactor"].vector(Vec3(0)) *
                            source.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
        // Without its mask, the whole surface would glow.
        if (source["emissiveTexture"] && material.emissive_map.texture < 0) material.emissive = Vec3(0);

        const Field coat = source.extension("KHR_materials_clearcoat");
        material.clearcoat = coat["clearcoatFactor"].number(0);
        material.clearcoat_roughness = coat["clearcoatRoughnessFactor"].number(0);
        material.transmission = source.extension("KHR_materials_transmission")["transmissionFactor"].number(0);
        material.unlit = static_cast<bool>(source.extension("KHR_materials_unlit"));
        const std::string_view alpha = source["alphaMode"].text();
        material.alpha_mode = alpha == "BLEND"  ? AlphaMode::blend
                              : alpha == "MASK" ? AlphaMode::mask
                                                : AlphaMode::opaque;
        material.alpha_cutoff = source["alphaCutoff"].number(material.alpha_cutoff);
        material.double_sided = source["doubleSided"].flag(false);
        return material;
    }

private:
    // A surface counts as metal by how far its specular colour outshines its diffuse one.
    void read_specular_glossiness(const Field& source, Material& material) {
        constexpr float dielectric_specular = 0.04F;
        constexpr float typical_glossiness = 0.6F;
        const Vec4 diffuse = source["diffuseFactor"].vector(Vec4(1));
        const Vec3 specular = source["specularFactor"].vector(Vec3(1));
        // The factors only scale a texture, whose channels do not fit a metallic-roughness map.
        const bool textured = static_cast<bool>(source["specularGlossinessTexture"]);
        const float shine = textured || source["diffuseTexture"] ? 0 : brightest(specular) - dielectric_specular;
        material.metallic = shine > 0 ? std::max(0.0F, 1 - brightest(Vec3(diffuse)) / shine) : 0;
        material.base_colour = Vec4(glm::mix(Vec3(diffuse), specular, material.metallic), diffuse.a);
        material.roughness = 1 - source["glossinessFactor"].number(1) * (textured ? typical_glossiness : 1);
        material.base_colour_map = read_use(source["diffuseTexture"]);
    }

    TextureUse read_use(const Field& source) {
        if (!source) return {};
        const Field textures = data_.root["textures"];
        const Field texture = textures.at(source["index"].index_into(textures));
        TextureUse use;
        const Field webp = texture.extension("EXT_texture_webp")["source"];
        if (webp) use.texture = texture_of_image(webp);
        if (use.texture < 0 && texture["source"]) use.texture = texture_of_image(texture["source"]);
        if (!webp && !texture["source"]) {
            data_.import.warn_of_texture(texture["name"].as_text(), "it has no PNG, JPEG or WebP image");
        }

        const Field transform = source.extension("KHR_texture_transform");
        const std::size_t uv_set = transform["texCoord"].count(source["texCoord"].count(0));
        use.uv_set = static_cast<int>(std::min<std::size_t>(uv_set, limits::uv_sets));
        use.offset = transform["offset"].vector(Vec2(0));
        use.scale = transform["scale"].vector(Vec2(1));
        use.rotation_rad = transform["rotation"].number(0);
        if (texture["sampler"]) {
            const Field samplers = data_.root["samplers"];
            const Field sampler = samplers.at(texture["sampler"].index_into(samplers));
            use.wrap_u = wrap_of(sampler["wrapS"]);
            use.wrap_v = wrap_of(sampler["wrapT"]);
            use.nearest = sampler["magFilter"].count(filter_linear) == filter_nearest;
        }
        return use;
    }

    int texture_of_image(const Field& reference) {
        const std::size_t index = reference.index_into(data_.root["images"]);
        const auto [entry, is_new] = texture_of_image_.emplace(index, -1);
        if (is_new) entry->second = read_image(data_.root["images"].at(index), index);
        return entry->second;
    }

    int read_image(const Field& image, std::size_t index) {
        Import& import = data_.import;
        const std::string name = image["name"] ? image["name"].as_text() : "image " + std::to_string(index);
        try {
            if (image["bufferView"]) {
                const ByteSpan bytes = data_.view(image["bufferView"]);
                import.decoded_bytes.spend(bytes.size());
                return import.add_texture(name, Bytes(bytes.begin(), bytes.end()));
            }
            const std::string_view uri = image["uri"].text();
            if (std::optional<Bytes> bytes = decode_data_uri(uri)) return import.add_texture(name, *std::move(bytes));
            return import.add_texture_file(decode_percents(uri));
        } catch (const Failure& failure) {
            import.warn_of_texture(name, failure.what());
            return -1;
        }
    }

    Data& data_;
    std::map<std::size_t, int> texture_of_image_;
};

} // namespace

void read_materials(Data& data) {
    limits::materials.check(data.root["materials"].size());
    MaterialReader reader(data);
    for (const Field& source : data.root["materials"].items())
        data.import.model.materials.push_back(reader.read(source));
}

} // namespace crumple::formats::gltf

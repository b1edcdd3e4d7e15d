#include "formats/gltf/constants.hpp"
#include "formats/gltf/write_file.hpp"
#include "formats/image_kind.hpp"
#include "formats/repair.hpp"
#include "formats/text.hpp"

namespace crumple {
namespace {

using namespace formats;
using namespace formats::gltf;
int wrap_code(TextureWrap wrap) {
    return wrap == TextureWrap::clamp ? wrap_clamp : wrap == TextureWrap::mirror ? wrap_mirror : wrap_repeat;
}

// Writes a transform as translation, rotation and scale. glTF cannot express one that shears or flattens.
bool write_transform(const Mat4& local, Json& node) {
    constexpr float tolerance = 1e-5F;
    Mat3 axes(local);
    Vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (glm::determinant(axes) < 0) scale.x = -scale.x;
    for (int axis = 0; axis < 3; ++axis) axes[axis] /= scale[axis];
    const Quat rotation = glm::normalize(glm::quat_cast(axes));
    const Mat3 rebuilt = glm::mat3_cast(rotation);
    for (int axis = 0; axis < 3; ++axis) {
        if (!is_finite(axes[axis]) || glm::distance(axes[axis], rebuilt[axis]) > tolerance) return false;
    }
    if (Vec3(local[3]) != Vec3(0)) node["translation"] = as_json(Vec3(local[3]));
    const Vec4 xyzw = glm::clamp(Vec4(rotation.x, rotation.y, rotation.z, rotation.w), -1.0F, 1.0F);
    if (Vec3(xyzw) != Vec3(0)) node["rotation"] = as_json(xyzw);
    if (scale != Vec3(1)) node["scale"] = as_json(scale);
    return true;
}

Mesh transformed(Mesh mesh, const Mat4& transform) {
    transform_vertices(mesh, transform);
    if (glm::determinant(Mat3(transform)) >= 0) return mesh;
    for (std::size_t at = 0; at + 2 < mesh.indices.size(); at += 3) std::swap(mesh.indices[at], mesh.indices[at + 1]);
    return mesh;
}

class GlbWriter : GlbFile {
public:
    GlbWriter(const Model& model, const Additions& additions)
        : model_(model), additions_(additions), image_of_texture_(model.textures.size(), -1) {}

    Bytes write() {
        root_["asset"]["version"] = "2.0";
        root_["asset"]["generator"] = "Crumple";
        for (Material material : model_.materials) {
            repair_material(material);
            uv_sets_needed_.push_back(uv_sets_needed(material));
            add_material(material);
        }
        for (const ModelNode& node : model_.nodes) add_node(node);
        if (!model_.nodes.empty()) root_["scene"] = 0;
        if (root_.contains("animations")) root_["animations"][0]["name"] = additions_.animation_name;
        for (const std::string& name : extensions_) root_["extensionsUsed"].push_back(name);
        if (extensions_.contains("EXT_texture_webp")) root_["extensionsRequired"].push_back("EXT_texture_webp");
        if (!binary_.empty()) root_["buffers"][0]["byteLength"] = binary_.size();
        return pack();
    }

private:
    Json& extension(Json& owner, const std::string& name) {
        extensions_.insert(name);
        return owner["extensions"][name] = Json::object();
    }

    template <class Value>
    std::size_t add_attribute(const std::vector<Value>& values, const Mesh& mesh) {
        if (values.size() != mesh.positions.size()) fail(mesh, "has attributes of different lengths");
        for (const Value& value : values) {
            if (!is_finite(value)) fail(mesh, "holds a number that is not finite");
        }
        const std::size_t view = add_view(values.data(), values.size() * sizeof(Value), target_vertices);
        return add_accessor(view, type_float, "VEC" + std::to_string(Value::length()), values.size());
    }

    std::size_t add_indices(const Mesh& mesh) {
        const std::vector<std::uint32_t>& wide = mesh.indices;
        if (wide.size() % 3 != 0 || std::ranges::max(wide) >= mesh.positions.size()) fail(mesh, "has faulty indices");
        if (mesh.positions.size() > UINT16_MAX) {
            return add_accessor(add_view(wide.data(), 4 * wide.size(), target_indices), type_uint32, "SCALAR",
                                wide.size());
        }
        const std::vector<std::uint16_t> narrow(wide.begin(), wide.end());
        return add_accessor(add_view(narrow.data(), 2 * wide.size(), target_indices), type_uint16, "SCALAR",
                            wide.size());
    }

    [[noreturn]] static void fail(const Mesh& mesh, const std::string& problem) {
        throw Failure("mesh " + in_quotes(mesh.name) + " " + problem);
    }

    Json primitive_of(const Mesh& mesh) {
        Json primitive;
        primitive["indices"] = add_indices(mesh);
        Json& attributes = primitive["attributes"];
        attributes["POSITION"] = add_attribute(mesh.positions, mesh);
        Bounds bounds;
        for (const Vec3& position : mesh.positions) bounds.add(position);
        root_["accessors"].back()["min"] = as_json(bounds.low);
        root_["accessors"].back()["max"] = as_json(bounds.high);

        std::vector<Vec3> normals = mesh.normals;
        for (Vec3& normal : normals) normal = direction_of(normal).value_or(Vec3(0, 1, 0));
        if (!normals.empty()) attributes["NORMAL"] = add_attribute(normals, mesh);
        std::vector<Vec4> colours = mesh.colours;
        for (Vec4& colour : colours) colour = glm::clamp(colour, 0.0F, 1.0F);
        if (!colours.empty()) attributes["COLOR_0"] = add_attribute(colours, mesh);

        std::size_t uv_sets = mesh.uv_sets.size();
        if (!model_.materials.empty()) {
            if (static_cast<std::size_t>(mesh.material) >= model_.materials.size()) fail(mesh, "names no material");
            primitive["material"] = mesh.material;
            uv_sets = std::max(uv_sets, uv_sets_needed_[mesh.material]);
        }
        for (std::size_t set = 0; set < uv_sets; ++set) {
            const bool present = set < mesh.uv_sets.size() && !mesh.uv_sets[set].empty();
            attributes["TEXCOORD_" + std::to_string(set)] =
                add_attribute(present ? mesh.uv_sets[set] : std::vector(mesh.positions.size(), Vec2(0)), mesh);
        }
        primitive["extras"]["name"] = mesh.name;
        return primitive;
    }

    void add_to_primitive(const MeshAdditions& more, const Mesh& mesh, Json& primitive) {
        for (const auto& [name, values] : more.vec3_attributes)
            primitive["attributes"][name] = add_attribute(values, mesh);
        for (const auto& [name, values] : more.vec4_attributes)
            primitive["attributes"][name] = add_attribute(values, mesh);
        for (const MorphTarget& target : more.targets)
            append(primitive["targets"], add_target(target, mesh.positions.size()));
        if (!more.extras.empty()) primitive["extras"].update(Json::parse(more.extras));
    }

    void add_node(const ModelNode& node) {
        const int index = static_cast<int>(written_to_world_.size());
        if (node.parent >= index) throw Failure("node " + in_quotes(node.name) + " comes before its parent");
        if (!is_finite(node.to_world))
            throw Failure("the transform of node " + in_quotes(node.name) + " is not finite");
        const Mat4 parent = node.parent < 0 ? Mat4(1) : written_to_world_[node.parent];
        const Mat4 local =
            parent == node.to_world ? Mat4(1) : Mat4(glm::inverse(glm::dmat4(parent)) * glm::dmat4(node.to_world));

        Json json = Json::object();
        if (!node.name.empty()) json["name"] = node.name;
        for (const auto& [key, value] : node.extras) json["extras"][key] = value;
        const bool expressed = write_transform(local, json);
        written_to_world_.push_back(expressed ? node.to_world : parent);
        Json mesh_json;
        const NodeAdditions none;
        const NodeAdditions& more = additions_.nodes.empty() ? none : additions_.nodes[index];
        for (std::size_t at = 0; at < node.meshes.size(); ++at) {
            const Mesh& mesh = node.meshes[at];
            if (mesh.indices.empty()) continue;
            Json primitive = expressed ? primitive_of(mesh) : primitive_of(transformed(mesh, local));
            if (!more.meshes.empty()) add_to_primitive(more.meshes[at], mesh, primitive);
            append(mesh_json["primitives"], std::move(primitive));
        }
        if (!more.extras.empty()) json["extras"].update(Json::parse(more.extras));
        if (more.hidden) json["scale"] = as_json(Vec3(0));
        for (const Track& track : more.tracks) add_track(index, track);
        if (!mesh_json.is_null()) {
            if (!node.name.empty()) mesh_json["name"] = node.name;
            json["mesh"] = append(root_["meshes"], std::move(mesh_json));
        }
        append(root_["nodes"], std::move(json));
        append(node.parent < 0 ? root_["scenes"][0]["nodes"] : root_["nodes"][node.parent]["children"], index);
    }

    Json texture_of(const TextureUse& use) {
        if (static_cast<std::size_t>(use.texture) >= model_.textures.size())
            throw Failure("a material names no texture");
        const Texture& source = model_.textures[use.texture];
        const ImageKind kind = image_kind(source.encoded);
        if (kind == ImageKind::other) throw Failure("texture " + in_quotes(source.name) + " is not PNG, JPEG or WebP");
        int& image_index = image_of_texture_[use.texture];
        if (image_index < 0) {
            Json image;
            image["name"] = source.name;
            image["mimeType"] = kind == ImageKind::png    ? "image/png"
                                : kind == ImageKind::jpeg ? "image/jpeg"
                                                          : "image/webp";
            image["bufferView"] = add_view(source.encoded.data(), source.encoded.size());
            image_index = static_cast<int>(append(root_["images"], std::move(image)));
        }
        Json sampler;
        sampler["magFilter"] = use.nearest ? filter_nearest : filter_linear;
        sampler["minFilter"] = use.nearest ? filter_nearest : filter_trilinear;
        sampler["wrapS"] = wrap_code(use.wrap_u);
        sampler["wrapT"] = wrap_code(use.wrap_v);
        Json texture;
        texture["sampler"] = add_once("samplers", std::move(sampler));
        (kind == ImageKind::webp ? extension(texture, "EXT_texture_webp") : texture)["source"] = image_index;
        return texture;
    }

    std::size_t add_once(const std::string& array, Json item) {
        const auto [entry, is_new] = shared_items_.emplace(array + item.dump(), 0);
        if (is_new) entry->second = append(root_[array], std::move(item));
        return entry->second;
    }

    void add_use(Json& owner, const char* key, const TextureUse& use) {
        if (use.texture < 0) return;
        Json& json = owner[key];
        json["index"] = add_once("textures", texture_of(use));
        if (use.uv_set != 0) json["texCoord"] = use.uv_set;
        if (use.offset == Vec2(0) && use.scale == Vec2(1) && use.rotation_rad == 0) return;
        Json& transform = extension(json, "KHR_texture_transform");
        transform["offset"] = as_json(use.offset);
        transform["scale"] = as_json(use.scale);
        transform["rotation"] = use.rotation_rad;
    }

    void add_material(const Material& material) {
        Json json;
        json["name"] = material.name;
        Json& metal = json["pbrMetallicRoughness"];
        metal["baseColorFactor"] = as_json(material.base_colour);
        metal["metallicFactor"] = material.metallic;
        metal["roughnessFactor"] = material.roughness;
        add_use(metal, "baseColorTexture", material.base_colour_map);
        add_use(metal, "metallicRoughnessTexture", material.metallic_roughness_map);
        add_use(json, "normalTexture", material.normal_map);
        if (material.normal_map.texture >= 0) json["normalTexture"]["scale"] = material.normal_scale;
        add_use(json, "occlusionTexture", material.occlusion_map);
        add_use(json, "emissiveTexture", material.emissive_map);

        const float strength = std::max({1.0F, material.emissive.r, material.emissive.g, material.emissive.b});
        if (material.emissive != Vec3(0)) json["emissiveFactor"] = as_json(material.emissive / strength);
        if (strength > 1) extension(json, "KHR_materials_emissive_strength")["emissiveStrength"] = strength;
        if (material.clearcoat > 0) {
            Json& coat = extension(json, "KHR_materials_clearcoat");
            coat["clearcoatFactor"] = material.clearcoat;
            coat["clearcoatRoughnessFactor"] = material.clearcoat_roughness;
        }
        if (material.transmission > 0) {
            extension(json, "KHR_materials_transmission")["transmissionFactor"] = material.transmission;
        }
        if (material.unlit) extension(json, "KHR_materials_unlit");
        if (material.alpha_mode == AlphaMode::blend) json["alphaMode"] = "BLEND";
        if (material.alpha_mode == AlphaMode::mask) {
            json["alphaMode"] = "MASK";
            json["alphaCutoff"] = material.alpha_cutoff;
        }
        if (material.double_sided) json["doubleSided"] = true;
        append(root_["materials"], std::move(json));
    }

    const Model& model_;
    const Additions& additions_;
    std::set<std::string> extensions_;
    std::map<std::string, std::size_t> shared_items_;
    std::vector<int> image_of_texture_;
    std::vector<std::size_t> uv_sets_needed_; // by material
    std::vector<Mat4> written_to_world_;      // differs from the node's own where its vertices took the transform
};

} // namespace

Result<Bytes> formats::gltf::encode_glb(const Model& model, const Additions& additions) {
    return catch_failure("cannot encode a GLB file", [&] { return GlbWriter(model, additions).write(); });
}

Result<Bytes> encode_glb(const Model& model) {
    return formats::gltf::encode_glb(model, {});
}

} // namespace crumple

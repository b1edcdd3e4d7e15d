#include "scene/scene_track.hpp"

#include "core/geometry.hpp"
#include "core/trig.hpp"
#include "scene/scene_props.hpp"

#include <crumple/image.hpp>
#include <crumple/level.hpp>
#include <crumple/model_file.hpp>

#include <algorithm>

namespace crumple::scene {
namespace {

using formats::TomlTable;
namespace fs = std::filesystem;

constexpr float road_friction = 0.5F;

std::string lower_case(std::string text) {
    for (char& letter : text) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return text;
}

// Linear. The renderer draws a prop in one colour.
Vec3 mean_colour(const Model& model, const Material& material) {
    // Nothing outdoors is whiter than this, and glTF's default is pure white.
    constexpr float brightest = 0.75F;
    constexpr std::size_t most_samples = 4096;
    Vec3 colour(material.base_colour);
    if (const int texture = material.base_colour_map.texture; texture >= 0) {
        if (const Result<Image> image = decode_image(model.textures[texture].encoded)) {
            const Bytes& rgba = image->rgba;
            Vec4 sum(0);
            for (std::size_t at = 0; at < rgba.size(); at += 4 * (rgba.size() / 4 / most_samples | 1U)) {
                const Vec3 encoded = Vec3(rgba[at], rgba[at + 1], rgba[at + 2]) / 255.0F;
                sum += Vec4(glm::pow(encoded, Vec3(2.2F)), 1) * static_cast<float>(rgba[at + 3]);
            }
            if (sum.a > 0) colour *= Vec3(sum) / sum.a;
        }
    }
    return glm::min(colour, brightest);
}

// A node and all that hangs from it, or every mesh of a material.
void leave_out(Model& model, const TomlTable& table) {
    for (const std::string& name : table.texts("ignore").value_or(std::vector<std::string>())) {
        bool is_known = std::ranges::find(model.materials, name, &Material::name) != model.materials.end();
        std::vector<bool> is_out;
        for (ModelNode& node : model.nodes) {
            is_out.push_back(node.name == name || (node.parent >= 0 && is_out[node.parent]));
            is_known = is_known || is_out.back();
            std::erase_if(node.meshes, [&](const Mesh& mesh) {
                return is_out.back() || model.materials[mesh.material].name == name;
            });
        }
        if (!is_known) table.refuse("ignore", "names \"" + name + "\", which is no node or material of the track");
    }
}

std::map<std::string, SurfaceId> read_materials(const Model& model, const TomlTable& table) {
    std::map<std::string, SurfaceId> surfaces;
    for (const TomlTable& entry : table.tables("material")) {
        entry.require("name");
        entry.require("surface");
        const std::string name = *entry.text("name");
        if (std::ranges::find(model.materials, name, &Material::name) == model.materials.end())
            entry.refuse("name", "is no material of the track");
        surfaces[name] = *read_surface(entry);
        if (builtin_surface(surfaces[name]).patch_only) entry.refuse("surface", "exists only as a patch");
    }
    return surfaces;
}

// A marker has no mesh, which tells it from a start line or a gantry. A car stands upright on it, facing its +Z.
std::optional<Pose> marked_start(const Model& model) {
    for (const ModelNode& node : model.nodes) {
        const std::string name = lower_case(node.name.substr(0, node.name.find('.')));
        if (!node.meshes.empty() || (name != "start" && name != "spawn")) continue;
        const Vec3 ahead(node.to_world[2]);
        return Pose{Vec3(node.to_world[3]), trig::rotation({0, 1, 0}, trig::atan2(ahead.x, ahead.z))};
    }
    return std::nullopt;
}

} // namespace

bool is_track_file(const fs::path& file) {
    const std::string extension = lower_case(file.extension().string());
    return extension == ".glb" || extension == ".gltf" || extension == ".obj" || extension == ".fbx";
}

TomlTable scene_of_track(const fs::path& file) {
    return TomlTable::parse("track = " + formats::toml_quote(file.filename().string()), file.string());
}

std::optional<Track> read_track(const TomlTable& root, const fs::path& folder) {
    if (!root.has("track")) return std::nullopt;
    const bool is_brief = root.holds_text("track");
    const TomlTable table = is_brief ? root : *root.table("track");
    const std::string_view key = is_brief ? "track" : "file";
    table.require(key);
    Result<Model> model = read_model(path_beside(folder, *table.text(key)));
    if (!model) table.refuse(key, "cannot be used: " + model.error().message);
    std::map<std::string, SurfaceId> surfaces;
    if (!is_brief) {
        const float scale = table.number("scale", 1e-4F, 1e4F).value_or(1);
        for (ModelNode& node : model->nodes) node.to_world = Mat4(Mat3(scale)) * node.to_world;
        surfaces = read_materials(*model, table);
    }
    const std::optional<Pose> marked = marked_start(*model);
    if (!is_brief) leave_out(*model, table);

    Track track{.warnings = model->warnings};
    for (LevelPiece& piece : pieces_of(*model)) {
        const auto is_near = [](Vec3 point_m) { return glm::length(point_m) <= farthest_m; };
        if (!std::ranges::all_of(std::get<TriangleMesh>(piece.shape).vertices_m, is_near))
            table.refuse(key, "reaches more than 100 km from its origin; set the track's scale");
        const auto chosen = surfaces.find(piece.material);
        SceneProp prop{{.shape = std::move(piece.shape), .friction = road_friction},
                       chosen != surfaces.end() ? chosen->second : guess_surface(piece.material)};
        if (!prop.surface) prop.colour = mean_colour(*model, model->materials[piece.model_material]);
        track.props.push_back(std::move(prop));
    }
    if (track.props.empty()) table.refuse(key, "has no triangles");
    const std::optional<Pose> start = marked ? marked : find_start(track.props);
    if (!start) {
        table.refuse(key,
                     "has no level place that is large enough for a car; check that +Y is up and the units are "
                     "metres, or add an empty node named \"start\"");
    }
    track.start = *start;
    return track;
}

} // namespace crumple::scene

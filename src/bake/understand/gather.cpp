// From a model's nodes to a scene.
#include "bake/understand/scene.hpp"
#include "core/failure.hpp"
#include "formats/toml_table.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <algorithm>

namespace crumple::bake {
namespace {

constexpr float weld_share_of_size = 1e-5F;
constexpr float largest_coordinate = 1e9F;

// What a node passes on to its meshes and to its descendants.
struct Lineage {
    Hints hints;
    bool collider = false;
    bool dropped = false;
    bool kept = false;
    std::optional<int> detail_level;
    std::optional<MeshRole> role;
};

bool lists(const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
}

bool marked_as_collider(const ModelNode& node) {
    return std::ranges::any_of(node.extras, [](const auto& extra) {
        const bool one_word = extra.second.find_first_of(" {[") == std::string::npos;
        return one_word && Hints(extra.second).has(Hint::collider);
    });
}

std::vector<Lineage> trace_lineages(const Model& model, const BakeSettings& settings) {
    std::vector<std::size_t> indices_below(model.nodes.size());
    std::size_t all_indices = 0;
    for (std::size_t at = model.nodes.size(); at-- > 0;) {
        for (const Mesh& mesh : model.nodes[at].meshes) indices_below[at] += mesh.indices.size();
        const int parent = model.nodes[at].parent;
        (parent >= 0 ? indices_below[parent] : all_indices) += indices_below[at];
    }
    std::vector<Lineage> lineages;
    for (const ModelNode& node : model.nodes) {
        Lineage lineage = node.parent >= 0 ? lineages[node.parent] : Lineage{};
        // The name of a node that holds most of the model describes the car, not a part of it.
        const std::size_t below = indices_below[lineages.size()];
        const Hints hints(node.name);
        if (hints.any() && 2 * below < all_indices) lineage.hints = hints;
        if (below < all_indices) lineage.collider |= hints.has(Hint::collider) || marked_as_collider(node);
        if (const auto level = detail_level_in(node.name)) lineage.detail_level = level;
        lineage.dropped |= lists(settings.drop, node.name);
        lineage.kept |= lists(settings.keep, node.name);
        if (const auto role = settings.roles.find(node.name); role != settings.roles.end()) lineage.role = role->second;
        lineages.push_back(lineage);
    }
    return lineages;
}

int finest_detail_level(const Model& model, const std::vector<Lineage>& lineages) {
    int finest = std::numeric_limits<int>::max();
    for (std::size_t at = 0; at < lineages.size(); ++at) {
        if (!model.nodes[at].meshes.empty()) finest = std::min(finest, lineages[at].detail_level.value_or(finest));
    }
    return finest;
}

void warn_of_unknown_names(const Model& model, const BakeSettings& settings, std::vector<std::string>& warnings) {
    std::vector<std::string> wanted = settings.drop;
    wanted.insert(wanted.end(), settings.keep.begin(), settings.keep.end());
    for (const auto& [name, role] : settings.roles) wanted.push_back(name);
    std::vector<std::string> known;
    known.reserve(model.nodes.size() + model.materials.size());
    for (const ModelNode& node : model.nodes) known.push_back(node.name);
    for (const Material& material : model.materials) known.push_back(material.name);
    for (const std::string& name : wanted) {
        if (lists(known, name)) continue;
        const auto nearest = formats::nearest_name(name, known);
        warnings.push_back(fmt::format("the settings name \"{}\", but the model has no such node or material{}", name,
                                       nearest ? fmt::format("; did you mean \"{}\"?", *nearest) : ""));
    }
}

// A model from a file is sound already, but a program may build its own.
void check_model(const Model& model) {
    for (const Material& material : model.materials) {
        for (const TextureUse& use : {material.base_colour_map, material.emissive_map}) {
            if (use.texture < std::ssize(model.textures) && use.uv_set >= 0) continue;
            throw Failure(fmt::format("material \"{}\" names a texture that the model lacks", material.name));
        }
    }
    for (int at = 0; at < std::ssize(model.nodes); ++at) {
        const ModelNode& node = model.nodes[at];
        const auto require = [&](bool holds, std::string_view fault) {
            if (!holds) throw Failure(fmt::format("node \"{}\" {}", node.name, fault));
        };
        require(node.parent < at, "comes before its parent");
        for (const Mesh& mesh : node.meshes) {
            const std::size_t count = mesh.positions.size();
            require(mesh.material >= 0 && mesh.material < std::ssize(model.materials),
                    "names a material that the model lacks");
            require(std::ranges::all_of(mesh.indices, [&](std::uint32_t index) { return index < count; }),
                    "has an index out of range");
            const bool full_uvs =
                std::ranges::all_of(mesh.uv_sets, [&](const auto& uvs) { return uvs.size() == count; });
            require(mesh.normals.size() == count && full_uvs && (mesh.colours.empty() || mesh.colours.size() == count),
                    "lacks a normal, UV or colour for some of its vertices");
        }
    }
}

void add_mesh(Scene& scene, SourceMesh source) {
    const ModelNode& node = scene.model->nodes[source.node];
    source.first_point = static_cast<std::uint32_t>(scene.file_points.size());
    for (const Vec3 position : source.mesh->positions) {
        const Vec3 point(node.to_world * Vec4(position, 1));
        if (!glm::all(glm::lessThan(glm::abs(point), Vec3(largest_coordinate)))) {
            throw Failure(fmt::format("node \"{}\" lies more than a billion units from the origin", node.name));
        }
        scene.file_points.push_back(point);
    }
    const bool mirrored = glm::determinant(glm::dmat3(Mat3(node.to_world))) < 0;
    const std::vector<std::uint32_t>& indices = source.mesh->indices;
    for (std::size_t at = 0; at + 2 < indices.size(); at += 3) {
        Face face{{indices[at], indices[at + 1], indices[at + 2]}, static_cast<int>(scene.meshes.size())};
        for (std::uint32_t& corner : face.corners) corner += source.first_point;
        if (mirrored) std::swap(face.corners[1], face.corners[2]);
        scene.faces.push_back(face);
    }
    scene.meshes.push_back(source);
}

// Gives equal values equal numbers, counting up from 0 in order of first appearance.
template <class T>
std::vector<std::uint32_t> number_values(const std::vector<T>& values) {
    std::vector<std::uint32_t> numbers(values.size());
    meshopt_generateVertexRemap(numbers.data(), nullptr, values.size(), values.data(), values.size(), sizeof(T));
    return numbers;
}

std::vector<std::uint32_t> weld(const std::vector<Vec3>& points) {
    // The middle four fifths of the points give the size, so that a sky box or a stray does not.
    Bounds core;
    std::vector<float> values(points.size());
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::transform(points, values.begin(), [&](Vec3 point) { return point[axis]; });
        const auto tenth = static_cast<std::ptrdiff_t>(values.size() / 10);
        std::ranges::nth_element(values, values.begin() + tenth);
        core.low[axis] = values[tenth];
        std::ranges::nth_element(values, values.end() - 1 - tenth);
        core.high[axis] = *(values.end() - 1 - tenth);
    }
    const float step = std::max(glm::length(core.size()) * weld_share_of_size, 1e-20F);
    std::vector<Vec3> spots(points.size());
    // Adding zero turns -0 into +0.
    std::ranges::transform(points, spots.begin(),
                           [&](Vec3 point) { return glm::floor((point - core.low) / step + 0.5F) + 0.0F; });
    return number_values(spots);
}

// The faces of each mesh, less those without area and those that repeat an earlier one.
std::vector<FaceIds> distinct_faces(Scene& scene) {
    std::vector<std::array<std::uint32_t, 4>> keys;
    keys.reserve(scene.faces.size());
    for (std::uint32_t face = 0; face < scene.faces.size(); ++face) {
        const auto [a, b, c] = scene.faces[face].corners;
        // A see-through layer over another surface is a decal, not a copy.
        const bool layer = scene.material_of(face).alpha_mode != AlphaMode::opaque;
        const auto material = static_cast<std::uint32_t>(layer ? scene.mesh_of(face).mesh->material + 1 : 0);
        std::array key{scene.welded[a], scene.welded[b], scene.welded[c], material};
        std::rotate(key.begin(), std::min_element(key.begin(), key.end() - 1), key.end() - 1);
        keys.push_back(key);
    }
    const std::vector<std::uint32_t> numbers = number_values(keys);
    std::vector<FaceIds> by_mesh(scene.meshes.size());
    std::vector<bool> seen(keys.size());
    std::vector<bool> repeats(scene.meshes.size());
    for (std::uint32_t face = 0; face < keys.size(); ++face) {
        const auto& key = keys[face];
        if (key[0] == key[1] || key[1] == key[2] || key[2] == key[0]) continue;
        if (seen[numbers[face]] && !scene.mesh_of(face).kept) {
            repeats[scene.faces[face].mesh] = true;
        } else {
            by_mesh[scene.faces[face].mesh].push_back(face);
        }
        seen[numbers[face]] = true;
    }
    for (std::size_t mesh = 0; mesh < by_mesh.size(); ++mesh) {
        if (repeats[mesh] && by_mesh[mesh].empty()) scene.note_dropped(scene.meshes[mesh].node, "a coincident copy");
    }
    return by_mesh;
}

} // namespace

Scene gather_scene(const Model& model, const BakeSettings& settings, std::vector<std::string>& warnings) {
    check_model(model);
    warn_of_unknown_names(model, settings, warnings);
    Scene scene{&model};
    const std::vector<Lineage> lineages = trace_lineages(model, settings);
    const int finest = finest_detail_level(model, lineages);
    std::vector<Hints> material_hints;
    material_hints.reserve(model.materials.size());
    for (const Material& material : model.materials) material_hints.emplace_back(material.name);

    for (int node = 0; node < std::ssize(model.nodes); ++node) {
        const Lineage& lineage = lineages[node];
        for (const Mesh& mesh : model.nodes[node].meshes) {
            const std::string& material = model.materials[mesh.material].name;
            SourceMesh source{&mesh, node, 0, lineage.hints, material_hints[mesh.material]};
            source.kept = lineage.kept || lists(settings.keep, material);
            const auto role = settings.roles.find(material);
            source.role = role != settings.roles.end() ? role->second : lineage.role;
            if (!source.kept && (lineage.dropped || lists(settings.drop, material))) {
                scene.note_dropped(node, "dropped by the settings");
            } else if (!source.kept && (lineage.collider || source.material_hints.has(Hint::collider))) {
                scene.note_dropped(node, "a collider");
            } else if (!source.kept && lineage.detail_level.value_or(finest) > finest) {
                scene.note_dropped(node, "a coarser level of detail");
            } else {
                add_mesh(scene, source);
            }
        }
    }
    if (scene.faces.empty()) throw Failure("there are no visible triangles in it, so it is not a car");

    scene.points = scene.file_points;
    scene.welded = weld(scene.file_points);
    for (const FaceIds& faces : distinct_faces(scene)) {
        for (FaceIds& group : connected_groups(scene, faces)) scene.pieces.push_back(scene.measure(std::move(group)));
    }
    if (scene.pieces.empty()) throw Failure("none of its triangles has any area, so it is not a car");
    return scene;
}

} // namespace crumple::bake

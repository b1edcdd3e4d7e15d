#include "formats/gltf/write.hpp"
#include "scene/car_export.hpp"

#include <crumple/car_meshes.hpp>
#include <crumple/gltf_export.hpp>
#include <crumple/own_renderer.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace crumple {
namespace {

namespace gltf = formats::gltf;
using Json = nlohmann::json;

constexpr int layout_version = 1;
constexpr std::array<const char*, 7> role_names = {"trim", "paint", "glass", "lamp", "interior", "engine", "wheel"};

std::string as_extras(const Json& ours) {
    return Json{{"crumple", ours}}.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json describe_car(const CarModel& car) {
    Json nodes_m = Json::array();
    for (const LatticeNode& node : car.lattice.nodes) {
        for (int axis = 0; axis < 3; ++axis) nodes_m.push_back(node.position_m[axis]);
    }
    Json parts = Json::array();
    for (const Part& part : car.parts) parts.push_back(part.name);
    const GridIndex size = car.lattice.size;
    return {{"version", layout_version},
            {"atlas_size", car.atlas_size},
            {"lattice_size", Json::array({size.x, size.y, size.z})},
            {"nodes_m", nodes_m},
            {"parts", parts}};
}

void add_mesh(const CarModel& car, int index, ModelNode& node, gltf::NodeAdditions& node_additions) {
    const CarMesh& source = car.meshes[index];
    Mesh& mesh = node.meshes.emplace_back(source.surface);
    gltf::MeshAdditions& more = node_additions.meshes.emplace_back();
    Json description{{"mesh", index}, {"role", role_names[static_cast<std::size_t>(source.role)]}};
    if (source.lamp >= 0) description["lamp"] = source.lamp;
    if (source.wheel < 0) more.vec3_attributes["_EMBEDDING"] = source.embedding;
    // glTF keeps TANGENT for the material's own normal map, where it has one.
    const bool has_normal_map = car.materials[mesh.material].normal_map.texture >= 0;
    more.vec4_attributes["TANGENT"] = has_normal_map ? material_tangents(car, source) : mesh_tangents(car, source);
    if (!source.atlas_uvs.empty()) {
        description["atlas_uv"] = "TEXCOORD_" + std::to_string(mesh.uv_sets.size());
        mesh.uv_sets.push_back(source.atlas_uvs);
        description["atlas_tangent"] = has_normal_map ? "_ATLAS_TANGENT" : "TANGENT";
        if (has_normal_map) more.vec4_attributes["_ATLAS_TANGENT"] = mesh_tangents(car, source);
    }
    more.extras = as_extras(description);
}

} // namespace

Result<Bytes> encode_engine_glb(const SharedCarModel& model) {
    if (!model) return Error{"there is no car to export"};
    const CarModel& car = *model;
    const CarView built{.model = model};
    Model file{.nodes = {{.name = car.name}}, .materials = car.materials, .textures = car.textures};
    gltf::Additions additions{.nodes = {{.extras = as_extras(describe_car(car))}}};
    std::vector<int> node_of_part(car.parts.size(), 0);
    for (const scene::MeshGroup& group : scene::group_meshes(car)) {
        const CarMesh& first = car.meshes[group.meshes[0]];
        Json description{{"part", first.part}, {"stages", first.stages}};
        if (first.pane >= 0) description["pane"] = first.pane;
        if (first.wheel >= 0) description = {{"wheel", first.wheel}, {"spins", first.spins}};
        if (group.name == car.parts[first.part].name) node_of_part[first.part] = static_cast<int>(file.nodes.size());
        file.nodes.push_back({group.name, 0, scene::matrix_of(mesh_pose(built, first))});
        additions.nodes.push_back({.extras = as_extras(description), .hidden = !is_shown(built, first)});
        for (const int index : group.meshes) add_mesh(car, index, file.nodes.back(), additions.nodes.back());
    }
    for (int index = 0; index < std::ssize(car.sockets); ++index) {
        const Socket& socket = car.sockets[index];
        file.nodes.push_back({socket.name, node_of_part[socket.part], scene::matrix_of(socket.pose)});
        additions.nodes.push_back({.extras = as_extras({{"socket", index}, {"part", socket.part}})});
    }
    return gltf::encode_glb(file, additions);
}

} // namespace crumple

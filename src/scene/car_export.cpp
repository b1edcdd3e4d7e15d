#include "scene/car_export.hpp"

#include "core/failure.hpp"
#include "scene/paint_textures.hpp"

#include <crumple/car_meshes.hpp>
#include <crumple/gltf_export.hpp>

#include <algorithm>
#include <tuple>

namespace crumple {
namespace {

using scene::matrix_of;

bool is_of_this_stage(const CarView& car, const CarMesh& mesh) {
    const SwapStage stage = mesh.part < std::ssize(car.parts) ? car.parts[mesh.part].stage : SwapStage::intact;
    return mesh.wheel >= 0 || (mesh.stages >> static_cast<int>(stage) & 1) != 0;
}

int invisible_material(Model& model, std::size_t artists_materials) {
    if (model.materials.size() == artists_materials) {
        model.materials.push_back({.name = "missing", .base_colour = Vec4(0), .alpha_mode = AlphaMode::mask});
    }
    return static_cast<int>(artists_materials);
}

Model build_model(const CarView& car) {
    const CarModel& baked = *car.model;
    Model model{.materials = scene::painted_materials(car), .textures = baked.textures};
    for (int part = 0; part < std::ssize(baked.parts); ++part) {
        model.nodes.push_back({.name = baked.parts[part].name, .to_world = matrix_of(mesh_pose(car, {.part = part}))});
    }
    const std::size_t first_wheel = model.nodes.size();
    for (int wheel = 0; wheel < std::ssize(baked.wheels); ++wheel) {
        const Pose hub = mesh_pose(car, {.wheel = wheel, .spins = false});
        model.nodes.push_back({.name = baked.wheels[wheel].name, .to_world = matrix_of(hub)});
    }
    for (const Socket& socket : baked.sockets) {
        model.nodes.push_back({socket.name, socket.part, matrix_of(socket_pose(car, socket))});
    }

    std::vector<SkinnedMesh> bent = skin_car(car);
    std::vector<std::pair<std::size_t, std::size_t>> in_atlas; // a node, and one of its meshes
    for (std::size_t index = 0; index < bent.size(); ++index) {
        const CarMesh& source = baked.meshes[index];
        if (!is_of_this_stage(car, source)) continue;
        const std::size_t node = source.wheel >= 0 ? first_wheel + source.wheel : source.part;
        Mesh& mesh = model.nodes[node].meshes.emplace_back(source.surface);
        mesh.positions = std::move(bent[index].positions);
        mesh.normals = std::move(bent[index].normals);
        if (!source.atlas_uvs.empty()) mesh.uv_sets.push_back(source.atlas_uvs);
        if (!is_shown(car, source)) {
            // Shattered glass and lost parts keep their vertices, so that files from before and after still match.
            mesh.material = invisible_material(model, baked.materials.size());
        } else if (!source.atlas_uvs.empty()) {
            in_atlas.emplace_back(node, model.nodes[node].meshes.size() - 1);
        }
    }
    if (!car.paint) return model;
    std::vector<Mesh*> painted;
    painted.reserve(in_atlas.size());
    for (const auto& [node, mesh] : in_atlas) painted.push_back(&model.nodes[node].meshes[mesh]);
    scene::bake_paint(model, painted, *car.paint, baked.atlas_size);
    return model;
}

} // namespace

Mat4 scene::matrix_of(const Pose& pose) {
    Mat4 matrix = glm::mat4_cast(pose.rotation);
    matrix[3] = Vec4(pose.position_m, 1);
    return matrix;
}

std::vector<Material> scene::painted_materials(const CarView& car) {
    std::vector<Material> materials = car.model->materials;
    if (!car.paint_colour) return materials;
    for (const CarMesh& mesh : car.model->meshes) {
        Material& material = materials[mesh.surface.material];
        if (mesh.role != MeshRole::paint || material.base_colour_map.texture >= 0) continue;
        material.base_colour = Vec4(*car.paint_colour, material.base_colour.a);
    }
    return materials;
}

std::vector<scene::MeshGroup> scene::group_meshes(const CarModel& model) {
    std::vector<MeshGroup> groups;
    const auto key_of = [](const CarMesh& mesh) {
        return std::tuple(mesh.part, mesh.pane, mesh.wheel, mesh.spins, mesh.stages);
    };
    for (int index = 0; index < std::ssize(model.meshes); ++index) {
        const CarMesh& mesh = model.meshes[index];
        if (mesh.surface.indices.empty()) continue;
        const auto same = std::ranges::find(
            groups, key_of(mesh), [&](const MeshGroup& group) { return key_of(model.meshes[group.meshes[0]]); });
        if (same != groups.end()) {
            same->meshes.push_back(index);
            continue;
        }
        std::string name = mesh.pane >= 0 ? model.panes[mesh.pane].name : model.parts[mesh.part].name;
        if (mesh.wheel >= 0) name = model.wheels[mesh.wheel].name + (mesh.spins ? "" : "_hub");
        if (mesh.stages != every_stage) name += "_stages_" + std::to_string(mesh.stages);
        groups.push_back({std::move(name), {index}});
    }
    return groups;
}

Result<Model> car_as_model(const CarView& car) {
    if (!car.model) return Error{"a view with no model cannot be exported"};
    return catch_failure("cannot export " + car.model->name, [&] { return build_model(car); });
}

} // namespace crumple

#include "core/failure.hpp"
#include "scene/paint_textures.hpp"

#include <crumple/car_meshes.hpp>
#include <crumple/crash.hpp>

namespace crumple {
namespace {

Mat4 matrix_of(const Pose& pose) {
    Mat4 matrix = glm::mat4_cast(pose.rotation);
    matrix[3] = Vec4(pose.position_m, 1);
    return matrix;
}

// Untextured paint takes the car's own colour.
void repaint(const CarView& car, Model& model) {
    if (!car.paint_colour) return;
    for (const CarMesh& mesh : car.model->meshes) {
        Material& material = model.materials[mesh.surface.material];
        if (mesh.role != MeshRole::paint || material.base_colour_map.texture >= 0) continue;
        material.base_colour = Vec4(*car.paint_colour, material.base_colour.a);
    }
}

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
    Model model{.materials = baked.materials, .textures = baked.textures};
    repaint(car, model);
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

Result<Model> car_as_model(const CarView& car) {
    if (!car.model) return Error{"a view with no model cannot be exported"};
    return catch_failure("cannot export " + car.model->name, [&] { return build_model(car); });
}

} // namespace crumple

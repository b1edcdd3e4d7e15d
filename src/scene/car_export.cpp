#include <crumple/crash.hpp>
#include <crumple/skin.hpp>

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

} // namespace

Model car_as_model(const CarView& car) {
    const CarModel& baked = *car.model;
    Model model{.materials = baked.materials, .textures = baked.textures};
    repaint(car, model);
    for (const Part& part : baked.parts) model.nodes.push_back({.name = part.name});
    const std::size_t first_wheel = model.nodes.size();
    for (std::size_t wheel = 0; wheel < baked.wheels.size(); ++wheel) {
        const Pose hub = wheel < car.wheels.size() ? car.wheels[wheel].hub : Pose{baked.wheels[wheel].centre_m};
        model.nodes.push_back({.name = baked.wheels[wheel].name, .to_world = matrix_of(hub)});
    }
    for (const Socket& socket : baked.sockets) {
        model.nodes.push_back({socket.name, socket.part, matrix_of(follow_body(baked, car.nodes_m, socket.pose))});
    }
    std::vector<SkinnedMesh> bent = skin_car(baked, car.nodes_m);
    for (std::size_t index = 0; index < bent.size(); ++index) {
        const CarMesh& source = baked.meshes[index];
        Mesh& mesh = model.nodes[source.wheel >= 0 ? first_wheel + source.wheel : source.part].meshes.emplace_back(
            source.surface);
        mesh.positions = std::move(bent[index].positions);
        mesh.normals = std::move(bent[index].normals);
        if (!source.atlas_uvs.empty()) mesh.uv_sets.push_back(source.atlas_uvs);
    }
    return model;
}

} // namespace crumple

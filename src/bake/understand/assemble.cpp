#include "bake/understand/assemble.hpp"

#include "bake/understand/wheel_faces.hpp"

#include <algorithm>
#include <map>

namespace crumple::bake {
namespace {

Vec3 unit_or(Vec3 vector, Vec3 fallback) {
    const double length = glm::length(glm::dvec3(vector));
    return length > 0 && std::isfinite(length) ? Vec3(glm::dvec3(vector) / length) : fallback;
}

// Takes a node's normals to the file's space. It holds for a flattened node too, which has no inverse.
Mat3 normal_matrix(const Mat4& to_world) {
    glm::dmat3 basis{Mat3(to_world)};
    basis /= std::max({glm::length(basis[0]), glm::length(basis[1]), glm::length(basis[2]), 1e-30});
    const glm::dmat3 cofactors(glm::cross(basis[1], basis[2]), glm::cross(basis[2], basis[0]),
                               glm::cross(basis[0], basis[1]));
    return Mat3(glm::determinant(basis) < 0 ? -cofactors : cofactors);
}

Mesh extract_mesh(const Scene& scene, const Placement& placement, const FaceIds& faces) {
    const SourceMesh& source = scene.mesh_of(faces[0]);
    const Mesh& from = *source.mesh;
    const ModelNode& node = scene.model->nodes[source.node];
    std::vector<std::uint32_t> used;
    for (const std::uint32_t face : faces)
        used.insert(used.end(), scene.faces[face].corners.begin(), scene.faces[face].corners.end());
    Mesh mesh{.name = node.name.empty() ? from.name : node.name, .material = from.material, .indices = used};
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (std::uint32_t& index : mesh.indices)
        index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());

    const Mat3 turn_normal = placement.rotation * normal_matrix(node.to_world);
    mesh.uv_sets.resize(from.uv_sets.size());
    for (const std::uint32_t point : used) {
        const std::uint32_t vertex = point - source.first_point;
        mesh.positions.push_back(scene.points[point]);
        mesh.normals.push_back(unit_or(turn_normal * from.normals[vertex], {0, 1, 0}));
        for (std::size_t set = 0; set < from.uv_sets.size(); ++set)
            mesh.uv_sets[set].push_back(from.uv_sets[set][vertex]);
        if (!from.colours.empty()) mesh.colours.push_back(from.colours[vertex]);
    }
    return mesh;
}

// Centres a wheel's mesh, and takes out its steer and camber so that it rolls true.
void straighten(Mesh& mesh, const Disc& wheel) {
    const Quat turn(wheel.axis, Vec3(1, 0, 0));
    for (Vec3& position : mesh.positions) position = turn * (position - wheel.centre);
    for (Vec3& normal : mesh.normals) normal = turn * normal;
}

DraftNode place_node(const ModelNode& node, const Placement& placement) {
    const Vec3 forward = unit_or(placement.rotation * Vec3(node.to_world[2]), {0, 0, 1});
    const Vec3 rough_up = unit_or(placement.rotation * Vec3(node.to_world[1]), {0, 1, 0});
    DraftNode placed{node.name, node.parent, {placement.apply(Vec3(node.to_world[3]))}, !node.meshes.empty()};
    if (glm::length(glm::cross(rough_up, forward)) > 1e-3F) {
        const Vec3 left = glm::normalize(glm::cross(rough_up, forward));
        placed.pose.rotation = glm::normalize(glm::quat_cast(Mat3(left, glm::cross(forward, left), forward)));
    }
    if (node.animated_axis) placed.animated_axis = placement.rotation * *node.animated_axis;
    return placed;
}

} // namespace

void assemble_meshes(const Scene& scene, const Placement& placement, const std::vector<Disc>& wheels, Draft& draft) {
    CarModel& car = draft.car;
    car.materials = scene.model->materials;
    car.textures = scene.model->textures;
    for (const ModelNode& node : scene.model->nodes) draft.nodes.push_back(place_node(node, placement));

    std::map<std::tuple<int, MeshRole, int, bool>, FaceIds> groups;
    for (const Patch& piece : scene.pieces) {
        for (const std::uint32_t id : piece.faces) {
            const Face& face = scene.faces[id];
            groups[{face.mesh, face.role, face.item, face.spins}].push_back(id);
        }
    }
    std::vector<bool> modelled(wheels.size());
    for (auto& [key, faces] : groups) {
        const auto [source, role, item, spins] = key;
        std::ranges::sort(faces);
        CarMesh mesh{.surface = extract_mesh(scene, placement, faces), .role = role, .spins = spins};
        if (role == MeshRole::glass) mesh.pane = item;
        if (role == MeshRole::lamp) mesh.lamp = item;
        if (role == MeshRole::wheel) {
            mesh.wheel = item;
            straighten(mesh.surface, wheels[item]);
            if (spins && scene.measure(faces).bounds.size().y > 1.5F * wheels[item].radius) modelled[item] = true;
        }
        car.meshes.push_back(std::move(mesh));
        draft.node_of_mesh.push_back(scene.meshes[source].node);
    }
    for (int wheel = 0; wheel < std::ssize(wheels); ++wheel) {
        if (modelled[wheel]) continue;
        add_plain_wheel(car, wheel);
        draft.node_of_mesh.resize(car.meshes.size(), static_cast<int>(draft.nodes.size()));
        draft.nodes.push_back({car.wheels[wheel].name, -1, {wheels[wheel].centre}, true});
    }
}

} // namespace crumple::bake

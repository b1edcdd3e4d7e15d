#include "bake/finish/detail_levels.hpp"

#include "bake/finish/mesh_edit.hpp"
#include "bake/finish/tidy.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace crumple::bake {
namespace {

constexpr float normal_weight = 0.02F;

// The whole car is simplified as one surface, so that one error holds everywhere, and both sides of a seam between
// meshes or parts collapse together.
struct WholeCar {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<std::uint32_t> mesh_of_vertex;
    std::vector<std::uint32_t> first_vertex_of_mesh;
    std::vector<std::uint32_t> indices;
};

WholeCar gather(const CarModel& car) {
    WholeCar whole;
    for (std::uint32_t number = 0; number < car.meshes.size(); ++number) {
        const CarMesh& mesh = car.meshes[number];
        const Vec3 origin_m = mesh.wheel >= 0 ? car.wheels[mesh.wheel].centre_m : Vec3(0);
        const auto first = static_cast<std::uint32_t>(whole.positions.size());
        whole.first_vertex_of_mesh.push_back(first);
        for (const Vec3 position : mesh.surface.positions) whole.positions.push_back(origin_m + position);
        whole.normals.insert(whole.normals.end(), mesh.surface.normals.begin(), mesh.surface.normals.end());
        whole.mesh_of_vertex.resize(whole.positions.size(), number);
        for (const std::uint32_t vertex : mesh.surface.indices) whole.indices.push_back(first + vertex);
    }
    return whole;
}

bool is_textured(const Material& material) {
    return material.base_colour_map.texture >= 0 || material.emissive_map.texture >= 0;
}

// Marks the seams that no triangle may span: between meshes, between charts, and between islands of a texture.
std::vector<unsigned char> protect_seams(const CarModel& car, const WholeCar& whole) {
    const std::vector<std::uint32_t> place_of = first_at_same_position(whole.positions);
    std::vector<unsigned char> flags(whole.positions.size());
    for (std::uint32_t vertex = 0; vertex < flags.size(); ++vertex) {
        const std::uint32_t number = whole.mesh_of_vertex[vertex];
        const CarMesh& mesh = car.meshes[number];
        const std::uint32_t first = whole.first_vertex_of_mesh[number];
        const auto differs = [&](const auto& values) {
            return !values.empty() && values[vertex - first] != values[place_of[vertex] - first];
        };
        if (whole.mesh_of_vertex[place_of[vertex]] != number || differs(mesh.atlas_uvs) ||
            differs(mesh.surface.colours) ||
            (is_textured(car.materials[mesh.surface.material]) && std::ranges::any_of(mesh.surface.uv_sets, differs))) {
            flags[vertex] = flags[place_of[vertex]] = meshopt_SimplifyVertex_Protect;
        }
    }
    return flags;
}

std::vector<std::size_t> level_targets(std::size_t triangles) {
    std::vector<std::size_t> targets;
    while (triangles > coarsest_level_triangles * 6 / 5) {
        triangles = triangles * 2 / 5;
        if (triangles < coarsest_level_triangles * 7 / 5) triangles = coarsest_level_triangles;
        targets.push_back(triangles);
    }
    return targets;
}

} // namespace

void add_detail_levels(CarModel& car) {
    WholeCar whole = gather(car);
    const std::vector<unsigned char> seams = protect_seams(car, whole);
    const Vec3 weights(normal_weight);
    std::vector<std::uint32_t>& indices = whole.indices;
    for (const std::size_t target : level_targets(indices.size() / 3)) {
        float error = 0;
        indices.resize(meshopt_simplifyWithAttributes(
            indices.data(), indices.data(), indices.size(), &whole.positions[0].x, whole.positions.size(), sizeof(Vec3),
            &whole.normals[0].x, sizeof(Vec3), &weights.x, 3, seams.data(), 3 * target, 0.02F,
            meshopt_SimplifyPermissive | meshopt_SimplifyPrune, &error));
        for (CarMesh& mesh : car.meshes) mesh.coarser_indices.emplace_back();
        for (std::size_t corner = 0; corner < indices.size(); corner += 3) {
            const std::uint32_t number = whole.mesh_of_vertex[indices[corner]];
            const std::span triangle = std::span(indices).subspan(corner, 3);
            if (whole.mesh_of_vertex[triangle[1]] != number || whole.mesh_of_vertex[triangle[2]] != number) continue;
            for (const std::uint32_t vertex : triangle) {
                car.meshes[number].coarser_indices.back().push_back(vertex - whole.first_vertex_of_mesh[number]);
            }
        }
    }
}

void order_for_drawing(CarMesh& mesh) {
    const std::size_t vertex_count = mesh.surface.positions.size();
    const auto order_triangles = [&](std::vector<std::uint32_t>& indices) {
        meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertex_count);
    };
    order_triangles(mesh.surface.indices);
    for (std::vector<std::uint32_t>& level : mesh.coarser_indices) order_triangles(level);

    std::vector<std::uint32_t> new_number(vertex_count);
    meshopt_optimizeVertexFetchRemap(new_number.data(), mesh.surface.indices.data(), mesh.surface.indices.size(),
                                     vertex_count);
    Mesh ordered = empty_like(mesh.surface);
    std::vector<Vec2> atlas_uvs;
    for (const std::uint32_t vertex : mesh.surface.indices) {
        ordered.indices.push_back(new_number[vertex]);
        if (new_number[vertex] < ordered.positions.size()) continue;
        append_vertex(ordered, mesh.surface, vertex);
        if (!mesh.atlas_uvs.empty()) atlas_uvs.push_back(mesh.atlas_uvs[vertex]);
    }
    mesh.surface = std::move(ordered);
    mesh.atlas_uvs = std::move(atlas_uvs);
    for (std::vector<std::uint32_t>& level : mesh.coarser_indices) {
        for (std::uint32_t& vertex : level) vertex = new_number[vertex];
    }
}

} // namespace crumple::bake

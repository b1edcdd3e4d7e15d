#include "bake/finish/detail_levels.hpp"

#include "bake/finish/islands.hpp"
#include "bake/finish/lookup.hpp"
#include "bake/finish/mesh_edit.hpp"

#include <meshoptimizer.h>

#include <utility>

namespace crumple::bake {
namespace {

// Errors are shares of the car's length.
constexpr float most_error_keeping_seams = 0.0035F;
constexpr float most_error = 0.02F;
constexpr float large_island_side = 0.06F;
constexpr float normal_weight = 0.02F;
constexpr unsigned common_options = meshopt_SimplifySparse | meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPrune;

std::vector<std::size_t> level_targets(std::size_t triangles) {
    std::vector<std::size_t> targets;
    while (triangles > coarsest_level_triangles * 6 / 5) {
        triangles = triangles * 2 / 5;
        if (triangles < coarsest_level_triangles * 7 / 5) triangles = coarsest_level_triangles;
        targets.push_back(triangles);
    }
    return targets;
}

// Marks the seams between meshes, charts and islands of a texture. A crease in the normals alone may be smoothed over.
std::vector<unsigned char> protect_seams(const WholeCar& whole) {
    std::vector<unsigned char> flags(whole.positions.size());
    for (std::size_t vertex = 0; vertex < flags.size(); ++vertex) {
        const std::uint32_t place = whole.place_of[vertex];
        if (whole.spot_of[vertex] != whole.spot_of[place]) flags[place] = meshopt_SimplifyVertex_Protect;
    }
    for (std::size_t vertex = 0; vertex < flags.size(); ++vertex) flags[vertex] = flags[whole.place_of[vertex]];
    return flags;
}

// In rare tangles the simplifier joins vertices of two meshes, which no mesh could draw.
void drop_triangles_between_meshes(const WholeCar& whole, std::vector<std::uint32_t>& indices) {
    std::size_t kept = 0;
    for (std::size_t corner = 0; corner < indices.size(); corner += 3) {
        const auto mesh_at = [&](std::size_t step) { return whole.mesh_of[indices[corner + step]]; };
        if (mesh_at(0) != mesh_at(1) || mesh_at(0) != mesh_at(2)) continue;
        for (std::size_t step = 0; step < 3; ++step) indices[kept++] = indices[corner + step];
    }
    indices.resize(kept);
}

std::vector<std::uint32_t> simplify_keeping_seams(const WholeCar& whole, std::vector<std::uint32_t> indices,
                                                  std::size_t target, float most_error_m) {
    const Vec3 weights(normal_weight);
    indices.resize(meshopt_simplifyWithAttributes(indices.data(), indices.data(), indices.size(), &whole.positions[0].x,
                                                  whole.positions.size(), sizeof(Vec3), &whole.normals[0].x,
                                                  sizeof(Vec3), &weights.x, 3, protect_seams(whole).data(), 3 * target,
                                                  most_error_m, common_options | meshopt_SimplifyPermissive, nullptr));
    drop_triangles_between_meshes(whole, indices);
    return indices;
}

std::vector<std::uint32_t> simplify_shape(const WholeCar& whole, std::vector<std::uint32_t> indices, std::size_t target,
                                          float most_error_m) {
    indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(), &whole.positions[0].x,
                                    whole.positions.size(), sizeof(Vec3), 3 * target, most_error_m, common_options,
                                    nullptr));
    drop_triangles_between_meshes(whole, indices);
    return indices;
}

} // namespace

void add_detail_levels(CarModel& car) {
    const WholeCar whole(car);
    const float length_m = car.bounds_m.size().z;
    const std::vector<std::size_t> targets = level_targets(whole.indices.size() / 3);
    const auto open_level = [&] {
        for (CarMesh& mesh : car.meshes) mesh.coarser_indices.emplace_back();
    };

    // Levels keep every seam for as long as that costs little of the shape.
    std::vector<std::uint32_t> finer = whole.indices;
    auto target = targets.begin();
    for (; target != targets.end(); ++target) {
        std::vector<std::uint32_t> level =
            simplify_keeping_seams(whole, finer, *target, most_error_keeping_seams * length_m);
        if (level.size() / 3 > *target * 11 / 10) break;
        open_level();
        for (const std::uint32_t vertex : level) {
            car.meshes[whole.mesh_of[vertex]].coarser_indices.back().push_back(whole.vertex_in_mesh(vertex));
        }
        finer = std::move(level);
    }
    if (target == targets.end()) return;

    const float side_m = large_island_side * length_m;
    const Islands islands(whole, side_m * side_m);
    finer = islands.welded(finer);
    for (; target != targets.end(); ++target) {
        open_level();
        islands.dress(simplify_shape(whole, finer, *target, most_error * length_m), car);
    }
}

void order_for_drawing(CarMesh& mesh) {
    const Mesh unordered = std::exchange(mesh.surface, empty_like(mesh.surface));
    const std::vector<Vec2> unordered_uvs = std::exchange(mesh.atlas_uvs, {});
    std::vector<std::uint32_t> new_number(unordered.positions.size(), none);
    const auto order = [&](std::vector<std::uint32_t>& indices) {
        meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), unordered.positions.size());
        for (std::uint32_t& vertex : indices) {
            if (new_number[vertex] == none) {
                new_number[vertex] = append_vertex(mesh.surface, unordered, vertex);
                if (!unordered_uvs.empty()) mesh.atlas_uvs.push_back(unordered_uvs[vertex]);
            }
            vertex = new_number[vertex];
        }
    };
    mesh.surface.indices = unordered.indices;
    order(mesh.surface.indices);
    for (std::vector<std::uint32_t>& level : mesh.coarser_indices) order(level);
}

} // namespace crumple::bake

#include "bake/finish/tidy.hpp"

#include "bake/finish/lookup.hpp"
#include "bake/finish/mesh_edit.hpp"

#include <meshoptimizer.h>

namespace crumple::bake {
namespace {

constexpr float rounding_m = 1e-5F;
constexpr float thinnest_triangle_m = 1e-6F;

bool has_area(Vec3 a, Vec3 b, Vec3 c) {
    const float longest_m = std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
    const glm::dvec3 origin = a;
    return glm::length(glm::cross(glm::dvec3(b) - origin, glm::dvec3(c) - origin)) > thinnest_triangle_m * longest_m;
}

bool same_attributes(const Mesh& mesh, std::uint32_t a, std::uint32_t b) {
    return mesh.normals[a] == mesh.normals[b] && (mesh.colours.empty() || mesh.colours[a] == mesh.colours[b]) &&
           std::ranges::all_of(mesh.uv_sets, [&](const std::vector<Vec2>& uvs) { return uvs[a] == uvs[b]; });
}

} // namespace

void snap_together(std::span<Mesh* const> meshes) {
    PointGrid grid(32 * rounding_m);
    std::vector<Vec3> kept;
    for (Mesh* mesh : meshes) {
        for (Vec3& position : mesh->positions) {
            std::uint32_t first = none; // the oldest match never changes, so equal positions stay equal
            grid.visit_near(Bounds{position, position}.grown(rounding_m), [&](std::uint32_t other) {
                if (glm::distance(kept[other], position) <= rounding_m) first = std::min(first, other);
            });
            if (first == none) {
                grid.add(static_cast<std::uint32_t>(kept.size()), position);
                kept.push_back(position);
            } else {
                position = kept[first];
            }
        }
    }
}

void tidy_mesh(Mesh& mesh) {
    std::vector<std::uint32_t> indices;
    for (std::size_t corner = 0; corner + 2 < mesh.indices.size(); corner += 3) {
        const std::span<const std::uint32_t> triangle(&mesh.indices[corner], 3);
        if (has_area(mesh.positions[triangle[0]], mesh.positions[triangle[1]], mesh.positions[triangle[2]])) {
            indices.insert(indices.end(), triangle.begin(), triangle.end());
        }
    }

    Mesh tidy = empty_like(mesh);
    if (!indices.empty()) {
        std::vector<std::uint32_t> merged(mesh.positions.size());
        meshopt_generateVertexRemapCustom(merged.data(), indices.data(), indices.size(), &mesh.positions[0].x,
                                          mesh.positions.size(), sizeof(Vec3),
                                          [&](unsigned a, unsigned b) { return same_attributes(mesh, a, b); });
        for (const std::uint32_t vertex : indices) {
            if (merged[vertex] == tidy.positions.size()) append_vertex(tidy, mesh, vertex); // numbered by first use
            tidy.indices.push_back(merged[vertex]);
        }
    }
    mesh = std::move(tidy);
}

std::vector<std::uint32_t> first_at_same_position(std::span<const Vec3> positions) {
    std::vector<std::uint32_t> first(positions.size());
    if (!positions.empty())
        meshopt_generatePositionRemap(first.data(), &positions[0].x, positions.size(), sizeof(Vec3));
    return first;
}

} // namespace crumple::bake

#include "bake/panels/insides.hpp"

#include "bake/finish/mesh_edit.hpp"

#include <meshoptimizer.h>

namespace crumple::bake::panels {
namespace {

struct Look {
    const char* name;
    Vec3 colour;
    float metallic;
    float roughness;
};

// For each Finish.
const std::array<Look, 5> looks{{
    {"crumple_inner_face", {0.06F, 0.062F, 0.066F}, 0, 0.7F},
    {"crumple_chassis", {0.035F, 0.036F, 0.04F}, 0, 0.75F},
    {"crumple_cast_metal", {0.3F, 0.3F, 0.31F}, 0.6F, 0.5F},
    {"crumple_plastic", {0.015F, 0.015F, 0.017F}, 0, 0.5F},
    {"crumple_upholstery", {0.1F, 0.092F, 0.085F}, 0, 0.95F},
}};

// In front of the nearest face, and under open sky. Either alone is also true of places inside a car.
bool pokes_out(const Body& body, const FaceTree& tree, Vec3 point_m) {
    constexpr float near_m = 0.15F;
    constexpr int open_directions = 3; // of the 17 that do not point down
    const Hit near = tree.nearest(point_m, near_m);
    if (!near || glm::dot(point_m - near.point_m, body.area_normal(body.faces[near.face])) < 0) return false;
    int open = 0;
    for (int i = 0; i < 18 && open < open_directions; ++i) {
        const Vec3 direction(Cell(i % 3 - 1, i / 9, i / 3 % 3 - 1));
        if (direction != Vec3{0} && !tree.cast(point_m, glm::normalize(direction), 1000)) ++open;
    }
    return open == open_directions;
}

} // namespace

void trim_to_skin(const Body& body, const FaceTree& tree, Mesh& mesh) {
    const std::vector<std::uint32_t> welded = weld(mesh.positions);
    std::vector<bool> outside;
    for (std::size_t v = 0; v < welded.size(); ++v) {
        if (welded[v] == outside.size()) outside.push_back(pokes_out(body, tree, mesh.positions[v]));
    }
    std::vector<std::uint32_t> kept;
    for (std::uint32_t triangle = 0; triangle < triangle_count(mesh); ++triangle) {
        Corners at;
        bool inside = true;
        for (int k = 0; k < 3; ++k) {
            at[k] = mesh.positions[mesh.indices[3 * triangle + k]];
            inside = inside && !outside[welded[mesh.indices[3 * triangle + k]]];
        }
        for (int k = 0; k < 3 && inside; ++k)
            inside = !pokes_out(body, tree, glm::mix(centroid(at), 0.5F * (at[k] + at[(k + 1) % 3]), 0.8F));
        if (inside) kept.push_back(triangle);
    }
    mesh = extract_triangles(mesh, kept);
}

void add_to_car(CarModel& car, std::vector<Addition> additions) {
    std::array<int, looks.size()> materials{};
    materials.fill(-1);
    for (Addition& addition : additions) {
        if (addition.surface.indices.empty()) continue;
        const auto finish = static_cast<std::size_t>(addition.finish);
        if (materials[finish] < 0) {
            materials[finish] = static_cast<int>(car.materials.size());
            const Look& look = looks[finish];
            car.materials.push_back({.name = look.name,
                                     .base_colour = Vec4(look.colour, 1),
                                     .metallic = look.metallic,
                                     .roughness = look.roughness,
                                     .double_sided = true});
        }
        addition.surface.material = materials[finish];
        car.meshes.push_back(
            {.surface = std::move(addition.surface), .role = addition.role, .part = addition.part, .generated = true});
    }
}

void add_flat_triangle(Mesh& mesh, const Corners& corners) {
    const Vec3 normal = unit_or(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), Vec3{0});
    if (normal == Vec3{0}) return;
    for (const Vec3 corner : corners) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
        mesh.positions.push_back(corner);
        mesh.normals.push_back(normal);
    }
}

std::vector<std::uint32_t> simplified(const std::vector<Vec3>& positions, const std::vector<std::uint32_t>& indices,
                                      float error_m, bool keep_open_edges) {
    std::vector<std::uint32_t> kept(indices.size());
    if (indices.empty()) return kept;
    const unsigned options =
        meshopt_SimplifyErrorAbsolute | meshopt_SimplifySparse | (keep_open_edges ? meshopt_SimplifyLockBorder : 0);
    kept.resize(meshopt_simplify(kept.data(), indices.data(), indices.size(), &positions[0].x, positions.size(),
                                 sizeof(Vec3), 0, error_m, options, nullptr));
    return kept;
}

} // namespace crumple::bake::panels

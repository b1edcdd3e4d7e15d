#include "bake/panels/insides.hpp"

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

} // namespace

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
                                      float error_m) {
    std::vector<std::uint32_t> kept(indices.size());
    if (indices.empty()) return kept;
    constexpr unsigned options = meshopt_SimplifyLockBorder | meshopt_SimplifyErrorAbsolute | meshopt_SimplifySparse;
    kept.resize(meshopt_simplify(kept.data(), indices.data(), indices.size(), &positions[0].x, positions.size(),
                                 sizeof(Vec3), 0, error_m, options, nullptr));
    return kept;
}

} // namespace crumple::bake::panels

// Made-up cars for the tests of the finishing stage.
#pragma once

#include "bake/finish/mesh_edit.hpp"
#include "core/random.hpp"
#include "core/trig.hpp"

#include <crumple/car_model.hpp>

#include <algorithm>
#include <functional>

namespace crumple::bake::samples {

using Triangle = std::array<Vec3, 3>;

inline Vec3 area_vector(const Triangle& triangle) {
    return 0.5F * glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

inline std::vector<Triangle> triangles_of(const Mesh& mesh, std::span<const std::uint32_t> indices) {
    std::vector<Triangle> triangles(indices.size() / 3);
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        triangles[corner / 3][corner % 3] = mesh.positions[indices[corner]];
    }
    return triangles;
}

inline float longest_edge_m(const Mesh& mesh) {
    float longest = 0;
    for (const auto& [a, b, c] : triangles_of(mesh, mesh.indices)) {
        longest = std::max({longest, glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
    }
    return longest;
}

// The UVs and the colour are linear in position, so any correct blend of two vertices keeps to these.
inline Vec2 uv_at(Vec3 position, int set) {
    return set == 0 ? Vec2(position.x, position.z) : Vec2(position.y, 1 - position.z);
}

inline Vec4 colour_at(Vec3 position) {
    return {0.5F + 0.1F * position, 1};
}

inline void add_triangle(Mesh& mesh, const Triangle& triangle, const std::function<Vec3(Vec3)>& normal_at = {}) {
    mesh.uv_sets.resize(2);
    for (const Vec3 position : triangle) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
        mesh.positions.push_back(position);
        mesh.normals.push_back(glm::normalize(normal_at ? normal_at(position) : area_vector(triangle)));
        for (const int set : {0, 1}) mesh.uv_sets[set].push_back(uv_at(position, set));
        mesh.colours.push_back(colour_at(position));
    }
}

inline CarModel empty_car() {
    return {
        .bounds_m = {{-0.9F, 0, -2.25F}, {0.9F, 1.5F, 2.25F}}, .materials = {{"paint"}, {"trim"}}, .parts = {{"body"}}};
}

// A closed box from -1 to 1, with `cells` squares along each edge, moulded by `shape`.
inline std::vector<Triangle> moulded_box(int cells, const std::function<Vec3(Vec3)>& shape) {
    std::vector<Triangle> triangles;
    for (int face = 0; face < 6; ++face) {
        const int side = face < 3 ? 1 : -1;
        const auto at = [&](int u, int v) {
            Vec3 point(0);
            point[face % 3] = static_cast<float>(side);
            point[(face + 1) % 3] = static_cast<float>(side * (2 * u - cells)) / static_cast<float>(cells);
            point[(face + 2) % 3] = static_cast<float>(2 * v - cells) / static_cast<float>(cells);
            return shape(point);
        };
        for (int cell = 0; cell < cells * cells; ++cell) {
            const int u = cell % cells;
            const int v = cell / cells;
            triangles.push_back({at(u, v), at(u + 1, v), at(u + 1, v + 1)});
            triangles.push_back({at(u, v), at(u + 1, v + 1), at(u, v + 1)});
        }
    }
    return triangles;
}

// A closed, lumpy body shared out among meshes of several roles, on one wheel. Odd seeds are flat-shaded.
inline CarModel lumpy_car(std::uint64_t seed, int cells) {
    Random random(seed);
    const float roundness = random.between(0.2F, 1);
    const float waves = random.between(1, 5);
    const Vec3 centre(0, 0.8F, 0);
    const auto shape = [&](Vec3 point) {
        const float lumps = 1 + 0.08F * trig::sin(waves * point.z + 2 * point.x) * trig::cos(waves * point.y);
        return centre + Vec3(0.85F, 0.6F, 2.1F) * lumps * glm::mix(point, glm::normalize(point), roundness);
    };
    std::function<Vec3(Vec3)> normal_at;
    if (seed % 2 == 0) normal_at = [&](Vec3 position) { return (position - centre) / Vec3(0.7F, 0.4F, 4.4F); };

    CarModel car = empty_car();
    for (const MeshRole role : {MeshRole::paint, MeshRole::paint, MeshRole::glass, MeshRole::trim, MeshRole::engine}) {
        const std::string name = "node " + std::to_string(car.meshes.size());
        car.meshes.push_back({.surface = {.name = name, .material = role == MeshRole::paint ? 0 : 1}, .role = role});
    }
    for (const Triangle& triangle : moulded_box(cells, shape)) {
        const Vec3 at = (triangle[0] + triangle[1] + triangle[2]) / 3.0F;
        const int upper = at.z > 0.3F ? 1 : at.y > 1.1F ? 2 : 0;
        const int lower = at.z > 0 ? 4 : 3;
        add_triangle(car.meshes[at.y > 0.55F ? upper : lower].surface, triangle, normal_at);
    }

    car.wheels = {{"wheel", {0.8F, 0.3F, 1.4F}, 0.3F, 0.2F}};
    CarMesh& wheel = car.meshes.emplace_back(CarMesh{.role = MeshRole::wheel, .wheel = 0});
    const auto tyre = [](Vec3 point) { return Vec3(0.1F, 0.3F, 0.3F) * glm::normalize(point); };
    for (const Triangle& triangle : moulded_box(1 + cells / 3, tyre)) add_triangle(wheel.surface, triangle);
    return car;
}

} // namespace crumple::bake::samples

#include "bake/finish/mesh_edit.hpp"

#include <algorithm>

namespace crumple::bake {
namespace {

// The clamp keeps a coordinate that both ends share exact, so that flat stays flat.
template <class Vec>
Vec weighted_mean(Vec a, float weight_a, Vec b, float weight_b) {
    const float total = weight_a + weight_b;
    const Vec mean = total > 0 ? (weight_a / total) * a + (weight_b / total) * b : 0.5F * (a + b);
    return glm::clamp(mean, glm::min(a, b), glm::max(a, b));
}

} // namespace

Mesh empty_like(const Mesh& mesh) {
    Mesh empty{.name = mesh.name, .material = mesh.material};
    empty.uv_sets.resize(mesh.uv_sets.size());
    return empty;
}

std::uint32_t append_vertex(Mesh& to, const Mesh& from, std::uint32_t vertex) {
    to.positions.push_back(from.positions[vertex]);
    to.normals.push_back(from.normals[vertex]);
    for (std::size_t set = 0; set < from.uv_sets.size(); ++set) to.uv_sets[set].push_back(from.uv_sets[set][vertex]);
    if (!from.colours.empty()) to.colours.push_back(from.colours[vertex]);
    return static_cast<std::uint32_t>(to.positions.size() - 1);
}

Vec3 blend_positions(Vec3 a, float weight_a, Vec3 b, float weight_b) {
    return weighted_mean(a, weight_a, b, weight_b);
}

std::uint32_t append_blend(Mesh& mesh, std::uint32_t a, float weight_a, std::uint32_t b, float weight_b) {
    const auto blend = [&](auto& values) { values.push_back(weighted_mean(values[a], weight_a, values[b], weight_b)); };
    blend(mesh.positions);
    blend(mesh.normals);
    for (std::vector<Vec2>& uvs : mesh.uv_sets) blend(uvs);
    if (!mesh.colours.empty()) blend(mesh.colours);

    constexpr float shortest_usable_normal = 1e-4F; // opposite normals cancel
    Vec3& normal = mesh.normals.back();
    const float length = glm::length(normal);
    normal = length > shortest_usable_normal ? normal / length : mesh.normals[std::min(a, b)];
    return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

Mesh extract_triangles(const Mesh& mesh, std::span<const std::uint32_t> triangles) {
    constexpr std::uint32_t not_copied = ~0U;
    Mesh extracted = empty_like(mesh);
    extracted.indices.reserve(3 * triangles.size());
    std::vector<std::uint32_t> copies(mesh.positions.size(), not_copied);
    for (const std::size_t triangle : triangles) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = mesh.indices[3 * triangle + corner];
            if (copies[vertex] == not_copied) copies[vertex] = append_vertex(extracted, mesh, vertex);
            extracted.indices.push_back(copies[vertex]);
        }
    }
    return extracted;
}

void append_mesh(Mesh& to, const Mesh& from) {
    const std::size_t first = to.positions.size();
    const auto append = [&](auto& values, const auto& more, auto filler) {
        values.resize(first, filler);
        values.insert(values.end(), more.begin(), more.end());
        values.resize(first + from.positions.size(), filler);
    };
    append(to.positions, from.positions, Vec3(0));
    append(to.normals, from.normals, Vec3(0, 1, 0));
    if (!to.colours.empty() || !from.colours.empty()) append(to.colours, from.colours, Vec4(1));

    const std::vector<Vec2> no_uvs;
    to.uv_sets.resize(std::max(to.uv_sets.size(), from.uv_sets.size()));
    for (std::size_t set = 0; set < to.uv_sets.size(); ++set) {
        append(to.uv_sets[set], set < from.uv_sets.size() ? from.uv_sets[set] : no_uvs, Vec2(0));
    }
    for (const std::uint32_t index : from.indices) to.indices.push_back(static_cast<std::uint32_t>(first) + index);
}

} // namespace crumple::bake

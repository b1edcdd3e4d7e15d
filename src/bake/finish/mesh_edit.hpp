// Small edits that keep all of a mesh's vertex attributes in step.
#pragma once

#include <crumple/mesh.hpp>

#include <span>

namespace crumple::bake {

inline std::size_t triangle_count(const Mesh& mesh) {
    return mesh.indices.size() / 3;
}

// No vertices or triangles, but the name, the material and the number of UV sets of `mesh`.
Mesh empty_like(const Mesh& mesh);

// Returns the new vertex. `to` is `from` itself, or began as `empty_like(from)`.
std::uint32_t append_vertex(Mesh& to, const Mesh& from, std::uint32_t vertex);

// Appends the weighted mean of two vertices and returns it. The weights are not negative, and need not sum to 1.
// Swapping the ends along with their weights gives the same bits, so both sides of a seam meet exactly.
// Where an edge crosses a plane, each end's weight is the other end's distance from that plane.
std::uint32_t append_blend(Mesh& mesh, std::uint32_t a, float weight_a, std::uint32_t b, float weight_b);

// The position that `append_blend` gives.
Vec3 blend_positions(Vec3 a, float weight_a, Vec3 b, float weight_b);

// The chosen triangles, in that order, with only the vertices they use.
Mesh extract_triangles(const Mesh& mesh, std::span<const std::uint32_t> triangles);

// `to` keeps its name and material. A UV set that only one of the two has is filled with zeros, and colours with white.
void append_mesh(Mesh& to, const Mesh& from);

} // namespace crumple::bake

#pragma once

#include <crumple/mesh.hpp>

#include <span>

namespace crumple::bake {

// Moves vertices that differ only by rounding on to one position, across all of the meshes.
void snap_together(std::span<Mesh* const> meshes);

// Drops triangles with no area, merges identical vertices, and drops those that no triangle uses.
void tidy_mesh(Mesh& mesh);

// For each position, the first one in the list that is equal to it.
std::vector<std::uint32_t> first_at_same_position(std::span<const Vec3> positions);

} // namespace crumple::bake

// A level's shapes as meshes that are fine enough to dent, and such meshes as colliders.
#pragma once

#include <crumple/result.hpp>
#include <crumple/shapes.hpp>

#include <span>

namespace crumple::dent {

// Edges are about `edge_m` long, or longer where that would take over some 40,000 triangles.
Result<TriangleMesh> fine_mesh(const Shape& shape, float edge_m);

// Point sets whose convex hulls follow the mesh: one for each slice across its longest side as built.
std::vector<std::vector<Vec3>> sliced_hulls(const TriangleMesh& built, std::span<const Vec3> dented_m);

} // namespace crumple::dent

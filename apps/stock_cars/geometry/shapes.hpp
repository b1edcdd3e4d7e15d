// Small meshes from which the fittings are put together.
#pragma once

#include <crumple/mesh.hpp>

namespace crumple::stock {

using Rows = std::vector<std::vector<Vec3>>;

inline constexpr Vec3 x_axis{1, 0, 0};
inline constexpr Vec3 y_axis{0, 1, 0};
inline constexpr Vec3 z_axis{0, 0, 1};

// Joins rows of equal length with quads. The front is the side from which the rows run to the right and are stacked
// upwards. Normals are smooth, but for creases.
Mesh loft(const Rows& rows);
// A loft of closed rings with both ends capped, facing outwards however the rings are ordered.
Mesh solid_loft(Rows rings);
// Turns a profile of (x, radius) about the x axis. A profile that runs towards +x faces away from the axis.
Mesh lathe(const std::vector<Vec2>& profile, int segments);

Mesh box(Vec3 centre, Vec3 size);
Mesh rounded_box(Vec3 centre, Vec3 size, float radius);
// A box so rounded that it has no flat side. `squareness` is 2 for an ellipsoid, and grows towards a box.
Mesh cushion(Vec3 centre, Vec3 size, float squareness, int segments = 12);
Mesh tube(const std::vector<Vec3>& path, float radius, int sides = 6);

Mesh moved(Mesh mesh, Vec3 offset);
Mesh turned(Mesh mesh, Vec3 axis, float angle_rad, Vec3 pivot = Vec3(0));
Mesh mirrored(Mesh mesh);                  // in x
Mesh flipped(Mesh mesh);                   // inside out
void append(Mesh& mesh, const Mesh& more); // which has the same UV sets, unless `mesh` is empty

} // namespace crumple::stock

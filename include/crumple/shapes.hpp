// The shapes of a level. Each is centred on its body's origin, except where it lists its own points.
#pragma once

#include <crumple/math.hpp>

#include <cstdint>
#include <variant>
#include <vector>

namespace crumple {

struct Box {
    Vec3 size_m{1};
};

// Stands along Y.
struct Cylinder {
    float radius_m = 0.5F;
    float height_m = 1;
};

struct Sphere {
    float radius_m = 0.5F;
};

// Solid behind its counter-clockwise faces.
struct TriangleMesh {
    std::vector<Vec3> vertices_m;
    std::vector<std::uint32_t> indices;
};

// Sample (x, z) is at (x * cell_m, heights_m[z * samples + x], z * cell_m).
struct HeightField {
    int samples = 0; // along each side
    float cell_m = 0.5F;
    std::vector<float> heights_m;
};

// The smallest convex solid around from 4 to 64 points that are not all in one plane.
struct ConvexHull {
    std::vector<Vec3> points_m;
};

using Shape = std::variant<Box, Cylinder, Sphere, TriangleMesh, HeightField, ConvexHull>;

} // namespace crumple

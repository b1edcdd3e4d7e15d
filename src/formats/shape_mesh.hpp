// The triangles of a level's shapes.
#pragma once

#include <crumple/shapes.hpp>

#include <span>

namespace crumple::formats {

struct ShapeMesh {
    std::vector<Vec3> positions_m;
    std::vector<Vec3> normals;
    std::vector<Vec2> coordinates_m; // measured along the surface, so that a look keeps its real size
    std::vector<Vec3> tangents;      // where the first coordinate grows; the second grows along tangent x normal
    std::vector<std::uint32_t> indices;

    void add_vertex(Vec3 position_m, Vec3 normal, Vec2 coordinate_m, Vec3 tangent);
    // A convex, flat, counter-clockwise polygon.
    void add_face(std::span<const Vec3> corners_m);
    // The two triangles of a grid's cell, whose rows run along the tangent and are `row_length` vertices long.
    void add_cell(std::uint32_t first_vertex, std::uint32_t row_length);

    Bounds bounds_m() const;
};

ShapeMesh mesh_of_shape(const Shape& shape);

} // namespace crumple::formats

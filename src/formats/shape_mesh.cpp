#include "formats/shape_mesh.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace crumple::formats {
namespace {

constexpr int cylinder_sides = 32;
constexpr int sphere_cells = 8; // along each edge of the cube that is rounded into it

// Level faces take X as their tangent, so that a look runs on unbroken from one to the next.
Vec3 tangent_of(Vec3 normal) {
    constexpr float steep = 0.5F;
    if (std::abs(normal.y) < steep) return glm::normalize(glm::cross(Vec3(0, 1, 0), normal));
    return glm::normalize(Vec3(1, 0, 0) - normal * normal.x);
}

constexpr std::array<Vec3, 6> cube_normals = {{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

void add_shape(ShapeMesh& mesh, const Box& box) {
    const Vec3 half_m = 0.5F * box.size_m;
    for (const Vec3 normal : cube_normals) {
        const Vec3 u = tangent_of(normal);
        const Vec3 v = glm::cross(normal, u);
        mesh.add_face(std::array{(normal - u - v) * half_m, (normal + u - v) * half_m, (normal + u + v) * half_m,
                                 (normal - u + v) * half_m});
    }
}

void add_shape(ShapeMesh& mesh, const Cylinder& cylinder) {
    std::vector<Vec3> top;
    std::vector<Vec3> bottom;
    for (const float y_m : {cylinder.height_m / 2, -cylinder.height_m / 2}) {
        for (int side = 0; side <= cylinder_sides; ++side) {
            const float angle_rad = 2 * pi * static_cast<float>(side) / cylinder_sides;
            const Vec3 normal(std::sin(angle_rad), 0, std::cos(angle_rad));
            const Vec3 position_m = normal * cylinder.radius_m + Vec3(0, y_m, 0);
            mesh.add_vertex(position_m, normal, {angle_rad * cylinder.radius_m, -y_m}, tangent_of(normal));
            if (side < cylinder_sides) (y_m > 0 ? top : bottom).push_back(position_m);
        }
    }
    for (int side = 0; side < cylinder_sides; ++side) mesh.add_cell(side, cylinder_sides + 1);
    std::ranges::reverse(bottom);
    mesh.add_face(top);
    mesh.add_face(bottom);
}

// A face is any three points with none of the others in front. Hulls are small enough to try every three.
void add_shape(ShapeMesh& mesh, const ConvexHull& hull) {
    constexpr float flat_m = 1e-4F;
    const std::vector<Vec3>& points_m = hull.points_m;
    for (std::size_t a = 0; a < points_m.size(); ++a) {
        for (std::size_t b = a + 1; b < points_m.size(); ++b) {
            for (std::size_t c = a + 1; c < points_m.size(); ++c) {
                const Vec3 across = glm::cross(points_m[b] - points_m[a], points_m[c] - points_m[a]);
                const float area = glm::length(across);
                const auto is_behind = [&](Vec3 point_m) {
                    return glm::dot(point_m - points_m[a], across) <= flat_m * area;
                };
                if (area > 0 && std::ranges::all_of(points_m, is_behind))
                    mesh.add_face(std::array{points_m[a], points_m[b], points_m[c]});
            }
        }
    }
}

void add_shape(ShapeMesh& mesh, const Sphere& sphere) {
    for (const Vec3 face : cube_normals) {
        const Vec3 u = tangent_of(face);
        const Vec3 v = glm::cross(u, face);
        for (int row = 0; row <= sphere_cells; ++row) {
            for (int column = 0; column <= sphere_cells; ++column) {
                const Vec2 angles_rad = (Vec2(column, row) / float{sphere_cells} - 0.5F) * (pi / 2);
                const Vec3 normal = glm::normalize(face + u * std::tan(angles_rad.x) + v * std::tan(angles_rad.y));
                if (row < sphere_cells && column < sphere_cells)
                    mesh.add_cell(mesh.positions_m.size(), sphere_cells + 1);
                mesh.add_vertex(normal * sphere.radius_m, normal, angles_rad * sphere.radius_m,
                                glm::normalize(u - normal * glm::dot(u, normal)));
            }
        }
    }
}

void add_shape(ShapeMesh& mesh, const TriangleMesh& triangles) {
    const auto& indices = triangles.indices;
    for (std::size_t first = 0; first + 2 < indices.size(); first += 3) {
        mesh.add_face(std::array{triangles.vertices_m.at(indices[first]), triangles.vertices_m.at(indices[first + 1]),
                                 triangles.vertices_m.at(indices[first + 2])});
    }
}

void add_shape(ShapeMesh& mesh, const HeightField& field) {
    const int last = field.samples - 1;
    const auto height_m = [&](int x, int z) {
        return field.heights_m.at(std::clamp(z, 0, last) * field.samples + std::clamp(x, 0, last));
    };
    for (int z = 0; z <= last; ++z) {
        for (int x = 0; x <= last; ++x) {
            const Vec3 normal = glm::normalize(Vec3(height_m(x - 1, z) - height_m(x + 1, z), 2 * field.cell_m,
                                                    height_m(x, z - 1) - height_m(x, z + 1)));
            const Vec2 plan_m = Vec2(x, z) * field.cell_m;
            if (x < last && z < last) mesh.add_cell(mesh.positions_m.size(), field.samples);
            mesh.add_vertex({plan_m.x, height_m(x, z), plan_m.y}, normal, plan_m,
                            glm::normalize(Vec3(normal.y, -normal.x, 0)));
        }
    }
}

} // namespace

void ShapeMesh::add_vertex(Vec3 position_m, Vec3 normal, Vec2 coordinate_m, Vec3 tangent) {
    positions_m.push_back(position_m);
    normals.push_back(normal);
    coordinates_m.push_back(coordinate_m);
    tangents.push_back(tangent);
}

void ShapeMesh::add_face(std::span<const Vec3> corners_m) {
    const Vec3 area = glm::cross(corners_m[1] - corners_m[0], corners_m[2] - corners_m[0]);
    if (!(glm::length(area) > 0)) return;
    const Vec3 normal = glm::normalize(area);
    const Vec3 tangent = tangent_of(normal);
    const Vec3 across = glm::cross(tangent, normal);
    const auto first = static_cast<std::uint32_t>(positions_m.size());
    for (const Vec3 corner_m : corners_m)
        add_vertex(corner_m, normal, {glm::dot(corner_m, tangent), glm::dot(corner_m, across)}, tangent);
    for (std::uint32_t corner = 2; corner < corners_m.size(); ++corner)
        indices.insert(indices.end(), {first, first + corner - 1, first + corner});
}

void ShapeMesh::add_cell(std::uint32_t first_vertex, std::uint32_t row_length) {
    const std::uint32_t below = first_vertex + row_length;
    indices.insert(indices.end(), {first_vertex, below, below + 1, first_vertex, below + 1, first_vertex + 1});
}

Bounds ShapeMesh::bounds_m() const {
    Bounds bounds;
    for (const Vec3 position_m : positions_m) bounds.add(position_m);
    return bounds;
}

ShapeMesh mesh_of_shape(const Shape& shape) {
    ShapeMesh mesh;
    std::visit([&](const auto& kind) { add_shape(mesh, kind); }, shape);
    return mesh;
}

} // namespace crumple::formats

#include "geometry/shapes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace crumple::stock {
namespace {

constexpr float crease_cosine = 0.64F; // faces more than 50 degrees apart are shaded apart
constexpr float weld_steps_per_m = 20000;
constexpr float least_area_m2 = 1e-9F;

using Triangle = std::array<Vec3, 3>;

Vec3 area_vector(const Triangle& triangle) {
    return 0.5F * glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

bool has_collapsed(const Triangle& triangle) {
    for (int i = 0; i < 3; ++i) {
        if (glm::distance(triangle[i], triangle[(i + 1) % 3]) * weld_steps_per_m < 2) return true;
    }
    return glm::length(area_vector(triangle)) < least_area_m2;
}

Mesh shaded(std::vector<Triangle> triangles) {
    std::erase_if(triangles, has_collapsed);
    struct Point {
        std::vector<Vec3> face_areas;
        std::vector<std::uint32_t> vertices;
    };
    std::map<std::array<long, 3>, Point> points;
    const auto point_at = [&](Vec3 position) -> Point& {
        const Vec3 steps = position * weld_steps_per_m;
        return points[{std::lround(steps.x), std::lround(steps.y), std::lround(steps.z)}];
    };
    for (const Triangle& triangle : triangles) {
        for (const Vec3 corner : triangle) point_at(corner).face_areas.push_back(area_vector(triangle));
    }
    Mesh mesh;
    for (const Triangle& triangle : triangles) {
        const Vec3 facing = glm::normalize(area_vector(triangle));
        for (const Vec3 corner : triangle) {
            Point& point = point_at(corner);
            Vec3 sum{0};
            for (const Vec3 area : point.face_areas) {
                if (glm::dot(glm::normalize(area), facing) > crease_cosine) sum += area;
            }
            const Vec3 normal = glm::normalize(sum);
            const auto same = std::ranges::find(point.vertices, normal, [&](auto i) { return mesh.normals[i]; });
            if (same != point.vertices.end()) {
                mesh.indices.push_back(*same);
                continue;
            }
            point.vertices.push_back(mesh.positions.size());
            mesh.indices.push_back(mesh.positions.size());
            mesh.positions.push_back(corner);
            mesh.normals.push_back(normal);
        }
    }
    return mesh;
}

std::vector<Triangle> quads_between(const Rows& rows) {
    std::vector<Triangle> triangles;
    for (std::size_t row = 0; row + 1 < rows.size(); ++row) {
        const std::vector<Vec3>& low = rows[row];
        const std::vector<Vec3>& high = rows[row + 1];
        for (std::size_t i = 0; i + 1 < low.size(); ++i) {
            triangles.push_back({low[i], low[i + 1], high[i + 1]});
            triangles.push_back({low[i], high[i + 1], high[i]});
        }
    }
    return triangles;
}

void reverse_winding(Mesh& mesh) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
}

} // namespace

Mesh loft(const Rows& rows) {
    return shaded(quads_between(rows));
}

Mesh solid_loft(Rows rings) {
    for (std::vector<Vec3>& ring : rings) ring.push_back(ring.front());
    std::vector<Triangle> triangles = quads_between(rings);
    const std::vector<Vec3>& first = rings.front();
    const std::vector<Vec3>& last = rings.back();
    for (std::size_t i = 1; i + 2 < first.size(); ++i) {
        triangles.push_back({first[0], first[i + 1], first[i]});
        triangles.push_back({last[0], last[i], last[i + 1]});
    }
    float volume = 0;
    for (const Triangle& triangle : triangles) volume += glm::dot(triangle[0] - first[0], area_vector(triangle));
    const Mesh mesh = shaded(triangles);
    return volume < 0 ? flipped(mesh) : mesh;
}

Mesh lathe(const std::vector<Vec2>& profile, int segments) {
    Rows rows;
    for (const Vec2 point : profile) {
        std::vector<Vec3>& ring = rows.emplace_back();
        for (int i = 0; i <= segments; ++i) {
            const float angle = 2 * pi * (i % segments) / segments;
            ring.emplace_back(point.x, point.y * std::cos(angle), point.y * std::sin(angle));
        }
    }
    return loft(rows);
}

Mesh box(Vec3 centre, Vec3 size) {
    const Vec3 half = 0.5F * size;
    Rows rings;
    for (const float y : {-half.y, half.y}) {
        rings.push_back({{-half.x, y, -half.z}, {half.x, y, -half.z}, {half.x, y, half.z}, {-half.x, y, half.z}});
    }
    return moved(solid_loft(rings), centre);
}

Mesh rounded_box(Vec3 centre, Vec3 size, float radius) {
    const Vec3 core = 0.5F * size - radius;
    Rows rings;
    for (const Vec2 level : {Vec2(0.3F * radius, -core.y - radius), Vec2(radius, -core.y), Vec2(radius, core.y),
                             Vec2(0.3F * radius, core.y + radius)}) {
        const float x = core.x + level.x;
        const float z = core.z + level.x;
        const float y = level.y;
        rings.push_back({{x, y, -core.z},
                         {x, y, core.z},
                         {core.x, y, z},
                         {-core.x, y, z},
                         {-x, y, core.z},
                         {-x, y, -core.z},
                         {-core.x, y, -z},
                         {core.x, y, -z}});
    }
    return moved(solid_loft(rings), centre);
}

Mesh cushion(Vec3 centre, Vec3 size, float squareness, int segments) {
    std::vector<Vec2> half_circle;
    for (int i = 0; i <= segments / 2; ++i) {
        const float angle = 2 * pi * i / segments;
        half_circle.emplace_back(-std::cos(angle), std::sin(angle));
    }
    // Turned by half a step, so that a ring of vertices follows each edge of the box.
    Mesh mesh = turned(lathe(half_circle, segments), x_axis, segments % 8 == 0 ? 0 : pi / segments);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const Vec3 direction = mesh.positions[i];
        const Vec3 powers = glm::pow(glm::abs(direction), Vec3(squareness));
        const float reach = std::pow(powers.x + powers.y + powers.z, -1 / squareness);
        mesh.positions[i] = centre + 0.5F * size * reach * direction;
        mesh.normals[i] =
            glm::normalize(glm::sign(direction) * glm::pow(glm::abs(direction), Vec3(squareness - 1)) / size);
    }
    return mesh;
}

Mesh tube(const std::vector<Vec3>& path, float radius, int sides) {
    Rows rings;
    Vec3 across = glm::normalize(Vec3(0.36F, 0.48F, 0.8F)); // along no tube
    for (std::size_t i = 0; i < path.size(); ++i) {
        const Vec3 along = glm::normalize(path[std::min(i + 1, path.size() - 1)] - path[i == 0 ? 0 : i - 1]);
        across = glm::normalize(across - glm::dot(across, along) * along);
        std::vector<Vec3>& ring = rings.emplace_back();
        for (int side = 0; side < sides; ++side) {
            ring.push_back(path[i] + glm::angleAxis(2 * pi * side / sides, along) * across * radius);
        }
    }
    return solid_loft(rings);
}

Mesh moved(Mesh mesh, Vec3 offset) {
    for (Vec3& position : mesh.positions) position += offset;
    return mesh;
}

Mesh turned(Mesh mesh, Vec3 axis, float angle_rad, Vec3 pivot) {
    const Quat rotation = glm::angleAxis(angle_rad, axis);
    for (Vec3& position : mesh.positions) position = pivot + rotation * (position - pivot);
    for (Vec3& normal : mesh.normals) normal = rotation * normal;
    return mesh;
}

Mesh mirrored(Mesh mesh) {
    // Subtracting from zero leaves +0 on the centre line, so the two halves meet bit for bit.
    for (Vec3& position : mesh.positions) position.x = 0 - position.x;
    for (Vec3& normal : mesh.normals) normal.x = 0 - normal.x;
    reverse_winding(mesh);
    return mesh;
}

Mesh flipped(Mesh mesh) {
    for (Vec3& normal : mesh.normals) normal = -normal;
    reverse_winding(mesh);
    return mesh;
}

void append(Mesh& mesh, const Mesh& more) {
    for (const std::uint32_t index : more.indices) mesh.indices.push_back(index + mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), more.positions.begin(), more.positions.end());
    mesh.normals.insert(mesh.normals.end(), more.normals.begin(), more.normals.end());
    mesh.uv_sets.resize(more.uv_sets.size());
    for (std::size_t set = 0; set < more.uv_sets.size(); ++set) {
        mesh.uv_sets[set].insert(mesh.uv_sets[set].end(), more.uv_sets[set].begin(), more.uv_sets[set].end());
    }
}

} // namespace crumple::stock

#include "dent/prop_mesh.hpp"

#include "core/geometry.hpp"
#include "core/trig.hpp"

#include <algorithm>
#include <map>

namespace crumple::dent {
namespace {

constexpr float most_squares = 20000;
constexpr std::size_t most_triangles = 400000;
constexpr float largest_m = 1000;
constexpr int least_sides = 48;
constexpr int most_steps = 2000;

bool is_size(float size_m) {
    return size_m >= 0.001F && size_m <= largest_m;
}

Error size_error() {
    return {"a prop that dents must measure from 1 mm to 1 km"};
}

float affordable_m(float edge_m, float area_m2) {
    return std::max(edge_m, std::sqrt(area_m2 / most_squares));
}

int steps_along(float length_m, float edge_m) {
    return std::clamp(static_cast<int>(std::ceil(length_m / edge_m)), 1, most_steps);
}

float share(int step, int steps) {
    return static_cast<float>(step) / static_cast<float>(steps);
}

// It faces along the cross product of its columns' and its rows' directions.
template <class PointAt>
void add_grid(TriangleMesh& mesh, int columns, int rows, const PointAt& point_at) {
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const auto at = static_cast<std::uint32_t>(mesh.vertices_m.size());
            const std::uint32_t above = at + columns + 1;
            mesh.vertices_m.push_back(point_at(column, row));
            if (row < rows && column < columns)
                mesh.indices.insert(mesh.indices.end(), {at, at + 1, above + 1, at, above + 1, above});
        }
    }
}

// `outline_m` holds radii and heights, from the bottom up.
TriangleMesh lathe(std::span<const Vec2> outline_m, float radius_m, float edge_m) {
    TriangleMesh mesh;
    const int sides = std::max(steps_along(2 * pi * radius_m, edge_m), least_sides);
    add_grid(mesh, sides, static_cast<int>(outline_m.size()) - 1, [&](int side, int ring) {
        const float angle_rad = 2 * pi * share(side % sides, sides);
        const Vec2 at_m = outline_m[ring];
        return Vec3(at_m.x * trig::sin(angle_rad), at_m.y, at_m.x * trig::cos(angle_rad));
    });
    return mesh;
}

Result<TriangleMesh> refine(const Box& box, float edge_m) {
    const Vec3 size_m = box.size_m;
    if (!is_size(size_m.x) || !is_size(size_m.y) || !is_size(size_m.z)) return size_error();
    edge_m = affordable_m(edge_m, 2 * glm::dot(size_m, Vec3(size_m.y, size_m.z, size_m.x)));
    const glm::ivec3 steps(steps_along(size_m.x, edge_m), steps_along(size_m.y, edge_m), steps_along(size_m.z, edge_m));
    TriangleMesh mesh;
    for (int axis = 0; axis < 3; ++axis) {
        for (const int side : {0, 1}) {
            const int first = (axis + 2 - side) % 3;
            const int second = (axis + 1 + side) % 3;
            add_grid(mesh, steps[first], steps[second], [&](int column, int row) {
                glm::ivec3 at = side * steps;
                at[first] = column;
                at[second] = row;
                return (Vec3(at) / Vec3(steps) - 0.5F) * size_m;
            });
        }
    }
    return mesh;
}

Result<TriangleMesh> refine(const Cylinder& cylinder, float edge_m) {
    const auto [radius_m, height_m] = cylinder;
    if (!is_size(radius_m) || !is_size(height_m)) return size_error();
    edge_m = affordable_m(edge_m, 2 * pi * radius_m * (height_m + 2 * radius_m));
    const std::array<Vec2, 4> corners_m = {
        {{0, -height_m / 2}, {radius_m, -height_m / 2}, {radius_m, height_m / 2}, {0, height_m / 2}}};
    std::vector<Vec2> outline_m = {corners_m[0]};
    for (int corner = 0; corner < 3; ++corner) {
        const int steps = steps_along(glm::distance(corners_m[corner], corners_m[corner + 1]), edge_m);
        for (int step = 1; step <= steps; ++step)
            outline_m.push_back(glm::mix(corners_m[corner], corners_m[corner + 1], share(step, steps)));
    }
    return lathe(outline_m, radius_m, edge_m);
}

Result<TriangleMesh> refine(const Sphere& sphere, float edge_m) {
    const float radius_m = sphere.radius_m;
    if (!is_size(radius_m)) return size_error();
    edge_m = affordable_m(edge_m, 2 * pi * pi * radius_m * radius_m);
    const int rings = std::max(steps_along(pi * radius_m, edge_m), least_sides / 2);
    std::vector<Vec2> outline_m = {{0, -radius_m}};
    for (int ring = 1; ring < rings; ++ring)
        outline_m.push_back(radius_m * Vec2(trig::sin(pi * share(ring, rings)), -trig::cos(pi * share(ring, rings))));
    outline_m.emplace_back(0, radius_m);
    return lathe(outline_m, radius_m, edge_m);
}

// Whether an edge is halved depends on that edge alone, so neighbouring triangles agree. Empty if it takes too many.
std::optional<TriangleMesh> halve_long_edges(const TriangleMesh& coarse, float edge_m, std::size_t most) {
    TriangleMesh mesh{coarse.vertices_m, {}};
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> middles;
    std::vector<std::array<std::uint32_t, 3>> waiting;
    for (std::size_t first = 0; first < coarse.indices.size(); first += 3) {
        waiting.push_back({coarse.indices[first], coarse.indices[first + 1], coarse.indices[first + 2]});
        while (!waiting.empty()) {
            std::array<std::uint32_t, 3> corners = waiting.back();
            waiting.pop_back();
            const auto length_m2 = [&](int edge) {
                return length_squared(mesh.vertices_m[corners[edge]] - mesh.vertices_m[corners[(edge + 1) % 3]]);
            };
            const int longest = std::ranges::max({0, 1, 2}, {}, length_m2);
            if (length_m2(longest) <= edge_m * edge_m) {
                mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
                if (mesh.indices.size() > 3 * most) return std::nullopt;
                continue;
            }
            std::ranges::rotate(corners, corners.begin() + longest);
            const auto [a, b, c] = corners;
            const auto [middle, is_new] = middles.try_emplace({std::min(a, b), std::max(a, b)},
                                                              static_cast<std::uint32_t>(mesh.vertices_m.size()));
            if (is_new) mesh.vertices_m.push_back(0.5F * (mesh.vertices_m[a] + mesh.vertices_m[b]));
            waiting.push_back({a, middle->second, c});
            waiting.push_back({middle->second, b, c});
        }
    }
    return mesh;
}

Result<TriangleMesh> refine(const TriangleMesh& coarse, float edge_m) {
    const std::size_t triangles = coarse.indices.size() / 3;
    if (triangles == 0 || coarse.indices.size() % 3 != 0 ||
        std::ranges::max(coarse.indices) >= coarse.vertices_m.size())
        return Error{"a mesh needs three indices of its vertices for each triangle"};
    if (triangles > most_triangles) return Error{"a prop that dents may have no more than 400,000 triangles"};
    if (!std::ranges::all_of(coarse.vertices_m, [](Vec3 at_m) { return glm::length(at_m) <= largest_m; }))
        return size_error();
    // Halving leaves edges from half of the limit up to it.
    for (float limit_m = 1.5F * edge_m;; limit_m *= 1.5F) {
        auto mesh = halve_long_edges(coarse, limit_m, triangles + 2 * static_cast<std::size_t>(most_squares));
        if (mesh) return *std::move(mesh);
    }
}

template <class Other>
Result<TriangleMesh> refine(const Other& /*shape*/, float /*edge_m*/) {
    return Error{"only a box, a cylinder, a sphere or a mesh can be dented"};
}

} // namespace

Result<TriangleMesh> fine_mesh(const Shape& shape, float edge_m) {
    return std::visit([&](const auto& kind) { return refine(kind, edge_m); }, shape);
}

std::vector<std::vector<Vec3>> sliced_hulls(const TriangleMesh& built, std::span<const Vec3> dented_m) {
    constexpr float slice_m = 0.3F;
    constexpr int most_slices = 128;
    // Each slice keeps its farthest point along each of these: the steps to a cell's neighbours, and some between them.
    std::vector<Vec3> directions;
    for (int step = 0; step < 125; ++step) {
        const glm::ivec3 direction = glm::ivec3(step % 5, step / 5 % 5, step / 25) - 2;
        const glm::ivec3 size = glm::abs(direction);
        const int sum = size.x + size.y + size.z;
        if (sum > 0 && sum <= 3 && (size.x == 1 || size.y == 1 || size.z == 1)) directions.emplace_back(direction);
    }
    Bounds bounds_m;
    for (const Vec3 vertex_m : built.vertices_m) bounds_m.add(vertex_m);
    const Vec3 size_m = bounds_m.size();
    const int axis = size_m.x >= std::max(size_m.y, size_m.z) ? 0 : size_m.y >= size_m.z ? 1 : 2;
    const int slices = std::min(steps_along(size_m[axis], slice_m), most_slices);
    const float slices_per_m = static_cast<float>(slices) / std::max(size_m[axis], 1e-6F);

    // A triangle goes whole into one slice, so neighbouring slices share their border.
    std::vector<std::vector<std::uint32_t>> members(slices);
    for (std::size_t first = 0; first < built.indices.size(); first += 3) {
        const auto corners = std::span(built.indices).subspan(first, 3);
        const float along_m = built.vertices_m[corners[0]][axis] - bounds_m.low[axis];
        auto& slice = members[std::min(static_cast<int>(along_m * slices_per_m), slices - 1)];
        slice.insert(slice.end(), corners.begin(), corners.end());
    }
    std::vector<std::vector<Vec3>> hulls_m;
    for (std::vector<std::uint32_t>& slice : members) {
        if (slice.empty()) continue;
        std::ranges::sort(slice);
        slice.erase(std::ranges::unique(slice).begin(), slice.end());
        std::vector<Vec3>& hull_m = hulls_m.emplace_back();
        for (const Vec3 direction : directions) {
            const Vec3 farthest_m = dented_m[std::ranges::max(
                slice, {}, [&](std::uint32_t at) { return glm::dot(dented_m[at], direction); })];
            if (std::ranges::find(hull_m, farthest_m) == hull_m.end()) hull_m.push_back(farthest_m);
        }
    }
    return hulls_m;
}

} // namespace crumple::dent

#include "scene/sweep/shape_checks.hpp"

#include "core/geometry.hpp"

#include <crumple/car_meshes.hpp>

#include <algorithm>

namespace crumple::sweep {
namespace {

// 1 if a ray straight up from the origin leaves through the triangle, -1 if it enters, and 0 if it misses.
int crossing(Vec3 a, Vec3 b, Vec3 c) {
    const auto area = [](Vec3 from, Vec3 to) { return double{from.z} * to.x - double{from.x} * to.z; };
    // Two triangles see their shared edge in opposite directions, so a ray on the edge goes to exactly one.
    const auto is_left = [&](Vec3 from, Vec3 to) {
        return area(from, to) != 0 ? area(from, to) > 0 : std::pair(from.x, from.z) < std::pair(to.x, to.z);
    };
    const bool faces_up = is_left(a, b);
    if (is_left(b, c) != faces_up || is_left(c, a) != faces_up) return 0;
    const int sign = faces_up ? 1 : -1;
    return sign * (area(b, c) * a.y + area(c, a) * b.y + area(a, b) * c.y) > 0 ? sign : 0;
}

// From the origin.
float distance_to_triangle(const std::array<Vec3, 3>& corners) {
    const Vec3 normal = direction_or(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), Vec3(0));
    bool is_over = true;
    float to_rim = infinity;
    for (int side = 0; side < 3; ++side) {
        const Vec3 from = corners[side];
        const Vec3 edge = corners[(side + 1) % 3] - from;
        is_over = is_over && glm::dot(glm::cross(from, edge), normal) > 0;
        const float along = std::clamp(-glm::dot(from, edge) / std::max(length_squared(edge), 1e-12F), 0.0F, 1.0F);
        to_rim = std::min(to_rim, glm::length(from + along * edge));
    }
    return is_over ? std::abs(glm::dot(corners[0], normal)) : to_rim;
}

} // namespace

int count_spikes(const CarView& car) {
    constexpr float spare_m = 0.1F;
    const std::vector<SkinnedMesh> bent = skin_car(car);
    int spikes = 0;
    for (std::size_t index = 0; index < bent.size(); ++index) {
        const Mesh& mesh = car.model->meshes[index].surface;
        for (std::size_t at = 0; at < mesh.indices.size(); ++at) {
            const std::uint32_t from = mesh.indices[at];
            const std::uint32_t to = mesh.indices[at - at % 3 + (at + 1) % 3];
            if (length_squared(bent[index].positions[from] - bent[index].positions[to]) <= spare_m * spare_m) continue;
            const float limit_m = 2 * glm::distance(mesh.positions[from], mesh.positions[to]) + spare_m;
            spikes += glm::distance(bent[index].positions[from], bent[index].positions[to]) <= limit_m ? 0 : 1;
        }
    }
    return spikes;
}

void Shell::fit(const lattice::Structure& structure, std::span<const Vec3> nodes_m) {
    const auto at_m = [&](int node) {
        return nodes_m.empty() ? structure.model.nodes[node].position_m : nodes_m[node];
    };
    points_m_.clear();
    bounds_m_ = {};
    for (const int node : structure.surface_nodes) bounds_m_.add(points_m_.emplace_back(at_m(node)));
    facets_.clear();
    for (const lattice::Face& face : structure.faces) {
        Facet facet{{}, {at_m(face[0]), at_m(face[1]), at_m(face[3]), at_m(face[2])}, Vec3(0)};
        for (const Vec3 corner_m : facet.rim_m) {
            facet.bounds_m.add(corner_m);
            facet.centre_m += corner_m / 4.0F;
        }
        facets_.push_back(facet);
    }
}

bool Shell::contains(Vec3 point_m) const {
    if (!bounds_m_.contains(point_m)) return false;
    int winding = 0;
    for (const Facet& facet : facets_) {
        if (!facet.bounds_m.contains({point_m.x, facet.bounds_m.low.y, point_m.z})) continue;
        for (int side = 0; side < 4; ++side) {
            winding +=
                crossing(facet.centre_m - point_m, facet.rim_m[side] - point_m, facet.rim_m[(side + 1) % 4] - point_m);
        }
    }
    return winding > 0;
}

float Shell::depth_m(Vec3 point_m) const {
    if (!contains(point_m)) return 0;
    float nearest_m = infinity;
    for (const Facet& facet : facets_) nearest_m = std::min(nearest_m, glm::distance(facet.centre_m, point_m));
    for (const Facet& facet : facets_) {
        if (!facet.bounds_m.grown(nearest_m).contains(point_m)) continue;
        for (int side = 0; side < 4; ++side) {
            nearest_m = std::min(nearest_m, distance_to_triangle({facet.centre_m - point_m, facet.rim_m[side] - point_m,
                                                                  facet.rim_m[(side + 1) % 4] - point_m}));
        }
    }
    return nearest_m;
}

} // namespace crumple::sweep

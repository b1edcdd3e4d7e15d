#include "lattice/surface.hpp"

#include "core/geometry.hpp"

#include <algorithm>

namespace crumple::lattice {

void Surface::update(Lattice& lattice) {
    lattice_ = &lattice;
    const std::vector<int>& nodes = lattice.structure->surface_nodes;
    points_m_.resize(nodes.size());
    Bounds bounds_m;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        points_m_[i] = lattice.position_m[nodes[i]];
        bounds_m.add(points_m_[i]);
    }
    bounds_m_ = bounds_m;
    patches_.clear();
}

const std::vector<FacePatch>& Surface::patches() {
    if (!patches_.empty()) return patches_;
    const NodeField& position_m = lattice_->position_m;
    normal_sums_.assign(lattice_->structure->node_count, Vec3(0));
    for (const Face& face : lattice_->structure->faces) {
        const std::array<Vec3, 4> corners = {position_m[face[0]], position_m[face[1]], position_m[face[2]],
                                             position_m[face[3]]};
        const Vec3 centre_m = 0.25F * (corners[0] + corners[1] + corners[2] + corners[3]);
        const Vec3 normal = direction_or(glm::cross(corners[3] - corners[0], corners[2] - corners[1]), Vec3(0));
        float radius_squared = 0;
        for (int corner = 0; corner < 4; ++corner) {
            radius_squared = std::max(radius_squared, length_squared(corners[corner] - centre_m));
            normal_sums_[face[corner]] += normal;
        }
        patches_.push_back({centre_m, std::sqrt(radius_squared), normal});
    }
    return patches_;
}

Vec3 Surface::node_normal(int node) {
    patches();
    return direction_or(normal_sums_[node], Vec3(0));
}

FaceProjection Surface::project(int face, Vec3 point_m) {
    const Face& nodes = lattice_->structure->faces[face];
    const NodeField& position_m = lattice_->position_m;
    const Vec3 first_m = position_m[nodes[0]];
    const Vec3 along = position_m[nodes[1]] - first_m;
    const Vec3 across = position_m[nodes[2]] - first_m;
    const Vec3 twist = position_m[nodes[3]] - first_m - along - across;
    const auto offset_from = [&](Vec2 at) {
        return point_m - (first_m + along * at.x + across * at.y + twist * (at.x * at.y));
    };

    // Two Gauss-Newton steps on the bilinear patch. The second starts inside it, where its tangents are sound.
    Vec2 at(0.5F);
    Vec3 normal(0);
    for (int round = 0; round < 2; ++round) {
        at = glm::clamp(at, 0.0F, 1.0F);
        const Vec3 u = along + twist * at.y;
        const Vec3 v = across + twist * at.x;
        normal = glm::cross(u, v);
        const Vec3 offset = offset_from(at);
        const Vec2 moments(glm::dot(glm::cross(offset, v), normal), glm::dot(glm::cross(u, offset), normal));
        at += moments / std::max(length_squared(normal), 1e-12F);
    }
    const float inset = std::min({at.x, at.y, 1 - at.x, 1 - at.y});
    at = glm::clamp(at, 0.0F, 1.0F);
    normal = direction_or(normal, patches()[face].normal);
    const std::array<float, 4> weights = {(1 - at.x) * (1 - at.y), at.x * (1 - at.y), (1 - at.x) * at.y, at.x * at.y};
    return {{lattice_, 4, nodes, weights}, normal, glm::dot(offset_from(at), normal), inset};
}

} // namespace crumple::lattice

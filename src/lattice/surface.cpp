#include "lattice/surface.hpp"

#include "core/geometry.hpp"

#include <algorithm>
#include <utility>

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
    box_m_ = {};
    const Structure& structure = *lattice.structure;
    has_patch_.assign(structure.faces.size(), 0);
    if (std::exchange(size_, structure.model.size) == structure.model.size) return;
    patches_.resize(structure.faces.size());
    sides_.resize(structure.node_count);
    fans_.assign(structure.node_count, {});
    for (int face = 0; face < std::ssize(structure.faces); ++face) {
        for (const int node : structure.faces[face]) fans_[node].faces[fans_[node].count++] = face;
    }
}

const FacePatch& Surface::measure_patch(int face) {
    has_patch_[face] = 1;
    const NodeField& position_m = lattice_->position_m;
    const Face& nodes = lattice_->structure->faces[face];
    const std::array<Vec3, 4> corners = {position_m[nodes[0]], position_m[nodes[1]], position_m[nodes[2]],
                                         position_m[nodes[3]]};
    const Vec3 centre_m = 0.25F * (corners[0] + corners[1] + corners[2] + corners[3]);
    const Vec3 normal = direction_or(glm::cross(corners[3] - corners[0], corners[2] - corners[1]), Vec3(0));
    float radius_squared = 0;
    for (const Vec3 corner_m : corners) radius_squared = std::max(radius_squared, length_squared(corner_m - centre_m));
    return patches_[face] = {centre_m, std::sqrt(radius_squared), normal};
}

Vec3 Surface::node_normal(int node) {
    Vec3 sum(0);
    for (const int face : std::span(fans_[node].faces).first(fans_[node].count)) sum += patch(face).normal;
    return direction_or(sum, Vec3(0));
}

void Surface::fit_box() {
    const auto across_m = [&](int axis) {
        GridIndex low = size_ / 2;
        GridIndex high = low;
        low[axis] = 0;
        high[axis] = size_[axis] - 1;
        const LatticeModel& model = lattice_->structure->model;
        return lattice_->position_m[model.index(high)] - lattice_->position_m[model.index(low)];
    };
    // Any three directions bound the car. One that a wreck leaves undefined bounds nothing.
    const Vec3 ahead = direction_or(across_m(2), Vec3(0));
    const Vec3 up = direction_or(glm::cross(ahead, across_m(0)), Vec3(0));
    to_box_ = glm::transpose(Mat3(glm::cross(up, ahead), up, ahead));
    Bounds box_m;
    for (const Vec3 point_m : points_m_) box_m.add(to_box_ * point_m);
    box_m_ = box_m;
}

bool Surface::may_reach(Vec3 from_m, Vec3 to_m, float reach_m) {
    if (box_m_.empty()) fit_box();
    from_m = to_box_ * from_m;
    to_m = to_box_ * to_m;
    return box_m_.grown(reach_m).overlaps({glm::min(from_m, to_m), glm::max(from_m, to_m)});
}

std::span<const int> Surface::faces_in(const Bounds& region_m) {
    const Structure& structure = *lattice_->structure;
    const auto mark = [count = structure.node_count, sides = sides_.data()](const float* values, float low, float high,
                                                                            int bit) {
        for (int node = 0; node < count; ++node)
            sides[node] |= (static_cast<int>(values[node] < low) | static_cast<int>(values[node] > high) << 1) << bit;
    };
    std::ranges::fill(sides_, 0);
    for (int axis = 0; axis < 3; ++axis)
        mark(lattice_->position_m.data() + axis * structure.slots, region_m.low[axis], region_m.high[axis], 2 * axis);
    found_.clear();
    for (int face = 0; face < std::ssize(structure.faces); ++face) {
        const Face& nodes = structure.faces[face];
        if ((sides_[nodes[0]] & sides_[nodes[1]] & sides_[nodes[2]] & sides_[nodes[3]]) == 0) found_.push_back(face);
    }
    return found_;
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
    normal = direction_or(normal, patch(face).normal);
    const std::array<float, 4> weights = {(1 - at.x) * (1 - at.y), at.x * (1 - at.y), (1 - at.x) * at.y, at.x * at.y};
    return {{lattice_, 4, nodes, weights}, normal, glm::dot(offset_from(at), normal), inset};
}

} // namespace crumple::lattice

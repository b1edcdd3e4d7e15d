#include "lattice/surface.hpp"

#include "core/geometry.hpp"

#include <algorithm>

namespace crumple::lattice {

namespace {

// Keeps the indices whose sides have nothing in common. It does not branch, since which are kept follows no pattern.
template <class SidesOf>
std::span<const int> within_sides(std::vector<int>& found, const SidesOf& sides_of) {
    int* const kept = found.data();
    std::size_t count = 0;
    for (int index = 0, end = static_cast<int>(found.size()); index < end; ++index) {
        kept[count] = index;
        count += sides_of(index) == 0 ? 1 : 0;
    }
    return {kept, count};
}

} // namespace

void Surface::update(Lattice& lattice, const Kernels& kernels) {
    lattice_ = &lattice;
    kernels_ = &kernels;
    if (size_ != lattice.structure->model.size) fit_to(*lattice.structure);
    has_patch_.assign(patches_.size(), 0);
    box_.to_box = turn_to_box();
    box_.bounds_m = kernels.measure_box(lattice, box_.to_box);
}

void Surface::fit_to(const Structure& structure) {
    size_ = structure.model.size;
    patches_.resize(structure.faces.size());
    sides_.resize(structure.slots);
    found_nodes_.resize(structure.surface_nodes.size());
    found_edges_.resize(structure.surface_edges.size());
    found_faces_.resize(structure.faces.size());
    fans_.assign(structure.node_count, {});
    for (int face = 0; face < std::ssize(structure.faces); ++face) {
        for (const int node : structure.faces[face]) fans_[node].faces[fans_[node].count++] = face;
    }
}

Mat3 Surface::turn_to_box() const {
    const auto across_m = [&](int axis) {
        GridIndex low = size_ / 2;
        GridIndex high = low;
        low[axis] = 0;
        high[axis] = size_[axis] - 1;
        const LatticeModel& model = lattice_->structure->model;
        return lattice_->position_m[model.index(high)] - lattice_->position_m[model.index(low)];
    };
    // Any three square directions bound the car, and a wreck may leave its own undefined.
    const Vec3 ahead = direction_or(across_m(2), Vec3(0));
    const Vec3 up_m = glm::cross(ahead, across_m(0));
    if (!(length_squared(up_m) > 1e-4F)) return Mat3(1);
    const Vec3 up = glm::normalize(up_m);
    return glm::transpose(Mat3(glm::cross(up, ahead), up, ahead));
}

const FacePatch& Surface::measure_patch(int face) {
    has_patch_[face] = 1;
    const NodeField& position_m = lattice_->position_m;
    const Face& nodes = lattice_->structure->faces[face];
    const std::array<Vec3, 4> corners = {position_m[nodes[0]], position_m[nodes[1]], position_m[nodes[2]],
                                         position_m[nodes[3]]};
    const Vec3 centre_m = 0.25F * (corners[0] + corners[1] + corners[2] + corners[3]);
    float radius_squared = 0;
    for (const Vec3 corner_m : corners) radius_squared = std::max(radius_squared, length_squared(corner_m - centre_m));
    const Vec3 along_m = 0.5F * (corners[1] - corners[0] + corners[3] - corners[2]);
    const Vec3 across_m = 0.5F * (corners[2] - corners[0] + corners[3] - corners[1]);
    const Vec3 area_m2 = glm::cross(along_m, across_m);
    if (!(length_squared(area_m2) > 1e-20F)) return patches_[face] = {centre_m, std::sqrt(radius_squared)};
    const float per_m2 = 1 / glm::length(area_m2);
    const Vec3 normal = area_m2 * per_m2;
    const Vec2 per_m = Vec2(glm::length(across_m), glm::length(along_m)) * per_m2;
    const float twist_m = glm::length(corners[0] - corners[1] - corners[2] + corners[3]);
    return patches_[face] = {centre_m,
                             std::sqrt(radius_squared),
                             normal,
                             {glm::cross(across_m, normal) * per_m2, glm::cross(normal, along_m) * per_m2},
                             0.5F * twist_m * per_m + 0.01F,
                             2 * (per_m.x + per_m.y)};
}

Vec3 Surface::node_normal(int node) {
    Vec3 sum(0);
    for (const int face : std::span(fans_[node].faces).first(fans_[node].count)) sum += patch(face).normal;
    return direction_or(sum, Vec3(0));
}

std::span<const int> Surface::nodes_in(const TurnedBox& region) {
    kernels_->mark_sides(*lattice_, region, sides_.data());
    const int* nodes = lattice_->structure->surface_nodes.data();
    const std::size_t count =
        within_sides(found_nodes_, [nodes, sides = sides_.data()](int index) { return sides[nodes[index]]; }).size();
    const std::span<int> found = std::span(found_nodes_).first(count);
    for (int& index : found) index = nodes[index];
    return found;
}

std::span<const int> Surface::edges_in(const TurnedBox& region) {
    kernels_->mark_sides(*lattice_, region, sides_.data());
    return within_sides(found_edges_,
                        [edges = lattice_->structure->surface_edges.data(), sides = sides_.data()](int edge) {
                            return sides[edges[edge].nodes[0]] & sides[edges[edge].nodes[1]];
                        });
}

std::span<const int> Surface::faces_in(const TurnedBox& region) {
    kernels_->mark_sides(*lattice_, region, sides_.data());
    return within_sides(found_faces_, [faces = lattice_->structure->faces.data(), sides = sides_.data()](int face) {
        return sides[faces[face][0]] & sides[faces[face][1]] & sides[faces[face][2]] & sides[faces[face][3]];
    });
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

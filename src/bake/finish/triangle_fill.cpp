#include "bake/finish/triangle_fill.hpp"

#include "bake/finish/lookup.hpp"
#include "bake/finish/mesh_edit.hpp"

namespace crumple::bake {

void TriangleFill::begin(const Mesh& mesh, const std::array<std::uint32_t, 3>& vertices) {
    const glm::dvec3 origin = mesh.positions[vertices[0]];
    const glm::dvec3 base = glm::dvec3(mesh.positions[vertices[1]]) - origin;
    const glm::dvec3 apex = glm::dvec3(mesh.positions[vertices[2]]) - origin;
    const double base_m = glm::length(base);
    points_ = {{{0, 0}, vertices[0]},
               {{base_m, 0}, vertices[1]},
               {{glm::dot(base, apex) / base_m, glm::length(glm::cross(base, apex)) / base_m}, vertices[2]}};
    corners_ = {0, 1, 2};
    twins_ = {none, none, none};
    outline_from_ = {0, 1, 2};
    last_on_side_ = {0, 1, 2};
}

void TriangleFill::add_to_side(int side, float share, std::uint32_t vertex) {
    const std::uint32_t point =
        add_point(glm::mix(points_[side].at, points_[(side + 1) % 3].at, double{share}), vertex);
    split(outline_from_[last_on_side_[side]], point);
    last_on_side_[side] = point;
}

void TriangleFill::refine(Mesh& mesh, float limit_m) {
    // Taking the longest edges first spreads the points evenly.
    constexpr double share_of_longest = 0.85;
    constexpr int most_passes = 200;
    const auto inner_length = [&](std::uint32_t edge) {
        return twins_[edge] == none ? 0.0 : glm::distance(at(edge), at(next_corner(edge)));
    };
    for (int pass = 0; pass < most_passes; ++pass) {
        const auto edge_count = static_cast<std::uint32_t>(corners_.size());
        double longest_m = 0;
        for (std::uint32_t edge = 0; edge < edge_count; ++edge) longest_m = std::max(longest_m, inner_length(edge));
        if (longest_m <= limit_m) return;

        const double threshold_m = std::max<double>(limit_m, share_of_longest * longest_m);
        for (std::uint32_t edge = 0; edge < edge_count; ++edge) {
            if (inner_length(edge) <= threshold_m) continue;
            const Point a = points_[corners_[edge]];
            const Point b = points_[corners_[next_corner(edge)]];
            split(edge, add_point(0.5 * (a.at + b.at), append_blend(mesh, a.vertex, 1, b.vertex, 1)));
        }
    }
}

void TriangleFill::append_triangles(std::vector<std::uint32_t>& indices) const {
    for (const std::uint32_t point : corners_) indices.push_back(points_[point].vertex);
}

std::uint32_t TriangleFill::add_point(glm::dvec2 at, std::uint32_t vertex) {
    points_.push_back({at, vertex});
    outline_from_.push_back(none);
    return static_cast<std::uint32_t>(points_.size() - 1);
}

void TriangleFill::join(std::uint32_t edge, std::uint32_t twin) {
    twins_[edge] = twin;
    if (twin == none) {
        outline_from_[corners_[edge]] = edge;
    } else {
        twins_[twin] = edge;
    }
}

// `edge` keeps its first half. Returns the second half, whose twin the caller sets.
std::uint32_t TriangleFill::split_one_face(std::uint32_t edge, std::uint32_t point) {
    const std::uint32_t onward = next_corner(edge);
    const std::uint32_t back = previous_corner(edge);
    const auto added = static_cast<std::uint32_t>(corners_.size());
    corners_.insert(corners_.end(), {point, corners_[onward], corners_[back]});
    twins_.resize(corners_.size(), none);
    corners_[onward] = point;
    join(added + 1, twins_[onward]);
    join(added + 2, onward);
    suspects_.insert(suspects_.end(), {back, added + 1});
    return added;
}

void TriangleFill::split(std::uint32_t edge, std::uint32_t point) {
    const std::uint32_t twin = twins_[edge];
    const std::uint32_t second_half = split_one_face(edge, point);
    if (twin != none) join(edge, split_one_face(twin, point));
    join(second_half, twin);

    // Only edges that face the new point are tried, and each flip gives it one more edge, so this ends.
    while (!suspects_.empty()) {
        const std::uint32_t suspect = suspects_.back();
        suspects_.pop_back();
        if (should_flip(suspect)) flip(suspect);
    }
}

// True when the two angles that face the edge sum to more than a half turn.
bool TriangleFill::should_flip(std::uint32_t edge) const {
    if (twins_[edge] == none) return false;
    const auto facing_angle = [&](std::uint32_t side) {
        const glm::dvec2 a = at(side) - at(previous_corner(side));
        const glm::dvec2 b = at(next_corner(side)) - at(previous_corner(side));
        return glm::normalize(glm::dvec2(glm::dot(a, b), a.x * b.y - a.y * b.x)); // cosine, sine
    };
    constexpr double rounding = 1e-10;
    const glm::dvec2 here = facing_angle(edge);
    const glm::dvec2 there = facing_angle(twins_[edge]);
    return here.y * there.x + here.x * there.y < -rounding;
}

void TriangleFill::flip(std::uint32_t edge) {
    const std::uint32_t twin = twins_[edge];
    const std::uint32_t back = previous_corner(edge);
    const std::uint32_t twin_back = previous_corner(twin);
    const std::uint32_t beyond_back = twins_[back];
    const std::uint32_t beyond_twin_back = twins_[twin_back];
    corners_[edge] = corners_[twin_back];
    corners_[twin] = corners_[back];
    join(edge, beyond_twin_back);
    join(twin, beyond_back);
    join(back, twin_back);
    suspects_.insert(suspects_.end(), {edge, next_corner(twin)});
}

} // namespace crumple::bake

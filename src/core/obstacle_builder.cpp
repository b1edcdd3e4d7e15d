#include "core/geometry.hpp"

#include <crumple/obstacle_builder.hpp>

#include <algorithm>
#include <tuple>

namespace crumple {
namespace {

// Edges between faces that meet at less than about 15° are no edges to a car.
constexpr float smooth_cosine = 0.966F;
constexpr float same_plane_cosine = 0.9995F;
// The rounding of the ends of a cylinder this slender does not matter.
constexpr float pole_slenderness = 1.4F;

auto key_of(Vec3 point) {
    return std::tuple(point.x, point.y, point.z);
}

// Zero for a face with no area.
Vec3 normal_of(const Corners& face_m) {
    return direction_or(glm::cross(face_m[1] - face_m[0], face_m[2] - face_m[0]), Vec3(0));
}

} // namespace

ObstacleBuilder::ObstacleBuilder(Obstacles& found) : found_(found) {
    found.clear();
}

bool ObstacleBuilder::is_pole(float radius_m, float half_height_m) {
    return half_height_m >= pole_slenderness * radius_m;
}

void ObstacleBuilder::begin_body(const Obstacles::Body& body, const Bounds& reach_m) {
    found_.bodies.push_back(body);
    reach_m_ = reach_m;
}

void ObstacleBuilder::add_box(const Pose& pose, Vec3 half_size_m) {
    found_.convexes.push_back({body(), static_cast<int>(found_.planes.size()), 6});
    const Mat3 axes = glm::mat3_cast(pose.rotation);
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 along_m = axes[axis] * half_size_m[axis];
        const Vec3 second_m = axes[(axis + 1) % 3] * half_size_m[(axis + 1) % 3];
        const Vec3 third_m = axes[(axis + 2) % 3] * half_size_m[(axis + 2) % 3];
        for (const float sign : {1.0F, -1.0F}) {
            found_.planes.push_back(
                {sign * axes[axis], sign * glm::dot(axes[axis], pose.position_m) + half_size_m[axis]});
            for (const Vec3 across_m : {sign * second_m + third_m, sign * second_m - third_m}) {
                add_edge(pose.position_m + across_m - along_m, pose.position_m + across_m + along_m);
            }
        }
    }
}

void ObstacleBuilder::add_capsule(const Pose& pose, float half_length_m, float radius_m) {
    found_.rods.push_back(
        {body(), pose.to_world({0, -half_length_m, 0}), pose.to_world({0, half_length_m, 0}), radius_m});
}

void ObstacleBuilder::add_convex(std::span<const Corners> faces_m) {
    const int first_plane = static_cast<int>(found_.planes.size());
    for (const Corners& face_m : faces_m) {
        const Vec3 normal = normal_of(face_m);
        const auto is_same = [&](const Obstacles::Plane& known) {
            return glm::dot(known.normal, normal) > same_plane_cosine;
        };
        if (normal != Vec3(0) && std::none_of(found_.planes.begin() + first_plane, found_.planes.end(), is_same))
            found_.planes.push_back({normal, glm::dot(normal, face_m[0])});
    }
    const int plane_count = static_cast<int>(found_.planes.size()) - first_plane;
    if (plane_count > 0) found_.convexes.push_back({body(), first_plane, plane_count});
    add_sharp_edges(faces_m);
}

void ObstacleBuilder::add_surface(std::span<const Corners> faces_m) {
    for (const Corners& face_m : faces_m) {
        if (normal_of(face_m) != Vec3(0)) found_.triangles.push_back({body(), face_m});
    }
    add_sharp_edges(faces_m);
}

void ObstacleBuilder::add_edge(Vec3 from_m, Vec3 to_m) {
    if (reach_m_.overlaps({glm::min(from_m, to_m), glm::max(from_m, to_m)}))
        found_.rods.push_back({body(), from_m, to_m, 0});
}

// Ridges and open borders, but neither valleys nor the joins in a smooth surface.
void ObstacleBuilder::add_sharp_edges(std::span<const Corners> faces_m) {
    half_edges_.clear();
    for (const Corners& face_m : faces_m) {
        const Vec3 normal = normal_of(face_m);
        if (normal == Vec3(0)) continue;
        for (int side = 0; side < 3; ++side) {
            HalfEdge edge{face_m[side], face_m[(side + 1) % 3], normal, face_m[(side + 2) % 3]};
            if (key_of(edge.to_m) < key_of(edge.from_m)) std::swap(edge.from_m, edge.to_m);
            half_edges_.push_back(edge);
        }
    }
    const auto ends = [](const HalfEdge& edge) { return std::pair(key_of(edge.from_m), key_of(edge.to_m)); };
    std::ranges::stable_sort(half_edges_, {}, ends);
    for (std::size_t at = 0; at < half_edges_.size(); ++at) {
        const HalfEdge& edge = half_edges_[at];
        if (at + 1 < half_edges_.size() && ends(half_edges_[at + 1]) == ends(edge)) {
            const HalfEdge& twin = half_edges_[++at];
            const bool valley = glm::dot(edge.normal, twin.opposite_m - edge.from_m) > 1e-4F;
            if (valley || glm::dot(edge.normal, twin.normal) > smooth_cosine) continue;
        }
        add_edge(edge.from_m, edge.to_m);
    }
}

} // namespace crumple

#include "parts/clearance.hpp"

#include "core/geometry.hpp"

#include <algorithm>

namespace crumple::parts {
namespace {

bool is_within(const Bounds& bounds_m, int axis, float place_m) {
    return place_m >= bounds_m.low[axis] && place_m <= bounds_m.high[axis];
}

void stretch_to(Bounds& bounds_m, int axis, float place_m) {
    bounds_m.low[axis] = std::min(bounds_m.low[axis], place_m);
    bounds_m.high[axis] = std::max(bounds_m.high[axis], place_m);
}

} // namespace

float depth_along_m(std::span<const Vec3> part_m, std::span<const Vec3> body_m, float spacing_m, Vec3 direction) {
    const Vec3 first =
        glm::normalize(glm::cross(direction, std::abs(direction.z) < 0.7F ? Vec3(0, 0, 1) : Vec3(0, 1, 0)));
    const Mat3 axes(first, glm::cross(direction, first), direction);
    Bounds part_bounds_m;
    for (const Vec3 point_m : part_m) part_bounds_m.add(point_m * axes);
    const Bounds path_m = part_bounds_m.grown(0.5F * spacing_m);
    float furthest_m = -infinity;
    for (const Vec3 point_m : body_m) {
        // Most of the body is behind what has been found already, or to one side of the path.
        const float ahead_m = glm::dot(axes[2], point_m);
        if (ahead_m > furthest_m && is_within(path_m, 0, glm::dot(axes[0], point_m)) &&
            is_within(path_m, 1, glm::dot(axes[1], point_m)))
            furthest_m = ahead_m;
    }
    return furthest_m - part_bounds_m.low.z;
}

WayOut shortest_way_out(std::span<const Vec3> part_m, std::span<const Vec3> body_m, float spacing_m, Vec3 outward) {
    WayOut shortest{outward, depth_along_m(part_m, body_m, spacing_m, outward)};
    Bounds part_bounds_m;
    for (const Vec3 point_m : part_m) part_bounds_m.add(point_m);
    const Bounds path_m = part_bounds_m.grown(0.5F * spacing_m);
    // Along each axis, how far the body reaches within the part's path.
    Bounds reach_m;
    for (const Vec3 point_m : body_m) {
        const bool within_x = is_within(path_m, 0, point_m.x);
        const bool within_y = is_within(path_m, 1, point_m.y);
        const bool within_z = is_within(path_m, 2, point_m.z);
        if (within_y && within_z) stretch_to(reach_m, 0, point_m.x);
        if (within_z && within_x) stretch_to(reach_m, 1, point_m.y);
        if (within_x && within_y) stretch_to(reach_m, 2, point_m.z);
    }
    for (int axis = 0; axis < 3; ++axis) {
        const float up_m = reach_m.high[axis] - part_bounds_m.low[axis];
        const float down_m = part_bounds_m.high[axis] - reach_m.low[axis];
        if (std::min(up_m, down_m) >= shortest.depth_m) continue;
        shortest = {Vec3(0), std::min(up_m, down_m)};
        shortest.direction[axis] = up_m <= down_m ? 1 : -1;
    }
    return shortest;
}

} // namespace crumple::parts

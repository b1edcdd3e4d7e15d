#include "parts/clearance.hpp"

#include "core/geometry.hpp"

#include <algorithm>

namespace crumple::parts {

float depth_along_m(std::span<const Vec3> part_m, std::span<const Vec3> body_m, float spacing_m, Vec3 direction) {
    const Vec3 first =
        glm::normalize(glm::cross(direction, std::abs(direction.z) < 0.7F ? Vec3(0, 0, 1) : Vec3(0, 1, 0)));
    const Mat3 axes(first, glm::cross(direction, first), direction);
    Bounds part_bounds_m;
    for (const Vec3 point_m : part_m) part_bounds_m.add(point_m * axes);
    Bounds path_m = part_bounds_m.grown(0.5F * spacing_m);
    path_m.low.z = -infinity;
    path_m.high.z = infinity;
    float furthest_m = -infinity;
    for (const Vec3 point_m : body_m) {
        const Vec3 turned_m = point_m * axes;
        if (path_m.contains(turned_m)) furthest_m = std::max(furthest_m, turned_m.z);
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
        const glm::bvec3 within = glm::equal(glm::clamp(point_m, path_m.low, path_m.high), point_m);
        for (int axis = 0; axis < 3; ++axis) {
            if (!within[(axis + 1) % 3] || !within[(axis + 2) % 3]) continue;
            reach_m.low[axis] = std::min(reach_m.low[axis], point_m[axis]);
            reach_m.high[axis] = std::max(reach_m.high[axis], point_m[axis]);
        }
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

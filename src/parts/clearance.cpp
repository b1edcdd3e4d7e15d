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
    for (const Vec3 direction :
         {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
        const float depth_m = depth_along_m(part_m, body_m, spacing_m, direction);
        if (depth_m < shortest.depth_m) shortest = {direction, depth_m};
    }
    return shortest;
}

} // namespace crumple::parts

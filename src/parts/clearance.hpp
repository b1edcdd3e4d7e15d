// A part that has just come off lies within its car's collider, which has no hollow where the part was.
#pragma once

#include <crumple/math.hpp>

#include <span>

namespace crumple::parts {

// How far the part must move along `direction` to be past all of the body that lies in its way; negative if it is past
// already. `body_m` are points on the body's surface, no more than `spacing_m` apart. All are in one frame.
float depth_along_m(std::span<const Vec3> part_m, std::span<const Vec3> body_m, float spacing_m, Vec3 direction);

struct WayOut {
    Vec3 direction{0, 1, 0};
    float depth_m = 0;
};

// The shortest of those along `outward` and along the axes.
WayOut shortest_way_out(std::span<const Vec3> part_m, std::span<const Vec3> body_m, float spacing_m, Vec3 outward);

} // namespace crumple::parts

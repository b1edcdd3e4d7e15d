#pragma once

#include <crumple/math.hpp>
#include <crumple/result.hpp>

#include <cmath>

namespace crumple::paint {

// `direction` less its part along the unit `normal`, at unit length. Any such direction, if nothing is left of it.
inline Vec3 unit_across(Vec3 normal, Vec3 direction) {
    Vec3 across = direction - normal * glm::dot(direction, normal);
    if (!(glm::dot(across, across) > 1e-6F * glm::dot(direction, direction) + 1e-30F)) {
        const Vec3 axis = std::abs(normal.x) < 0.7F ? Vec3(1, 0, 0) : Vec3(0, 0, 1);
        across = axis - normal * glm::dot(axis, normal);
    }
    return across * (1 / glm::length(across));
}

Status check_map_size(int size);

} // namespace crumple::paint

#pragma once

#include <crumple/math.hpp>
#include <crumple/result.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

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

inline float clamp_unit(float value) {
    return std::min(std::max(value, 0.0F), 1.0F);
}

// Rises smoothly from 0 at `from` to 1 at `to`.
inline float ease(float from, float to, float value) {
    const float share = clamp_unit((value - from) / (to - from));
    return share * share * (3 - 2 * share);
}

inline std::uint8_t unit_byte(float value) {
    return static_cast<std::uint8_t>(std::min(std::max(value * 255 + 0.5F, 0.0F), 255.0F));
}

inline std::uint8_t tilt_byte(float tilt) {
    return static_cast<std::uint8_t>(std::min(std::max(tilt * 127 + 128.5F, 1.0F), 255.0F));
}

// 1 - (1 - old)(1 - added), in bytes: wear builds up without overflowing.
inline std::uint8_t combined(int old, int added) {
    return static_cast<std::uint8_t>(old + ((255 - old) * added + 127) / 255);
}

Status check_map_size(int size);

} // namespace crumple::paint

#pragma once

#include <crumple/math.hpp>

#include <cmath>

namespace crumple {

inline float length_squared(Vec3 vector) {
    return glm::dot(vector, vector);
}

inline Vec3 direction_or(Vec3 vector, Vec3 fallback) {
    const float squared = length_squared(vector);
    return squared > 1e-20F ? vector / std::sqrt(squared) : fallback;
}

inline bool is_finite(Vec3 vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

// The inertia of a unit mass at `arm` about the origin.
inline Mat3 point_inertia(Vec3 arm) {
    return Mat3(length_squared(arm)) - glm::outerProduct(arm, arm);
}

// The rotation by the small angle |turn_rad| about `turn_rad`.
inline Quat small_rotation(Vec3 turn_rad) {
    return glm::normalize(Quat(1, 0.5F * turn_rad));
}

// The rotation in the polar decomposition of `matrix`; `fallback` where that is flat or mirrored.
Quat nearest_rotation(Mat3 matrix, Quat fallback);

// How far along each of two segments, from 0 to 1, they come closest.
Vec2 closest_on_segments(Vec3 a_from, Vec3 a_to, Vec3 b_from, Vec3 b_to);

} // namespace crumple

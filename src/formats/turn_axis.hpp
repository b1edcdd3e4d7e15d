#pragma once

#include "formats/repair.hpp"

namespace crumple::formats {

// The axis, in world space, of the turn from an animation's first key to the one furthest from it.
inline std::optional<Vec3> turn_axis(std::span<const Quat> keys, const Mat4& parent_to_world) {
    constexpr float least_half_sine = 0.13F; // 15 degrees: less is the body rocking, not a hinge
    Vec3 widest(0);
    for (const Quat& key : keys) {
        const Quat turn = key * glm::conjugate(keys.front());
        const Vec3 axis = Vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -1.0F : 1.0F);
        if (glm::length(axis) > std::max(glm::length(widest), least_half_sine)) widest = axis;
    }
    // A mirror reverses the sense of a turn.
    const Mat3 parent(parent_to_world);
    return direction_of(glm::sign(glm::determinant(parent)) * (parent * widest));
}

} // namespace crumple::formats

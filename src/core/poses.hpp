#pragma once

#include "core/geometry.hpp"
#include "core/trig.hpp"

namespace crumple {

inline Pose relative_to(const Pose& frame, const Pose& pose) {
    return {frame.to_local(pose.position_m), glm::conjugate(frame.rotation) * pose.rotation};
}

// The shortest turn, as its axis times its angle.
inline Vec3 turn_between_rad(Quat from, Quat to) {
    const Quat turn = to * glm::conjugate(from);
    const Vec3 sines(turn.x, turn.y, turn.z);
    return direction_or(sines, Vec3(0)) * std::copysign(2 * trig::atan2(glm::length(sines), std::abs(turn.w)), turn.w);
}

} // namespace crumple

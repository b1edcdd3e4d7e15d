#pragma once

#include <btBulletDynamicsCommon.h>

#include <crumple/math.hpp>

namespace example {

using namespace crumple;

inline btVector3 to_bullet(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

inline btTransform to_bullet(const Pose& pose) {
    const Quat turn = glm::normalize(pose.rotation);
    return btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w), to_bullet(pose.position_m));
}

inline Vec3 from_bullet(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

inline Mat3 from_bullet(const btMatrix3x3& matrix) {
    return {from_bullet(matrix.getColumn(0)), from_bullet(matrix.getColumn(1)), from_bullet(matrix.getColumn(2))};
}

inline Pose from_bullet(const btTransform& transform) {
    const btQuaternion turn = transform.getRotation();
    return {from_bullet(transform.getOrigin()), Quat(turn.w(), turn.x(), turn.y(), turn.z())};
}

inline Bounds bounds_of(const btCollisionShape& shape, const btTransform& transform) {
    btVector3 low;
    btVector3 high;
    shape.getAabb(transform, low, high);
    return {from_bullet(low), from_bullet(high)};
}

// With all that it passes through on the way.
inline Bounds swept(Bounds bounds_m, Vec3 travel_m) {
    bounds_m.add(Bounds{bounds_m.low + travel_m, bounds_m.high + travel_m});
    return bounds_m;
}

} // namespace example

#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Geometry/AABox.h>
#include <Jolt/Physics/Body/BodyID.h>

#include <crumple/ids.hpp>
#include <crumple/math.hpp>

namespace crumple::jolt {

inline JPH::Vec3 to_jolt(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

inline JPH::Quat to_jolt(Quat rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

inline JPH::AABox to_jolt(const Bounds& bounds) {
    return {to_jolt(bounds.low), to_jolt(bounds.high)};
}

// Jolt's invalid id is all ones, so adding one makes it our zero.
inline JPH::BodyID to_jolt(BodyId body) {
    const std::uint32_t bits = body.value - 1;
    return (bits & JPH::BodyID::cBroadPhaseBit) != 0 ? JPH::BodyID() : JPH::BodyID(bits);
}

inline BodyId from_jolt(JPH::BodyID body) {
    return {body.GetIndexAndSequenceNumber() + 1};
}

inline Vec3 from_jolt(JPH::Vec3Arg vector) {
    return {vector.GetX(), vector.GetY(), vector.GetZ()};
}

inline Quat from_jolt(JPH::QuatArg rotation) {
    return {rotation.GetW(), rotation.GetX(), rotation.GetY(), rotation.GetZ()};
}

} // namespace crumple::jolt

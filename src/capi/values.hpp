// Values as they cross the border: checked and converted on the way in, and converted on the way out.
#pragma once

#include "capi/call.hpp"

#include <crumple/conventions.hpp>
#include <crumple/driving.hpp>
#include <crumple/host.hpp>

namespace crumple::capi {

// These convert nothing. `name` is the argument's or the field's, for the error.
float number(float value, const char* name);
double seconds(double value, const char* name);
Vec3 numbers(CrumpleVec3 value, const char* name);
Controls controls_from(const CrumpleControls* controls);
Conventions conventions_from(const CrumpleConventions* conventions);

inline CrumpleVec3 plain(Vec3 value) {
    return {value.x, value.y, value.z};
}

inline CrumpleQuat plain(Quat value) {
    return {value.x, value.y, value.z, value.w};
}

inline CrumplePose plain(const Pose& value) {
    return {plain(value.position_m), plain(value.rotation)};
}

CrumpleConventions plain(const Conventions& value);

// A list of glm's vectors as C's, without a copy. Null if it is empty.
template <class Flat, class List>
const Flat* shown_as(const List& list) {
    static_assert(sizeof(Flat) == sizeof(typename List::value_type));
    return list.empty() ? nullptr : reinterpret_cast<const Flat*>(list.data());
}

class Inward {
public:
    explicit Inward(const Conventions& conventions) : conversion_(Conversion::from_game(conventions)) {}

    const Conversion& conversion() const { return conversion_; }
    float length(float value, const char* name) const;
    // A negative value stands for none.
    std::optional<float> optional_length(float value, const char* name) const;
    Vec3 point(CrumpleVec3 value, const char* name) const;
    Vec3 size(CrumpleVec3 value, const char* name) const;
    Vec3 direction(CrumpleVec3 value, const char* name) const;
    Vec3 spin(CrumpleVec3 value, const char* name) const;
    Mat3 matrix(const CrumpleMat3& value, const char* name) const;
    Pose pose(const CrumplePose& value) const;
    BodyState state(const CrumpleBodyState& value) const;
    MassProperties mass(const CrumpleMass& value) const;

private:
    Conversion conversion_;
};

class Outward {
public:
    explicit Outward(const Conventions& conventions) : conversion_(Conversion::to_game(conventions)) {}

    float length(float value) const { return conversion_.length(value); }
    CrumpleVec3 point(Vec3 value) const;
    CrumpleVec3 size(Vec3 value) const;
    CrumpleVec3 direction(Vec3 value) const;
    CrumpleVec3 torque(Vec3 value) const;
    CrumpleQuat rotation(Quat value) const;
    CrumplePose pose(const Pose& value) const;
    CrumpleBounds bounds(const Bounds& value) const;
    CrumpleBodyState state(const BodyState& value) const;
    CrumpleMass mass(const MassProperties& value) const;
    std::vector<CrumpleHullPoint> hulls(const std::vector<std::vector<Vec3>>& hulls_m) const;

private:
    Conversion conversion_;
};

} // namespace crumple::capi

#include "capi/values.hpp"

#include <cmath>

namespace crumple::capi {
namespace {

// Far past any real figure, while products of such numbers stay finite.
constexpr float greatest_magnitude = 1e12F;

} // namespace

float number(float value, const char* name) {
    if (!std::isfinite(value)) refuse(CRUMPLE_RESULT_NOT_FINITE, name, "is not finite");
    if (std::abs(value) > greatest_magnitude) refuse(CRUMPLE_RESULT_OUT_OF_RANGE, name, "is beyond 1e12");
    return value;
}

double seconds(double value, const char* name) {
    if (!std::isfinite(value)) refuse(CRUMPLE_RESULT_NOT_FINITE, name, "is not finite");
    return value;
}

Vec3 numbers(CrumpleVec3 value, const char* name) {
    return {number(value.x, name), number(value.y, name), number(value.z, name)};
}

Controls controls_from(const CrumpleControls* controls) {
    const CrumpleControls& given = required(controls, "controls");
    return {.throttle = number(given.throttle, "throttle"),
            .brake = number(given.brake, "brake"),
            .steer = number(given.steer, "steer"),
            .handbrake = number(given.handbrake, "handbrake"),
            .clutch = number(given.clutch, "clutch"),
            .gear = given.gear,
            .manual = given.manual != 0,
            .brake_reverses = given.brake_reverses != 0};
}

Conventions conventions_from(const CrumpleConventions* conventions) {
    const CrumpleConventions& given = required(conventions, "conventions");
    const Conventions own{choice(given.up, SignedAxis::minus_z, "up"),
                          choice(given.forward, SignedAxis::minus_z, "forward"), given.left_handed != 0,
                          given.clockwise != 0, number(given.units_per_m, "units_per_m")};
    accept(validate_conventions(own));
    return own;
}

CrumpleConventions plain(const Conventions& value) {
    return {static_cast<CrumpleAxis>(value.up), static_cast<CrumpleAxis>(value.forward), value.left_handed,
            value.clockwise, value.units_per_m};
}

float Inward::length(float value, const char* name) const {
    return conversion_.length(number(value, name));
}

std::optional<float> Inward::optional_length(float value, const char* name) const {
    const float own_m = length(value, name);
    return value < 0 ? std::nullopt : std::optional(own_m);
}

Vec3 Inward::point(CrumpleVec3 value, const char* name) const {
    return conversion_.point(numbers(value, name));
}

Vec3 Inward::size(CrumpleVec3 value, const char* name) const {
    const Vec3 sides = numbers(value, name);
    if (sides.x < 0 || sides.y < 0 || sides.z < 0) refuse(CRUMPLE_RESULT_OUT_OF_RANGE, name, "has a negative side");
    return conversion_.size(sides);
}

Vec3 Inward::direction(CrumpleVec3 value, const char* name) const {
    return conversion_.direction(numbers(value, name));
}

Vec3 Inward::spin(CrumpleVec3 value, const char* name) const {
    return conversion_.spin(numbers(value, name));
}

Mat3 Inward::matrix(const CrumpleMat3& value, const char* name) const {
    return conversion_.matrix({numbers(value.x, name), numbers(value.y, name), numbers(value.z, name)});
}

Pose Inward::pose(const CrumplePose& value) const {
    const auto [x, y, z, w] = value.rotation;
    const Quat turn(number(w, "rotation"), numbers({x, y, z}, "rotation"));
    const float turn_length = glm::length(turn);
    if (turn_length < 0.9F || turn_length > 1.1F)
        refuse(CRUMPLE_RESULT_OUT_OF_RANGE, "rotation must be a unit quaternion");
    return {point(value.position_m, "position_m"), glm::normalize(conversion_.rotation(turn))};
}

BodyState Inward::state(const CrumpleBodyState& value) const {
    return {pose(value.pose), point(value.velocity_mps, "velocity_mps"), spin(value.spin_radps, "spin_radps")};
}

MassProperties Inward::mass(const CrumpleMass& value) const {
    const auto& [x, y, z] = value.inertia_kgm2;
    const char* name = "inertia_kgm2";
    return conversion_.mass({number(value.mass_kg, "mass_kg"),
                             numbers(value.centre_m, "centre_m"),
                             {numbers(x, name), numbers(y, name), numbers(z, name)}});
}

CrumpleVec3 Outward::point(Vec3 value) const {
    return plain(conversion_.point(value));
}

CrumpleVec3 Outward::size(Vec3 value) const {
    return plain(conversion_.size(value));
}

CrumpleVec3 Outward::direction(Vec3 value) const {
    return plain(conversion_.direction(value));
}

CrumpleVec3 Outward::torque(Vec3 value) const {
    return plain(conversion_.torque(value));
}

CrumpleQuat Outward::rotation(Quat value) const {
    return plain(conversion_.rotation(value));
}

CrumplePose Outward::pose(const Pose& value) const {
    return plain(conversion_.pose(value));
}

CrumpleBounds Outward::bounds(const Bounds& value) const {
    const Bounds converted = conversion_.bounds(value);
    return {plain(converted.low), plain(converted.high)};
}

CrumpleBodyState Outward::state(const BodyState& value) const {
    return {pose(value.pose), point(value.velocity_mps), plain(conversion_.spin(value.spin_radps))};
}

CrumpleMass Outward::mass(const MassProperties& value) const {
    const auto [mass_kg, centre_m, inertia] = conversion_.mass(value);
    return {mass_kg, plain(centre_m), {plain(inertia[0]), plain(inertia[1]), plain(inertia[2])}};
}

std::vector<CrumpleHullPoint> Outward::hulls(const std::vector<std::vector<Vec3>>& hulls_m) const {
    std::vector<CrumpleHullPoint> points;
    for (int hull = 0; hull < std::ssize(hulls_m); ++hull) {
        for (const Vec3 point_m : hulls_m[hull]) points.push_back({hull, point(point_m)});
    }
    return points;
}

} // namespace crumple::capi

using namespace crumple;
using namespace crumple::capi;

CrumpleResult crumple_default_conventions(CrumpleEngine engine, CrumpleConventions* conventions) {
    return guarded(__func__, [&] {
        constexpr std::array presets{Conventions{}, Conventions::unity(), Conventions::unreal(), Conventions::godot()};
        required(conventions, "conventions") = plain(element(presets, engine, "engine"));
    });
}

// A game's axes, handedness and unit. Crumple is SI and glTF inside; docs/conventions.md lists the calls that convert.
#pragma once

#include <crumple/math.hpp>
#include <crumple/result.hpp>

#include <cstdint>
#include <span>

namespace crumple {

class World;
struct BodyState;
struct DebrisPiece;
struct Event;
struct MassProperties;

enum class SignedAxis : std::uint8_t { plus_x, minus_x, plus_y, minus_y, plus_z, minus_z };

// The defaults are Crumple's own. They hold for the world and for a car's frame alike.
struct Conventions {
    SignedAxis up = SignedAxis::plus_y;
    SignedAxis forward = SignedAxis::plus_z; // the way that an unturned car faces
    bool left_handed = false;
    bool clockwise = false; // a triangle's corners, as seen on the screen from its front
    float units_per_m = 1;

    static constexpr Conventions unity() { return {SignedAxis::plus_y, SignedAxis::plus_z, true, true, 1}; }
    static constexpr Conventions unreal() { return {SignedAxis::plus_z, SignedAxis::plus_x, true, false, 100}; }
    static constexpr Conventions godot() { return {SignedAxis::plus_y, SignedAxis::plus_z, false, true, 1}; }

    bool operator==(const Conventions&) const = default;
};

Status validate_conventions(const Conventions& conventions);

// They can be set at any time, and change nothing in the simulation.
Status set_conventions(World& world, const Conventions& conventions);
const Conventions& conventions_of(const World& world);

// Converts one way. Kilograms, seconds and radians never change, and energies stay in joules.
class Conversion {
public:
    Conversion() = default;
    // The conventions must be valid.
    static Conversion to_game(const Conventions& conventions);
    static Conversion from_game(const Conventions& conventions);

    float length(float value) const { return value * times_ / over_; }
    Vec3 direction(Vec3 value) const { return signs_ * Vec3(value[axes_.x], value[axes_.y], value[axes_.z]); }
    // Also for offsets, velocities, accelerations, forces and impulses.
    Vec3 point(Vec3 value) const { return direction(value) * times_ / over_; }
    // The sides of a box, which stay positive.
    Vec3 size(Vec3 value) const { return glm::abs(point(value)); }
    // An angular velocity, or the axis of a turn.
    Vec3 spin(Vec3 value) const { return handedness_ * direction(value); }
    // Also for angular impulses.
    Vec3 torque(Vec3 value) const { return spin(value) * length(length(1)); }
    Quat rotation(Quat value) const { return {value.w, spin({value.x, value.y, value.z})}; }
    Pose pose(const Pose& value) const { return {point(value.position_m), rotation(value.rotation)}; }
    // `w` is the sign of the bitangent, as in glTF.
    Vec4 tangent(Vec4 value) const { return {direction(Vec3(value)), handedness_ * value.w}; }
    // A linear map from directions to directions.
    Mat3 matrix(const Mat3& value) const;
    Bounds bounds(const Bounds& value) const;

    BodyState state(const BodyState& value) const;
    MassProperties mass(const MassProperties& value) const;
    Event event(const Event& value) const;
    // The card then lies across the other side's up axis.
    DebrisPiece debris(const DebrisPiece& value) const;

    bool mirrors() const { return handedness_ < 0; }
    bool reverses_winding() const { return reverses_winding_; }
    // Three indices to a triangle.
    void rewind(std::span<std::uint32_t> indices) const;

private:
    glm::ivec3 axes_{0, 1, 2}; // where each component comes from
    Vec3 signs_{1};
    float handedness_ = 1;
    // Kept apart, so that whole centimetres come out as the nearest number of metres.
    float times_ = 1;
    float over_ = 1;
    bool reverses_winding_ = false;
};

} // namespace crumple

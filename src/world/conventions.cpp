#include "world/world_state.hpp"

#include <crumple/conventions.hpp>
#include <crumple/debris.hpp>

namespace crumple {
namespace {

int index_of(SignedAxis axis) {
    return static_cast<int>(axis) / 2;
}

Vec3 vector_of(SignedAxis axis) {
    Vec3 vector(0);
    vector[index_of(axis)] = static_cast<int>(axis) % 2 == 0 ? 1 : -1;
    return vector;
}

} // namespace

Status validate_conventions(const Conventions& conventions) {
    if (conventions.up > SignedAxis::minus_z || conventions.forward > SignedAxis::minus_z)
        return Error{"the up or the forward axis is unknown"};
    if (index_of(conventions.up) == index_of(conventions.forward))
        return Error{"the up and forward axes must be at right angles"};
    if (!(conventions.units_per_m >= 1e-3F && conventions.units_per_m <= 1e4F))
        return Error{"there must be from 0.001 to 10,000 units in a metre"};
    return {};
}

Status set_conventions(World& world, const Conventions& conventions) {
    if (Status valid = validate_conventions(conventions); !valid) return valid;
    WorldState::of(world).conventions = conventions;
    return {};
}

const Conventions& conventions_of(const World& world) {
    return WorldState::of(world).conventions;
}

Conversion Conversion::from_game(const Conventions& conventions) {
    Conversion made;
    made.handedness_ = conventions.left_handed ? -1 : 1;
    const Vec3 up = vector_of(conventions.up);
    const Vec3 forward = vector_of(conventions.forward);
    const Vec3 left = made.handedness_ * glm::cross(up, forward);
    made.axes_ = {3 - index_of(conventions.up) - index_of(conventions.forward), index_of(conventions.up),
                  index_of(conventions.forward)};
    made.signs_ = {left[made.axes_.x], up[made.axes_.y], forward[made.axes_.z]};
    made.over_ = conventions.units_per_m;
    made.reverses_winding_ = conventions.clockwise;
    return made;
}

Conversion Conversion::to_game(const Conventions& conventions) {
    const Conversion back = from_game(conventions);
    Conversion made = back;
    for (int axis = 0; axis < 3; ++axis) {
        made.axes_[back.axes_[axis]] = axis;
        made.signs_[back.axes_[axis]] = back.signs_[axis];
    }
    std::swap(made.times_, made.over_);
    return made;
}

Mat3 Conversion::matrix(const Mat3& value) const {
    return {signs_.x * direction(value[axes_.x]), signs_.y * direction(value[axes_.y]),
            signs_.z * direction(value[axes_.z])};
}

Bounds Conversion::bounds(const Bounds& value) const {
    if (value.empty()) return {};
    return {glm::min(point(value.low), point(value.high)), glm::max(point(value.low), point(value.high))};
}

BodyState Conversion::state(const BodyState& value) const {
    return {pose(value.pose), point(value.velocity_mps), spin(value.spin_radps)};
}

MassProperties Conversion::mass(const MassProperties& value) const {
    return {value.mass_kg, point(value.centre_m), matrix(value.inertia_kgm2) * length(length(1))};
}

Event Conversion::event(const Event& value) const {
    Event made = value;
    made.point_m = point(value.point_m);
    made.normal = direction(value.normal);
    made.closing_speed_mps = length(value.closing_speed_mps);
    made.slide_speed_mps = length(value.slide_speed_mps);
    return made;
}

DebrisPiece Conversion::debris(const DebrisPiece& value) const {
    DebrisPiece made = value;
    made.position_m = point(value.position_m);
    made.size_m = length(value.size_m);
    made.rotation = rotation(value.rotation);
    made.velocity_mps = point(value.velocity_mps);
    return made;
}

void Conversion::rewind(std::span<std::uint32_t> indices) const {
    if (!reverses_winding_) return;
    for (std::size_t first = 0; first + 2 < indices.size(); first += 3)
        std::swap(indices[first + 1], indices[first + 2]);
}

} // namespace crumple

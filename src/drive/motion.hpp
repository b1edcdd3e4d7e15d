// The body's velocity at the end of the coming tick, as impulses are tried on it. All in the car's frame.
#pragma once

#include <crumple/host.hpp>

namespace crumple::drive {

// A direction at a point of the body.
struct Axis {
    Vec3 direction{0};
    Vec3 lever_m{0};
    Vec3 turn_per_ns{0};
    float inverse_mass = 0; // as felt there
};

class Motion {
public:
    Motion(const BodyState& state, const MassProperties& mass)
        : to_car_(glm::transpose(glm::mat3_cast(state.pose.rotation))),
          centre_m_(mass.centre_m),
          inverse_mass_(1 / mass.mass_kg),
          inverse_inertia_(glm::inverse(mass.inertia_kgm2)),
          velocity_mps_(to_car_ * state.velocity_mps),
          spin_radps_(to_car_ * state.spin_radps) {}

    Vec3 from_world(Vec3 direction) const { return to_car_ * direction; }
    Vec3 velocity_mps() const { return velocity_mps_; }
    Vec3 spin_radps() const { return spin_radps_; }
    Vec3 velocity_at(Vec3 point_m) const { return velocity_mps_ + glm::cross(spin_radps_, point_m - centre_m_); }

    Axis axis(Vec3 point_m, Vec3 direction) const {
        const Vec3 lever_m = glm::cross(point_m - centre_m_, direction);
        const Vec3 turn = inverse_inertia_ * lever_m;
        return {direction, lever_m, turn, inverse_mass_ + glm::dot(lever_m, turn)};
    }
    float speed_along(const Axis& axis) const {
        return glm::dot(axis.direction, velocity_mps_) + glm::dot(axis.lever_m, spin_radps_);
    }
    void push(const Axis& axis, float impulse_ns) {
        velocity_mps_ += axis.direction * (impulse_ns * inverse_mass_);
        spin_radps_ += axis.turn_per_ns * impulse_ns;
    }
    void add_change(const Motion& from, const Motion& to) {
        velocity_mps_ += to.velocity_mps_ - from.velocity_mps_;
        spin_radps_ += to.spin_radps_ - from.spin_radps_;
    }
    void accelerate(Vec3 change_mps) { velocity_mps_ += change_mps; }

private:
    Mat3 to_car_;
    Vec3 centre_m_;
    float inverse_mass_;
    Mat3 inverse_inertia_;
    Vec3 velocity_mps_;
    Vec3 spin_radps_;
};

} // namespace crumple::drive

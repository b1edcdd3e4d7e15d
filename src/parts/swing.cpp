#include "parts/swing.hpp"

#include "core/geometry.hpp"

#include <algorithm>

namespace crumple::parts {
namespace {

constexpr float damping_per_s = 1.2F;
constexpr float bounce = 0.2F;
constexpr float slowest_bounce_radps = 1;
constexpr float fastest_radps = 30;
constexpr float plate_drag_kg_per_m3 = 0.5F * 1.2F * 1.2F;

} // namespace

float Pendulum::moment_kgm2() const {
    return glm::dot(axis, inertia_kgm2 * axis) + mass_kg * length_squared(glm::cross(axis, arm_m));
}

float Pendulum::jolt_nms(Vec3 velocity_change_mps, Vec3 spin_change_radps) const {
    return -turning_nms(mass_kg * velocity_change_mps) - glm::dot(axis, inertia_kgm2 * spin_change_radps);
}

float Pendulum::weight_nm() const {
    return mass_kg * standard_gravity_mps2 * std::sqrt(moment_kgm2() / mass_kg);
}

void Swing::push(const Pendulum& pendulum, float impulse_nms, float friction_nms, float dt_s) {
    const float moment_kgm2 = pendulum.moment_kgm2();
    const float free_radps = (rate_radps + impulse_nms / moment_kgm2) / (1 + damping_per_s * dt_s);
    const float speed_radps = std::clamp(std::abs(free_radps) - friction_nms / moment_kgm2, 0.0F, fastest_radps);
    rate_radps = speed_radps > 0 ? std::copysign(speed_radps, free_radps) : 0;
}

float Swing::stop_between(float low_rad, float high_rad) {
    const bool strikes = (angle_rad <= low_rad && rate_radps < 0) || (angle_rad >= high_rad && rate_radps > 0);
    angle_rad = std::clamp(angle_rad, low_rad, high_rad);
    if (!strikes) return 0;
    const float struck_radps = rate_radps;
    rate_radps = std::abs(struck_radps) > slowest_bounce_radps ? -bounce * struck_radps : 0;
    return struck_radps;
}

Vec3 wind_force_n(Vec3 normal, float area_m2, Vec3 velocity_mps) {
    return normal * (-plate_drag_kg_per_m3 * area_m2 * glm::length(velocity_mps) * glm::dot(velocity_mps, normal));
}

} // namespace crumple::parts

#include "world/wake_rule.hpp"

#include <algorithm>

namespace crumple {
namespace {

// A load counts as new once it differs by this share of the car's weight for this long. It takes more where the
// car already bears more than its weight, since the host shares a load between body and bump stops in its own way.
constexpr float new_load_share = 0.7F;
constexpr float lasting_s = 0.08F;
// A car squeezed from both sides feels no net force, but the host cannot keep the two sides out of it.
constexpr float squeezed_depth_m = 0.03F;
constexpr float further_squeeze_m = 0.01F;

} // namespace

Closing closing_of(const Approach& approach, const BodyState& state, const MassProperties& mass) {
    const Vec3 arm_m = approach.point_m - state.pose.to_world(mass.centre_m);
    const Vec3 velocity_mps = state.velocity_mps + glm::cross(state.spin_radps, arm_m);
    const float speed_mps = std::max(glm::dot(approach.other_velocity_mps - velocity_mps, approach.normal), 0.0F);
    return closing_at(speed_mps, 1 / mass.mass_kg + approach.other_inverse_mass);
}

bool WakeRule::wants_lattice(std::span<const Approach> approaches, const BodyState& state, const MassProperties& mass) {
    const auto is_impact = [&](const Approach& approach) { return closing_of(approach, state, mass).is_impact(); };
    const bool is_struck = std::ranges::any_of(approaches, is_impact);
    // For a body that sleeps, the host reports only what is awake. It still bears whatever else it did.
    if (!is_struck && state.velocity_mps == Vec3(0) && state.spin_radps == Vec3(0)) return false;
    touching_ = !approaches.empty();
    if (is_struck) return true;
    float depth_m = 0;
    for (const Approach& approach : approaches) {
        if (approach.other_inverse_mass * mass.mass_kg < 2) depth_m = std::max(depth_m, approach.depth_m);
    }
    // The collider is a little fuller than the lattice, so an overlap that is there on settling is no squeeze.
    borne_depth_m_ = just_settled_ ? depth_m : std::min(borne_depth_m_, depth_m + 2 * further_squeeze_m);
    just_settled_ = false;
    return overloaded_s_ >= lasting_s || depth_m > std::max(squeezed_depth_m, borne_depth_m_ + further_squeeze_m);
}

void WakeRule::note_contact_force(Vec3 force_n, float weight_n, float dt_s) {
    if (!touching_) force_n = Vec3(0);
    const float new_load_n = new_load_share * std::max(weight_n, 2 * glm::length(borne_n_) - weight_n);
    overloaded_s_ = glm::distance(force_n, borne_n_) > new_load_n ? overloaded_s_ + dt_s : 0;
}

void WakeRule::settle_under(Vec3 force_n, bool is_pinned) {
    is_pinned_ = is_pinned;
    borne_n_ = force_n;
    just_settled_ = true;
    overloaded_s_ = 0;
}

} // namespace crumple

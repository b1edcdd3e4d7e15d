#include "parts/joints.hpp"

#include <algorithm>

namespace crumple::parts {
namespace {

// A closed panel rests in its opening, which bears the rest.
constexpr float closed_hinge_share = 0.2F;

void wear(JointState& joint, const JointStrength& strength, float share, float toughness, float dt_s) {
    joint.load_n = share * strength.stiffness_n_per_m * joint.gap_m;
    const float excess_ns = std::max(joint.load_n - toughness * strength.strength_n, 0.0F) * dt_s;
    joint.health = std::max(joint.health - 100 * excess_ns / (toughness * strength.break_impulse_ns), 0.0F);
    joint.holds = joint.health > 0;
}

} // namespace

const JointStrength& strength_of(const PartProfile& profile, JointKind kind) {
    return kind == JointKind::hinge ? profile.hinge : kind == JointKind::latch ? profile.latch : profile.mount;
}

bool is_latched(std::span<const JointState> joints) {
    return std::ranges::any_of(joints,
                               [](const JointState& joint) { return joint.kind == JointKind::latch && joint.holds; });
}

int bearing_count(std::span<const JointState> joints) {
    return static_cast<int>(std::ranges::count_if(
        joints, [](const JointState& joint) { return joint.kind != JointKind::latch && joint.holds; }));
}

void wear_joints(std::span<JointState> joints, const PartProfile& profile, float toughness, float dt_s) {
    for (JointState& joint : joints) {
        if (!joint.holds) joint.gap_m = joint.load_n = 0;
        if (joint.holds && joint.kind == JointKind::latch) wear(joint, profile.latch, 1, toughness, dt_s);
    }
    const bool latched = is_latched(joints);
    bool springs_latch = false;
    for (JointState& joint : joints) {
        if (!joint.holds || joint.kind == JointKind::latch) continue;
        const bool shielded = latched && joint.kind == JointKind::hinge;
        const float health_before = joint.health;
        wear(joint, strength_of(profile, joint.kind), shielded ? closed_hinge_share : 1, toughness, dt_s);
        if (joint.holds || !shielded) continue;
        // A hinge cannot tear out of a shut panel without pulling the latch first.
        joint.holds = springs_latch = true;
        joint.health = std::min(health_before, 1.0F);
    }
    for (JointState& joint : joints) {
        if (springs_latch && joint.kind == JointKind::latch) joint = {JointKind::latch, false, 0};
    }
}

} // namespace crumple::parts

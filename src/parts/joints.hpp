// How joints wear and break.
#pragma once

#include <crumple/part_profiles.hpp>

#include <span>

namespace crumple::parts {

struct JointState {
    JointKind kind = JointKind::mount;
    bool holds = true;
    float health = 100;
    float gap_m = 0;
    float load_n = 0;
};

const JointStrength& strength_of(const PartProfile& profile, JointKind kind);

bool is_latched(std::span<const JointState> joints);
// Hinges and mounts that still hold.
int bearing_count(std::span<const JointState> joints);

// Turns each joint's `gap_m` into its load, and wears it for `dt_s`. Those that break stop holding.
void wear_joints(std::span<JointState> joints, const PartProfile& profile, float toughness, float dt_s);

} // namespace crumple::parts

#include <crumple/part_profiles.hpp>

namespace crumple {
namespace {

// A door's latch and hinges are about as strong as FMVSS 206 demands. The rest are estimates.
constexpr JointStrength door_hinge{300e3F, 9000, 250};
constexpr JointStrength door_latch{150e3F, 6000, 250};
constexpr JointStrength lid_hinge{100e3F, 5000, 320};
constexpr JointStrength lid_latch{70e3F, 3500, 350};
constexpr JointStrength boot_hinge{220e3F, 5000, 300};
constexpr JointStrength boot_latch{110e3F, 3500, 400};
constexpr JointStrength bumper_mount{70e3F, 2500, 160};
constexpr JointStrength fender_mount{60e3F, 1500, 200};

Status check(const JointStrength& joint, const std::string& name) {
    const auto within = [](float value, float low, float high) { return value >= low && value <= high; };
    if (!within(joint.stiffness_n_per_m, 1e3F, 1e8F))
        return Error{"the " + name + "'s stiffness must be from 1e3 to 1e8 N/m"};
    if (!within(joint.strength_n, 1, 1e8F)) return Error{"the " + name + "'s strength must be from 1 to 1e8 N"};
    if (!within(joint.break_impulse_ns, 0.01F, 1e8F))
        return Error{"the " + name + "'s break impulse must be from 0.01 to 1e8 N s"};
    return {};
}

} // namespace

const PartProfile& stock_part_profile(PartKind kind) {
    static const std::array<PartProfile, 6> by_kind = {{
        {"other", lid_hinge, lid_latch, fender_mount},
        {"door", door_hinge, door_latch, bumper_mount, 20, 1.15F},
        {"bonnet", lid_hinge, lid_latch, bumper_mount, 20, 1.0F},
        {"boot", boot_hinge, boot_latch, bumper_mount, 20, 1.3F},
        {"bumper", lid_hinge, lid_latch, bumper_mount},
        {"fender", lid_hinge, lid_latch, fender_mount},
    }};
    return by_kind[static_cast<std::size_t>(kind) % by_kind.size()];
}

Status validate_part_profile(const PartProfile& profile) {
    if (profile.name.empty()) return Error{"a part profile needs a name"};
    for (const auto& [joint, name] :
         {std::pair(&profile.hinge, "hinge"), {&profile.latch, "latch"}, {&profile.mount, "mount"}}) {
        if (Status valid = check(*joint, name); !valid) return valid;
    }
    if (profile.latch.strength_n > profile.hinge.strength_n)
        return Error{"the latch must be no stronger than the hinge"};
    if (!(profile.kick_ns >= 0 && profile.kick_ns <= 1000)) return Error{"the kick must be from 0 to 1,000 N s"};
    if (!(profile.open_stop_rad >= 0.1F && profile.open_stop_rad <= pi))
        return Error{"the open stop must be from 6 to 180 degrees"};
    return {};
}

} // namespace crumple

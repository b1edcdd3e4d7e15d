// How strongly parts are held on. Profiles are not baked into a car, so retuning needs no rebake.
#pragma once

#include <crumple/car_model.hpp>
#include <crumple/result.hpp>

#include <filesystem>

namespace crumple {

struct JointStrength {
    float stiffness_n_per_m = 0;
    float strength_n = 0;       // a load up to this does no harm
    float break_impulse_ns = 0; // the load above that, summed over time, that takes its health from 100 to 0
};

struct PartProfile {
    std::string name;
    JointStrength hinge;
    JointStrength latch; // no stronger than the hinge
    JointStrength mount;
    float kick_ns = 20;      // that a breaking joint gives its part
    float open_stop_rad = 1; // how far a hinged part opens
};

// The built-in profile, which is named after the kind: "door", "bonnet", "boot", "bumper", "fender" or "other".
const PartProfile& stock_part_profile(PartKind kind);

Status validate_part_profile(const PartProfile& profile);

// Reads the [[profile]] tables of a TOML file. Part of crumple::formats. See docs/joints.md.
Result<std::vector<PartProfile>> read_part_profiles(const std::filesystem::path& toml_file);

} // namespace crumple

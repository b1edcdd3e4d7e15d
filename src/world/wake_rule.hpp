// Decides when a rigid car must become a live lattice: before a hit that could dent it, and under a lasting load.
#pragma once

#include <crumple/host.hpp>

namespace crumple {

// Anything gentler leaves no mark, and the host resolves it.
inline constexpr float least_impact_speed_mps = 0.5F;
inline constexpr float least_impact_energy_j = 100;

struct Closing {
    float speed_mps = 0;
    float energy_j = 0;

    bool is_impact() const { return speed_mps >= least_impact_speed_mps && energy_j >= least_impact_energy_j; }
};

// `inverse_mass` is the sum for both sides.
inline Closing closing_at(float speed_mps, float inverse_mass) {
    return {speed_mps, 0.5F * speed_mps * speed_mps / inverse_mass};
}

Closing closing_of(const Approach& approach, const BodyState& state, const MassProperties& mass);

class WakeRule {
public:
    // Before the host's step.
    bool wants_lattice(std::span<const Approach> approaches, const BodyState& state, const MassProperties& mass);
    // After it, with the force that the host's contacts must have put on the car, in the car's frame.
    void note_contact_force(Vec3 force_n, float weight_n, float dt_s);
    // The lattice has settled under this force, so the same force need not wake it again.
    void settle_under(Vec3 force_n, bool is_pinned);
    // It lies under a load that would press its rigid body into the ground, were the host to move it.
    bool is_pinned() const { return is_pinned_; }

private:
    friend struct SavedRules;

    Vec3 borne_n_{0};
    float borne_depth_m_ = 0;
    bool just_settled_ = false;
    bool touching_ = false;
    bool is_pinned_ = false;
    float overloaded_s_ = 0;
};

} // namespace crumple

// Decides when the contacts between a lattice and one other thing must be sought again.
#pragma once

#include "lattice/obstacle_contacts.hpp"

namespace crumple::lattice {

class SearchTimer {
public:
    // `apart_mps` is how fast the two move against each other as wholes, and `spread_mps` how fast any node strays
    // from its car's mean.
    void pass(Vec3 apart_mps, float swing_mps, float spread_mps, float dt_s) {
        const float whole_mps = (face_ ? std::abs(glm::dot(apart_mps, *face_)) : glm::length(apart_mps)) + swing_mps;
        // In a crash the nodes that are far from the mean velocity have been stopped, so the two speeds do not add up.
        speed_mps_ = std::max(whole_mps, spread_mps);
        left_m_ -= (is_near_ ? speed_mps_ : whole_mps + spread_mps) * dt_s;
    }

    // With what lies between the two now. Returns how far ahead to look, unless they are too far apart to need it.
    std::optional<Lookahead> restart(const Clearance& clearance, float dt_s) {
        face_ = clearance.face;
        const float step_m = speed_mps_ * dt_s;
        const float travel_m = std::max(travel_between_searches_m, step_m);
        const float reach_m = travel_m + spare_reach_m + step_m;
        is_near_ = !(clearance.gap_m > reach_m);
        left_m_ = is_near_ ? travel_m - step_m : clearance.gap_m - spare_reach_m - 2 * step_m;
        if (!is_near_) return std::nullopt;
        return Lookahead{reach_m, std::min(travel_m / std::max(speed_mps_, 1e-3F), 32 * dt_s)};
    }

    void stop() { left_m_ = infinity; }

    bool is_due() const { return left_m_ < 0; }
    // Whether the last search may have found contacts.
    bool is_near() const { return is_near_; }
    float speed_mps() const { return speed_mps_; }

private:
    // Contacts are planes, which stand in for the real shapes over this much travel.
    static constexpr float travel_between_searches_m = 0.05F;
    // For nodes that speed up, or that the volume guard moves, between searches.
    static constexpr float spare_reach_m = 0.03F;

    float left_m_ = -1;
    float speed_mps_ = 0;
    bool is_near_ = false;
    std::optional<Vec3> face_;
};

} // namespace crumple::lattice

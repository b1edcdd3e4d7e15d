#include "parts/seat.hpp"

#include "core/geometry.hpp"

#include <algorithm>

namespace crumple::parts {
namespace {

constexpr float crumpling_s = 0.05F;
constexpr float free_hinge_weight = 5;
constexpr float settled_m = 0.0005F;

// A sheet's points lie nearly in a plane, which leaves their correlation singular. Its cofactors supply the normal.
Quat fit_rotation(const Mat3& correlation, Quat fallback) {
    const float size =
        std::sqrt(length_squared(correlation[0]) + length_squared(correlation[1]) + length_squared(correlation[2]));
    const Mat3 cofactors(glm::cross(correlation[1], correlation[2]), glm::cross(correlation[2], correlation[0]),
                         glm::cross(correlation[0], correlation[1]));
    return size > 0 ? nearest_rotation(correlation + cofactors / size, fallback) : fallback;
}

} // namespace

void Seat::settle(const Geometry& geometry, std::span<const Vec3> nodes_m) {
    own_m.clear();
    for (const Probe& probe : geometry.probes) own_m.push_back(probe.under(nodes_m));
    for (std::size_t joint = 0; joint < geometry.joint_count; ++joint)
        own_m.push_back(geometry.bracket_gap_m(joint, nodes_m));
    rotation = {1, 0, 0, 0};
}

bool Seat::strain(const Geometry& geometry, std::span<const Vec3> nodes_m, std::span<const JointState> joints,
                  float give_m, float dt_s, std::span<Vec3> gaps_m) {
    // With its latch gone, a part's far edge is free, and it lies more as its hinges do.
    const bool latched = is_latched(joints);
    const auto weight_of = [&](std::size_t probe) {
        return !latched && probe < joints.size() && joints[probe].kind == JointKind::hinge && joints[probe].holds
                   ? free_hinge_weight
                   : 1;
    };
    const std::size_t count = geometry.probes.size();
    float whole = 0;
    Vec3 own_centre_m(0);
    for (std::size_t probe = 0; probe < count; ++probe) {
        whole += weight_of(probe);
        own_centre_m += weight_of(probe) * own_m[probe];
    }
    own_centre_m /= whole;
    Vec3 body_centre_m(0);
    Mat3 correlation(0);
    for (std::size_t probe = 0; probe < count; ++probe) {
        const Vec3 weighted_m = geometry.probes[probe].under(nodes_m) * (weight_of(probe) / whole);
        body_centre_m += weighted_m;
        correlation += glm::outerProduct(weighted_m, own_m[probe] - own_centre_m);
    }
    rotation = fit_rotation(correlation, rotation);
    const Mat3 turn = glm::mat3_cast(rotation);
    float furthest_m = 0;
    const auto crumpled_m = [&](Vec3 gap_m) {
        const float excess_m = std::max(glm::length(gap_m) - give_m, 0.0F);
        furthest_m = std::max(furthest_m, excess_m);
        return gap_m * (excess_m / (excess_m + give_m) * dt_s / crumpling_s);
    };
    for (std::size_t probe = 0; probe < count; ++probe) {
        const Vec3 gap_m = geometry.probes[probe].under(nodes_m) - body_centre_m - turn * (own_m[probe] - own_centre_m);
        own_m[probe] += crumpled_m(gap_m) * turn;
        if (probe >= geometry.joint_count) continue;
        const Vec3 behind_m = geometry.bracket_gap_m(probe, nodes_m) - own_m[count + probe];
        own_m[count + probe] += crumpled_m(behind_m);
        gaps_m[probe] = length_squared(behind_m) > length_squared(gap_m) ? behind_m : gap_m;
    }
    return furthest_m > settled_m;
}

} // namespace crumple::parts

#include "lattice/crush_cap.hpp"

#include "core/geometry.hpp"

#include <algorithm>

namespace crumple::lattice {
namespace {

constexpr float stopping_distance_m = 0.02F;
// A bumper gives back at least this much of its crush.
constexpr float bumper_spring_m = 0.08F;
constexpr float deepening_mps = 0.1F;
constexpr float unyielding_strength = 200;
// Links that yielded again before they had sprung back would keep their elastic crush.
constexpr int springing_back_substeps = 160;
// Of each node's velocity against the rigid motion, in one sub-step.
constexpr float damped_share = 0.5F;

} // namespace

void CrushCap::resist() {
    if (lattice_.unyielding_substeps > 0) {
        --lattice_.unyielding_substeps;
        lattice_.strength = unyielding_strength;
    }
    const Structure& structure = *lattice_.structure;
    const Pose frame = lattice_.fit_frame();
    const Mat3 rotation = glm::mat3_cast(frame.rotation);
    const float resisting_m = std::max(lattice_.crush_cap_m - stopping_distance_m, 0.5F * lattice_.crush_cap_m);
    const auto crush_m = [&](int node) {
        return lattice_.position_m[node] - frame.position_m - rotation * structure.model.nodes[node].position_m;
    };
    const auto is_capped = [&](int node) {
        const float allowed_m =
            resisting_m + (structure.model.nodes[node].region == Region::bumper ? bumper_spring_m : 0);
        return length_squared(crush_m(node)) >= allowed_m * allowed_m;
    };
    if (std::ranges::none_of(structure.surface_nodes, is_capped)) return;

    thread_local std::vector<Vec3> shape_m;
    const RigidMotion motion = lattice_.measure(shape_m);
    const Vec3 centre_m = frame.to_world(motion.mass.centre_m);
    const auto against_body_mps = [&](int node) {
        const Vec3 swing_mps = glm::cross(motion.state.spin_radps, lattice_.position_m[node] - centre_m);
        return lattice_.velocity_mps[node] - motion.state.velocity_mps - swing_mps;
    };
    // An old dent at the cap must not protect the rest of the car.
    const auto is_deepening = [&](int node) {
        return is_capped(node) &&
               glm::dot(against_body_mps(node), direction_or(crush_m(node), Vec3(0))) > deepening_mps;
    };
    if (std::ranges::none_of(structure.surface_nodes, is_deepening)) return;

    lattice_.strength = unyielding_strength;
    lattice_.unyielding_substeps = springing_back_substeps;
    for (int node = 0; node < structure.node_count; ++node)
        lattice_.velocity_mps.add(node, -damped_share * against_body_mps(node));
}

} // namespace crumple::lattice

#include "lattice/crush_cap.hpp"

#include "core/geometry.hpp"

namespace crumple::lattice {
namespace {

constexpr float unyielding_strength = 200;
// Of each node's velocity against the rigid motion, in one sub-step.
constexpr float damped_share = 0.5F;

} // namespace

void CrushCap::resist() {
    const Structure& structure = *lattice_.structure;
    const Pose frame = lattice_.fit_frame();
    const Mat3 rotation = glm::mat3_cast(frame.rotation);
    float farthest_squared = 0;
    for (const int node : structure.surface_nodes) {
        const Vec3 undamaged_m = frame.position_m + rotation * structure.model.nodes[node].position_m;
        farthest_squared = std::max(farthest_squared, length_squared(lattice_.position_m[node] - undamaged_m));
    }
    if (farthest_squared < lattice_.crush_cap_m * lattice_.crush_cap_m) return;

    lattice_.strength = unyielding_strength;
    thread_local std::vector<Vec3> shape_m;
    const RigidMotion motion = lattice_.measure(shape_m);
    const Vec3 centre_m = frame.to_world(motion.mass.centre_m);
    for (int node = 0; node < structure.node_count; ++node) {
        const Vec3 rigid_mps =
            motion.state.velocity_mps + glm::cross(motion.state.spin_radps, lattice_.position_m[node] - centre_m);
        lattice_.velocity_mps.set(node, glm::mix(lattice_.velocity_mps[node], rigid_mps, damped_share));
    }
}

} // namespace crumple::lattice

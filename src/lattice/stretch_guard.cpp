#include "lattice/stretch_guard.hpp"

#include "core/geometry.hpp"

namespace crumple::lattice {
namespace {

constexpr int substeps_between_listings = 16;
constexpr float listed_stretch = 1.5F;
// At a time: as far as the volume guard moves a node.
constexpr float longest_pull_m = 0.02F;

} // namespace

void StretchGuard::watch(const Lattice& lattice, int substep) {
    if (substep % substeps_between_listings != 0) return;
    const Structure& structure = *lattice.structure;
    const float* positions = lattice.position_m.data();
    const int slots = structure.slots;
    links_.clear();
    for (int direction = 0; direction < link_directions; ++direction) {
        const int offset = structure.link_offsets[direction];
        const float* per_m = &structure.inverse_length[structure.link_slot(0, direction)];
        const auto is_long = [&](int node) {
            float squared_m2 = 0;
            for (int axis = 0; axis < 3; ++axis) {
                const float span_m = positions[axis * slots + node + offset] - positions[axis * slots + node];
                squared_m2 += span_m * span_m;
            }
            return squared_m2 * per_m[node] * per_m[node] > listed_stretch * listed_stretch;
        };
        // Nearly always none is, and counting is a loop for which the compiler can use vectors.
        int count = 0;
        for (int node = 0; node < structure.node_count; ++node) count += is_long(node) ? 1 : 0;
        for (int node = 0; count > 0 && node < structure.node_count; ++node) {
            if (is_long(node)) links_.push_back({node, node + offset, longest_ratio / per_m[node]});
        }
    }
}

bool StretchGuard::mend(Lattice& lattice) const {
    bool has_moved = false;
    for (const LongLink& link : links_) {
        const Vec3 span_m = lattice.position_m[link.to] - lattice.position_m[link.from];
        if (length_squared(span_m) <= link.longest_m * link.longest_m) continue;
        const float length_m = glm::length(span_m);
        const Vec3 along = span_m / length_m;
        const float parting_mps =
            std::max(glm::dot(lattice.velocity_mps[link.to] - lattice.velocity_mps[link.from], along), 0.0F);
        // The ends are drawn back without velocity, which would be energy from nowhere.
        const float pull_m = std::min(length_m - link.longest_m, longest_pull_m + parting_mps * lattice_step_s);
        const float from_per_kg = lattice.structure->inverse_mass[link.from];
        const float from_share = from_per_kg / (from_per_kg + lattice.structure->inverse_mass[link.to]);
        for (const auto& [node, share] : {std::pair(link.from, from_share), std::pair(link.to, from_share - 1)}) {
            lattice.velocity_mps.add(node, along * (share * parting_mps));
            lattice.position_m.add(node, along * (share * pull_m));
        }
        has_moved = true;
    }
    return has_moved;
}

} // namespace crumple::lattice

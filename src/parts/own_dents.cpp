#include "parts/own_dents.hpp"

#include "core/geometry.hpp"

#include <algorithm>

namespace crumple::parts {

void dent_own_nodes(const LatticeModel& lattice, std::span<Vec3> nodes_m, Vec3 undamaged_m, Vec3 direction,
                    float energy_j) {
    constexpr float radius_m = 0.55F;
    constexpr float panel_stiffness_n_per_m = 500e3F;
    constexpr float deepest_m = 0.15F; // however many hits there are, so that no cell turns over
    const float depth_m = std::sqrt(2 * energy_j / panel_stiffness_n_per_m);
    for (std::size_t node = 0; node < nodes_m.size(); ++node) {
        const Vec3 built_m = lattice.nodes[node].position_m;
        const float falloff = 1 - length_squared(built_m - undamaged_m) / (radius_m * radius_m);
        const float room_m = deepest_m - glm::distance(nodes_m[node], built_m);
        if (falloff > 0 && room_m > 0) nodes_m[node] += direction * (std::min(depth_m, room_m) * falloff * falloff);
    }
}

} // namespace crumple::parts

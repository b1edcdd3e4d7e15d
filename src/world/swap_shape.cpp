#include "world/swap_shape.hpp"

#include "core/geometry.hpp"
#include "model/embedding.hpp"

#include <algorithm>

namespace crumple {
namespace {

// Of a corner's undamaged volume.
constexpr float least_swapped_volume_share = 0.05F;
constexpr int local_rounds = 24;
constexpr int most_rounds = 100;
constexpr float kept_share = 0.8F;

bool is_squashed(const lattice::Structure& structure, std::span<const Vec3> shifts_m, int cell) {
    bool is_moved = false;
    for (const int offset : structure.corner_offsets) is_moved |= shifts_m[cell + offset] != Vec3(0);
    if (!is_moved) return false;
    std::array<Vec3, 8> corners_m{};
    for (int corner = 0; corner < 8; ++corner) {
        const int node = cell + structure.corner_offsets[corner];
        corners_m[corner] = structure.model.nodes[node].position_m + shifts_m[node];
    }
    const lattice::CornerBlock& inverse_volumes = structure.inverse_corner_volumes[cell / lattice::block_size];
    bool squashed = false;
    for (int corner = 0; corner < 8; ++corner) {
        squashed |= corner_volume(corners_m, corner) * inverse_volumes[corner][cell % lattice::block_size] <
                    least_swapped_volume_share;
    }
    return squashed;
}

// Gives the cell back some of its shape, where it now is. Protected nodes stay.
void open_cell(const lattice::Structure& structure, std::span<const float> freedoms, std::span<Vec3> shifts_m,
               int cell) {
    Vec3 mean_m(0);
    for (const int offset : structure.corner_offsets) mean_m += shifts_m[cell + offset] / 8.0F;
    for (const int offset : structure.corner_offsets) {
        const int node = cell + offset;
        shifts_m[node] += (freedoms.empty() ? 1 : freedoms[node]) * (1 - kept_share) * (mean_m - shifts_m[node]);
    }
}

// Where opening cells one by one does not settle, the whole shape fades towards the undamaged one, which must.
void keep_cells_open(const lattice::Structure& structure, std::span<const float> freedoms, std::span<Vec3> shifts_m) {
    for (int round = 0; round < most_rounds; ++round) {
        bool found = false;
        for (int cell = 0; cell < structure.node_count; ++cell) {
            const bool starts =
                structure.inverse_corner_volumes[cell / lattice::block_size][0][cell % lattice::block_size] != 0;
            if (!starts || !is_squashed(structure, shifts_m, cell)) continue;
            found = true;
            open_cell(structure, freedoms, shifts_m, cell);
        }
        if (!found) return;
        if (round < local_rounds) continue;
        for (Vec3& shift_m : shifts_m) shift_m *= kept_share;
    }
}

} // namespace

std::vector<Vec3> blend_stages(const lattice::Structure& structure, std::span<const SwapPanel> panels,
                               std::span<const PanelStatus> statuses, std::span<const Vec3> other_shape_m,
                               const ShapeLimits& limits) {
    const std::vector<LatticeNode>& nodes = structure.model.nodes;
    std::vector<Vec3> shifts_m(nodes.size(), Vec3(0));
    std::vector<Vec3> least_m(nodes.size(), Vec3(0));
    const auto take = [&](std::size_t node, Vec3 shift_m) {
        shifts_m[node] = glm::max(shifts_m[node], shift_m);
        least_m[node] = glm::min(least_m[node], shift_m);
    };
    for (std::size_t panel = 0; panel < panels.size(); ++panel) {
        const SwapStage stage = statuses[panel].stage;
        if (stage == SwapStage::intact) continue;
        const std::vector<Vec3>& own_m =
            stage == SwapStage::damaged ? panels[panel].damaged_shifts_m : panels[panel].wrecked_shifts_m;
        for (std::size_t node = 0; node < nodes.size(); ++node) take(node, own_m[node]);
    }
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        float share = limits.node_freedoms.empty() ? 1 : limits.node_freedoms[node];
        const float squared_m2 = length_squared(shifts_m[node] + least_m[node]);
        if (squared_m2 > limits.crush_cap_m * limits.crush_cap_m) share *= limits.crush_cap_m / std::sqrt(squared_m2);
        shifts_m[node] *= share;
        least_m[node] *= share;
        if (!other_shape_m.empty()) take(node, other_shape_m[node] - nodes[node].position_m);
        shifts_m[node] += least_m[node];
    }
    keep_cells_open(structure, limits.node_freedoms, shifts_m);
    for (std::size_t node = 0; node < nodes.size(); ++node) shifts_m[node] += nodes[node].position_m;
    return shifts_m;
}

} // namespace crumple

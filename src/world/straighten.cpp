#include "world/straighten.hpp"

#include "model/embedding.hpp"

#include <algorithm>

namespace crumple {
namespace {

// Of a corner's undamaged volume. The volume guard lets a crash leave about a fifth.
constexpr float least_volume_share = 0.15F;
constexpr float smallest_nudge = 0.02F;
constexpr float unseen_m = 0.001F;

// The least share of its undamaged volume that a corner of the cell has left.
float volume_share(const LatticeModel& lattice, std::span<const Vec3> shape_m, int first_node) {
    const std::array<Vec3, 8> built = undamaged_cell(lattice, first_node);
    std::array<Vec3, 8> cell{};
    for (int corner = 0; corner < 8; ++corner) cell[corner] = shape_m[first_node + lattice.index(corner_step(corner))];
    float least = infinity;
    for (int corner = 0; corner < 8; ++corner)
        least = std::min(least, corner_volume(cell, corner) / corner_volume(built, corner));
    return least;
}

// Evens out the shares of a cell's corners, or, where they are even already, takes them all further.
void bring_along(const LatticeModel& lattice, int first_node, std::span<float> shares) {
    float most = 0;
    for (int corner = 0; corner < 8; ++corner)
        most = std::max(most, shares[first_node + lattice.index(corner_step(corner))]);
    for (int corner = 0; corner < 8; ++corner) {
        float& share = shares[first_node + lattice.index(corner_step(corner))];
        if (share < most || most < 1) share = std::min(share + std::max(0.25F * (most - share), smallest_nudge), 1.0F);
    }
}

} // namespace

std::vector<Vec3> straightened(const LatticeModel& lattice, std::span<const Vec3> shape_m, std::vector<float> shares) {
    const int count = static_cast<int>(shape_m.size());
    std::vector<float> least_shares(shape_m.size());
    for (int node = 0; node < count; ++node) {
        if (starts_cell(lattice, node))
            least_shares[node] = std::min(least_volume_share, volume_share(lattice, shape_m, node));
    }
    std::vector<Vec3> result_m(shape_m.size());
    // Shares only ever grow, and no cell is squashed once its own are all 1, so this ends.
    for (bool squashed = true; squashed;) {
        for (int node = 0; node < count; ++node) {
            const Vec3 built_m = lattice.nodes[node].position_m;
            result_m[node] =
                shares[node] == 0 ? shape_m[node] : built_m + (shape_m[node] - built_m) * (1 - shares[node]);
        }
        squashed = false;
        for (int node = 0; node < count; ++node) {
            if (!starts_cell(lattice, node)) continue;
            if (!(volume_share(lattice, result_m, node) < least_shares[node])) continue;
            bring_along(lattice, node, shares);
            squashed = true;
        }
    }
    const bool straight = std::ranges::equal(lattice.nodes, result_m, [](const LatticeNode& node, Vec3 now_m) {
        return glm::distance(node.position_m, now_m) < unseen_m;
    });
    if (straight) result_m.clear();
    return result_m;
}

} // namespace crumple

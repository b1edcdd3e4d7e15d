#include "model/unbend.hpp"

#include "core/geometry.hpp"
#include "model/embedding.hpp"

#include <algorithm>

namespace crumple {

Vec3 unbend_point(const LatticeModel& lattice, std::span<const Vec3> nodes_m, Vec3 bent_m) {
    if (nodes_m.empty()) return bent_m;
    constexpr int newton_steps = 5;
    constexpr float longest_step = 0.6F;
    const auto bent_node = [&](int node) { return nodes_m[node]; };
    const auto nearest =
        std::ranges::min_element(nodes_m, {}, [&](Vec3 node_m) { return length_squared(node_m - bent_m); });
    Vec3 coordinates = lattice.at(static_cast<int>(nearest - nodes_m.begin()));
    for (int step = 0; step < newton_steps; ++step) {
        const CellPoint cell(lattice, coordinates);
        const Mat3 slope = cell.slope(bent_node);
        if (!(glm::determinant(slope) > 1e-7F)) break;
        const Vec3 move = glm::inverse(slope) * (bent_m - cell.blend(bent_node));
        coordinates =
            glm::clamp(coordinates + glm::clamp(move, -longest_step, longest_step), Vec3(0), Vec3(lattice.size - 1));
    }
    // What is left is outside the block, where the body moves with the nearest point of it.
    const CellPoint cell(lattice, coordinates);
    return cell.blend([&](int node) { return lattice.nodes[node].position_m; }) + bent_m - cell.blend(bent_node);
}

Quat bend_rotation(const LatticeModel& lattice, std::span<const Vec3> nodes_m, Vec3 undamaged_m) {
    const Quat unturned(1, 0, 0, 0);
    if (nodes_m.empty()) return unturned;
    const CellPoint cell = CellPoint(lattice, lattice_coordinates(lattice, undamaged_m)).inside();
    return nearest_rotation(cell.slope([&](int node) { return nodes_m[node]; }) *
                                glm::inverse(cell.slope([&](int node) { return lattice.nodes[node].position_m; })),
                            unturned);
}

} // namespace crumple

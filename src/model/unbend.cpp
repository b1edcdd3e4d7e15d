#include "model/unbend.hpp"

#include "core/geometry.hpp"
#include "model/embedding.hpp"

#include <algorithm>
#include <utility>

namespace crumple {
namespace {

// The first of those that are nearest. A few nodes set a bound, which most of the rest fail on their place along the
// car alone.
int node_nearest_to(std::span<const Vec3> nodes_m, Vec3 point_m) {
    constexpr int stride = 11;
    int nearest = 0;
    float least_m2 = infinity;
    for (int node = 0; node < std::ssize(nodes_m); node += stride)
        least_m2 = std::min(least_m2, length_squared(nodes_m[node] - point_m));
    for (int node = static_cast<int>(nodes_m.size()) - 1; node >= 0; --node) {
        const float along_m = nodes_m[node].z - point_m.z;
        if (along_m * along_m > least_m2) continue;
        const float squared_m2 = length_squared(nodes_m[node] - point_m);
        if (!(squared_m2 <= least_m2)) continue;
        least_m2 = squared_m2;
        nearest = node;
    }
    return nearest;
}

} // namespace

Vec3 unbend_point(const LatticeModel& lattice, std::span<const Vec3> nodes_m, Vec3 bent_m) {
    if (nodes_m.empty()) return bent_m;
    constexpr int newton_steps = 5;
    constexpr float longest_step = 0.6F;
    constexpr float settled_step = 0.05F;
    const auto bent_node = [&](int node) { return nodes_m[node]; };
    Vec3 coordinates = lattice.at(node_nearest_to(nodes_m, bent_m));
    for (int step = 0; step < newton_steps; ++step) {
        const CellPoint cell(lattice, coordinates);
        const Vec3 error_m = bent_m - cell.blend(bent_node);
        const Mat3 slope = cell.slope(bent_node);
        if (!(glm::determinant(slope) > 1e-7F)) break;
        const Vec3 move = glm::clamp(glm::inverse(slope) * error_m, -longest_step, longest_step);
        const Vec3 before = std::exchange(coordinates, glm::clamp(coordinates + move, Vec3(0), Vec3(lattice.size - 1)));
        if (length_squared(coordinates - before) < settled_step * settled_step) break;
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

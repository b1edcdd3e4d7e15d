#include "model/embedding.hpp"

#include <algorithm>
#include <utility>

namespace crumple {
namespace {

// Past this many cells outside the block, a vertex moves with the point at that distance.
constexpr float overhang_limit = 0.75F;
constexpr int sweeps = 3;

// The coordinate along one axis at which the grid line through `coordinates` reaches `target_m` on that axis.
float solve_along(const LatticeModel& lattice, Vec3 coordinates, int axis, float target_m) {
    const Vec3 last = lattice.size - 1;
    coordinates = glm::clamp(coordinates, Vec3(0), last);
    const auto reach_m = [&](int step) {
        Vec3 on_line = coordinates;
        on_line[axis] = static_cast<float>(step);
        return CellPoint(lattice, on_line).blend([&](int node) { return lattice.nodes[node].position_m[axis]; });
    };
    int cell = std::min(static_cast<int>(coordinates[axis]), lattice.size[axis] - 2);
    float low_m = reach_m(cell);
    float high_m = reach_m(cell + 1);
    for (; cell > 0 && target_m < low_m; --cell) high_m = std::exchange(low_m, reach_m(cell - 1));
    for (; cell + 2 < lattice.size[axis] && target_m > high_m; ++cell) low_m = std::exchange(high_m, reach_m(cell + 2));
    const float along = static_cast<float>(cell) + (target_m - low_m) / std::max(high_m - low_m, 1e-4F);
    return std::clamp(along, -overhang_limit, last[axis] + overhang_limit);
}

} // namespace

// Newton's method would jump between answers outside the block. A fixed number of sweeps over the axes cannot.
Vec3 lattice_coordinates(const LatticeModel& lattice, Vec3 position_m) {
    Vec3 coordinates = 0.5F * Vec3(lattice.size - 1);
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (int axis = 2; axis >= 0; --axis)
            coordinates[axis] = solve_along(lattice, coordinates, axis, position_m[axis]);
    }
    return coordinates;
}

} // namespace crumple

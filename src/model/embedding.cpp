#include "model/embedding.hpp"

#include <algorithm>
#include <utility>

namespace crumple {
namespace {

// What sticks out of the block magnifies the bending of its cell. So a vertex moves with a point that is nearer, and
// never more than this many cells outside.
constexpr float overhang_limit = 0.25F;
constexpr int sweeps = 3;

// The coordinate along one axis at which the grid line through `coordinates` reaches `target_m` on that axis.
template <int Axis>
float solve_along(const LatticeModel& lattice, Vec3 coordinates, float target_m) {
    const Vec3 last = lattice.size - 1;
    coordinates = glm::clamp(coordinates, Vec3(0), last);
    constexpr int second = (Axis + 1) % 3;
    constexpr int third = (Axis + 2) % 3;
    const GridIndex strides(1, lattice.size.x, lattice.size.x * lattice.size.y);
    const GridIndex low = glm::min(GridIndex(coordinates), lattice.size - 2);
    const Vec3 within = coordinates - Vec3(low);
    const auto reach_m = [&](int step) {
        const LatticeNode* first =
            &lattice.nodes[step * strides[Axis] + low[second] * strides[second] + low[third] * strides[third]];
        const auto row_m = [&](const LatticeNode* node) {
            return glm::mix(node->position_m[Axis], node[strides[second]].position_m[Axis], within[second]);
        };
        return glm::mix(row_m(first), row_m(first + strides[third]), within[third]);
    };
    int cell = low[Axis];
    float low_m = reach_m(cell);
    float high_m = reach_m(cell + 1);
    for (; cell > 0 && target_m < low_m; --cell) high_m = std::exchange(low_m, reach_m(cell - 1));
    for (; cell + 2 < lattice.size[Axis] && target_m > high_m; ++cell) low_m = std::exchange(high_m, reach_m(cell + 2));
    const float along = static_cast<float>(cell) + (target_m - low_m) / std::max(high_m - low_m, 1e-4F);
    const float inside = std::clamp(along, 0.0F, last[Axis]);
    const float outside = along - inside;
    return inside + outside / std::sqrt(1 + outside * outside / (overhang_limit * overhang_limit));
}

} // namespace

// Newton's method would jump between answers outside the block. A fixed number of sweeps over the axes cannot.
Vec3 lattice_coordinates(const LatticeModel& lattice, Vec3 position_m) {
    Vec3 coordinates = 0.5F * Vec3(lattice.size - 1);
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        coordinates.z = solve_along<2>(lattice, coordinates, position_m.z);
        coordinates.y = solve_along<1>(lattice, coordinates, position_m.y);
        coordinates.x = solve_along<0>(lattice, coordinates, position_m.x);
    }
    return coordinates;
}

} // namespace crumple

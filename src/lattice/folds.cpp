#include "lattice/folds.hpp"

#include "core/geometry.hpp"
#include "core/random.hpp"

#include <algorithm>

namespace crumple::lattice {
namespace {

// Three or more of the baker's edges fit into one wave.
constexpr float wavelength_per_car_length = 0.075F;
constexpr float shortest_wavelength_m = 0.3F;
// Below this the sheet stays flat, which also hides the springing of bumpers.
constexpr float buckling_strain = 0.03F;
constexpr float depth_share = 0.75F;
// Panels fold outward more than inward, where there is structure behind them.
constexpr float outward_bias = 0.35F;
constexpr float slope_step_m = 0.02F;

// Linear between random values at whole numbers, so that creases run straight and then turn, as they do in metal.
float faceted_noise(Vec3 at, std::uint64_t seed) {
    const Vec3 floor = glm::floor(at);
    const Vec3 within = at - floor;
    float sum = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const GridIndex step = corner_step(corner);
        const glm::i64vec3 cell = GridIndex(floor) + step;
        const auto key = static_cast<std::uint64_t>(cell.x + 4099 * (cell.y + 4099 * cell.z));
        const Vec3 share = glm::mix(1.0F - within, within, Vec3(step));
        sum += share.x * share.y * share.z * (Random(key * 8 + seed).unit() * 2 - 1);
    }
    return sum;
}

// The height of the folds across one axis, from -1 to 1. `at` is in wavelengths.
float fold_height(Vec3 at, int axis) {
    const float phase = at[axis] + 0.75F * faceted_noise(at * 0.8F + 0.37F, axis);
    const float zigzag = 4 * std::abs(phase - std::floor(phase) - 0.5F) - 1;
    return zigzag * (0.8F + 0.35F * faceted_noise(at * 1.3F + 0.61F, 3 + axis));
}

} // namespace

FoldField::FoldField(const LatticeModel& model, std::span<const Vec3> nodes_m)
    : model_(model), shortening_(nodes_m.size()), axes_(nodes_m.size()) {
    const float length_m = model.nodes.back().position_m.z - model.nodes.front().position_m.z;
    wavelength_m_ = std::max(wavelength_per_car_length * length_m, shortest_wavelength_m);
    for (int node = 0; node < static_cast<int>(nodes_m.size()); ++node) {
        const GridIndex at = model.at(node);
        for (int axis = 0; axis < 3; ++axis) {
            const int before = at[axis] > 0 ? node - model.link_offset(axis) : node;
            const int after = at[axis] + 1 < model.size[axis] ? node + model.link_offset(axis) : node;
            const Vec3 span_m = nodes_m[after] - nodes_m[before];
            // Measured across the node, so that a kink in the line counts as well as a shorter link.
            const float undamaged_m = glm::distance(model.nodes[after].position_m, model.nodes[before].position_m);
            shortening_[node][axis] = std::max(1 - glm::length(span_m) / undamaged_m, 0.0F);
            axes_[node][axis] = direction_or(span_m, Vec3(0));
        }
    }
}

Fold FoldField::at(const CellPoint& cell, Vec3 coordinates, Vec3 undamaged_m) const {
    const CellPoint inside = cell.inside();
    const Vec3 shortening = glm::max(inside.blend([&](int node) { return shortening_[node]; }) - buckling_strain, 0.0F);
    Fold fold;
    if (shortening == Vec3(0)) return fold;

    // Which sides of the block the point is near, and how near. The field fades to nothing in the middle of the car.
    const Vec3 from_middle = glm::clamp(2.0F * coordinates / Vec3(model_.size - 1) - 1.0F, -1.0F, 1.0F);
    const Vec3 sides = from_middle * from_middle * from_middle * glm::abs(from_middle);
    const Vec3 outward = sides / std::max(glm::length(sides), 0.5F);
    const Mat3 axes = inside.blend([&](int node) { return axes_[node]; });
    const Vec3 at = undamaged_m / wavelength_m_;
    for (int axis = 0; axis < 3; ++axis) {
        const float lost = shortening[axis];
        if (lost <= 0) continue;
        Vec3 across = outward;
        across[axis] = 0;
        // A zigzag of this height would keep the sheet's length. Slight buckles are eased in.
        const float full_depth_m = 0.25F * wavelength_m_ * std::sqrt(lost * (2 - lost));
        const Vec3 depth_m = axes * across * (depth_share * full_depth_m * std::min(lost / 0.08F, 1.0F));
        const float height = fold_height(at, axis);
        Vec3 rise(0);
        for (int along = 0; along < 3; ++along) {
            Vec3 step(0);
            step[along] = slope_step_m / wavelength_m_;
            rise[along] = (fold_height(at + step, axis) - fold_height(at - step, axis)) / (2 * slope_step_m);
        }
        fold.shift_m += depth_m * (height + outward_bias);
        fold.slope += glm::outerProduct(depth_m, rise);
    }
    fold.crumpling = std::min(2 * glm::length(shortening), 1.0F);
    return fold;
}

} // namespace crumple::lattice

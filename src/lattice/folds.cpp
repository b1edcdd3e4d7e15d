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
constexpr float battering_share = 0.45F;
constexpr float slope_step_m = 0.02F;

constexpr float tenting_strain = 0.07F;
constexpr float tent_share = 0.7F;
constexpr float wing_tent_share = 0.3F;
constexpr float tallest_tent_m = 0.26F;
constexpr float steepest_lid = 0.4F;

// The height, for each metre of sheet, of a zigzag that has lost this share of its length. Slight buckles are eased in.
float fold_slope(float lost) {
    return std::sqrt(lost * (2 - lost)) * std::min(lost / 0.08F, 1.0F);
}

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

FoldField::FoldField(const CarModel& car, std::span<const Vec3> nodes_m)
    : model_(car.lattice), shortening_(nodes_m.size()), axes_(nodes_m.size()), lifts_m_(nodes_m.size()) {
    const LatticeModel& model = car.lattice;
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
    const auto has = [&](PartKind kind) { return std::ranges::find(car.parts, kind, &Part::kind) != car.parts.end(); };
    tent_lid(nodes_m, 0, 1, has(PartKind::boot));
    tent_lid(nodes_m, model.size.z - 1, -1, has(PartKind::bonnet));
}

// The wings rise a little with a lid that tents. Where the lid is no part of its own, the whole top rises in its place.
void FoldField::tent_lid(std::span<const Vec3> nodes_m, int end, int inward, bool has_own_lid) {
    const GridIndex size = model_.size;
    int sections = 1;
    while (sections < size.z / 2 - 1 &&
           model_.nodes[model_.index({0, 0, end + inward * sections})].region != Region::cabin)
        ++sections;
    // Short of the cabin the top of the block may already be windscreen, which starts where it climbs steeply.
    const auto top_m = [&](int step) {
        return model_.nodes[model_.index({size.x / 2, size.y - 1, end + inward * step})].position_m;
    };
    for (int step = 2; step < sections; ++step) {
        const Vec3 rise_m = top_m(step + 1) - top_m(step);
        if (rise_m.y > steepest_lid * std::abs(rise_m.z)) sections = step;
    }
    if (sections < 2) return;
    const int ridge = (sections + 1) / 2;
    for (int x = 0; x < size.x; ++x) {
        const int tip = model_.index({x, size.y - 1, end});
        const int hinge = model_.index({x, size.y - 1, end + inward * sections});
        const float length_m = glm::distance(model_.nodes[tip].position_m, model_.nodes[hinge].position_m);
        const float span_m = glm::distance(nodes_m[tip], nodes_m[hinge]);
        const float lost = std::max(1 - span_m / length_m - tenting_strain, 0.0F);
        const float height_m = std::min(tent_share * 0.5F * length_m * fold_slope(lost), tallest_tent_m);
        const float across = has_own_lid || x == 0 || x + 1 == size.x ? wing_tent_share : 1;
        for (int step = 1; step < sections; ++step) {
            const float along = step <= ridge
                                    ? static_cast<float>(step) / static_cast<float>(ridge)
                                    : static_cast<float>(sections - step) / static_cast<float>(sections - ridge);
            for (int y = 1; y < size.y; ++y) {
                const float up = static_cast<float>(y - 1) / static_cast<float>(std::max(size.y - 2, 1));
                lifts_m_[model_.index({x, y, end + inward * step})] =
                    height_m * across * along * along * up * std::sqrt(up);
            }
        }
    }
}

Fold FoldField::at(const CellPoint& cell, Vec3 coordinates, Vec3 undamaged_m) const {
    const CellPoint inside = cell.inside();
    const auto lift_of = [&](int node) { return Vec3(0, lifts_m_[node], 0); };
    Fold fold{inside.blend(lift_of)};
    if (fold.shift_m.y > 0) {
        fold.slope =
            inside.slope(lift_of) * glm::inverse(inside.slope([&](int node) { return model_.nodes[node].position_m; }));
    }
    const Vec3 shortening = glm::max(inside.blend([&](int node) { return shortening_[node]; }) - buckling_strain, 0.0F);
    if (shortening == Vec3(0)) return fold;

    // Which sides of the block the point is near, and how near. The field fades to nothing in the middle of the car.
    const Vec3 from_middle = glm::clamp(2.0F * coordinates / Vec3(model_.size - 1) - 1.0F, -1.0F, 1.0F);
    const Vec3 sides = from_middle * from_middle * from_middle * glm::abs(from_middle);
    const Vec3 outward = sides / std::max(glm::length(sides), 0.5F);
    const Mat3 axes = inside.blend([&](int node) { return axes_[node]; });
    const Vec3 at = undamaged_m / wavelength_m_;
    const auto add_relief = [&](Vec3 depth_m, const auto& height_at) {
        Vec3 rise(0);
        for (int along = 0; along < 3; ++along) {
            Vec3 step(0);
            step[along] = slope_step_m / wavelength_m_;
            rise[along] = (height_at(at + step) - height_at(at - step)) / (2 * slope_step_m);
        }
        fold.shift_m += depth_m * height_at(at);
        fold.slope += glm::outerProduct(depth_m, rise);
    };
    // A lid that has tented has used up most of its lost length.
    const float untented = 1 - 0.6F * std::min(fold.shift_m.y / (0.5F * tallest_tent_m), 1.0F);
    for (int axis = 0; axis < 3; ++axis) {
        if (shortening[axis] <= 0) continue;
        const float slope = fold_slope(shortening[axis]);
        Vec3 across = outward;
        across[axis] = 0;
        add_relief(axes * across * (depth_share * 0.25F * wavelength_m_ * slope * untented),
                   [&](Vec3 place) { return fold_height(place, axis) + outward_bias; });
        // The face that took the blow is beaten in unevenly, and never bulges back into what struck it.
        const float facing = outward[axis] * std::abs(outward[axis]);
        if (std::abs(facing) < 0.02F) continue;
        add_relief(axes[axis] * (-facing * battering_share * wavelength_m_ * slope),
                   [&](Vec3 place) { return std::abs(faceted_noise(place * 0.9F + 0.23F, 6)); });
    }
    fold.crumpling = std::min(2 * glm::length(shortening), 1.0F);
    return fold;
}

} // namespace crumple::lattice

#include "lattice/folds.hpp"

#include "core/geometry.hpp"
#include "core/random.hpp"

#include <algorithm>

namespace crumple::lattice {
namespace {

// Three or more of the baker's edges fit into one wave.
constexpr float wavelength_per_car_length = 0.075F;
constexpr float shortest_wavelength_m = 0.3F;
// Panels fold outward more than inward, where there is structure behind them.
constexpr float outward_bias = 0.35F;
constexpr float slope_step_m = 0.02F;

constexpr float tenting_strain = 0.07F;
constexpr float tent_share = 0.7F;
constexpr float wing_tent_share = 0.3F;
constexpr float steepest_lid = 0.4F;

// The height, for each metre of sheet, of a zigzag that has lost this share of its length. Slight buckles are eased in.
float fold_slope(float lost) {
    return std::sqrt(lost * (2 - lost)) * std::min(lost / eased_loss, 1.0F);
}

float wavelength_of_m(const LatticeModel& model) {
    const float length_m = model.nodes.back().position_m.z - model.nodes.front().position_m.z;
    return std::max(wavelength_per_car_length * length_m, shortest_wavelength_m);
}

} // namespace

FoldPattern::FoldPattern(const LatticeModel& model) : wavelength_m_(wavelength_of_m(model)) {}

// Linear between random values at whole numbers, so that creases run straight and then turn, as they do in metal.
float FoldPattern::faceted_noise(Vec3 at, int seed) {
    NoiseCell& last = cells_[seed];
    Vec3 within = at - last.floor;
    if (!(std::min({within.x, within.y, within.z}) >= 0 && std::max({within.x, within.y, within.z}) < 1)) {
        last.floor = glm::floor(at);
        within = at - last.floor;
        for (int corner = 0; corner < 8; ++corner) {
            const glm::i64vec3 cell = GridIndex(last.floor) + corner_step(corner);
            const auto key = static_cast<std::uint64_t>(cell.x + 4099 * (cell.y + 4099 * cell.z));
            last.corners[corner] = Random(key * 8 + seed).unit() * 2 - 1;
        }
    }
    const auto row = [&](int first) { return glm::mix(last.corners[first], last.corners[first + 1], within.x); };
    return glm::mix(glm::mix(row(0), row(2), within.y), glm::mix(row(4), row(6), within.y), within.z);
}

// `at` is in wavelengths.
float FoldPattern::height(Vec3 at, int layer) {
    if (layer == battering_layer) return std::abs(faceted_noise(at * 0.9F + 0.23F, 6));
    const float phase = at[layer] + 0.75F * faceted_noise(at * 0.8F + 0.37F, layer);
    const float zigzag = 4 * std::abs(phase - std::floor(phase) - 0.5F) - 1;
    return zigzag * (0.8F + 0.35F * faceted_noise(at * 1.3F + 0.61F, 3 + layer)) + outward_bias;
}

Vec4 FoldPattern::relief(Vec3 undamaged_m, int layer) {
    const Vec3 at = undamaged_m / wavelength_m_;
    Vec4 found(0, 0, 0, height(at, layer));
    for (int along = 0; along < 3; ++along) {
        Vec3 step(0);
        step[along] = slope_step_m / wavelength_m_;
        found[along] = (height(at + step, layer) - height(at - step, layer)) / (2 * slope_step_m);
    }
    return found;
}

FoldField::FoldField(const CarModel& car, std::span<const Vec3> nodes_m)
    : model_(car.lattice),
      shortening_(nodes_m.size()),
      axes_(nodes_m.size()),
      lifts_m_(nodes_m.size()),
      wavelength_m_(wavelength_of_m(car.lattice)) {
    const LatticeModel& model = car.lattice;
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

Fold FoldField::at(const CellPoint& cell, Vec3 coordinates, Vec3 undamaged_m, FoldPattern& pattern) const {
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
    const auto add_relief = [&](Vec3 depth_m, int layer) {
        const Vec4 relief = pattern.relief(undamaged_m, layer);
        fold.shift_m += depth_m * relief.w;
        fold.slope += glm::outerProduct(depth_m, Vec3(relief));
    };
    // A lid that has tented has used up most of its lost length.
    const float untented = 1 - tented_share * std::min(fold.shift_m.y / (0.5F * tallest_tent_m), 1.0F);
    for (int axis = 0; axis < 3; ++axis) {
        if (shortening[axis] <= 0) continue;
        const float slope = fold_slope(shortening[axis]);
        Vec3 across = outward;
        across[axis] = 0;
        add_relief(axes * across * (fold_depth_share * wavelength_m_ * slope * untented), axis);
        // The face that took the blow is beaten in unevenly, and never bulges back into what struck it.
        const float facing = outward[axis] * std::abs(outward[axis]);
        if (std::abs(facing) < least_facing) continue;
        add_relief(axes[axis] * (-facing * battering_share * wavelength_m_ * slope), FoldPattern::battering_layer);
    }
    fold.crumpling = std::min(2 * glm::length(shortening), 1.0F);
    return fold;
}

} // namespace crumple::lattice

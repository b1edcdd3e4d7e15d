#include "world/health.hpp"

#include <algorithm>

namespace crumple {
namespace {

struct SideRule {
    int axis;
    bool at_high_end;
    float wrecked_share; // of the car's size along that axis
};

constexpr std::array<SideRule, side_count> side_rules = {
    {{2, true, 0.17F}, {2, false, 0.15F}, {0, true, 0.25F}, {0, false, 0.25F}, {1, true, 0.25F}}};
// Bodywork springs back from this.
constexpr float unmarked_m = 0.01F;

// Half of it is the deepest dent and half the mean, so that a pole counts, but for less than a wall.
float crush_m(const LatticeModel& lattice, std::span<const Vec3> shape_m, const SideRule& side) {
    float deepest_m = 0;
    float sum_m = 0;
    int count = 0;
    for (int node = 0; node < static_cast<int>(shape_m.size()); ++node) {
        if (lattice.at(node)[side.axis] != (side.at_high_end ? lattice.size[side.axis] - 1 : 0)) continue;
        // The flanks and the roof are the cabin's: a crushed nose that bends down or aside is the front's damage.
        if (side.axis != 2 && lattice.nodes[node].region != Region::cabin) continue;
        const float outward_m = shape_m[node][side.axis] - lattice.nodes[node].position_m[side.axis];
        const float inward_m = std::max((side.at_high_end ? -outward_m : outward_m) - unmarked_m, 0.0F);
        deepest_m = std::max(deepest_m, inward_m);
        sum_m += inward_m;
        ++count;
    }
    return 0.5F * (deepest_m + sum_m / static_cast<float>(std::max(count, 1)));
}

} // namespace

Health health_of(const LatticeModel& lattice, std::span<const Vec3> shape_m) {
    Health health;
    if (shape_m.empty()) return health;
    Bounds bounds_m;
    for (const LatticeNode& node : lattice.nodes) bounds_m.add(node.position_m);
    float lost = 0;
    for (int side = 0; side < side_count; ++side) {
        const SideRule& rule = side_rules[side];
        const float damage = crush_m(lattice, shape_m, rule) / (rule.wrecked_share * bounds_m.size()[rule.axis]);
        health.sides[side] = std::max(1 - damage, 0.0F);
        lost += 1 - health.sides[side];
    }
    // Two wrecked sides make a wrecked car.
    health.overall = std::max(1 - lost / 2, 0.0F);
    return health;
}

} // namespace crumple

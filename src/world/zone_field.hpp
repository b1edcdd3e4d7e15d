// What zones do to points and to the lattice.
#pragma once

#include <crumple/zones.hpp>

namespace crumple {

// Zero inside it.
float distance_to_box_m(const ZoneBox& box, Vec3 point_m);

// 0 at every node of a cell that reaches into a protection box, since any of them would move what the box holds.
// Empty if there is no such box.
std::vector<float> protect_nodes(const LatticeModel& lattice, std::span<const Zone> zones);

// With each link's yield force scaled by the resistance along it.
LatticeModel with_zones(LatticeModel lattice, std::span<const Zone> zones);

} // namespace crumple

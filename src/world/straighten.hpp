// Moves the nodes of a bent lattice back towards where they were built.
#pragma once

#include <crumple/lattice_model.hpp>

#include <span>

namespace crumple {

// Each node goes its share of the way, from 0 to 1. Where that would squash a cell against a neighbour that stays
// behind, the neighbour comes too. The result is empty if the lattice is now straight.
std::vector<Vec3> straightened(const LatticeModel& lattice, std::span<const Vec3> shape_m, std::vector<float> shares);

} // namespace crumple

#pragma once

#include <crumple/lattice_model.hpp>

#include <span>

namespace crumple::parts {

// Bends the nodes of a part that is off its seat, where no structure stands behind it. The point is on the undamaged
// car, and the direction in the nodes' frame.
void dent_own_nodes(const LatticeModel& lattice, std::span<Vec3> nodes_m, Vec3 undamaged_m, Vec3 direction,
                    float energy_j);

} // namespace crumple::parts

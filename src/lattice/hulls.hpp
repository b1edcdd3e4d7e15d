#pragma once

#include <crumple/lattice_model.hpp>

#include <span>

namespace crumple::lattice {

// Point sets whose convex hulls together follow the lattice's surface: a few for an undamaged car (empty `shape_m`),
// and more where a dent has made it hollow. Points that have hardly moved are given exactly as undamaged, so that a
// host can keep the hulls that it has built.
std::vector<std::vector<Vec3>> convex_pieces(const LatticeModel& model, std::span<const Vec3> shape_m);

} // namespace crumple::lattice

// From a bent car back to the undamaged one.
#pragma once

#include <crumple/lattice_model.hpp>

#include <span>

namespace crumple {

// The point of the undamaged car that `nodes_m` carry to `bent_m`. No nodes stand for an undamaged car.
Vec3 unbend_point(const LatticeModel& lattice, std::span<const Vec3> nodes_m, Vec3 bent_m);

// How the body around a point of the undamaged car has been turned.
Quat bend_rotation(const LatticeModel& lattice, std::span<const Vec3> nodes_m, Vec3 undamaged_m);

} // namespace crumple

#pragma once

#include <crumple/world.hpp>

namespace crumple {

// From how far each side has been pushed in. `shape_m` is empty for an undamaged car.
Health health_of(const LatticeModel& lattice, std::span<const Vec3> shape_m);

} // namespace crumple

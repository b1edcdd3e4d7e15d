#pragma once

#include <crumple/world.hpp>

namespace crumple {

// With its rotation made a unit quaternion.
Result<BodyState> checked_car_state(BodyState state);
Status check_damage_settings(const DamageSettings& damage, const CarModel& model);
// A force, and its point in the car's frame. Far beyond these limits, a lattice's numbers would overflow.
Status check_force(Vec3 force_n, Vec3 point_m, const CarModel& model);

} // namespace crumple

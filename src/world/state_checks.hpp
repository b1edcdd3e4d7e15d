#pragma once

#include <crumple/world.hpp>

namespace crumple {

// With its rotation made a unit quaternion.
Result<BodyState> checked_car_state(BodyState state);
Status check_damage_settings(const DamageSettings& damage, const CarModel& model);

} // namespace crumple

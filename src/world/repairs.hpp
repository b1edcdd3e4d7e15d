// Straightening, at once or over time, and what the other repairs share with it.
#pragma once

#include "world/system.hpp"

#include <span>

namespace crumple {

struct CarRepairs;

extern const System repair_system;

// As `Car::reshape`, but a car whose collider grows into something is moved clear of it.
void give_shape(WorldState& world, Car& car, std::span<const Vec3> shape_m, bool collider_follows);
std::span<const Vec3> shape_for_mechanics_m(const Car& car);
void raise_repaired(WorldState& world, const Car& car);

} // namespace crumple

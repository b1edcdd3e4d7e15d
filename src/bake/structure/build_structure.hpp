#pragma once

#include <crumple/car_model.hpp>

namespace crumple::bake {

// Gives the car its lattice, and embeds every mesh but the wheels' in it.
void build_structure(CarModel& car);

} // namespace crumple::bake

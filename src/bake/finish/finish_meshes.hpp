#pragma once

#include <crumple/car_model.hpp>

namespace crumple::bake {

// Readies a car's meshes for the runtime, once its parts are cut and before they are embedded in the lattice:
// splits long edges, lays out the paint atlas and adds levels of detail. Meshes left with no triangles are dropped.
void finish_meshes(CarModel& car);

} // namespace crumple::bake

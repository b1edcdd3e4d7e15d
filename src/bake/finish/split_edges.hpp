#pragma once

#include <crumple/car_model.hpp>

namespace crumple::bake {

// The longest edge that lets a mesh of the body follow the folds of a crash. Trim that is buried deep in the car
// is split no finer than the interior.
float edge_limit_m(const CarModel& car, const CarMesh& mesh);

// Splits the body's long edges, leaving its shape as it is. Edges that lie on one another, in any meshes, get
// vertices at identical positions, so no seam opens when the car bends. Wheels are left alone.
// The meshes must be tidy (tidy.hpp).
void split_long_edges(CarModel& car);

} // namespace crumple::bake

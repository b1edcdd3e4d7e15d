#pragma once

#include <crumple/car_model.hpp>

namespace crumple::bake {

// Fills `atlas_uvs` for paint, and for trim that faces the outside. Vertices on the seams of charts are copied.
// Throws Failure when the paint is in too many pieces for the atlas's size.
void lay_out_atlas(CarModel& car);

} // namespace crumple::bake

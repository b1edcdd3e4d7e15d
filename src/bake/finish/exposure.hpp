#pragma once

#include <crumple/car_model.hpp>

namespace crumple::bake {

// For each mesh, the area that it shows from ahead, behind, above and both sides, summed. Wheels are left out.
std::vector<float> exposed_areas_m2(const CarModel& car);

} // namespace crumple::bake

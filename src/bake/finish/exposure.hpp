// What shows of a car from outside.
#pragma once

#include "bake/finish/whole_car.hpp"

namespace crumple::bake {

// For each mesh, the area that it shows from ahead, behind, above and both sides, summed. Wheels are left out.
std::vector<float> exposed_areas_m2(const CarModel& car);

// For each mesh, the share of its area that shows from those sides, or lies within `depth_m` behind what does.
std::vector<float> shallow_shares(const CarModel& car, float depth_m);

// The triangles of `indices` without the pieces of trim and lining that can hardly be seen from anywhere outside.
std::vector<std::uint32_t> without_hidden_pieces(const CarModel& car, const WholeCar& whole,
                                                 const std::vector<std::uint32_t>& indices);

} // namespace crumple::bake

#pragma once

#include <crumple/car_model.hpp>

namespace crumple::bake {

inline constexpr std::size_t coarsest_level_triangles = 5000;

// Fills `coarser_indices`, with the same number of levels on every mesh.
void add_detail_levels(CarModel& car);

// Orders every level's triangles for the GPU's vertex cache, and the vertices by first use.
void order_for_drawing(CarMesh& mesh);

} // namespace crumple::bake

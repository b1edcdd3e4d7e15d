// What every export of a car has in common.
#pragma once

#include <crumple/view.hpp>

namespace crumple::scene {

Mat4 matrix_of(const Pose& pose);

// The model's, where untextured paint takes the car's own colour.
std::vector<Material> painted_materials(const CarView& car);

// Meshes that always move, appear and go together: those of a part, a pane or a wheel.
struct MeshGroup {
    std::string name;
    std::vector<int> meshes; // never empty
};
std::vector<MeshGroup> group_meshes(const CarModel& model);

} // namespace crumple::scene

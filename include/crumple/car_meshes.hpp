// What to draw for a car, whichever damage model it uses.
#pragma once

#include <crumple/skin.hpp>
#include <crumple/view.hpp>

namespace crumple {

// The bent shape of every mesh, in the order of the model's. `mesh_pose` then takes each into the car's frame.
std::vector<SkinnedMesh> skin_car(const CarView& car);

// The pose of the mesh's wheel or part, in the car's frame.
Pose mesh_pose(const CarView& car, const CarMesh& mesh);

// False for shattered glass, a part that is gone, and an artist's mesh for another stage of damage.
bool is_shown(const CarView& car, const CarMesh& mesh);

// Whether `skin_car` gives the same for both, so that it need not be called again.
bool has_same_shape(const CarView& car, const CarView& other);

// Where a socket now is, in the car's frame.
Pose socket_pose(const CarView& car, const Socket& socket);

} // namespace crumple

// How a car's meshes follow its lattice.
#pragma once

#include <crumple/car_model.hpp>

#include <span>

namespace crumple {

struct SkinnedMesh {
    std::vector<Vec3> positions; // in the car's frame
    std::vector<Vec3> normals;
    std::vector<float> crumpling; // 0 where the sheet is as built, up to 1 where it is folded flat
};

// The bent shape of every mesh, in the order of `model.meshes`; wheel meshes are copied as they are.
// `nodes_m` are the lattice's nodes in the car's frame. Empty stands for an undamaged car.
std::vector<SkinnedMesh> skin_car(const CarModel& model, std::span<const Vec3> nodes_m);

// Where a socket, or anything else fixed to the undamaged body, is on the bent one. Both are in the car's frame.
Pose follow_body(const CarModel& model, std::span<const Vec3> nodes_m, const Pose& undamaged);

} // namespace crumple

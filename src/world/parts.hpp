// Doors, lids, bumpers and fenders: on the car, swinging from it, or lying in the road.
#pragma once

#include "world/system.hpp"

#include <span>

namespace crumple {

struct CarParts;
struct WorldParts;

extern const System part_system;

// Before the host's step, once the lattices have moved.
void move_parts(WorldState& world);

// Whether the part is in its place on the body, and so shares its dents. The shell always is.
bool is_seated(const Car& car, int part);
// Whether it has left the car.
bool is_loose(const Car& car, int part);
// Takes the part's bent meshes into the world.
Pose part_pose(const Car& car, int part);
// The lattice that bends the part's meshes: the car's own while it is seated.
std::span<const Vec3> part_nodes_m(const Car& car, int part);
// The motion of a point of the part, in the world.
Vec3 part_velocity_mps(const Car& car, int part, Vec3 point_m);
struct PartOwner {
    Car* car = nullptr; // none for a body that is no part
    int part = 0;
    bool ignores_car = false;
};
PartOwner owner_of(const WorldState& world, BodyId body);
// Breaks all that holds the part on, as a crash would. Does nothing to the shell, or to a part that is already off.
void tear_off(WorldState& world, Car& car, int part);

} // namespace crumple

// Crushes a lattice by an energy that the game reports, where no body of the host is there to do it.
#pragma once

#include "lattice/lattice.hpp"

namespace crumple {

struct Car;
struct WorldState;

// In the car's frame.
struct Blow {
    Vec3 point_m{0};
    Vec3 direction{0, 0, -1}; // a unit vector into the car
    float energy_j = 0;
    float radius_m = 0; // of the ball that strikes; from `flat_hit_radius_m` up it is a wall
};

// Replaces `shape_m` (empty while undamaged) with the shape in which the lattice comes to rest, and returns the energy
// that it absorbed. The lattice keeps its new rest lengths; its nodes must be placed again before it is stepped.
float crush_by_energy(lattice::Lattice& lattice, std::vector<Vec3>& shape_m, const Blow& blow, bool simd);

// The same for a car, rigid or live, under its damage settings. Its pose, momentum and angular momentum are kept.
void crush_by_energy(WorldState& world, Car& car, std::span<const Blow> blows);

} // namespace crumple

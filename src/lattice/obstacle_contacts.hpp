#pragma once

#include "lattice/surface.hpp"

namespace crumple::lattice {

// How far ahead contacts are sought.
struct Lookahead {
    float reach_m = 0;
    float time_s = 0;
};

// Appends contacts of the surface's nodes with solids and triangles, of its edges with rods, and of its faces with the
// ends of rods. `motions` matches `obstacles.bodies`.
void find_obstacle_contacts(Surface& surface, const Obstacles& obstacles, std::span<ObstacleMotion> motions,
                            Lookahead ahead, std::vector<Contact>& contacts);

} // namespace crumple::lattice

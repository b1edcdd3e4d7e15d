#pragma once

#include "lattice/obstacle_shape.hpp"
#include "lattice/surface.hpp"

namespace crumple::lattice {

// How far ahead contacts are sought.
struct Lookahead {
    float reach_m = 0;
    float time_s = 0;
};

// Working memory of `find_obstacle_contacts`. The bounds are along the axes of the car's box.
struct NearRods {
    std::vector<std::pair<const Obstacles::Rod*, Bounds>> rods;
    std::vector<Bounds> edges_m;
    std::vector<Vec4> tips_m; // the centre and the radius
};

// Appends contacts of the surface's nodes with solids and triangles, of its edges with rods, and of its faces with the
// ends of rods.
void find_obstacle_contacts(Surface& surface, const ObstacleShape& shape, ObstacleMotion& motion, Lookahead ahead,
                            NearRods& near, std::vector<Contact>& contacts);

} // namespace crumple::lattice

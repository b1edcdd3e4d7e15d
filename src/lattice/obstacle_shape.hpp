// The primitives of one of the host's bodies, which move with it through the sub-steps.
#pragma once

#include "lattice/contact.hpp"
#include "lattice/turned_box.hpp"

namespace crumple::lattice {

// What lies between a car and a body.
struct Clearance {
    float gap_m = 0;          // never more than the real distance
    std::optional<Vec3> face; // the normal, where nothing but one flat face can be met in this tick
};

struct ObstacleShape {
    std::span<Obstacles::Plane> planes_of(const Obstacles::Convex& convex) const {
        return planes.subspan(convex.first_plane, convex.plane_count);
    }
    Clearance clearance_from(const TurnedBox& car) const;
    // Moves the primitives to where the body now is.
    void catch_up(ObstacleMotion& motion) const;

    std::span<Obstacles::Plane> planes; // of all bodies
    std::span<const Obstacles::Convex> convexes;
    std::span<Obstacles::Triangle> triangles;
    std::span<Obstacles::Rod> rods;
    float radius_m = infinity; // about the centre of mass, where its edges show that
};

// Replaces `shapes` with one for each body. It puts the primitives in order of body, where the host has not.
void sort_into_shapes(Obstacles& obstacles, std::vector<ObstacleShape>& shapes);

} // namespace crumple::lattice

// The plain collision primitives that a host hands to a live lattice, once a tick.
#pragma once

#include <crumple/ids.hpp>
#include <crumple/math.hpp>

#include <array>
#include <vector>

namespace crumple {

// Points are relative to the origin of the query, so that they keep their precision far from the world's origin.
struct Obstacles {
    struct Body {
        BodyId id;
        Vec3 centre_of_mass_m{0};
        Vec3 velocity_mps{0};
        Vec3 spin_radps{0};
        float inverse_mass = 0; // zero for static and kinematic bodies
        Mat3 inverse_inertia{0};
        float friction = 0.4F; // against bodywork
    };

    // Solid where dot(normal, point) < offset_m.
    struct Plane {
        Vec3 normal{0, 1, 0};
        float offset_m = 0;
    };

    // A convex solid: a run of `planes`. Its sharp edges go into `rods`.
    struct Convex {
        int body = 0;
        int first_plane = 0;
        int plane_count = 0;
    };

    // Solid behind its counter-clockwise face. Its sharp edges go into `rods`.
    struct Triangle {
        int body = 0;
        std::array<Vec3, 3> corners_m{};
    };

    // Everything within a radius of a segment: a pole, a ball, or with no radius a sharp edge.
    struct Rod {
        int body = 0;
        Vec3 from_m{0};
        Vec3 to_m{0};
        float radius_m = 0;
    };

    std::vector<Body> bodies; // in order of id
    std::vector<Plane> planes;
    std::vector<Convex> convexes;
    std::vector<Triangle> triangles;
    std::vector<Rod> rods;

    void clear() {
        bodies.clear();
        planes.clear();
        convexes.clear();
        triangles.clear();
        rods.clear();
    }
};

} // namespace crumple

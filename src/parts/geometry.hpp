// What the simulation needs to know of a part's meshes, worked out once for a model.
#pragma once

#include "model/embedding.hpp"

#include <crumple/car_model.hpp>

#include <span>

namespace crumple::parts {

// A point of the undamaged car that follows a lattice.
struct Probe {
    Probe(const LatticeModel& lattice, Vec3 position_m);
    Vec3 under(std::span<const Vec3> nodes_m) const;

    Vec3 undamaged_m;
    CellPoint cell;
    Vec3 offset_m; // from the blend of the cell's nodes
};

struct Geometry {
    Geometry(const CarModel& model, int part);

    // A joint's bracket is rooted deep in the body, so it goes only part of the way with a skin that is pushed in.
    Vec3 bracket_gap_m(std::size_t joint, std::span<const Vec3> nodes_m) const;

    float mass_kg = 0;
    Vec3 centre_m{0};
    Mat3 inertia_kgm2{0}; // about the centre
    Vec3 outward{0, 1, 0};
    float area_m2 = 0; // as the wind sees it
    Bounds bounds_m;
    std::size_t joint_count = 0;
    std::vector<Probe> probes;  // one for each joint, then others spread over the sheet
    std::vector<Probe> roots;   // of each joint's bracket
    std::vector<Probe> outline; // the corners of its convex hull
};

// The mean of the outer normals, weighted by area. Where that is short, as on a wrap-around bumper, only its
// horizontal component counts.
Vec3 outward_axis(Vec3 mean_normal);

// Points whose convex hull is the part as those nodes bend it.
std::vector<Vec3> bent_hull_m(const CarModel& model, int part, const Geometry& geometry, std::span<const Vec3> nodes_m);

} // namespace crumple::parts

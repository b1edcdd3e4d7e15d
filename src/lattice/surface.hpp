// The outside of a live lattice at one moment, for finding contacts.
#pragma once

#include "lattice/contact.hpp"

namespace crumple::lattice {

struct FacePatch {
    Vec3 centre_m{0};
    float radius_m = 0;
    Vec3 normal{0};
};

// Where a point is over a face.
struct FaceProjection {
    SurfacePoint point;
    Vec3 normal{0};
    float height_m = 0; // negative inside the car
    float inset = 0;    // from the face's border, as a share of its size; negative beyond it
};

class Surface {
public:
    void update(Lattice& lattice);

    Lattice& lattice() const { return *lattice_; }
    const Bounds& bounds_m() const { return bounds_m_; }
    // In the order of Structure::surface_nodes.
    const std::vector<Vec3>& points_m() const { return points_m_; }

    // These are worked out on first use after an update, since a flat wall needs neither.
    const std::vector<FacePatch>& patches();
    Vec3 node_normal(int node);

    SurfacePoint node_point(int node) const { return {lattice_, 1, {node}, {1}}; }
    FaceProjection project(int face, Vec3 point_m);

private:
    Lattice* lattice_ = nullptr;
    Bounds bounds_m_;
    std::vector<Vec3> points_m_;
    std::vector<FacePatch> patches_;
    std::vector<Vec3> normal_sums_;
};

} // namespace crumple::lattice

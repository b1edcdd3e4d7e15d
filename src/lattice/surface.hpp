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

    // The rest is worked out on first use after an update, since a flat wall needs none of it, and a bump only a
    // little.
    const FacePatch& patch(int face) { return has_patch_[face] != 0 ? patches_[face] : measure_patch(face); }
    Vec3 node_normal(int node);
    // False only if the segment stays further than `reach_m` from the car.
    bool may_reach(Vec3 from_m, Vec3 to_m, float reach_m);
    bool may_reach(Vec3 point_m, float reach_m) { return may_reach(point_m, point_m, reach_m); }
    // The faces whose bounds meet the region, in order. Valid until the next call.
    std::span<const int> faces_in(const Bounds& region_m);

    SurfacePoint node_point(int node) const { return {lattice_, 1, {node}, {1}}; }
    FaceProjection project(int face, Vec3 point_m);

private:
    // The faces that meet at a node.
    struct Fan {
        int count = 0;
        std::array<int, 4> faces{};
    };

    const FacePatch& measure_patch(int face);
    void fit_box();

    Lattice* lattice_ = nullptr;
    Bounds bounds_m_;
    std::vector<Vec3> points_m_;
    std::vector<FacePatch> patches_;
    std::vector<std::uint8_t> has_patch_;

    // A box that is turned with the car.
    Mat3 to_box_{1};
    Bounds box_m_;

    GridIndex size_{0}; // of the lattices that `fans_` suits
    std::vector<Fan> fans_;
    std::vector<std::uint8_t> sides_; // by node: a bit for each side of a region that it is beyond
    std::vector<int> found_;
};

} // namespace crumple::lattice

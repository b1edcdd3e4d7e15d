// The outside of a live lattice at one moment, for finding contacts.
#pragma once

#include "lattice/contact.hpp"
#include "lattice/kernels.hpp"

namespace crumple::lattice {

struct FacePatch {
    Vec3 centre_m{0};
    float radius_m = 0;
    Vec3 normal{0};
    // From the centre, how far along and across the face a point is, in widths. A twist makes that so much less sure.
    std::array<Vec3, 2> widths_per_m{};
    Vec2 doubt{0};
    float doubt_per_m = 0; // of height, as a share of `doubt`

    // False only if the point is more than `overhang` widths beyond the face's border.
    bool may_lie_under(Vec3 point_m, float overhang) const {
        const Vec3 offset_m = point_m - centre_m;
        const Vec2 limit = 0.5F + overhang + doubt * (1 + doubt_per_m * std::abs(glm::dot(offset_m, normal)));
        return std::abs(glm::dot(offset_m, widths_per_m[0])) <= limit.x &&
               std::abs(glm::dot(offset_m, widths_per_m[1])) <= limit.y;
    }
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
    void update(Lattice& lattice, const Kernels& kernels);

    Lattice& lattice() const { return *lattice_; }
    // It is turned with the car.
    const TurnedBox& box() const { return box_; }

    // The rest is worked out on first use after an update, since a flat wall needs none of it, and a bump only a
    // little.
    const FacePatch& patch(int face) { return has_patch_[face] != 0 ? patches_[face] : measure_patch(face); }
    Vec3 node_normal(int node);
    // What may meet the region, in order. Each list is valid until it is asked for again.
    std::span<const int> nodes_in(const TurnedBox& region);
    std::span<const int> edges_in(const TurnedBox& region);
    std::span<const int> faces_in(const TurnedBox& region);

    SurfacePoint node_point(int node) const { return {lattice_, 1, {node}, {1}}; }
    FaceProjection project(int face, Vec3 point_m);

private:
    // The faces that meet at a node.
    struct Fan {
        int count = 0;
        std::array<int, 4> faces{};
    };

    const FacePatch& measure_patch(int face);
    void fit_to(const Structure& structure);
    Mat3 turn_to_box() const;

    Lattice* lattice_ = nullptr;
    const Kernels* kernels_ = nullptr;
    TurnedBox box_;
    std::vector<FacePatch> patches_;
    std::vector<std::uint8_t> has_patch_;

    GridIndex size_{0}; // of the lattices that the lists suit
    std::vector<Fan> fans_;
    std::vector<std::int32_t> sides_;
    std::vector<int> found_nodes_;
    std::vector<int> found_edges_;
    std::vector<int> found_faces_;
};

} // namespace crumple::lattice

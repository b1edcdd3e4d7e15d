// Sheet metal does not shrink: it folds. A cell is too coarse to show that, so folds are added to the skin, across each
// direction in which it is shortened, and deep enough to take up much of the lost length.
#pragma once

#include "model/embedding.hpp"

#include <crumple/car_model.hpp>

#include <span>

namespace crumple::lattice {

// Below this the sheet stays flat, which also hides the springing of bumpers.
inline constexpr float buckling_strain = 0.03F;
inline constexpr float eased_loss = 0.08F;
inline constexpr float fold_depth_share = 0.75F * 0.25F; // of a wavelength
inline constexpr float battering_share = 0.45F;
inline constexpr float least_facing = 0.02F;
inline constexpr float tallest_tent_m = 0.26F;
inline constexpr float tented_share = 0.6F;

// Where folds lie, which depends on the undamaged car alone. Layers 0 to 2 are the folds across each axis.
class FoldPattern {
public:
    static constexpr int battering_layer = 3;
    static constexpr int layers = 4;

    explicit FoldPattern(const LatticeModel& model);

    // The height in w, and its rise for each metre along x, y and z. It is quickest for places near the last.
    Vec4 relief(Vec3 undamaged_m, int layer);

private:
    struct NoiseCell {
        Vec3 floor{infinity};
        std::array<float, 8> corners{};
    };

    float faceted_noise(Vec3 at, int seed);
    float height(Vec3 at, int layer);

    std::array<NoiseCell, 7> cells_; // the last that each seed was read in
    float wavelength_m_;
};

struct Fold {
    Vec3 shift_m{0};
    Mat3 slope{0}; // of the shift, along the undamaged car's axes
    float crumpling = 0;
};

// A continuous function of the undamaged position alone, so that seams stay closed and lamps stay on their panels.
class FoldField {
public:
    FoldField(const CarModel& car, std::span<const Vec3> nodes_m);

    // The reference for the skinning kernel, which reads the rest.
    Fold at(const CellPoint& cell, Vec3 coordinates, Vec3 undamaged_m, FoldPattern& pattern) const;

    Vec3 shortening(int node) const { return shortening_[node]; }
    const Mat3& axes(int node) const { return axes_[node]; }
    float lift_m(int node) const { return lifts_m_[node]; }
    float wavelength_m() const { return wavelength_m_; }

private:
    void tent_lid(std::span<const Vec3> nodes_m, int end, int inward, bool has_own_lid);

    const LatticeModel& model_;
    std::vector<Vec3> shortening_; // at each node, along each lattice axis, as a share of the undamaged length
    std::vector<Mat3> axes_;       // at each node: the lattice's axes as they now lie
    std::vector<float> lifts_m_;   // at each node: how far a bonnet or boot lid above it has buckled upward
    float wavelength_m_;
};

} // namespace crumple::lattice

// Sheet metal does not shrink: it folds. A cell is too coarse to show that, so folds are added to the skin, across each
// direction in which it is shortened, and deep enough to take up much of the lost length.
#pragma once

#include "model/embedding.hpp"

#include <crumple/car_model.hpp>

#include <span>

namespace crumple::lattice {

struct Fold {
    Vec3 shift_m{0};
    Mat3 slope{0}; // of the shift, along the undamaged car's axes
    float crumpling = 0;
};

// A continuous function of the undamaged position alone, so that seams stay closed and lamps stay on their panels.
class FoldField {
public:
    FoldField(const CarModel& car, std::span<const Vec3> nodes_m);

    Fold at(const CellPoint& cell, Vec3 coordinates, Vec3 undamaged_m) const;

private:
    void tent_lid(std::span<const Vec3> nodes_m, int end, int inward, bool has_own_lid);

    const LatticeModel& model_;
    std::vector<Vec3> shortening_; // at each node, along each lattice axis, as a share of the undamaged length
    std::vector<Mat3> axes_;       // at each node: the lattice's axes as they now lie
    std::vector<float> lifts_m_;   // at each node: how far a bonnet or boot lid above it has buckled upward
    float wavelength_m_;
};

} // namespace crumple::lattice

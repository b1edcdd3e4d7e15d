// The shape of each pane, and how far a bent car has forced it from that shape.
#pragma once

#include <crumple/car_model.hpp>

#include <span>

namespace crumple {

struct CarKind;

struct PanePoint {
    Vec3 position_m{0};
    Vec3 normal{0, 0, 1};
    Vec3 coordinates{0}; // in the lattice

    // No nodes stand for an undamaged car.
    Vec3 bent_m(const LatticeModel& lattice, std::span<const Vec3> nodes_m) const;
};

struct PaneShape {
    static constexpr int rim_points = 8;

    std::vector<PanePoint> face;             // spread evenly over the outer face
    std::array<PanePoint, rim_points> rim{}; // in order round the pane
    float span_m = 0;

    const PanePoint& nearest(Vec3 undamaged_m) const;
};

struct PaneShapes {
    explicit PaneShapes(const CarKind& kind);

    std::vector<PaneShape> panes;
};

struct Distortion {
    float share = 0; // the largest stretch, squeeze or warp of the frame, as a share of the pane's span
    Vec3 worst_m{0}; // on the undamaged car
};

Distortion distortion_of(const PaneShape& pane, const LatticeModel& lattice, std::span<const Vec3> nodes_m);

} // namespace crumple

// Measures of a bent car, which share no code with the contacts and the skin that they judge.
#pragma once

#include "lattice/structure.hpp"

#include <crumple/view.hpp>

namespace crumple::sweep {

// Mesh edges that have grown past twice their length plus 10 cm.
int count_spikes(const CarView& car);

// The closed outside of a car's lattice, in the car's frame.
class Shell {
public:
    // `nodes_m` is empty for an undamaged car.
    void fit(const lattice::Structure& structure, std::span<const Vec3> nodes_m);

    const std::vector<Vec3>& points_m() const { return points_m_; }
    const Bounds& bounds_m() const { return bounds_m_; }
    // How far the point is from the nearest way out; 0 if it is outside.
    float depth_m(Vec3 point_m) const;

private:
    struct Facet {
        Bounds bounds_m;
        std::array<Vec3, 4> rim_m;
        Vec3 centre_m;
    };

    bool contains(Vec3 point_m) const;

    std::vector<Vec3> points_m_;
    std::vector<Facet> facets_;
    Bounds bounds_m_;
};

} // namespace crumple::sweep

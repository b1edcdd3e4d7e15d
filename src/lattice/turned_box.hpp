#pragma once

#include <crumple/math.hpp>

#include <algorithm>

namespace crumple::lattice {

// A box whose axes are the rows of `to_box`.
struct TurnedBox {
    Mat3 to_box{1};
    Bounds bounds_m;

    float least_height_m(Vec3 normal) const {
        const Vec3 own = to_box * normal;
        return glm::dot(own, bounds_m.centre()) - 0.5F * glm::dot(glm::abs(own), bounds_m.size());
    }

    Bounds around_m(Vec3 from_m, Vec3 to_m) const {
        return {glm::min(to_box * from_m, to_box * to_m), glm::max(to_box * from_m, to_box * to_m)};
    }

    // These two are never more than the real distance. `own_m` is along the box's axes.
    float gap_m(const Bounds& own_m) const {
        const Vec3 gaps_m = glm::max(own_m.low - bounds_m.high, bounds_m.low - own_m.high);
        return std::max({gaps_m.x, gaps_m.y, gaps_m.z});
    }

    float gap_m(const TurnedBox& other) const {
        const Mat3 turn = to_box * glm::transpose(other.to_box);
        const Vec3 centre_m = turn * other.bounds_m.centre();
        const Vec3 half_m =
            Mat3(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])) * other.bounds_m.size() / 2.0F;
        return gap_m(Bounds{centre_m - half_m, centre_m + half_m});
    }
};

} // namespace crumple::lattice

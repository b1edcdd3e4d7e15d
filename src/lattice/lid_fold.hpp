// A bonnet or boot lid is held at both ends and stiffened against small folds. When its ends are pushed together it
// keeps its length, and buckles outward in one ridge across its middle.
#pragma once

#include <crumple/car_model.hpp>

#include <span>

namespace crumple::lattice {

bool is_lid(const Part& part);

class LidFold {
public:
    LidFold(const CarModel& model, int part, std::span<const Vec3> nodes_m);

    struct Point {
        Vec3 position_m{0};
        float share = 0;  // 0 where the lid lies on the body, and 1 where the fold alone decides
        Mat3 gradient{1}; // of the fold
        float ridge = 0;  // how sharply it is bent here, from 0 to 1
    };
    // `bent_m` is where the lattice alone would take that point.
    Point carry(Vec3 undamaged_m, Vec3 bent_m) const;
    // Whether it lies on the body everywhere, so that `carry` moves nothing.
    bool is_flat() const { return shares_ == std::array<float, lanes>{}; }

private:
    static constexpr int lanes = 7;
    static constexpr int stations = 11;
    template <class Value>
    using Lane = std::array<Value, stations>;
    template <class Value>
    using Sheet = std::array<Lane<Value>, lanes>;

    void lay_out(const CarModel& model, int part);
    void fold_lane(int lane);
    void draw_in_lane(int lane, const Lane<Vec3>& carried_m);
    void hold_lanes_together();
    Vec2 place_of(Vec3 undamaged_m) const;
    static Mat3 frame_at(const Sheet<Vec3>& sheet_m, int lane, int station);

    Mat3 axes_{1};    // across, along from the hinges, and outward
    Bounds extent_m_; // in those axes
    Sheet<Vec3> flat_m_{};
    Sheet<Vec3> carried_m_{}; // by the lattice alone
    Sheet<Vec3> folded_m_{};
    Sheet<Mat3> gradients_{};
    std::array<float, lanes> shares_{};
    std::array<float, lanes> turns_rad_{};
};

} // namespace crumple::lattice

// The space inside the skin and clear of the wheels, and solids shaped to fit it.
#pragma once

#include "bake/panels/layout.hpp"

namespace crumple::bake::panels {

// A solid that fills `filled` as far as there is room, less its hollows.
struct ChassisPlan {
    std::vector<Bounds> filled;
    std::vector<Bounds> wells;    // open at the top; they leave a floor and walls towards the skin and the wheels
    std::vector<Bounds> openings; // they leave nothing
};

class Room {
public:
    explicit Room(const Layout& layout);

    // How far a point is inside the room, which ends a few centimetres short of the skin. Negative outside.
    float clearance_m(Vec3 point_m) const { return clearance_m(layout_.views.grid().nearest(point_m), point_m); }
    bool holds(const Bounds& box) const;
    // Height of a well's floor; infinite where no well fits.
    float floor_m(float x_m, float z_m) const;

    Mesh carve(const ChassisPlan& plan) const;

private:
    float clearance_m(Cell cell, Vec3 point_m) const;
    float wall_m() const;

    const Layout& layout_;
    std::array<std::vector<float>, all_views.size()> skin_m_; // like `Sight::out_m`, with gaps closed
};

} // namespace crumple::bake::panels

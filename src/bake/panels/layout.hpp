// The landmarks that a body's shut lines follow.
#pragma once

#include "bake/panels/views.hpp"

namespace crumple::bake::panels {

struct Window {
    PaneKind kind = PaneKind::side;
    Bounds bounds;
    std::vector<Vec3> points_m;
};

struct Arch {
    float z_m = 0;
    float y_m = 0;
    float radius_m = 0;      // of the opening, with a lip
    float wheel_inner_m = 0; // from the centre line to the tyre
};

struct Layout {
    Layout(const Body& body, const Views& seen);

    // Height of the skin seen from above; below the ground where there is none.
    float top_m(float x_m, float z_m) const;
    // Height of the lower edge of the skin seen from the side; infinite where there is none.
    float hem_m(float z_m) const;
    // Of all windows of a kind together; empty where there are none.
    Bounds glazing(PaneKind kind) const;
    // z of the front of a truck's box, if it stands higher than the cab.
    std::optional<float> cargo_box_front_m() const;
    bool beside_wheel(float z_m) const;
    float end_m(float end) const { return end > 0 ? bounds.high.z : bounds.low.z; }
    const Arch& arch_at(float end) const { return end > 0 ? arches.front() : arches.back(); }

    const CarModel& car;
    const Views& views;
    Bounds bounds;
    float half_width_m = 0;   // of the flanks, without wheels that stand proud of them
    float sill_m = 0;         // height of the body's lower edge between the axles
    float belt_m = 0;         // height of the side windows' lower edge
    float roof_m = 0;         // over the front seats
    float scuttle_m = 0;      // z of the windscreen's foot
    float cabin_front_m = 0;  // the car's, or further forward where that lies behind the driver
    std::vector<Arch> arches; // front to rear; never empty
    std::vector<Window> windows;
};

// From `from_m` downwards in even steps, stopping short of `to_m`.
std::vector<float> steps_down(float from_m, float to_m, float step_m);

bool carries_passengers_only(VehicleClass vehicle_class);

} // namespace crumple::bake::panels

#include "fittings/fittings.hpp"
#include "geometry/shapes.hpp"

#include <cmath>

namespace crumple::stock {
namespace {

constexpr float seat_offset_m = 0.37F; // from the centre line; the driver sits on the left
constexpr float recline_rad = -0.3F;
constexpr float dashboard_depth_m = 0.42F;

// An upholstered pad along +y, facing +z, with a raised bolster at each side. It narrows towards its far end.
Mesh pad(float width_m, float length_m, float narrowing) {
    constexpr float thickness_m = 0.1F;
    struct Station {
        float along;
        float width;
        float fullness;
        float bolster_m;
    };
    Rows rings;
    for (const auto& [along, width, fullness, bolster_m] :
         {Station{0, 0.9F, 0.6F, 0}, Station{0.1F, 1, 1, 0.025F}, Station{0.55F, 1, 1, 0.045F},
          Station{0.92F, 1 - narrowing, 0.9F, 0.01F}, Station{1, 0.9F - narrowing, 0.4F, 0}}) {
        const float x = 0.5F * width_m * width;
        const float y = along * length_m;
        const float z = 0.5F * thickness_m * fullness;
        rings.push_back({{x - 0.04F, y, -z},
                         {x, y, 0},
                         {x - 0.01F, y, z + 0.6F * bolster_m},
                         {x - 0.045F, y, z + bolster_m},
                         {x - 0.11F, y, z},
                         {0.11F - x, y, z},
                         {0.045F - x, y, z + bolster_m},
                         {0.01F - x, y, z + 0.6F * bolster_m},
                         {-x, y, 0},
                         {0.04F - x, y, -z}});
    }
    return solid_loft(rings);
}

// About the hinge between cushion and backrest.
Mesh seat(float width_m, float back_height_m, const std::vector<float>& head_rests_m) {
    Mesh back = moved(pad(width_m, back_height_m, 0.09F / width_m), -0.04F * y_axis);
    for (const float x : head_rests_m)
        append(back, cushion({x, back_height_m + 0.03F, 0.02F}, {0.24F, 0.17F, 0.1F}, 3.5F));
    Mesh mesh = turned(back, x_axis, recline_rad);
    const Mesh squab = turned(turned(pad(width_m, 0.52F, 0.03F), y_axis, pi), x_axis, 0.5F * pi - 0.12F);
    append(mesh, moved(squab, -0.08F * y_axis));
    return mesh;
}

void add_seats(Assembly& car, const Surface& surface) {
    const Design& design = surface.design();
    const Cabin& cabin = design.cabin;
    const float front_m = cabin.seat_rows_m.front();
    car.add_pair("seat_front_left", Finish::upholstery,
                 tucked_inside(surface, moved(seat(0.5F, 0.6F, {0}), {seat_offset_m, cabin.seat_height_m, front_m})));
    const float floor_m = design.hull.floor_m(front_m) + clearance_m + 0.01F;
    const float plinth_m = cabin.seat_height_m - 0.1F - floor_m;
    car.add_pair("seat_front_left", Finish::cabin_trim,
                 box({seat_offset_m, floor_m + 0.5F * plinth_m, front_m + 0.24F}, {0.38F, plinth_m, 0.4F}));
    car.declare("socket_driver", "body", {seat_offset_m, cabin.seat_height_m + 0.66F, front_m});
    for (std::size_t row = 1; row < cabin.seat_rows_m.size(); ++row) {
        const Mesh bench = seat(2 * well_wall_m(design.wheels) + 0.04F, 0.55F, {-0.33F, 0.33F});
        car.add("seat_rear", Finish::upholstery,
                tucked_inside(surface, moved(bench, {0, cabin.seat_height_m, cabin.seat_rows_m[row]})));
    }
}

void add_dashboard(Assembly& car, const Surface& surface) {
    const Design& design = surface.design();
    const float firewall_m = design.cabin.firewall_m;
    const float face_m = firewall_m - dashboard_depth_m;
    const float top_m = design.hull.deck_m(face_m) - 0.04F;
    const std::string name = "dashboard";
    car.add_pair(name, Finish::cabin_trim,
                 partition(surface, {{firewall_m, top_m - 0.3F},
                                     {face_m + 0.1F, top_m - 0.3F},
                                     {face_m, top_m - 0.15F},
                                     {face_m, top_m - 0.04F},
                                     {face_m + 0.07F, top_m},
                                     {firewall_m + 0.14F, top_m - 0.02F}}));
    car.add(name, Finish::cabin_trim,
            cushion({seat_offset_m, top_m - 0.01F, face_m + 0.08F}, {0.34F, 0.13F, 0.22F}, 3, 8));
    car.add(name, Finish::gloss_black, box({0, top_m - 0.01F, face_m - 0.005F}, {0.27F, 0.14F, 0.02F}));
    car.add(name, Finish::alloy, box({0, top_m - 0.1F, face_m - 0.004F}, {1.4F, 0.016F, 0.03F}));

    const float rear_m = design.cabin.seat_rows_m.front();
    const float floor_m = design.hull.floor_m(rear_m) + clearance_m + 0.01F;
    const float console_m = design.cabin.seat_height_m + 0.07F;
    car.add(name, Finish::cabin_trim,
            rounded_box({0, 0.5F * (floor_m + console_m), 0.5F * (rear_m + firewall_m)},
                        {0.2F, console_m - floor_m, firewall_m - rear_m}, 0.03F));

    constexpr float rim_m = 0.17F;
    constexpr float grip_m = 0.016F;
    Mesh wheel =
        lathe({{-grip_m, rim_m}, {0, rim_m + grip_m}, {grip_m, rim_m}, {0, rim_m - grip_m}, {-grip_m, rim_m}}, 16);
    append(wheel, box({0.01F, 0, 0}, {0.02F, 0.045F, 2 * rim_m}));
    append(wheel, box({0.01F, -0.5F * rim_m, 0}, {0.018F, rim_m, 0.05F}));
    append(wheel, lathe({{-0.025F, 0}, {-0.015F, 0.06F}, {0.22F, 0.04F}}, 8));
    wheel = turned(turned(wheel, y_axis, -0.5F * pi), x_axis, 0.38F);
    car.add("steering_wheel", Finish::plastic, moved(wheel, {seat_offset_m, top_m - 0.08F, face_m - 0.15F}));
}

// The liner of a pickup's bed: ribbed floor, sides and front wall. The tailgate closes the fourth side.
void add_bed(Assembly& car, const Surface& surface) {
    const Design& design = surface.design();
    const float floor_m = design.cabin.load_floor_m;
    const float front_m = design.cabin.bulkhead_m - 0.2F;
    const float rear_m = -design.hull.tail.reach_m + bed_wall_m;
    const float tub_x_m = well_wall_m(design.wheels) - 0.015F;
    constexpr int stations = 16;
    constexpr int ribs = 4;
    Rows floor;
    Rows side;
    for (int station = 0; station <= stations; ++station) {
        const float z = glm::mix(front_m, rear_m - 0.04F, float(station) / stations);
        const float top_m = design.hull.deck_m(z) - 0.05F;
        const float wall_m = design.hull.half_width_m - design.hull.taper_m(z) - design.hull.tuck_m(top_m) - bed_wall_m;
        const float along = std::abs(z - design.wheels.rear_axle_m) / (design.wheels.arch_radius_m + 0.12F);
        const float tub_top_m = design.wheels.radius_m + design.wheels.arch_radius_m + 0.03F;
        const float tub_m = glm::mix(tub_top_m, floor_m, glm::smoothstep(0.45F, 1.0F, along));
        side.push_back({{tub_x_m - 0.03F, floor_m, z}, {tub_x_m, tub_m, z}, {wall_m, tub_m, z}, {wall_m, top_m, z}});
        if (station % 4 != 0) continue;
        std::vector<Vec3>& row = floor.emplace_back();
        const float pitch_m = (tub_x_m - 0.03F) / ribs;
        for (int rib = 0; rib < ribs; ++rib) {
            for (const Vec2 step :
                 {Vec2(0, 0), Vec2(0.2F, 0), Vec2(0.27F, 0.016F), Vec2(0.73F, 0.016F), Vec2(0.8F, 0)}) {
                row.emplace_back((rib + step.x) * pitch_m, floor_m + step.y, z);
            }
        }
        row.push_back(side.back().front());
    }
    car.declare("bed", "body");
    car.add_pair("bed", Finish::plastic, loft(floor));
    car.add_pair("bed", Finish::plastic, loft(side));
    const Vec3 corner = side.front().back();
    car.add("bed", Finish::plastic,
            box({0, 0.5F * (floor_m + corner.y), front_m + 0.01F}, {2 * corner.x, corner.y - floor_m, 0.03F}));
    car.add("tailgate", Finish::plastic,
            box({0, 0.5F * (floor_m + corner.y), rear_m}, {2 * side.back().back().x, corner.y - floor_m, 0.03F}));
    car.declare("socket_load", "bed", {0, floor_m, 0.5F * (front_m + rear_m)});
}

void add_load_space(Assembly& car, const Surface& surface) {
    const Design& design = surface.design();
    const Back back = design.openings.back;
    const float wall_m = design.cabin.bulkhead_m;
    const float floor_m = design.hull.floor_m(wall_m);
    const float waist_m = design.hull.deck_m(wall_m) - 0.07F;
    const float load_m = design.cabin.load_floor_m;
    const auto add = [&](const std::vector<Vec2>& profile) {
        car.add_pair("floor", Finish::cabin_trim, partition(surface, profile));
    };
    if (back == Back::open_bed) {
        add({{wall_m, floor_m}, {wall_m, waist_m + 0.05F}});
        add_bed(car, surface);
    } else if (back == Back::cargo_doors) {
        add({{wall_m, floor_m}, {wall_m, surface.from_above(0.6F, wall_m).y}});
        add({{wall_m, load_m}, {-design.hull.tail.reach_m + 0.08F, load_m}});
    } else {
        const float shelf_end_m = design.greenhouse.back.to.x + 0.06F;
        add({{wall_m + 0.2F, floor_m}, {wall_m + 0.2F, load_m}, {wall_m, waist_m}, {shelf_end_m, waist_m}});
        add({{wall_m + 0.2F, load_m}, {-design.hull.tail.reach_m + 0.08F, load_m}});
    }
}

} // namespace

void add_interior(Assembly& car, const Surface& surface) {
    add_seats(car, surface);
    add_dashboard(car, surface);
    add_load_space(car, surface);
}

} // namespace crumple::stock

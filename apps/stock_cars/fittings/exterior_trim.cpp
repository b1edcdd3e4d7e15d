#include "fittings/fittings.hpp"
#include "geometry/shapes.hpp"

#include <cmath>

namespace crumple::stock {
namespace {

void add_mirror(Assembly& car, const Surface& surface) {
    const Flank& flank = surface.design().flank;
    const Vec3 size = flank.mirror_size_m;
    const Vec3 root = surface.from_side(flank.mirror);
    const Vec3 centre = root + Vec3(0.05F + 0.5F * size.x, 0.02F + 0.5F * size.y, -0.02F);
    const auto ring = [&](float scale, float z) {
        constexpr int points = 16;
        std::vector<Vec3> result;
        for (int i = 0; i < points; ++i) {
            const Vec2 round{std::cos(2 * pi * i / points), std::sin(2 * pi * i / points)};
            const Vec2 squared = scale * round / std::sqrt(glm::length(round * round));
            const float taper = 1 - 0.14F * squared.x;
            result.push_back(centre + 0.5F * size * Vec3(squared.x, squared.y * taper, z - 0.45F * squared.x));
        }
        return result;
    };
    const std::string name = "mirror_left";
    car.declare(name, flank.doors.front().name);
    car.add_pair(
        name, surface.design().front.bumper_finish == Finish::paint ? Finish::paint : Finish::plastic,
        solid_loft({ring(0.97F, -0.9F), ring(1, -0.3F), ring(0.85F, 0.45F), ring(0.55F, 0.9F), ring(0.15F, 1.05F)}));
    car.add_pair(name, Finish::plastic, solid_loft({ring(0.98F, -0.85F), ring(0.94F, -1)}));
    car.add_pair(name, Finish::chrome, solid_loft({ring(0.84F, -0.95F), ring(0.84F, -1.03F)}));
    const Vec3 foot = root + Vec3(0, -0.005F, -0.01F);
    const Vec3 head = centre - Vec3(0.15F, 0.3F, 0) * size;
    Rows arm;
    for (const Vec3 middle : {foot - 0.02F * x_axis, glm::mix(foot, head, Vec3(0.75F, 0.25F, 0.5F)), head}) {
        constexpr Vec3 thick{-0.008F, 0.014F, 0};
        arm.push_back({middle + 0.034F * z_axis, middle + thick, middle - 0.034F * z_axis, middle - thick});
    }
    car.add_pair(name, Finish::plastic, solid_loft(arm));
}

// A disc or an oval lying on the side.
Mesh side_patch(const Surface& surface, Vec2 centre, Vec2 outer_m, Vec2 inner_m, float squareness) {
    constexpr int segments = 16;
    Rows rows;
    for (const Vec2 radius : {outer_m, inner_m}) {
        std::vector<Vec3>& ring = rows.emplace_back();
        for (int i = 0; i <= segments; ++i) {
            const Vec2 round{-std::cos(2 * pi * (i % segments) / segments),
                             std::sin(2 * pi * (i % segments) / segments)};
            const Vec2 shaped = round / glm::mix(1.0F, std::sqrt(glm::length(round * round)), squareness);
            ring.push_back(surface.from_side(centre + radius * shaped) + 0.002F * x_axis);
        }
    }
    return loft(rows);
}

void add_handle(Assembly& car, const Surface& surface, const Door& door) {
    Rows rings;
    for (const Vec2 station :
         {Vec2(-0.1F, -0.005F), Vec2(-0.085F, 0.02F), Vec2(0, 0.028F), Vec2(0.085F, 0.02F), Vec2(0.1F, -0.005F)}) {
        const Vec3 middle = surface.from_side(door.handle + Vec2(station.x, 0)) + station.y * x_axis;
        rings.push_back({middle + Vec3(0, -0.008F, 0), middle + Vec3(-0.001F, 0.006F, 0),
                         middle + Vec3(-0.009F, 0.014F, 0), middle + Vec3(-0.017F, 0.008F, 0),
                         middle + Vec3(-0.011F, -0.014F, 0)});
    }
    car.add_pair(door.name, Finish::alloy, solid_loft(rings));
    car.add_pair(door.name, Finish::plastic, side_patch(surface, door.handle, {0.05F, 0.024F}, {0, 0}, 0.5F));
}

void add_side_step(Assembly& car, const Surface& surface) {
    const Wheels& wheels = surface.design().wheels;
    const float front_m = wheels.front_axle_m - wheels.arch_radius_m - 0.12F;
    const float rear_m = wheels.rear_axle_m + wheels.arch_radius_m + 0.12F;
    const Vec3 centre{wheels.outer_face_m - 0.1F, surface.design().hull.floor_m(0) + 0.015F, 0.5F * (front_m + rear_m)};
    car.add_pair("body", Finish::steel, rounded_box(centre, {0.2F, 0.05F, front_m - rear_m}, 0.02F));
    car.add_pair("body", Finish::plastic,
                 box(centre + Vec3(0.03F, 0.024F, 0), {0.09F, 0.01F, front_m - rear_m - 0.16F}));
}

void add_wipers(Assembly& car, const Surface& surface) {
    // Walks up the windscreen from its foot.
    const auto on_glass = [&](float x, float height_m) {
        Vec3 point{x, 0, surface.design().greenhouse.windscreen.from.x + 0.1F};
        for (int step = 0; step < 80; ++step) {
            point = surface.from_above(x, point.z - 0.008F);
            if (surface.faces(point).deck > height_m) break;
        }
        return point + 0.012F * surface.normal(point);
    };
    for (const float pivot_m : {0.58F, 0.0F}) {
        const std::vector<Vec3> blade{on_glass(pivot_m, 0.01F), on_glass(pivot_m - 0.12F, 0.03F),
                                      on_glass(pivot_m - 0.34F, 0.04F), on_glass(pivot_m - 0.56F, 0.045F)};
        car.add("body", Finish::plastic, tube(blade, 0.008F, 4));
    }
}

void add_roof_ribs(Assembly& car, const Surface& surface) {
    const Slab& roof = surface.design().greenhouse.roof;
    constexpr int stations = 20;
    car.declare("roof_ribs", "body");
    for (const float x : {0.17F, 0.48F}) {
        Rows rows;
        for (int station = 0; station <= stations; ++station) {
            const float z = glm::mix(roof.from.x - 0.45F, roof.to.x + 0.35F, float(station) / stations);
            const float height_m = station == 0 || station == stations ? 0 : 0.012F;
            const auto at = [&](float across_m, float up_m) {
                return surface.from_above(x + across_m, z) + (up_m - 0.001F) * y_axis;
            };
            rows.push_back({at(-0.04F, 0), at(-0.02F, height_m), at(0.02F, height_m), at(0.04F, 0)});
        }
        car.add_pair("roof_ribs", Finish::paint, loft(rows));
    }
}

void add_aerial(Assembly& car, const Surface& surface) {
    const float tail_m = surface.design().greenhouse.roof.to.x + 0.3F;
    Rows rings;
    for (const Vec3 section : {Vec3(0.008F, 0.003F, 0.2F), Vec3(0.02F, 0.024F, 0.13F), Vec3(0.024F, 0.04F, 0.06F),
                               Vec3(0.02F, 0.046F, 0.015F), Vec3(0.012F, 0.004F, 0)}) {
        const Vec3 foot = surface.from_above(0, tail_m + section.z) - 0.002F * y_axis;
        const Vec3 half = section.x * x_axis;
        const Vec3 top = foot + section.y * y_axis;
        rings.push_back({foot - half, glm::mix(foot, top, 0.8F) - 0.4F * half, top,
                         glm::mix(foot, top, 0.8F) + 0.4F * half, foot + half});
    }
    car.declare("aerial", "body");
    car.add("aerial", Finish::gloss_black, solid_loft(rings));
}

// A blade that carries the line of the roof, or of the boot, out over the edge.
void add_spoiler(Assembly& car, const Body& body, const Spoiler& spoiler) {
    const Surface& surface = body.surface;
    constexpr int stations = 8;
    Rows rings;
    for (int i = -stations; i <= stations; ++i) {
        const float share = std::sin(0.5F * pi * i / stations);
        const float x = spoiler.half_width_m * share;
        const float fullness = std::sqrt(1.02F - share * share * share * share);
        const float z = spoiler.root_m + spoiler.sweep_m * share * share;
        const Vec3 root = surface.from_above(x, z);
        const Vec3 heel = surface.from_above(x, z - 0.6F * spoiler.chord_m);
        const Vec3 under = heel - 0.008F * y_axis;
        const Vec3 tip = glm::mix(heel, root + Vec3(0, spoiler.rise_m, -spoiler.chord_m), fullness);
        const Vec3 middle = glm::mix(root, tip, 0.5F) + 0.004F * y_axis;
        rings.push_back({root - 0.002F * y_axis, middle, tip, tip - Vec3(0, 0.012F, 0), under});
    }
    const std::string node = body.panel_at(surface.from_above(0, spoiler.root_m - 0.3F * spoiler.chord_m)).node;
    car.declare("spoiler", node);
    car.add("spoiler", Finish::paint, solid_loft(rings));
}

} // namespace

void add_exterior_trim(Assembly& car, const Body& body) {
    const Surface& surface = body.surface;
    const Design& design = surface.design();
    add_mirror(car, surface);
    for (const Door& door : design.flank.doors) add_handle(car, surface, door);
    car.add("body", Finish::primer, side_patch(surface, design.flank.fuel_flap, {0.075F, 0.062F}, {0.071F, 0.058F}, 1));
    if (design.flank.side_steps) add_side_step(car, surface);
    add_wipers(car, surface);
    add_aerial(car, surface);
    if (design.ribbed_roof) add_roof_ribs(car, surface);
    if (design.spoiler) add_spoiler(car, body, *design.spoiler);
    car.declare("socket_roof", "body", surface.from_above(0, design.cabin.seat_rows_m.front()));
}

} // namespace crumple::stock

// These lie in the shallow recess of the floor, so they cost almost no ground clearance.
#include "fittings/fittings.hpp"
#include "geometry/shapes.hpp"

#include <cmath>

namespace crumple::stock {
namespace {

constexpr const char* underbody = "underbody";
constexpr float lowest_m = 0.012F; // below the sills

// A chamfered bar along z that follows the floor.
Mesh runner(const HullShape& hull, float x, float width_m, float front_m, float rear_m, float drop_m) {
    const int steps = int(std::ceil((front_m - rear_m) / 0.5F));
    Rows rings;
    for (int step = 0; step <= steps; ++step) {
        const float z = glm::mix(front_m, rear_m, float(step) / steps);
        const float top = hull.floor_m(z) + panel_thickness_m - 0.002F;
        const float bottom = hull.floor_m(z) - drop_m;
        const float half = 0.5F * width_m;
        rings.push_back(
            {{x - half, top, z}, {x - half + 0.012F, bottom, z}, {x + half - 0.012F, bottom, z}, {x + half, top, z}});
    }
    return solid_loft(rings);
}

void add_exhaust(Assembly& car, const Surface& surface) {
    const HullShape& hull = surface.design().hull;
    const Wheels& wheels = surface.design().wheels;
    constexpr float pipe_m = 0.026F;
    const auto under = [&](float x, float z) { return Vec3(x, hull.floor_m(z) - lowest_m + pipe_m, z); };
    const Vec3 skin = surface.from_wrap(End::rear, {-0.45F, hull.floor_m(-hull.tail.reach_m) + 0.02F});
    const Vec3 mouth = skin + Vec3(0, -0.03F, 0.005F);
    const float rear_m = wheels.rear_axle_m;
    car.declare("exhaust", "body");
    car.add("exhaust", Finish::engine_metal,
            tube({under(0.1F, wheels.front_axle_m - 0.1F), under(0, wheels.front_axle_m - 0.5F), under(0, 0),
                  under(0, rear_m + 0.8F), under(-0.25F, rear_m + 0.35F), under(-0.28F, rear_m - 0.2F),
                  under(mouth.x, mouth.z + 0.2F)},
                 pipe_m));
    car.add("exhaust", Finish::engine_metal, runner(hull, 0, 0.16F, 0.5F, 0.1F, lowest_m + 0.002F));
    car.add("exhaust", Finish::engine_metal, runner(hull, -0.15F, 0.62F, mouth.z + 0.42F, mouth.z + 0.2F, lowest_m));
    const Mesh tip = turned(lathe({{-0.25F, 0.03F}, {0, 0.036F}, {0, 0.029F}}, 12), y_axis, 0.5F * pi);
    car.add("exhaust", Finish::alloy, moved(tip, mouth));
    car.add("exhaust", Finish::underseal,
            moved(turned(lathe({{0, 0.03F}, {-0.01F, 0}}, 12), y_axis, 0.5F * pi), mouth));
    car.declare("socket_exhaust", "exhaust", mouth);
}

} // namespace

void add_underbody(Assembly& car, const Surface& surface) {
    const HullShape& hull = surface.design().hull;
    const Wheels& wheels = surface.design().wheels;
    const float wall_m = well_wall_m(wheels);
    const float front_m = wheels.front_axle_m;
    const float rear_m = wheels.rear_axle_m;
    car.declare(underbody, "body");
    car.add_pair(underbody, Finish::plastic, runner(hull, wall_m - 0.07F, 0.1F, front_m + 0.45F, rear_m - 0.35F, 0));
    for (const float z : {front_m - 0.7F, -0.2F}) {
        car.add(underbody, Finish::plastic,
                runner(hull, 0, 2 * hull.half_width_m - 0.2F, z + 0.04F, z - 0.04F, -0.008F));
    }
    car.add(underbody, Finish::engine_metal,
            runner(hull, -0.05F, 0.5F, front_m + 0.42F, front_m + 0.14F, 0.008F)); // the sump
    car.add(underbody, Finish::gloss_black,
            runner(hull, 0.22F, 0.32F, rear_m + 0.85F, rear_m + 0.25F, 0.008F)); // the tank
    for (const float axle_m : {front_m, rear_m}) {
        car.add(underbody, Finish::steel, runner(hull, 0, 2 * wall_m, axle_m + 0.07F, axle_m - 0.07F, 0.004F));
        // A wishbone out to each wheel, and a strut above it.
        const Vec3 hub{wheels.outer_face_m - wheels.width_m - 0.02F, wheels.radius_m - 0.06F, axle_m};
        const float pivot_m = hull.floor_m(axle_m) + 0.02F;
        for (const float z : {axle_m - 0.17F, axle_m + 0.17F}) {
            car.add_pair(underbody, Finish::steel, tube({{wall_m - 0.05F, pivot_m, z}, hub}, 0.02F, 4));
        }
        const Vec3 top{wall_m + 0.03F, wheels.radius_m + wheels.arch_radius_m, axle_m};
        car.add_pair(underbody, Finish::plastic, tube({hub - 0.02F * x_axis, top}, 0.028F, 5));
    }
    add_exhaust(car, surface);
}

} // namespace crumple::stock

// Wheels are drawn about their centres, with the outer face towards +x.
#include "fittings/fittings.hpp"
#include "geometry/shapes.hpp"

#include <cmath>

namespace crumple::stock {
namespace {

constexpr int round_segments = 32;
constexpr float hub_radius_m = 0.062F;
constexpr float dish_m = 0.028F; // how far the hub lies inside the rim's lip

constexpr float rib_share = 0.42F; // of the tyre's width, taken by the plain ribs between the shoulder blocks

Mesh carcass(const Wheels& wheels) {
    const float half = 0.5F * wheels.width_m;
    const float tread = wheels.radius_m;
    const float base = tread - wheels.tread_depth_m;
    const float rim = wheels.rim_radius_m;
    const float rib = rib_share * half;
    return lathe({{-half + 0.012F, rim - 0.01F},
                  {-half, base - 0.022F},
                  {-half + 0.025F, base},
                  {-rib, base},
                  {-rib + 0.002F, tread},
                  {-0.006F, tread},
                  {0, base},
                  {0.006F, tread},
                  {rib - 0.002F, tread},
                  {rib, base},
                  {half - 0.025F, base},
                  {half - 0.005F, base - 0.022F},
                  {half, glm::mix(rim, base, 0.4F)},
                  {half - 0.012F, rim - 0.002F}},
                 round_segments);
}

// One slanted block of the outer shoulder.
Mesh tread_block(const Wheels& wheels) {
    const float half = 0.5F * wheels.width_m;
    const float base = wheels.radius_m - wheels.tread_depth_m;
    const float half_rad = pi / round_segments - 0.55F * wheels.tread_depth_m / wheels.radius_m;
    const auto at = [](float x, float radius, float angle) {
        return Vec3(x, radius * std::cos(angle), radius * std::sin(angle));
    };
    const float inner = rib_share * half + 0.01F;
    const float slant_rad = 0.05F;
    Rows rows;
    for (const float angle : {-half_rad, half_rad}) {
        rows.push_back({at(half - 0.004F, base - 0.023F, angle), at(half - 0.016F, wheels.radius_m - 0.003F, angle),
                        at(inner, wheels.radius_m, angle + slant_rad), at(inner, base - 0.002F, angle + slant_rad)});
    }
    Mesh block = loft(rows);
    // Shaded as part of the round tyre, so that only the grooves catch the eye.
    for (std::size_t i = 0; i < block.positions.size(); ++i) {
        const Vec3 position = block.positions[i];
        const float outwards = position.x > half - 0.01F ? 2.5F : position.x > inner ? 0.45F : 0;
        if (block.normals[i].x > -0.9F)
            block.normals[i] = glm::normalize(glm::normalize(Vec3(0, position.y, position.z)) + outwards * x_axis);
    }
    append(block, flipped(loft({{rows[0][0], rows[0][1]}, {rows[0][3], rows[0][2]}})));
    append(block, loft({{rows[1][0], rows[1][1]}, {rows[1][3], rows[1][2]}}));
    return block;
}

Mesh tyre(const Wheels& wheels) {
    Mesh blocks = tread_block(wheels);
    append(blocks, mirrored(tread_block(wheels)));
    Mesh mesh = carcass(wheels);
    for (int i = 0; i < round_segments; ++i) append(mesh, turned(blocks, x_axis, 2 * pi * (i + 0.5F) / round_segments));
    return mesh;
}

Mesh spoke(const Wheels& wheels, float tip_angle_rad) {
    const Spokes& spokes = wheels.spokes;
    const float face = 0.5F * wheels.width_m - 0.008F;
    const Vec3 root{0, 0.7F * hub_radius_m, 0.045F * tip_angle_rad};
    const Vec3 tip = (wheels.rim_radius_m - 0.008F) * Vec3(0, std::cos(tip_angle_rad), std::sin(tip_angle_rad));
    Rows sections;
    for (const float t : {0.0F, 0.5F, 1.0F}) {
        const Vec3 middle = glm::mix(root, tip, t) + x_axis * (face - dish_m * (1 - t) * (1 - t));
        const Vec3 half_width = 0.5F * glm::mix(spokes.hub_width_m, spokes.tip_width_m, t) * z_axis;
        const Vec3 back = middle - 0.028F * x_axis;
        sections.push_back(
            {back + 1.3F * half_width, middle + half_width, middle - half_width, back - 1.3F * half_width});
    }
    return loft(sections);
}

Mesh rim(const Wheels& wheels) {
    const float face = 0.5F * wheels.width_m - 0.006F;
    const float lip = wheels.rim_radius_m;
    Mesh mesh = lathe({{face - 0.008F, lip}, {face, lip - 0.004F}, {face - 0.008F, lip - 0.018F}}, round_segments);
    const float hub = face - dish_m + 0.006F;
    append(mesh, lathe({{hub - 0.03F, hub_radius_m + 0.01F}, {hub, hub_radius_m}, {hub, 0}}, 15));
    const Spokes& spokes = wheels.spokes;
    Mesh one = spoke(wheels, spokes.fork_rad);
    if (spokes.fork_rad != 0) append(one, spoke(wheels, -spokes.fork_rad));
    for (int i = 0; i < spokes.count; ++i) append(mesh, turned(one, x_axis, 2 * pi * i / spokes.count));
    return mesh;
}

// The inside of the rim, closed behind the brake, with the centre cap and the nuts.
Mesh barrel(const Wheels& wheels) {
    const float face = 0.5F * wheels.width_m - 0.006F;
    const float lip = wheels.rim_radius_m;
    Mesh mesh = lathe({{face - 0.008F, lip - 0.0175F}, {-face + 0.01F, lip - 0.009F}}, round_segments);
    append(mesh, lathe({{-face + 0.01F, lip}, {-face + 0.01F, 0}}, 16));
    const float cap = face - dish_m + 0.008F;
    append(mesh, lathe({{cap, 0.026F}, {cap + 0.003F, 0}}, 10));
    constexpr int nuts = 5;
    const Mesh nut = moved(lathe({{cap, 0.009F}, {cap + 0.003F, 0}}, 5), -0.044F * y_axis);
    for (int i = 0; i < nuts; ++i) append(mesh, turned(nut, x_axis, 2 * pi * i / nuts));
    return mesh;
}

Mesh wheel_well(const Surface& surface, float axle_m) {
    const Wheels& wheels = surface.design().wheels;
    const float floor_m = surface.design().hull.floor_m(axle_m) + 0.02F;
    const float radius_m = wheels.arch_radius_m + 0.004F;
    std::vector<Vec2> arch{{axle_m + radius_m, floor_m}};
    constexpr int steps = 12;
    for (int i = 0; i <= steps; ++i) {
        const float angle = pi * i / steps;
        const Vec2 point = Vec2(axle_m, wheels.radius_m) + radius_m * Vec2(std::cos(angle), std::sin(angle));
        arch.emplace_back(point.x, std::max(point.y, floor_m + 0.01F));
    }
    arch.emplace_back(axle_m - radius_m, floor_m);
    const float wall_m = well_wall_m(wheels);
    Rows rows;
    for (const Vec2 point : arch) {
        rows.push_back({{surface.from_side(point).x - 0.03F, point.y, point.x},
                        {wall_m, point.y, point.x},
                        {wall_m, floor_m - 0.02F, axle_m}});
    }
    return loft(rows);
}

} // namespace

void add_wheels(Assembly& car, const Surface& surface) {
    const Wheels& wheels = surface.design().wheels;
    const float disc_m = 0.68F * wheels.rim_radius_m;
    const Mesh disc = lathe({{0, disc_m}, {0.025F, disc_m}, {0.025F, 0}}, 20);
    for (const End end : {End::front, End::rear}) {
        const float axle_m = end == End::front ? wheels.front_axle_m : wheels.rear_axle_m;
        const std::string name = end == End::front ? "wheel_front_left" : "wheel_rear_left";
        car.declare(name, {}, {wheels.outer_face_m - 0.5F * wheels.width_m, wheels.radius_m, axle_m});
        car.add_pair(name, Finish::rubber, tyre(wheels));
        car.add_pair(name, Finish::alloy, rim(wheels));
        car.add_pair(name, Finish::underseal, barrel(wheels));
        car.add_pair(name, Finish::steel, disc);
        car.add_pair("floor", Finish::underseal, wheel_well(surface, axle_m));
    }
}

} // namespace crumple::stock

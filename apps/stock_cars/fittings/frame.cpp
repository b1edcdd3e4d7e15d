#include "fittings/fittings.hpp"
#include "geometry/shapes.hpp"

#include <algorithm>

namespace crumple::stock {
namespace {

constexpr const char* node = "frame";

// A box section that follows points of the skin, just behind the panels.
Mesh member(const Surface& surface, const std::vector<Vec3>& skin, float width_m, float depth_m) {
    Rows rings;
    for (std::size_t i = 0; i < skin.size(); ++i) {
        const Vec3 normal = surface.normal(skin[i]);
        const Vec3 along = skin[std::min(i + 1, skin.size() - 1)] - skin[i == 0 ? 0 : i - 1];
        const Vec3 across = 0.5F * width_m * glm::normalize(glm::cross(along, normal));
        const Vec3 face = skin[i] - (clearance_m + 0.008F) * normal;
        const Vec3 back = face - depth_m * normal;
        rings.push_back({face - across, face + across, back + across, back - across});
    }
    return tucked_inside(surface, solid_loft(rings));
}

template <class Place>
std::vector<Vec3> sampled(int steps, Place place) {
    std::vector<Vec3> points;
    for (int step = 0; step <= steps; ++step) points.push_back(place(float(step) / steps));
    return points;
}

void add_posts(Assembly& car, const Surface& surface) {
    const Design& design = surface.design();
    const auto post = [&](Vec2 foot, Vec2 head, int steps) {
        return sampled(steps, [&](float t) { return surface.from_side(glm::mix(foot, head, t)); });
    };
    const float sill_m = design.hull.floor_m(0) + 0.06F;
    if (!design.flank.pillars.empty()) {
        const Pillar& centre = design.flank.pillars.front();
        std::vector<Vec3> skin = post({centre.foot.x + 0.03F, sill_m}, centre.foot - Vec2(0, 0.08F), 4);
        const Vec2 top{centre.head.x, surface.from_above(0.55F, centre.head.x).y - 0.02F};
        for (const Vec3 point : post(centre.foot + Vec2(0, 0.08F), top, 4)) skin.push_back(point);
        car.add_pair(node, Finish::cabin_trim, member(surface, skin, 0.1F, 0.045F));
    }
    const float hinge_m = design.cabin.firewall_m - 0.05F;
    const float arch_rear_m = design.wheels.front_axle_m - design.wheels.arch_radius_m - 0.07F;
    const float arch_top_m = design.wheels.radius_m + design.wheels.arch_radius_m;
    const float foot_m = hinge_m > arch_rear_m + 0.1F ? arch_top_m + 0.02F : sill_m;
    const Vec2 head{hinge_m, design.greenhouse.waist_m - 0.06F};
    car.add_pair(node, Finish::steel, member(surface, post({hinge_m, foot_m}, head, 4), 0.1F, 0.05F));
}

// A rail under each fender's top, and a bar that joins them over the radiator and carries the headlamps.
void add_nose_frame(Assembly& car, const Surface& surface) {
    const Design& design = surface.design();
    const float corner_x_m = design.hull.half_width_m - 0.24F;
    const float corner_z_m = design.hull.nose.reach_m - 0.38F;
    const auto rail = [&](float t) {
        return surface.from_above(corner_x_m + 0.13F * (1 - t * t), glm::mix(design.cabin.firewall_m, corner_z_m, t));
    };
    const auto bar = [&](float t) {
        return surface.from_above(t * (corner_x_m + 0.03F), corner_z_m + 0.14F * (1 - t * t));
    };
    car.add_pair(node, Finish::steel, member(surface, sampled(6, rail), 0.07F, 0.05F));
    car.add_pair(node, Finish::steel, member(surface, sampled(4, bar), 0.09F, 0.03F));
    // The housing behind the lamp.
    const Vec2 lamp = design.front.lamp.centre();
    const auto housing = [&](float t) { return surface.from_wrap(End::front, lamp + (t - 0.5F) * Vec2(0.42F, 0.03F)); };
    car.add_pair(node, Finish::plastic, member(surface, sampled(3, housing), 0.1F, 0.13F));
}

void add_bumper_beams(Assembly& car, const Surface& surface) {
    const HullShape& hull = surface.design().hull;
    for (const End end : {End::front, End::rear}) {
        const float height_m = end == End::front ? hull.floor_m(surface.design().wheels.front_axle_m) + 0.29F
                                                 : hull.floor_m(-hull.tail.reach_m) + 0.14F;
        const auto beam = [&](float t) { return surface.from_wrap(end, {0.7F * t, height_m}); };
        car.add_pair(node, Finish::steel, member(surface, sampled(4, beam), 0.1F, 0.05F));
    }
}

} // namespace

void add_frame(Assembly& car, const Surface& surface) {
    car.declare(node, "body");
    add_posts(car, surface);
    add_nose_frame(car, surface);
    add_bumper_beams(car, surface);
}

} // namespace crumple::stock

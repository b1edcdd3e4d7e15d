#include "body/surface.hpp"

#include <algorithm>
#include <cmath>

namespace crumple::stock {
namespace {

constexpr float wrap_radius_m = 0.9F;
constexpr float sill_radius_m = 0.03F;
constexpr float cabin_shrink_per_m = 8;
constexpr float lean_growth_per_m = 0.48F;
constexpr float flare_fade_m = 0.2F;
constexpr float crease_run_out_m = 0.5F;

float slab_distance(const Slab& slab, Vec3 point) {
    const Vec2 chord = slab.to - slab.from;
    const Vec2 offset = side_view(point) - slab.from;
    const float t = glm::dot(offset, chord) / glm::dot(chord, chord);
    const Vec2 outward = glm::normalize(Vec2(chord.y, -chord.x));
    return glm::dot(offset, outward) - 4 * slab.bulge_m * t * (1 - t) + slab.crown_per_m * point.x * point.x;
}

// 1 at a crease, easing to 0 at `span` from it. It runs on smoothly behind the crease, for one-sided normals.
float hollow(float distance, float span) {
    const float left = std::max(1 - distance / span, 0.0F);
    return left * left;
}

float ridge(float distance, bool on_positive_side, float positive_span, float negative_span) {
    return on_positive_side ? hollow(distance, positive_span) : hollow(-distance, negative_span);
}

} // namespace

float Surface::arch_distance(Vec3 point) const {
    const Wheels& wheels = design_.wheels;
    const float along = point.z - (point.z > 0 ? wheels.front_axle_m : wheels.rear_axle_m);
    const float up = point.y - wheels.radius_m;
    return glm::length(Vec2(along, up > 0 ? up : 0.5F * up)) - wheels.arch_radius_m;
}

float Surface::bonnet_crease_distance(Vec3 point) const {
    constexpr float x_at_nose_m = 0.33F;
    constexpr float spread = 0.17F;
    return point.x - x_at_nose_m - spread * (design_.hull.nose.reach_m - point.z);
}

float Surface::side_relief(Vec3 point, Vec3 beside) const {
    const float from_lip = arch_distance(point) - arch_lip_m;
    const float flare = arch_distance(beside) < arch_lip_m ? 1 : hollow(from_lip, flare_fade_m);
    float pressed = 0;
    for (const Crease& crease : design_.hull.creases) {
        const float strength = glm::smoothstep(0.0F, crease_run_out_m, crease.front_m - point.z) *
                               glm::smoothstep(0.0F, crease_run_out_m, point.z - crease.rear_m);
        if (strength == 0) continue;
        pressed += strength * crease.depth_m *
                   ridge(point.y - crease.height_m(point.z), beside.y > crease.height_m(beside.z), crease.fade_above_m,
                         crease.fade_below_m);
    }
    return glm::mix(pressed, design_.wheels.flare_m, flare);
}

float Surface::bonnet_relief(Vec3 point, Vec3 beside) const {
    constexpr float depth_m = 0.011F;
    const float strength = glm::smoothstep(0.05F, crease_run_out_m, design_.hull.nose.reach_m - point.z) *
                           glm::smoothstep(-0.3F, 0.1F, point.z - design_.greenhouse.windscreen.from.x);
    return depth_m * strength * ridge(bonnet_crease_distance(point), bonnet_crease_distance(beside) > 0, 0.13F, 0.3F);
}

float Surface::end_relief(Vec3 point, Vec3 beside) const {
    float pressed = 0;
    for (const Ledge& ledge : (point.z > 0 ? design_.hull.nose : design_.hull.tail).ledges) {
        pressed +=
            ledge.depth_m *
            (ridge(point.y - ledge.height_m, beside.y > ledge.height_m, ledge.fade_above_m, ledge.fade_below_m) - 0.5F);
    }
    return pressed;
}

float Surface::cabin_relief(Vec3 point, Vec3 beside) const {
    constexpr float depth_m = 0.012F;
    if (point.y < design_.greenhouse.waist_m || point.x < 0.5F) return 0;
    for (const Outline& window : design_.greenhouse.blind_windows) {
        const float inside_m = -window.distance(side_view(beside));
        if (inside_m > bevel_m) return -depth_m;
        if (inside_m > 0) return depth_m * window.distance(side_view(point)) / bevel_m;
    }
    return 0;
}

Faces Surface::faces(Vec3 point, const Relief& relief) const {
    const HullShape& hull = design_.hull;
    const CabinShape& cabin = design_.greenhouse;
    const EndShape& end = point.z > 0 ? hull.nose : hull.tail;
    const float x_squared = point.x * point.x;
    const float plan_side = point.x - hull.half_width_m + hull.taper_m(point.z);
    const float plan_end = std::abs(point.z) - end.reach_m + end.bow_per_m * x_squared;

    Faces faces{};
    faces.side = plan_side + hull.tuck_m(point.y) - relief.side_m;
    faces.end = plan_end + end.setback_m(point.y) - relief.end_m;
    faces.wall = rounded_max(faces.side, faces.end, end.corner_radius_m);
    faces.deck = point.y - hull.deck_m(point.z) + hull.deck_crown_per_m * x_squared - relief.deck_m;
    faces.floor = hull.floor_m(point.z) - point.y;
    faces.hull = rounded_max(rounded_max(faces.wall, faces.deck, hull.shoulder_radius_m), faces.floor, sill_radius_m);

    const float rise = point.y - cabin.waist_m;
    const float waist = rounded_max(plan_side + hull.tuck_m(cabin.waist_m), plan_end + end.setback_m(cabin.waist_m),
                                    end.corner_radius_m);
    faces.cabin_side = waist + cabin.inset_m + rise * cabin.lean * (1 + rise * lean_growth_per_m) - relief.cabin_m;
    faces.cabin_back = slab_distance(cabin.back, point);
    faces.cabin_front =
        rounded_max(slab_distance(cabin.windscreen, point), slab_distance(cabin.roof, point), cabin.header_radius_m);
    faces.cabin_top = rounded_max(faces.cabin_front, faces.cabin_back, cabin.back_radius_m);
    faces.cabin = rounded_max(faces.cabin_side, faces.cabin_top, cabin.rail_radius_m);
    return faces;
}

Faces Surface::faces(Vec3 point) const {
    point.x = std::abs(point.x);
    return faces(point, {});
}

float Surface::distance(Vec3 point, Vec3 beside) const {
    point.x = std::abs(point.x);
    beside.x = std::abs(beside.x);
    const Faces near = faces(point, {side_relief(point, beside), end_relief(point, beside),
                                     bonnet_relief(point, beside), cabin_relief(point, beside)});
    // The cabin's solid shrinks away below the deck, or its leaning sides would come out through the hull's.
    const float sunk_m = std::max(-near.deck - waist_radius_m, 0.0F);
    const float cabin = near.cabin + cabin_shrink_per_m * sunk_m * sunk_m;
    return -rounded_max(-near.hull, -cabin, waist_radius_m);
}

Vec3 Surface::gradient(Vec3 point, Vec3 beside, float step_m, bool crisp) const {
    Vec3 result{0};
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 ahead = point;
        Vec3 behind = point;
        ahead[axis] += step_m;
        behind[axis] -= step_m;
        result[axis] = distance(ahead, crisp ? beside : ahead) - distance(behind, crisp ? beside : behind);
    }
    return result / (2 * step_m);
}

Vec3 Surface::normal(Vec3 point) const {
    return glm::normalize(gradient(point, point, 0.012F, false));
}

Vec3 Surface::crisp_normal(Vec3 point, Vec3 beside) const {
    return glm::normalize(gradient(point, beside, 0.003F, true));
}

Vec3 Surface::project(Vec3 point) const {
    constexpr float close_enough_m = 5e-5F;
    constexpr float least_slope_squared = 0.3F;
    float away = distance(point);
    for (int round = 0; round < 4 && std::abs(away) > close_enough_m; ++round) {
        const Vec3 slope = gradient(point, point, 0.004F, false);
        for (int step = 0; step < 3 && std::abs(away) > close_enough_m; ++step) {
            point -= slope * away / std::max(glm::dot(slope, slope), least_slope_squared);
            away = distance(point);
        }
    }
    return point;
}

Vec3 Surface::cast(Vec3 from, Vec3 direction) const {
    constexpr float caution = 0.7F; // the distances are only approximate
    Vec3 closest = from;
    float least = infinity;
    for (int step = 0; step < 200 && least > 1e-4F; ++step) {
        const float away = distance(from);
        if (away < least) {
            least = away;
            closest = from;
        }
        if (away > least + 1) break;
        from += direction * caution * std::min(away, 0.3F);
    }
    return project(closest);
}

float Surface::wrap_axis(End end) const {
    return (end == End::front ? design_.hull.nose : design_.hull.tail).reach_m - wrap_radius_m;
}

Vec2 Surface::wrap_view(End end, Vec3 point) const {
    return {wrap_radius_m * std::atan2(std::abs(point.x), sign_of(end) * point.z - wrap_axis(end)), point.y};
}

Vec3 Surface::from_wrap(End end, Vec2 drawn) const {
    const float angle = drawn.x / wrap_radius_m;
    const Vec3 outward{std::sin(angle), 0, sign_of(end) * std::cos(angle)};
    return cast(Vec3(0, drawn.y, sign_of(end) * wrap_axis(end)) + 1.5F * outward, -outward);
}

} // namespace crumple::stock

#include "bake/panels/names.hpp"
#include "bake/panels/shut_lines.hpp"

#include <algorithm>

namespace crumple::bake::panels {
namespace {

constexpr float window_frame_m = 0.02F;
constexpr float roof_rail_m = 0.06F; // left on the shell where there is no window to follow
constexpr float half_pillar_m = 0.025F;
constexpr float sill_height_m = 0.09F;
constexpr float shortest_door_m = 0.6F;
constexpr float usual_door_m = 1.15F;
constexpr float longest_door_m = 1.45F;
constexpr float tallest_door_m = 2.1F;
constexpr float four_door_span_m = 1.6F;
constexpr float straight_enough_m = 0.008F;

// In the side view, x is the car's z.
using SidePoint = Vec2;

struct Span {
    float front_m = 0;
    float rear_m = 0;
};

std::vector<const Window*> side_windows(const Layout& layout, float side) {
    std::vector<const Window*> found;
    for (const Window& window : layout.windows) {
        if (window.kind == PaneKind::side && side * window.bounds.centre().x > 0) found.push_back(&window);
    }
    std::ranges::stable_sort(found, std::greater{}, [](const Window* window) { return window->bounds.centre().z; });
    return found;
}

// The pillar behind a window that lies nearest to `wanted_m`, if one is within the span.
std::optional<float> pillar_near(const std::vector<const Window*>& windows, float wanted_m, Span within) {
    constexpr float widest_pillar_m = 0.25F;
    std::optional<float> best;
    for (std::size_t i = 0; i < windows.size(); ++i) {
        const float edge_m = windows[i]->bounds.low.z;
        float z_m = edge_m - window_frame_m - half_pillar_m;
        if (i + 1 < windows.size() && edge_m - windows[i + 1]->bounds.high.z < widest_pillar_m) {
            z_m = 0.5F * (edge_m + windows[i + 1]->bounds.high.z);
        }
        if (z_m > within.front_m || z_m < within.rear_m) continue;
        if (!best || std::abs(z_m - wanted_m) < std::abs(*best - wanted_m)) best = z_m;
    }
    return best;
}

// The stretch of the flank that doors may take.
Span door_room(const Layout& layout, const std::vector<const Window*>& windows) {
    constexpr float hinge_pillar_m = 0.12F;
    const Arch& front = layout.arches.front();
    const Arch& rear = layout.arches.back();
    Span room{layout.scuttle_m - hinge_pillar_m, layout.car.cabin_rear_m + hinge_pillar_m};
    constexpr float longest_dashboard_m = 1.3F;
    if (!windows.empty() && windows.front()->bounds.high.z > layout.scuttle_m - longest_dashboard_m) {
        room.front_m = std::min(room.front_m, windows.front()->bounds.high.z + 2 * hinge_pillar_m);
        room.front_m = std::max(room.front_m, windows.front()->bounds.high.z + window_frame_m);
        room.rear_m = std::min(room.rear_m, windows.back()->bounds.low.z - window_frame_m);
    }
    if (room.front_m - front.z_m - front.radius_m > shortest_door_m) {
        room.rear_m = front.z_m + front.radius_m; // a bus's door, ahead of the axle
        return room;
    }
    const bool over_wheel = !carries_passengers_only(layout.car.vehicle_class) && room.front_m > front.z_m - 0.2F;
    if (!over_wheel) room.front_m = std::min(room.front_m, front.z_m - 0.85F * front.radius_m);
    room.rear_m = std::max(room.rear_m, rear.z_m + 0.2F * rear.radius_m);
    room.rear_m = std::max(room.rear_m, layout.cargo_box_front_m().value_or(-infinity) - hinge_pillar_m);
    room.rear_m = std::min(room.rear_m, room.front_m - shortest_door_m);
    return room;
}

std::vector<Span> door_spans(const Layout& layout, float side, std::optional<int> per_side) {
    const std::vector<const Window*> windows = side_windows(layout, side);
    const Span room = door_room(layout, windows);
    const float length_m = room.front_m - room.rear_m;
    const VehicleClass kind = layout.car.vehicle_class;
    const bool has_rear_seats =
        (carries_passengers_only(kind) && kind != VehicleClass::sports) || kind == VehicleClass::pickup;
    const int count = per_side.value_or(has_rear_seats && length_m > four_door_span_m ? 2 : 1);
    const auto behind_front = [&](float distance_m) { return room.front_m - distance_m; };
    if (count <= 0) return {};
    if (count == 1) {
        const std::optional<float> pillar = pillar_near(windows, behind_front(usual_door_m),
                                                        {behind_front(shortest_door_m), behind_front(longest_door_m)});
        const float rear_m = pillar ? *pillar + half_pillar_m : behind_front(usual_door_m);
        return {{room.front_m, std::max(rear_m, room.rear_m)}};
    }
    const float middle_m = behind_front(std::min(0.55F * length_m, usual_door_m));
    const float pillar_m =
        pillar_near(windows, middle_m, {behind_front(0.35F * length_m), behind_front(0.68F * length_m)})
            .value_or(middle_m);
    const float furthest_m = std::max(room.rear_m, pillar_m - usual_door_m);
    const std::optional<float> last = pillar_near(windows, furthest_m, {pillar_m - shortest_door_m, furthest_m - 0.1F});
    return {{room.front_m, pillar_m + half_pillar_m},
            {pillar_m - half_pillar_m, last ? *last + half_pillar_m : furthest_m}};
}

// The convex line over the points, from the rear to the front, with its slightest bends left out.
std::vector<SidePoint> upper_hull(std::vector<SidePoint> points) {
    std::ranges::sort(points, {}, [](SidePoint point) { return std::pair(point.x, point.y); });
    const auto rise_m = [](SidePoint from, SidePoint over, SidePoint to) {
        const Vec2 chord = to - from;
        return (chord.x * (over.y - from.y) - chord.y * (over.x - from.x)) / std::max(glm::length(chord), 1e-6F);
    };
    std::vector<SidePoint> hull;
    for (const SidePoint point : points) {
        while (hull.size() >= 2 && rise_m(hull[hull.size() - 2], hull.back(), point) <= 0) hull.pop_back();
        hull.push_back(point);
    }
    for (std::size_t i = 1; i + 1 < hull.size();) {
        if (rise_m(hull[i - 1], hull[i], hull[i + 1]) < straight_enough_m) {
            hull.erase(hull.begin() + static_cast<std::ptrdiff_t>(i));
        } else {
            ++i;
        }
    }
    return hull;
}

// The window's outline where it lies within the span, which may have none of its corners.
void add_window_points(const Window& window, Span span, std::vector<SidePoint>& points) {
    for (std::size_t i = 0; i < window.points_m.size(); ++i) {
        const Vec3 a = window.points_m[i];
        const Vec3 b = window.points_m[i - i % 3 + (i + 1) % 3];
        if (a.z >= span.rear_m && a.z <= span.front_m) points.emplace_back(a.z, a.y);
        for (const float z_m : {span.rear_m, span.front_m}) {
            if ((a.z < z_m) != (b.z < z_m)) points.emplace_back(z_m, glm::mix(a.y, b.y, (z_m - a.z) / (b.z - a.z)));
        }
    }
}

// Follows the windows if there are any, and else the edge at which the flank turns into the roof and the pillars.
void add_top_walls(Cut& cut, const Layout& layout, float side, Span span) {
    constexpr float flank_facing = 0.7F;
    std::vector<SidePoint> points;
    for (const Window* window : side_windows(layout, side)) {
        const Bounds& glass = window->bounds;
        const float shared_m = std::min(glass.high.z, span.front_m) - std::max(glass.low.z, span.rear_m);
        if (shared_m > 0.3F * std::min(glass.size().z, span.front_m - span.rear_m)) {
            add_window_points(*window, span, points);
        }
    }
    const float margin_m = points.empty() ? -roof_rail_m : window_frame_m;
    if (points.empty()) {
        for (const Sight& sight : layout.views.sights(side_view(side))) {
            const Vec3 at = sight.point_m;
            if (sight.facing > flank_facing && sight.out_m > 0.5F * layout.half_width_m && at.z >= span.rear_m &&
                at.z <= span.front_m && at.y <= layout.roof_m) {
                points.emplace_back(at.z, at.y);
            }
        }
    }
    for (const float z_m : {span.rear_m, span.front_m}) points.emplace_back(z_m, layout.belt_m - 2 * window_frame_m);
    const std::vector<SidePoint> hull = upper_hull(std::move(points));
    for (std::size_t i = 0; i + 1 < hull.size(); ++i) {
        const Vec2 along = hull[i + 1] - hull[i];
        if (along.x < straight_enough_m) continue;
        const Vec3 inward = glm::normalize(Vec3(0, -along.x, along.y));
        cut.walls.push_back({inward, Vec3(0, hull[i].y, hull[i].x) - margin_m * inward});
    }
}

// Over the sill, and over a step or a running board.
float door_bottom_m(const Layout& layout, float side) {
    constexpr float level_facing = 0.9F;
    const float highest_m = glm::mix(layout.sill_m, layout.belt_m, 0.3F);
    float bottom_m = layout.sill_m + sill_height_m;
    for (const Sight& sight : layout.views.sights(from_above)) {
        const Vec3 at = sight.point_m;
        const bool between_axles = at.z < layout.arches.front().z_m && at.z > layout.arches.back().z_m;
        if (sight.facing > level_facing && between_axles && !layout.beside_wheel(at.z) &&
            side * at.x > 0.7F * layout.half_width_m && at.y < highest_m) {
            bottom_m = std::max(bottom_m, at.y + window_frame_m);
        }
    }
    return bottom_m;
}

// Takes off a lower corner that would reach into an arch, or lifts the whole lower edge over it.
void add_arch_wall(Cut& cut, const Arch& arch, Span span, float bottom_m) {
    const Vec3 hub{0, arch.y_m, arch.z_m};
    const Vec3 nearest{0, std::max(bottom_m, arch.y_m), std::clamp(arch.z_m, span.rear_m, span.front_m)};
    if (glm::distance(hub, nearest) >= arch.radius_m) return;
    const float from_hub_m = 0.5F * (span.front_m + span.rear_m) - arch.z_m;
    const float reach_m = std::abs(nearest.z - arch.z_m);
    const float rise = std::abs(from_hub_m) < 0.5F * arch.radius_m ? 1 : 0.7F - 0.4F * reach_m / arch.radius_m;
    const Vec3 inward{0, rise, glm::sign(from_hub_m) * std::sqrt(1 - rise * rise)};
    cut.walls.push_back({inward, hub + arch.radius_m * inward});
}

} // namespace

std::vector<Cut> plan_doors(const Layout& layout, float side, std::optional<int> per_side) {
    float inner_m = 0.55F * layout.half_width_m;
    for (const Window* window : side_windows(layout, side)) {
        const float glass_m = std::min(side * window->bounds.low.x, side * window->bounds.high.x);
        inner_m = std::min(inner_m, std::max(glass_m - 0.06F, 0.3F * layout.half_width_m));
    }
    const float bottom_m = door_bottom_m(layout, side);
    std::vector<Cut> cuts;
    for (const Span span : door_spans(layout, side, per_side)) {
        Cut cut{door_name(static_cast<int>(cuts.size()), side), PartKind::door, {side, 0, 0}};
        cut.walls = {behind(span.front_m), ahead_of(span.rear_m), above(bottom_m), below(bottom_m + tallest_door_m)};
        add_top_walls(cut, layout, side, span);
        for (const Arch& arch : layout.arches) add_arch_wall(cut, arch, span, bottom_m);
        cut.walls.push_back(outboard_of(inner_m, side));
        cut.seen_from = {side_view(side)};
        cut.glass = PaneKind::side;
        cuts.push_back(std::move(cut));
    }
    return cuts;
}

} // namespace crumple::bake::panels

#include "bake/panels/layout.hpp"

#include <algorithm>
#include <utility>

namespace crumple::bake::panels {
namespace {

constexpr float arch_per_wheel_radius = 1.2F;
constexpr float arch_lip_m = 0.04F;
constexpr float smallest_window_m = 0.2F;
constexpr float front_seats_behind_firewall_m = 1.0F;

float median_or(std::vector<float> values, float fallback) {
    if (values.empty()) return fallback;
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
    std::ranges::nth_element(values, middle);
    return *middle;
}

std::vector<Arch> find_arches(const CarModel& car) {
    std::vector<Arch> arches;
    int axle = -1;
    for (const Wheel& wheel : car.wheels) {
        if (std::exchange(axle, wheel.axle) == wheel.axle) continue;
        arches.push_back({wheel.centre_m.z, wheel.centre_m.y, arch_per_wheel_radius * wheel.radius_m + arch_lip_m,
                          std::abs(wheel.centre_m.x) - 0.5F * wheel.width_m});
    }
    if (arches.empty()) {
        for (const float z_m : {car.bounds_m.high.z, car.bounds_m.low.z}) arches.push_back({0.6F * z_m});
    }
    return arches;
}

std::vector<Window> find_windows(const Body& body) {
    std::vector<Window> windows;
    windows.reserve(body.draft.car.panes.size());
    for (const Pane& pane : body.draft.car.panes) windows.push_back({pane.kind});
    for (const CarMesh& mesh : body.draft.car.meshes) {
        if (mesh.pane < 0) continue;
        Window& window = windows[mesh.pane];
        for (const std::uint32_t vertex : mesh.surface.indices) {
            window.bounds.add(mesh.surface.positions[vertex]);
            window.points_m.push_back(mesh.surface.positions[vertex]);
        }
    }
    std::erase_if(windows, [](const Window& window) {
        return window.bounds.empty() || diagonal_m(window.bounds) < smallest_window_m;
    });
    return windows;
}

// The foremost side window that a driver could sit behind. Those of a cargo box or a bus's saloon may lie higher.
const Window* drivers_window(const Layout& layout) {
    constexpr float shortest_m = 0.35F;
    const Window* found = nullptr;
    for (const Window& window : layout.windows) {
        if (window.kind != PaneKind::side || window.bounds.size().z < shortest_m) continue;
        if (found == nullptr || window.bounds.high.z > found->bounds.high.z) found = &window;
    }
    return found;
}

// The foot of the first long, steep slope behind the nose. A tall cargo box can hide a low cab from other measures.
float front_of_cab_m(const Layout& layout) {
    constexpr float run_m = 0.2F;
    constexpr float steep = 0.45F;
    constexpr float windscreen_height_m = 0.35F;
    const float step_m = layout.views.grid().step_m;
    const auto rise_m = [&](float z_m, float back_m) { return layout.top_m(0, z_m - back_m) - layout.top_m(0, z_m); };
    if (layout.car.vehicle_class != VehicleClass::truck && layout.car.vehicle_class != VehicleClass::van)
        return layout.car.cabin_front_m;
    bool on_bonnet = false;
    for (const float z_m : steps_down(layout.bounds.high.z, layout.car.cabin_front_m + run_m, step_m)) {
        const bool over_wheels = layout.top_m(0, z_m) > 2 * layout.arches.front().y_m;
        const bool climbs = rise_m(z_m, run_m) > steep * run_m;
        if (on_bonnet && climbs && rise_m(z_m, 4 * run_m) > windscreen_height_m) return z_m - 0.5F * run_m;
        on_bonnet = on_bonnet || (over_wheels && !climbs);
    }
    return layout.car.cabin_front_m;
}

} // namespace

std::vector<float> steps_down(float from_m, float to_m, float step_m) {
    std::vector<float> places(static_cast<std::size_t>(std::max(std::ceil((from_m - to_m) / step_m), 0.0F)));
    for (std::size_t i = 0; i < places.size(); ++i) places[i] = from_m - static_cast<float>(i) * step_m;
    return places;
}

bool carries_passengers_only(VehicleClass vehicle_class) {
    return vehicle_class == VehicleClass::hatchback || vehicle_class == VehicleClass::sedan ||
           vehicle_class == VehicleClass::sports || vehicle_class == VehicleClass::suv;
}

Layout::Layout(const Body& body, const Views& seen)
    : car(body.draft.car), views(seen), bounds(car.bounds_m), arches(find_arches(car)), windows(find_windows(body)) {
    std::vector<float> hems;
    for (const float z_m : steps_down(arches.front().z_m, arches.back().z_m, views.grid().step_m)) {
        if (!beside_wheel(z_m) && hem_m(z_m) < infinity) hems.push_back(hem_m(z_m));
    }
    sill_m = median_or(hems, arches.front().y_m);

    const Bounds windscreen = glazing(PaneKind::windscreen);
    cabin_front_m = windscreen.empty() ? front_of_cab_m(*this) : car.cabin_front_m;
    scuttle_m = windscreen.empty() ? cabin_front_m : windscreen.high.z;

    const float seats_m =
        std::max(cabin_front_m - front_seats_behind_firewall_m, 0.5F * (cabin_front_m + car.cabin_rear_m));
    const Window* window = drivers_window(*this);
    roof_m = std::max(top_m(0, seats_m),
                      window != nullptr ? window->bounds.high.y : top_m(0, 0.5F * (cabin_front_m + car.cabin_rear_m)));
    if (const auto box_m = cargo_box_front_m()) roof_m = top_m(0, *box_m + 0.1F);
    const bool open_topped = roof_m < 0.5F * (sill_m + bounds.high.y);
    if (open_topped) roof_m = bounds.high.y;
    const float height_m = roof_m - sill_m;
    belt_m = window != nullptr ? window->bounds.low.y : top_m(0.25F * bounds.size().x, scuttle_m + 0.1F);
    belt_m = std::clamp(belt_m, sill_m + 0.4F * std::abs(height_m), sill_m + 0.72F * std::abs(height_m));

    std::vector<float> widths;
    for (const View view : {from_left, from_right}) {
        for (const Sight& sight : views.sights(view)) {
            const Vec3 at = sight.point_m;
            if (sight.out_m > 0 && at.y < belt_m && at.z > car.cabin_rear_m && !beside_wheel(at.z))
                widths.push_back(sight.out_m);
        }
    }
    half_width_m = median_or(widths, 0.5F * bounds.size().x);
}

float Layout::top_m(float x_m, float z_m) const {
    // The highest of three rays, since one may fall through a shut line.
    const float step_m = views.grid().step_m;
    float highest_m = -1;
    for (const float shift_m : {-step_m, 0.0F, step_m}) {
        highest_m = std::max(highest_m, views.at(from_above, Vec3(x_m + shift_m, 0, z_m)).out_m);
    }
    return highest_m;
}

float Layout::hem_m(float z_m) const {
    const float flank_m = 0.25F * bounds.size().x;
    for (Cell cell = views.grid().nearest({0, bounds.low.y, z_m}); cell.y < views.grid().size.y; ++cell.y) {
        const Sight& sight = views.at(from_left, cell);
        if (sight.out_m > flank_m) return sight.point_m.y;
    }
    return infinity;
}

Bounds Layout::glazing(PaneKind kind) const {
    Bounds all;
    for (const Window& window : windows) {
        if (window.kind == kind) all.add(window.bounds);
    }
    return all;
}

std::optional<float> Layout::cargo_box_front_m() const {
    constexpr float shortest_cab_m = 0.7F;
    constexpr float longest_cab_m = 2.2F;
    constexpr float wall_m = 0.3F;
    if (car.vehicle_class != VehicleClass::truck) return std::nullopt;
    const float step_m = views.grid().step_m;
    for (const float z_m : steps_down(scuttle_m - shortest_cab_m, scuttle_m - longest_cab_m, step_m)) {
        if (top_m(0, z_m - step_m) - top_m(0, z_m) > wall_m) return z_m;
    }
    return std::nullopt;
}

bool Layout::beside_wheel(float z_m) const {
    return std::ranges::any_of(arches, [&](const Arch& arch) { return std::abs(z_m - arch.z_m) < arch.radius_m; });
}

} // namespace crumple::bake::panels

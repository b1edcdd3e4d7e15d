#include "bake/swap/crash_panels.hpp"

#include "bake/swap/sites.hpp"
#include "core/geometry.hpp"
#include "lattice/island.hpp"

#include <algorithm>

namespace crumple::bake {
namespace {

constexpr float crash_speed_mps = 17;
constexpr float slice_s = 4 * lattice_step_s;
constexpr int most_slices = 48;
constexpr float bar_radius_share = 0.22F; // of the car's width
// How deep a wrecked panel is pushed in, as a share of the body's size along each axis. On a sedan, these are what a
// wall leaves at 56 km/h and another car in its side at 50.
constexpr Vec3 wrecked_shares{0.15F, 0.2F, 0.11F};
constexpr float damaged_share_of_wrecked = 0.4F;
// The whole body flexes by less than this, and springs back.
constexpr float elastic_m = 0.006F;

// Just clear of the body, in front of the panel.
Obstacles striker_for(const PanelSite& site, const LatticeModel& lattice, float radius_m) {
    constexpr float gap_m = 0.02F;
    const SwapPanel& panel = site.panel;
    const bool is_wall = site.span_m == Vec3(0);
    const float reach_m = is_wall ? infinity : radius_m + glm::length(site.span_m);
    float clear_m = 0;
    for (const LatticeNode& node : lattice.nodes) {
        const Vec3 offset_m = node.position_m - panel.centre_m;
        if (glm::length(glm::cross(offset_m, panel.normal)) < reach_m)
            clear_m = std::max(clear_m, glm::dot(offset_m, panel.normal));
    }
    const Vec3 face_m = panel.centre_m + (clear_m + gap_m) * panel.normal;
    Obstacles striker;
    striker.bodies.emplace_back();
    if (is_wall) {
        striker.planes.push_back({-panel.normal, -glm::dot(panel.normal, face_m)});
        striker.convexes.push_back({0, 0, 1});
    } else {
        const Vec3 half_m = 0.5F * (site.span_m - glm::dot(site.span_m, panel.normal) * panel.normal);
        const Vec3 centre_m = face_m + radius_m * panel.normal;
        striker.rods.push_back({0, centre_m - half_m, centre_m + half_m, radius_m});
    }
    return striker;
}

std::vector<Vec3> lasting_shifts_m(const LatticeModel& lattice, std::vector<Vec3> shape_m) {
    for (std::size_t node = 0; node < shape_m.size(); ++node) {
        const Vec3 shift_m = shape_m[node] - lattice.nodes[node].position_m;
        shape_m[node] = shift_m * std::clamp(glm::length(shift_m) / elastic_m - 1, 0.0F, 1.0F);
    }
    return shape_m;
}

// One crash gives both stages, each at the moment when the dent is deep enough. A car that spins away sooner gives
// the deepest that it got.
SwapPanel crash(const PanelSite& site, const lattice::Structure& structure, Vec3 body_m) {
    const LatticeModel& model = structure.model;
    SwapPanel panel = site.panel;
    lattice::Lattice body(structure);
    body.place({}, {{}, crash_speed_mps * panel.normal}, Vec3(0));
    lattice::Island island;
    island.lattices = {&body};
    island.obstacles = striker_for(site, model, bar_radius_share * body_m.x);

    const float wrecked_m = glm::dot(panel.normal * panel.normal, wrecked_shares * body_m);
    panel.damaged_shifts_m = panel.wrecked_shifts_m = std::vector<Vec3>(model.nodes.size(), Vec3(0));
    std::vector<Vec3> shape_m;
    float deepest_m = 0;
    for (int slice = 0; slice < most_slices && deepest_m < wrecked_m; ++slice) {
        island.step(lattice::choose_kernels(true), Vec3(0), slice_s);
        body.measure(shape_m);
        float depth_m = 0;
        for (const int node : structure.surface_nodes)
            depth_m = std::max(depth_m, glm::dot(model.nodes[node].position_m - shape_m[node], panel.normal));
        if (!std::ranges::all_of(shape_m, is_finite)) break;
        if (depth_m <= deepest_m) continue;
        panel.wrecked_shifts_m = lasting_shifts_m(model, shape_m);
        if (deepest_m < damaged_share_of_wrecked * wrecked_m) panel.damaged_shifts_m = panel.wrecked_shifts_m;
        deepest_m = depth_m;
    }
    return panel;
}

} // namespace

std::vector<SwapPanel> crash_panels(const CarModel& car) {
    const lattice::Structure structure(car.lattice);
    Bounds body_m;
    for (const LatticeNode& node : car.lattice.nodes) body_m.add(node.position_m);
    const std::vector<PanelSite> sites = find_panel_sites(car);
    std::vector<SwapPanel> panels;
    panels.reserve(sites.size());
    for (const PanelSite& site : sites) panels.push_back(crash(site, structure, body_m.size()));
    return panels;
}

} // namespace crumple::bake

#include "bake/swap/crash_panels.hpp"

#include "bake/swap/sites.hpp"
#include "core/geometry.hpp"
#include "lattice/island.hpp"

#include <algorithm>

namespace crumple::bake {
namespace {

constexpr float crash_speed_mps = 20;
constexpr float slice_s = 4 * lattice_step_s;
constexpr int most_slices = 48;
constexpr int springing_back_rests = 12;
constexpr float near_enough = 0.95F;
constexpr float bar_radius_share = 0.22F; // of the car's width
// How deep a wrecked panel is pushed in, as a share of the body's size along each axis. On a sedan, these are what a
// wall leaves at 56 km/h and another car in its side at 50.
constexpr Vec3 wrecked_shares{0.15F, 0.2F, 0.1F};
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

// One crash, which is stopped to look at whenever the dent may be deep enough.
class PanelCrash {
public:
    PanelCrash(const PanelSite& site, const lattice::Structure& structure, float bar_radius_m)
        : normal_(site.panel.normal), body_(structure) {
        body_.place({}, {{}, crash_speed_mps * normal_}, Vec3(0));
        island_.obstacles = striker_for(site, structure.model, bar_radius_m);
    }

    // The shifts of a dent that stays this deep, or as deep as it gets before the car stops or spins away.
    std::vector<Vec3> crush_to(float wanted_m) {
        island_.lattices = {&body_};
        while (slices_ < most_slices) {
            ++slices_;
            island_.step(lattice::choose_kernels(true), Vec3(0), slice_s);
            const float loaded_m = depth_m(body_);
            if (loaded_m < wanted_m + spring_m_) continue;
            const float lasting_m = depth_m(unloaded());
            spring_m_ = loaded_m - lasting_m;
            if (lasting_m >= near_enough * wanted_m) return shifts_m();
        }
        depth_m(unloaded());
        return shifts_m();
    }

private:
    // Leaves the shape that it measured in `shape_m_`.
    float depth_m(const lattice::Lattice& body) {
        body.measure(shape_m_);
        float deepest_m = 0;
        for (const int node : body.structure->surface_nodes) {
            const Vec3 built_m = body.structure->model.nodes[node].position_m;
            deepest_m = std::max(deepest_m, glm::dot(built_m - shape_m_[node], normal_));
        }
        return deepest_m;
    }

    // The body once it has sprung back. Cells that were kept squashed would push linings through the skin.
    lattice::Lattice unloaded() const {
        lattice::Lattice body = body_;
        lattice::Island alone;
        alone.lattices = {&body};
        for (int rest = 0; rest < springing_back_rests; ++rest) {
            for (int node = 0; node < body.structure->node_count; ++node) body.velocity_mps.set(node, Vec3(0));
            alone.step(lattice::choose_kernels(true), Vec3(0), 2 * slice_s);
        }
        return body;
    }

    std::vector<Vec3> shifts_m() const {
        std::vector<Vec3> all_m(shape_m_.size(), Vec3(0));
        if (!std::ranges::all_of(shape_m_, is_finite)) return all_m;
        for (std::size_t node = 0; node < all_m.size(); ++node) {
            const Vec3 shift_m = shape_m_[node] - body_.structure->model.nodes[node].position_m;
            all_m[node] = shift_m * std::clamp(glm::length(shift_m) / elastic_m - 1, 0.0F, 1.0F);
        }
        return all_m;
    }

    Vec3 normal_;
    lattice::Lattice body_;
    lattice::Island island_;
    std::vector<Vec3> shape_m_;
    float spring_m_ = 0; // how far the dent came back when it was last unloaded
    int slices_ = 0;
};

} // namespace

std::vector<SwapPanel> crash_panels(const CarModel& car) {
    const lattice::Structure structure(car.lattice);
    Bounds body_m;
    for (const LatticeNode& node : car.lattice.nodes) body_m.add(node.position_m);
    const std::vector<PanelSite> sites = find_panel_sites(car);
    std::vector<SwapPanel> panels;
    panels.reserve(sites.size());
    for (const PanelSite& site : sites) {
        SwapPanel& panel = panels.emplace_back(site.panel);
        const float wrecked_m = glm::dot(panel.normal * panel.normal, wrecked_shares * body_m.size());
        PanelCrash crash(site, structure, bar_radius_share * body_m.size().x);
        panel.damaged_shifts_m = crash.crush_to(damaged_share_of_wrecked * wrecked_m);
        panel.wrecked_shifts_m = crash.crush_to(wrecked_m);
    }
    return panels;
}

} // namespace crumple::bake

// The body's shape, its swap stages and its glass.
#include "core/range_coder.hpp"
#include "world/glass_state.hpp"
#include "world/repairs.hpp"
#include "world/saves/systems.hpp"
#include "world/swaps_state.hpp"

#include <algorithm>

namespace crumple {
namespace {

// The skin's folds magnify a node's rounding several times over, and must stay within 2 mm.
constexpr float node_step_m = 0.0008F;

// No crash gives such a shape, and the solver could not work with it.
bool is_degenerate(const LatticeModel& lattice, std::span<const Vec3> nodes_m) {
    constexpr float shortest_m = 1e-5F;
    constexpr float least_inertia_share = 1e-5F;
    for (std::size_t link = 0; link < lattice.links.size(); ++link) {
        if (lattice.links[link].stiffness_n_per_m <= 0) continue;
        const std::size_t from = link % nodes_m.size();
        const std::size_t to = from + lattice.link_offset(static_cast<int>(link / nodes_m.size()));
        const float built_m = glm::distance(lattice.nodes[from].position_m, lattice.nodes[to].position_m);
        const float length_m = glm::distance(nodes_m[from], nodes_m[to]);
        if (length_m < shortest_m || length_m > 10 * built_m + 2) return true;
    }
    const auto bulk = [&](std::span<const Vec3> shape_m) {
        const MassProperties mass = lattice::mass_properties(lattice, shape_m);
        return glm::determinant(mass.inertia_kgm2 / mass.mass_kg);
    };
    return !(bulk(nodes_m) > least_inertia_share * bulk({}));
}

void write_shape(Archive& archive, const Car& car, Precision precision) {
    archive.flag(car.live || !car.hulls_m.empty());
    transfer_nodes(archive, for_writing(car.shape_m), *car.kind, precision);
}

SectionChange read_shape(Archive* archive, WorldState& world, Car& car, Precision precision) {
    std::vector<Vec3> shape_m;
    const bool collider_follows = archive == nullptr || archive->flag(false);
    if (archive != nullptr) transfer_nodes(*archive, shape_m, *car.kind, precision);
    return [&world, &car, shape_m = std::move(shape_m), collider_follows] {
        if (shape_m.empty() && car.shape_m.empty()) return;
        if (!collider_follows && (car.live || !car.hulls_m.empty())) give_shape(world, car, {}, true);
        give_shape(world, car, shape_m, collider_follows);
    };
}

void transfer_panels(Archive& archive, std::vector<PanelStatus>& panels, const Car& car) {
    archive.list(panels, [&](PanelStatus& panel) {
        archive.within(panel.health, 0, 1);
        archive.choice(panel.stage, SwapStage::gone);
    });
    archive.require(panels.empty() || panels.size() == car.kind->model->swap_panels.size(),
                    "it has the wrong number of panels");
}

void write_swaps(Archive& archive, const Car& car, Precision /*precision*/) {
    transfer_panels(archive, car.swaps->panels, car);
    archive.flag(car.swaps->own_revision == car.shape_revision);
}

SectionChange read_swaps(Archive* archive, WorldState& /*world*/, Car& car, Precision /*precision*/) {
    std::vector<PanelStatus> panels;
    if (archive != nullptr) transfer_panels(*archive, panels, car);
    const bool owns_shape = archive != nullptr && archive->flag(false);
    return [&car, panels = std::move(panels), owns_shape] {
        if (!car.swaps && panels.empty()) return;
        if (!car.swaps) car.swaps = make_state<CarSwaps>();
        car.swaps->panels = panels;
        car.swaps->own_revision = owns_shape ? std::optional(car.shape_revision) : std::nullopt;
    };
}

void transfer_panes(Archive& archive, std::vector<PaneDamage>& panes, const Car& car) {
    panes.resize(car.kind->model->panes.size());
    for (PaneDamage& pane : panes) {
        archive.choice(pane.view.state, PaneState::shattered);
        archive.within(pane.view.crack_m, farthest_on_car_m);
        archive.within(pane.view.crazing, 0, 1);
        archive.within(pane.fitted_distortion, 0, 1e6F);
        archive(pane.is_doomed);
    }
}

SectionChange read_glass(Archive* archive, WorldState& /*world*/, Car& car, Precision /*precision*/) {
    std::vector<PaneDamage> panes(car.kind->model->panes.size());
    if (archive != nullptr) transfer_panes(*archive, panes, car);
    // The frames count as checked, so that what was whole in this shape stays whole.
    return [&car, panes = std::move(panes)] { car.glass = make_state<CarGlass>(CarGlass{panes, car.shape_revision}); };
}

} // namespace

const SectionFormat shape_section{[](const Car& car) { return car.shape_m.empty(); }, write_shape, read_shape};

const SectionFormat swaps_section{[](const Car& car) { return !car.swaps || car.swaps->panels.empty(); }, write_swaps,
                                  read_swaps};

const SectionFormat glass_section{
    [](const Car& car) { return !car.glass || std::ranges::all_of(car.glass->panes, &PaneDamage::is_as_built); },
    [](Archive& archive, const Car& car, Precision /*precision*/) { transfer_panes(archive, car.glass->panes, car); },
    read_glass};

void transfer_nodes(Archive& archive, std::vector<Vec3>& nodes_m, const CarKind& kind, Precision precision) {
    const LatticeModel& lattice = kind.model->lattice;
    if (precision == Precision::exact) {
        archive.points(nodes_m, lattice.nodes.size(), farthest_on_car_m);
    } else if (archive.flag(!nodes_m.empty())) {
        nodes_m.resize(lattice.nodes.size());
        transfer_coded(archive, [&](RangeCoder& coder) {
            StepCoder shifts(node_step_m);
            for (std::size_t node = 0; node < nodes_m.size(); ++node) {
                const Vec3 built_m = lattice.nodes[node].position_m;
                const Vec3 shift_m = shifts.code(coder, nodes_m[node] - built_m);
                if (coder.is_reading()) nodes_m[node] = built_m + shift_m;
            }
        });
    }
    if (!archive.is_reading() || nodes_m.empty()) return;
    const Bounds room_m = kind.bounds_m.grown(2 * glm::length(kind.bounds_m.size()));
    archive.require(std::ranges::all_of(nodes_m, [&](Vec3 node_m) { return room_m.contains(node_m); }) &&
                        !is_degenerate(lattice, nodes_m),
                    "no car can have its shape");
}

void transfer_swaps(Archive& archive, Car& car) {
    if (!transfer_presence(archive, car.swaps)) return;
    SwapSettings& settings = car.swaps->settings;
    archive.within(settings.end_strength_mps, 0.1F, 1000);
    archive.within(settings.side_strength_mps, 0.1F, 1000);
    archive(settings.collider_follows, car.swaps->own_revision);
    transfer_panels(archive, car.swaps->panels, car);
}

void transfer_glass(Archive& archive, Car& car) {
    if (!transfer_presence(archive, car.glass)) return;
    transfer_panes(archive, car.glass->panes, car);
    archive(car.glass->checked_revision);
}

} // namespace crumple

#include "world/swaps.hpp"

#include "core/geometry.hpp"
#include "core/hash.hpp"
#include "world/swap_shape.hpp"
#include "world/swaps_state.hpp"
#include "world/world_state.hpp"
#include "world/zones.hpp"

#include <algorithm>

namespace crumple {
namespace {

constexpr float damaged_health = 0.75F;
constexpr float wrecked_health = 0.35F;
// A panel counts as this much farther from a hit for being at right angles to it, and this much nearer for being the
// very part that was touched.
constexpr float facing_away_m = 1.2F;
constexpr float same_part_m = 0.25F;
// A hit this steep from below lands on the floor, which has no panel.
constexpr float from_below = 0.8F;
// What a panel that is gone cannot take goes on to the next, to this many in all.
constexpr int most_panels_in_hit = 6;

SwapStage stage_at(float health) {
    if (health <= 0) return SwapStage::gone;
    if (health <= wrecked_health) return SwapStage::wrecked;
    return health <= damaged_health ? SwapStage::damaged : SwapStage::intact;
}

CarSwaps& swaps_of(Car& car) {
    if (!car.swaps) car.swaps = make_state<CarSwaps>();
    return *car.swaps;
}

// -1 if all are gone.
int nearest_panel(const Car& car, const BodySpot& spot, Vec3 push) {
    const std::vector<SwapPanel>& panels = car.kind->model->swap_panels;
    int nearest = -1;
    float least_m = infinity;
    for (int index = 0; index < std::ssize(panels); ++index) {
        const SwapPanel& panel = panels[index];
        const float facing = -glm::dot(panel.normal, push);
        if (car.swaps->panels[index].stage == SwapStage::gone || facing < -0.5F) continue;
        const float distance_m = glm::distance(panel.centre_m, spot.undamaged_m) + facing_away_m * (1 - facing) -
                                 (panel.part > 0 && panel.part == spot.part ? same_part_m : 0);
        if (distance_m >= least_m) continue;
        least_m = distance_m;
        nearest = index;
    }
    return nearest;
}

// Whether any panel changed its stage.
bool wear_panel(WorldState& world, const Hit& hit) {
    Car& car = *hit.car;
    const Vec3 push = glm::conjugate(car.state.pose.rotation) * hit.normal;
    if (push.y > from_below || !is_seated(car, hit.spot.part)) return false;
    // A lattice that strikes reports only its first tick's impulse, and the rest follows from the energy.
    const float whole_ns = hit.closing.speed_mps > 0 ? 2 * hit.closing.energy_j / hit.closing.speed_mps : 0;
    float blow_mps = std::max(hit.impulse_ns, whole_ns) / car.mass.mass_kg / car.damage.toughness *
                     zone_softness(car, hit.spot.undamaged_m);
    if (!(blow_mps > 0)) return false;

    const std::vector<SwapPanel>& panels = car.kind->model->swap_panels;
    CarSwaps& swaps = swaps_of(car);
    swaps.panels.resize(panels.size());
    bool changed = false;
    for (int struck = 0; struck < most_panels_in_hit && blow_mps > 0; ++struck) {
        const int index = nearest_panel(car, hit.spot, push);
        if (index < 0) break;
        const SwapPanel& panel = panels[index];
        PanelStatus& status = swaps.panels[index];
        const float strength_mps = glm::mix(swaps.settings.side_strength_mps, swaps.settings.end_strength_mps,
                                            panel.normal.z * panel.normal.z);
        const float health = status.health - blow_mps / strength_mps;
        blow_mps = -health * strength_mps;
        status.health = std::max(health, 0.0F);
        const SwapStage stage = stage_at(health);
        if (std::exchange(status.stage, stage) == stage) continue;
        changed = true;
        world.events.push_back({.type = EventType::panel_swapped,
                                .time_s = hit.time_s,
                                .car = car.id,
                                .index = index,
                                .point_m = car.state.pose.to_world(panel.centre_m),
                                .part = panel.part});
    }
    return changed;
}

void show_stages(WorldState& world, Car& car) {
    CarSwaps& swaps = *car.swaps;
    const std::vector<SwapPanel>& panels = car.kind->model->swap_panels;
    // Dents from the lattice, or what a repair has left, must stay.
    const bool is_own = car.shape_m.empty() || swaps.own_revision == car.shape_revision;
    const std::vector<Vec3> shape_m =
        blend_stages(car.kind->structure, panels, swaps.panels, is_own ? std::span<const Vec3>() : car.shape_m,
                     {car.damage.crush_cap_m, node_freedoms(car)});
    car.reshape(world.host, shape_m, swaps.settings.collider_follows);
    if (is_own) swaps.own_revision = car.shape_revision;
    for (std::size_t index = 0; index < panels.size(); ++index) {
        if (swaps.panels[index].stage == SwapStage::gone) tear_off(world, car, panels[index].part);
    }
}

void step_swaps(WorldState& world) {
    for (const Hit& hit : world.hits) {
        if (hit.car->damage.model == DamageModel::swap && !hit.is_crushed && wear_panel(world, hit))
            show_stages(world, *hit.car);
    }
}

// A part with no panel, such as a mirror, follows the one that it is fixed nearest to.
SwapStage stage_of_part(const Car& car, int part) {
    const CarModel& model = *car.kind->model;
    std::optional<SwapStage> worst;
    SwapStage nearest = SwapStage::intact;
    float least_m2 = infinity;
    for (std::size_t index = 0; index < model.swap_panels.size(); ++index) {
        const SwapStage stage = car.swaps->panels[index].stage;
        if (model.swap_panels[index].part == part) worst = std::max(worst.value_or(stage), stage);
        if (model.parts[part].joints.empty()) continue;
        const float squared_m2 =
            length_squared(model.swap_panels[index].centre_m - model.parts[part].joints[0].position_m);
        if (squared_m2 < least_m2) nearest = stage;
        least_m2 = std::min(least_m2, squared_m2);
    }
    return part > 0 && worst ? *worst : std::min(worst.value_or(nearest), SwapStage::wrecked);
}

void describe_swaps(const WorldState& /*world*/, const Car& car, CarView& view) {
    const auto is_intact = [](const PanelStatus& panel) { return panel.stage == SwapStage::intact; };
    if (!car.swaps || std::ranges::all_of(car.swaps->panels, is_intact)) return;
    view.parts.resize(car.kind->model->parts.size());
    for (int part = 0; part < std::ssize(view.parts); ++part) view.parts[part].stage = stage_of_part(car, part);
}

void hash_swaps(const Car& car, Hasher& hasher) {
    if (!car.swaps) return;
    for (const PanelStatus& panel : car.swaps->panels) hasher.add(panel.health);
}

void reset_swaps(WorldState& /*world*/, Car& car) {
    if (car.swaps) *car.swaps = {car.swaps->settings};
}

template <class Test>
void restore_where(Car& car, const Test& is_restored) {
    if (!car.swaps) return;
    std::vector<PanelStatus>& panels = car.swaps->panels;
    for (std::size_t index = 0; index < panels.size(); ++index) {
        if (is_restored(car.kind->model->swap_panels[index])) panels[index] = {};
    }
    if (std::ranges::all_of(panels, [](const PanelStatus& panel) { return panel.health == 1; })) panels.clear();
}

} // namespace

const System swap_system{
    .step = step_swaps, .describe_car = describe_swaps, .hash_car = hash_swaps, .reset_car = reset_swaps};

void restore_swap_panels(WorldState& /*world*/, Car& car, int part) {
    restore_where(car, [&](const SwapPanel& panel) { return panel.part == part; });
}

void restore_swap_panels(WorldState& /*world*/, Car& car, Vec3 undamaged_m, float radius_m) {
    restore_where(car, [&](const SwapPanel& panel) { return glm::distance(panel.centre_m, undamaged_m) <= radius_m; });
}

Status set_swap_settings(World& world, CarId car, const SwapSettings& settings) {
    Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return stale_car_error();
    for (const float strength_mps : {settings.end_strength_mps, settings.side_strength_mps}) {
        if (!(strength_mps >= 0.1F && strength_mps <= 1000))
            return Error{"a panel's strength must be from 0.1 to 1,000 m/s"};
    }
    swaps_of(*found).settings = settings;
    return {};
}

std::optional<SwapSettings> swap_settings(const World& world, CarId car) {
    const Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return std::nullopt;
    return found->swaps ? found->swaps->settings : SwapSettings{};
}

std::vector<PanelStatus> swap_panels(const World& world, CarId car) {
    const Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return {};
    if (found->swaps && !found->swaps->panels.empty()) return found->swaps->panels;
    return std::vector<PanelStatus>(found->kind->model->swap_panels.size());
}

} // namespace crumple

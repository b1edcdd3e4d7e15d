// The `swap` damage model: a car's panels step through baked stages. See docs/swap.md.
#pragma once

#include <crumple/world.hpp>

namespace crumple {

inline constexpr std::array<std::string_view, 3> damage_model_names = {"lattice", "dent", "swap"};

struct SwapSettings {
    // The impulse over the car's mass that takes all of a panel's health, at a toughness of 1.
    float end_strength_mps = 15;   // of a panel that faces forward or back
    float side_strength_mps = 10;  // of one that faces sideways or up
    bool collider_follows = false; // costs most of a millisecond in each tick in which a stage changes
};

struct PanelStatus {
    float health = 1; // 0.75 or less is damaged, 0.35 or less wrecked, and 0 gone
    SwapStage stage = SwapStage::intact;
};

Status set_swap_settings(World& world, CarId car, const SwapSettings& settings);
std::optional<SwapSettings> swap_settings(const World& world, CarId car);
// In the order of CarModel::swap_panels. Empty for a stale id.
std::vector<PanelStatus> swap_panels(const World& world, CarId car);

} // namespace crumple

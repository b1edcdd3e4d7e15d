// What the player has chosen. It outlasts restarts and changes of car, and a change takes effect at the next update.
#pragma once

#include <crumple/blast.hpp>
#include <crumple/dent.hpp>
#include <crumple/driving.hpp>
#include <crumple/hits.hpp>
#include <crumple/paint.hpp>
#include <crumple/render.hpp>
#include <crumple/swap.hpp>

namespace crumple::sandbox {

inline constexpr std::array slow_motion_divisors = {1, 4, 16};

// What a click on the scene does.
enum class Tool : std::uint8_t { none, hit, blast, straighten };
inline constexpr std::array tool_names = {"None", "Hit", "Blast", "Straighten"};

struct ToolSettings {
    Tool chosen = Tool::none;
    HitDef hit{.energy_j = 10'000}; // the click gives the point and the direction
    BlastDef blast;
    float straighten_radius_m = 0.5F;
    float straighten_s = 1.5F; // the garage's buttons take as long
};

struct Settings {
    DamageSettings damage;
    DentSettings dent;
    SwapSettings swap;
    MechanicalDamage failures;
    bool for_every_car = false;
    std::optional<Vec3> paint_colour; // linear
    PaintSettings paint;
    PaintLook paint_look;
    ToolSettings tools;
    float volume = 1;
    bool muted = false;
    bool manual_gears = false;
    bool paused = false;
    int slow_motion = 0; // in `slow_motion_divisors`
    bool show_lattice = false;
    bool show_sections = false;
    bool show_zones = false;
    bool show_hits = false;
    bool show_help = true;
    bool show_settings = false;
    bool quit = false;
};

} // namespace crumple::sandbox

// What is drawn over the scene. Call these within an imgui frame.
#pragma once

#include "game/game.hpp"
#include "game/quality.hpp"
#include "window/devices.hpp"

namespace crumple::sandbox {

// Fills the window until there is a scene to show.
void draw_splash(const char* words);
// The dial, and the plan of the car with its damage. They stay left of `right_px`.
void draw_instruments(const Game& game, float right_px);
// Help, the feed, the lattice's legend, progress and errors. They stay left of `right_px`.
void draw_notices(Game& game, const Devices& devices, float right_px);
// The panel at the right. Returns where its left edge is.
float draw_settings(Game& game, QualityControl& quality);

} // namespace crumple::sandbox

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
// Help, a derby, the feed, the lattice's legend, progress and errors. They stay left of `right_px`.
void draw_notices(Game& game, const Devices& devices, float right_px);
// The clock and the leaders, in the present imgui window.
void draw_standings(const Game& game, const DerbyBoard& board);
// The numbers over the cars, and the headline.
void draw_derby(const Game& game, const DerbyBoard& board, float right_px);
// The scrub bar and its buttons, for a game with a replay.
void draw_replay_bar(Game& game, float right_px);
// The panel at the right. Returns where its left edge is.
float draw_settings(Game& game, QualityControl& quality, const std::string& sound_problem);

} // namespace crumple::sandbox

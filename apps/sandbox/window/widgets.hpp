// What the pages of the panel share. Call these within an imgui window.
#pragma once

#include "game/game.hpp"

#include <imgui.h>

namespace crumple::sandbox {

template <class Enum, std::size_t count>
bool choose(const char* label, Enum& value, const std::array<const char*, count>& names) {
    int index = static_cast<int>(value);
    if (!ImGui::Combo(label, &index, names.data(), count)) return false;
    value = static_cast<Enum>(index);
    return true;
}

// It holds even a typed value to its range.
bool slider(const char* label, float& value, float least, float greatest, const char* format = "%.2f",
            ImGuiSliderFlags flags = 0);
bool edit_colour(const char* label, Vec3& linear);
// A switch that gives the mouse this tool.
void offer_tool(const char* label, Tool tool, Settings& settings);
// Keeps to the line if a button with this label fits there.
void same_line_if_room(const char* label);
ImVec4 opaque(Vec3 colour);
void draw_replay_buttons(Game& game);

// The pages but the first.
void draw_garage_page(Game& game);
void draw_damage_page(Game& game);
void draw_tools_page(Game& game);
void draw_paint_page(Game& game);

} // namespace crumple::sandbox

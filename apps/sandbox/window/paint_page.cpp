#include "game/words.hpp"
#include "window/widgets.hpp"

namespace crumple::sandbox {
namespace {

void draw_colour(Game& game) {
    std::optional<Vec3>& paint = game.settings.paint_colour;
    if (Vec3 colour = paint.value_or(game.player().model->paint_colour); edit_colour("Colour", colour)) paint = colour;
    if (!paint) return;
    ImGui::SameLine();
    if (ImGui::Button("Undo")) paint.reset();
}

void draw_look(PaintLook& look) {
    ImGui::SeparatorText("How marks look");
    slider("Tilt strength", look.tilt_strength, 0, 4);
    slider("Haze", look.haze, 0, 1);
    slider("Worn roughness", look.worn_roughness, 0, 1);
    edit_colour("Primer", look.primer_colour);
}

void draw_severities(std::vector<ImpactSeverity>& rows) {
    ImGui::SeparatorText("Marks of new impacts");
    if (!ImGui::BeginTable("severities", 4, ImGuiTableFlags_SizingStretchSame)) return;
    for (const char* heading : {"Energy", "Radius", "Strength", "Scuff"}) {
        ImGui::TableNextColumn();
        ImGui::TextDisabled("%s", heading);
    }
    for (ImpactSeverity& row : rows) {
        const auto cell = [](float& value, float least, float greatest, const char* format) {
            ImGui::TableNextColumn();
            ImGui::PushID(&value);
            ImGui::SetNextItemWidth(-FLT_MIN);
            slider("##value", value, least, greatest, format);
            ImGui::PopID();
        };
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted(energy_words(row.energy_j).c_str());
        cell(row.radius_m, 0.02F, 2, "%.2f m");
        cell(row.strength, 0, 1, "%.2f");
        cell(row.scuff, 0, 1, "%.2f");
    }
    ImGui::EndTable();
}

} // namespace

void draw_paint_page(Game& game) {
    if (ImGui::Button("Respray")) game.order({JobKind::respray});
    draw_replay_buttons(game);
    draw_colour(game);
    draw_look(game.settings.paint_look);
    draw_severities(game.settings.paint.severities);
    if (!ImGui::Button("Defaults")) return;
    game.settings.paint = {};
    game.settings.paint_look = {};
}

} // namespace crumple::sandbox

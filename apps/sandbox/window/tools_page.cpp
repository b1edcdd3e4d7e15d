#include "game/words.hpp"
#include "window/widgets.hpp"

#include <fmt/format.h>

namespace crumple::sandbox {
namespace {

bool energy_slider(const char* label, float& energy_j) {
    return slider(label, energy_j, 10, 1e6F, energy_words(energy_j).c_str(),
                  ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoRoundToFormat);
}

void draw_hit_tool(Game& game) {
    HitDef& hit = game.settings.tools.hit;
    ImGui::SeparatorText("Hit");
    offer_tool("Click a car to hit it", Tool::hit, game.settings);
    energy_slider("Energy", hit.energy_j);
    slider("Radius##hit", hit.radius_m, 0.01F, flat_hit_radius_m, hit.radius_m < flat_hit_radius_m ? "%.2f m" : "Flat",
           ImGuiSliderFlags_Logarithmic);
    slider("Shear", hit.shear, 0, 1);
    draw_replay_buttons(game);
}

void draw_blast_tool(Settings& settings) {
    BlastDef& def = settings.tools.blast;
    ImGui::SeparatorText("Blast");
    offer_tool("Click anywhere to blast it", Tool::blast, settings);
    slider("Radius##blast", def.radius_m, least_crater_radius_m, greatest_crater_radius_m, "%.1f m",
           ImGuiSliderFlags_Logarithmic);
    slider("Strength", def.strength, 0, 10, "%.1f");
}

void draw_views(Settings& settings) {
    ImGui::SeparatorText("Show");
    if (ImGui::BeginTable("views", 2)) {
        for (const auto& [label, shown] : {std::pair("Section damage", &settings.show_sections),
                                           {"Hit directions", &settings.show_hits},
                                           {"Zones", &settings.show_zones},
                                           {"Lattice", &settings.show_lattice}}) {
            ImGui::TableNextColumn();
            ImGui::Checkbox(label, shown);
        }
        ImGui::EndTable();
    }
}

// Last on the page, since the list grows and would move whatever came after it.
void draw_sections(const Game& game) {
    ImGui::SeparatorText("Section damage");
    for (const Section& section : sections_of(game.world(), game.player().id)) {
        if (section.damage < 0.005F) continue;
        ImGui::TextColored(opaque(damage_colour(section.damage)), "%.2f  %s", section.damage, section.name.c_str());
    }
}

bool edit_box(ZoneBox& box) {
    const bool moved =
        ImGui::DragFloat3("Centre", &box.pose.position_m.x, 0.01F, -20, 20, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    return ImGui::DragFloat3("Size", &box.size_m.x, 0.01F, 0.05F, 20, "%.2f", ImGuiSliderFlags_AlwaysClamp) || moved;
}

bool edit_details(DamageZone& zone) {
    const bool retyped = choose("Type", zone.type, std::array{"Soft", "Panel", "Structure", "Reinforced"});
    if (retyped) zone.resistance.reset();
    float resistance = zone.resistance.value_or(zone_type_resistances[static_cast<int>(zone.type)]);
    const bool changed =
        slider("Resistance", resistance, least_resistance, greatest_resistance, "%.2f", ImGuiSliderFlags_Logarithmic);
    if (changed) zone.resistance = resistance;
    return slider("Blend", zone.blend_m, 0, 1, "%.2f m") || changed || retyped;
}

bool edit_details(ProtectionBox& zone) {
    return slider("Blend", zone.blend_m, 0, 1, "%.2f m");
}

bool edit_details(HitZone& zone) {
    const bool changed = energy_slider("Threshold", zone.threshold_j);
    return ImGui::Checkbox("Repeats", &zone.repeats) || changed;
}

void draw_zones(Game& game) {
    ImGui::SeparatorText("Add a zone at the last hit");
    if (ImGui::Button("Damage")) game.add_zone(DamageZone{.type = ZoneType::reinforced});
    ImGui::SameLine();
    if (ImGui::Button("Protection")) game.add_zone(ProtectionBox{});
    ImGui::SameLine();
    if (ImGui::Button("Hit counter")) game.add_zone(HitZone{.threshold_j = 25'000});
    const std::span<const Zone> present = zones_of(game.world(), game.player().id);
    // A copy, since a change ends the life of the span.
    std::vector<Zone> zones(present.begin(), present.end());
    for (Zone& zone : zones) {
        ImGui::PushID(static_cast<int>(zone.id.value));
        ImGui::PushStyleColor(ImGuiCol_Text, opaque(zone_colour(zone)));
        const bool open =
            ImGui::TreeNodeEx("zone", ImGuiTreeNodeFlags_NoTreePushOnOpen, "%s", zone_words(zone).c_str());
        ImGui::PopStyleColor();
        const auto edit = [](auto& def) {
            const bool moved = edit_box(def.box);
            return edit_details(def) || moved;
        };
        if (open && std::visit(edit, zone.def)) game.change_zone(zone.id, zone.def);
        if (open && ImGui::Button("Remove")) game.change_zone(zone.id, std::nullopt);
        ImGui::PopID();
    }
}

} // namespace

void draw_replay_buttons(Game& game) {
    const std::size_t count = game.hit_log().hits().size();
    ImGui::BeginDisabled(count == 0);
    if (ImGui::Button(fmt::format("Same hits again ({})###again", count).c_str())) game.same_hits_again();
    ImGui::SetItemTooltip("Repairs each car that was hit, then repeats the hits under the present settings.");
    ImGui::SameLine();
    if (ImGui::Button("Forget them")) game.forget_hits();
    ImGui::EndDisabled();
}

void draw_tools_page(Game& game) {
    draw_hit_tool(game);
    draw_blast_tool(game.settings);
    draw_views(game.settings);
    draw_zones(game);
    if (game.settings.show_sections) draw_sections(game);
}

} // namespace crumple::sandbox

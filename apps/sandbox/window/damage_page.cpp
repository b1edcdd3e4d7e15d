#include "game/words.hpp"
#include "window/widgets.hpp"

namespace crumple::sandbox {
namespace {

constexpr float first_crush_cap_m = 0.3F;
constexpr float greatest_crush_cap_m = 1.5F;

void draw_failures(MechanicalDamage& failures) {
    if (!ImGui::BeginTable("failures", 2)) return;
    for (const auto& [label, allowed] : {std::pair("Bent steering", &failures.bent_steering),
                                         {"Punctures", &failures.punctures},
                                         {"Jammed wheels", &failures.jammed_wheels},
                                         {"Lost wheels", &failures.lost_wheels},
                                         {"Leaks", &failures.radiator_leaks},
                                         {"Overheating", &failures.overheating},
                                         {"Engine death", &failures.engine_death},
                                         {"Broken lamps", &failures.broken_lamps}}) {
        ImGui::TableNextColumn();
        ImGui::Checkbox(label, allowed);
    }
    ImGui::EndTable();
}

void draw_strength(DamageSettings& damage) {
    slider("Toughness", damage.toughness, least_toughness, greatest_toughness, "%.2f", ImGuiSliderFlags_Logarithmic);
    ImGui::SetItemTooltip("1 is realistic; 3 to 6 suits an arcade game.\nCtrl+click to type.");
    bool capped = damage.crush_cap_m != infinity;
    if (ImGui::Checkbox("Cap crush", &capped)) damage.crush_cap_m = capped ? first_crush_cap_m : infinity;
    if (!capped) return;
    ImGui::SameLine();
    slider("##cap", damage.crush_cap_m, 0, greatest_crush_cap_m, "%.2f m");
}

void draw_dent_sliders(DentSettings& dent, bool advanced) {
    for (const DentSettingRange& range : dent_setting_ranges()) {
        if (range.is_advanced != advanced) continue;
        const SettingWords words = setting_words(range.name);
        // Lengths and times range over decades, and what is useful is at the low end.
        slider(words.label.c_str(), dent.*range.member, range.least, range.greatest, ("%.2f " + words.unit).c_str(),
               words.unit.empty() ? 0 : ImGuiSliderFlags_Logarithmic);
    }
}

void draw_dent(DentSettings& dent) {
    ImGui::SeparatorText("Dent");
    draw_dent_sliders(dent, false);
    ImGui::SliderFloat4("Falloff", dent.falloff.data(), 0, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    ImGui::SetItemTooltip("The influence at 0, 1/4, 1/2 and 3/4 of the radius");
    ImGui::Checkbox("Collider follows", &dent.collider_follows);
    ImGui::SameLine();
    ImGui::Checkbox("Advanced", &dent.advanced);
    ImGui::BeginDisabled(!dent.advanced);
    draw_dent_sliders(dent, true);
    ImGui::EndDisabled();
    if (ImGui::Button("Defaults")) dent = {};
}

void draw_swap(SwapSettings& swap) {
    ImGui::SeparatorText("Swap");
    slider("Strength of ends", swap.end_strength_mps, 1, 50, "%.1f m/s");
    slider("Strength of sides", swap.side_strength_mps, 1, 50, "%.1f m/s");
    ImGui::Checkbox("Collider follows", &swap.collider_follows);
    if (ImGui::Button("Defaults")) swap = {};
}

} // namespace

void draw_damage_page(Game& game) {
    Settings& settings = game.settings;
    DamageSettings& damage = settings.damage;
    draw_replay_buttons(game);
    choose("Model", damage.model, std::array{"Lattice", "Dent", "Swap"});
    choose("Mode", damage.mode, std::array{"Full", "Cosmetic only", "Invulnerable"});
    ImGui::Checkbox("For the other cars too", &settings.for_every_car);
    ImGui::BeginDisabled(damage.mode == DamageMode::invulnerable);
    draw_strength(damage);
    if (damage.model == DamageModel::dent) draw_dent(settings.dent);
    if (damage.model == DamageModel::swap) draw_swap(settings.swap);
    ImGui::SeparatorText("Failures");
    ImGui::BeginDisabled(damage.mode != DamageMode::full);
    draw_failures(settings.failures);
    ImGui::EndDisabled();
    ImGui::EndDisabled();
}

} // namespace crumple::sandbox

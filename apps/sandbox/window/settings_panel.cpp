#include "window/interface.hpp"

#include <imgui.h>

#include <algorithm>

namespace crumple::sandbox {
namespace {

constexpr float width_em = 21;
constexpr float control_em = 11.5F;
constexpr float display_gamma = 2.2F;
constexpr float first_crush_cap_m = 0.3F;
constexpr float greatest_crush_cap_m = 1.5F;

template <class Enum, std::size_t count>
bool choose(const char* label, Enum& value, const std::array<const char*, count>& names) {
    int index = static_cast<int>(value);
    if (!ImGui::Combo(label, &index, names.data(), count)) return false;
    value = static_cast<Enum>(index);
    return true;
}

void draw_paint(Game& game) {
    std::optional<Vec3>& paint = game.settings.paint_colour;
    Vec3 shown = glm::pow(paint.value_or(game.player().model->paint_colour), Vec3(1 / display_gamma));
    if (ImGui::ColorEdit3("Paint", &shown.r, ImGuiColorEditFlags_DisplayHex))
        paint = glm::pow(glm::clamp(shown, 0.0F, 1.0F), Vec3(display_gamma));
    if (!paint) return;
    ImGui::SameLine();
    if (ImGui::Button("Undo")) paint.reset();
}

void draw_cars(Game& game) {
    ImGui::SeparatorText("Car");
    for (int index = 0; index < std::ssize(game.garage().cars()); ++index) {
        ImGui::PushID(index);
        const float left_px = ImGui::GetCursorPosX();
        // The name is drawn apart, since imgui gives "##" in a label a meaning.
        if (ImGui::Selectable("##car", index == game.picked_car())) game.pick_car(index);
        ImGui::SameLine(left_px);
        ImGui::TextUnformatted(game.garage().cars()[index].name.c_str());
        ImGui::PopID();
    }
    draw_paint(game);
    const std::vector<std::string>& warnings = game.garage().cars()[game.picked_car()].warnings;
    if (warnings.empty() || !ImGui::TreeNode("Notes from the baker")) return;
    for (const std::string& warning : warnings) ImGui::TextWrapped("- %s", warning.c_str());
    ImGui::TreePop();
}

void draw_driving(Game& game) {
    ImGui::SeparatorText("Driving");
    if (ImGui::BeginCombo("Handling", handling_names[static_cast<int>(game.handling())])) {
        for (std::size_t index = 0; index < handling_names.size(); ++index) {
            const auto choice = static_cast<HandlingChoice>(index);
            if (game.offers(choice) && ImGui::Selectable(handling_names[index], choice == game.handling()))
                game.choose_handling(choice);
        }
        ImGui::EndCombo();
    }
    if (game.handling_file()) ImGui::TextDisabled("Watching %s", game.handling_file()->file().filename().c_str());
    ImGui::Checkbox("Manual gears", &game.settings.manual_gears);
}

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

void draw_damage(Settings& settings) {
    ImGui::SeparatorText("Damage");
    DamageSettings& damage = settings.damage;
    choose("Mode", damage.mode, std::array{"Full", "Cosmetic only", "Invulnerable"});
    ImGui::BeginDisabled(damage.mode == DamageMode::invulnerable);
    ImGui::SliderFloat("Toughness", &damage.toughness, least_toughness, greatest_toughness, "%.2f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    ImGui::SetItemTooltip("1 is realistic; 3 to 6 suits an arcade game.\nCtrl+click to type.");
    bool capped = damage.crush_cap_m != infinity;
    if (ImGui::Checkbox("Cap crush", &capped)) damage.crush_cap_m = capped ? first_crush_cap_m : infinity;
    if (capped) {
        ImGui::SameLine();
        ImGui::SliderFloat("##cap", &damage.crush_cap_m, 0, greatest_crush_cap_m, "%.2f m",
                           ImGuiSliderFlags_AlwaysClamp);
    }
    ImGui::BeginDisabled(damage.mode != DamageMode::full);
    draw_failures(settings.failures);
    ImGui::EndDisabled();
    ImGui::EndDisabled();
    ImGui::Checkbox("For the other cars too", &settings.for_every_car);
}

void draw_view(Game& game, QualityControl& quality) {
    ImGui::SeparatorText("View");
    if (CameraMode mode = game.cameras.mode(); choose("Camera", mode, camera_names)) game.cameras.set_mode(mode);
    std::array<const char*, quality_levels.size()> names{};
    std::ranges::transform(quality_levels, names.begin(), &QualityLevel::name);
    if (choose("Quality", quality.level, names)) quality.automatic = false;
    ImGui::Checkbox("Lower it when slow", &quality.automatic);
    ImGui::SameLine();
    ImGui::TextDisabled("%.0f frames/s", ImGui::GetIO().Framerate);
    ImGui::Checkbox("Lattice", &game.settings.show_lattice);
}

void draw_buttons(Game& game) {
    for (const auto& [label, action] : {std::pair("Close", Action::settings),
                                        {"Restart", Action::restart},
                                        {"Upright", Action::set_upright},
                                        {"Quit", Action::quit}}) {
        if (action != Action::settings) ImGui::SameLine();
        if (ImGui::Button(label)) game.perform(action);
    }
}

} // namespace

float draw_settings(Game& game, QualityControl& quality) {
    const ImVec2 window_px = ImGui::GetIO().DisplaySize;
    if (!game.settings.show_settings) return window_px.x;
    const float width_px = std::min(width_em * ImGui::GetFontSize(), window_px.x);
    ImGui::SetNextWindowPos({window_px.x - width_px, 0});
    ImGui::SetNextWindowSize({width_px, window_px.y});
    ImGui::SetNextWindowBgAlpha(1); // the scene is not drawn behind it
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("Settings", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    ImGui::PushItemWidth(control_em * ImGui::GetFontSize());
    draw_buttons(game);
    draw_cars(game);
    draw_driving(game);
    draw_damage(game.settings);
    draw_view(game, quality);
    ImGui::PopItemWidth();
    ImGui::End();
    return window_px.x - width_px;
}

} // namespace crumple::sandbox

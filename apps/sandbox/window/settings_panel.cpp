#include "window/interface.hpp"
#include "window/widgets.hpp"

#include <algorithm>

namespace crumple::sandbox {
namespace {

constexpr float width_em = 23;
constexpr float control_em = 10.5F;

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

void draw_view(Game& game, QualityControl& quality) {
    ImGui::SeparatorText("View");
    if (CameraMode mode = game.cameras.mode(); choose("Camera", mode, camera_names)) game.cameras.set_mode(mode);
    std::array<const char*, quality_levels.size()> names{};
    std::ranges::transform(quality_levels, names.begin(), &QualityLevel::name);
    if (choose("Quality", quality.level, names)) quality.automatic = false;
    ImGui::Checkbox("Lower it when slow", &quality.automatic);
    ImGui::SameLine();
    ImGui::TextDisabled("%.0f frames/s", ImGui::GetIO().Framerate);
}

void draw_sound(Settings& settings, const std::string& problem) {
    ImGui::SeparatorText("Sound");
    slider("Volume", settings.volume, 0, 1);
    ImGui::Checkbox("Mute", &settings.muted);
    if (!problem.empty()) ImGui::TextDisabled("%s", problem.c_str());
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

// Each scrolls by itself, under the tabs.
template <class Draw>
void draw_page(const char* name, const Draw& draw) {
    if (!ImGui::BeginTabItem(name)) return;
    ImGui::Spacing();
    if (ImGui::BeginChild("page")) {
        ImGui::PushItemWidth(control_em * ImGui::GetFontSize());
        draw();
        ImGui::PopItemWidth();
    }
    ImGui::EndChild();
    ImGui::EndTabItem();
}

} // namespace

float draw_settings(Game& game, QualityControl& quality, const std::string& sound_problem) {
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
    draw_buttons(game);
    ImGui::Dummy({0, 0.3F * ImGui::GetFontSize()});
    if (ImGui::BeginTabBar("pages")) {
        draw_page("Car", [&] {
            draw_cars(game);
            draw_driving(game);
            draw_view(game, quality);
            draw_sound(game.settings, sound_problem);
        });
        draw_page("Garage", [&] { draw_garage_page(game); });
        draw_page("Damage", [&] { draw_damage_page(game); });
        draw_page("Tools", [&] { draw_tools_page(game); });
        draw_page("Paint", [&] { draw_paint_page(game); });
        ImGui::EndTabBar();
    }
    ImGui::End();
    return window_px.x - width_px;
}

} // namespace crumple::sandbox

#include "window/widgets.hpp"

namespace crumple::sandbox {

bool slider(const char* label, float& value, float least, float greatest, const char* format, ImGuiSliderFlags flags) {
    return ImGui::SliderFloat(label, &value, least, greatest, format, flags | ImGuiSliderFlags_AlwaysClamp);
}

bool edit_colour(const char* label, Vec3& linear) {
    constexpr float display_gamma = 2.2F;
    Vec3 shown = glm::pow(linear, Vec3(1 / display_gamma));
    if (!ImGui::ColorEdit3(label, &shown.r, ImGuiColorEditFlags_DisplayHex)) return false;
    linear = glm::pow(glm::clamp(shown, 0.0F, 1.0F), Vec3(display_gamma));
    return true;
}

void offer_tool(const char* label, Tool tool, Settings& settings) {
    bool chosen = settings.tools.chosen == tool;
    if (ImGui::Checkbox(label, &chosen)) settings.tools.chosen = chosen ? tool : Tool::none;
}

void same_line_if_room(const char* label) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x)
        ImGui::NewLine();
}

ImVec4 opaque(Vec3 colour) {
    return {colour.r, colour.g, colour.b, 1};
}

} // namespace crumple::sandbox

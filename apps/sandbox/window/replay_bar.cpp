#include "window/interface.hpp"
#include "window/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::sandbox {
namespace {

void draw_scrub_bar(Playback& replay) {
    const float em_px = ImGui::GetFontSize();
    const ImVec2 corner_px = ImGui::GetCursorScreenPos();
    const ImVec2 size_px(std::max(ImGui::GetContentRegionAvail().x, em_px), 1.6F * em_px);
    const double start_s = replay.tape().start_s();
    const double length_s = replay.tape().end_s() - start_s;
    ImGui::InvisibleButton("scrub", size_px);
    if (ImGui::IsItemActive()) replay.seek(start_s + length_s * (ImGui::GetMousePos().x - corner_px.x) / size_px.x);

    const auto x_px = [&](double time_s) {
        return corner_px.x + size_px.x * static_cast<float>((time_s - start_s) / length_s);
    };
    const float y_px = corner_px.y + size_px.y / 2;
    const float now_px = x_px(replay.time_s());
    ImDrawList* list = ImGui::GetWindowDrawList();
    const auto box = [&](float left_px, float right_px, float half_em, ImU32 colour) {
        list->AddRectFilled({left_px, y_px - half_em * em_px}, {right_px, y_px + half_em * em_px}, colour);
    };
    box(corner_px.x, corner_px.x + size_px.x, 0.2F, IM_COL32(255, 255, 255, 70));
    box(corner_px.x, now_px, 0.2F, IM_COL32(255, 204, 90, 255));
    for (const double time_s : replay.impacts_s())
        box(x_px(time_s) - 0.1F * em_px, x_px(time_s) + 0.1F * em_px, 0.7F, IM_COL32(245, 65, 50, 255));
    list->AddCircleFilled({now_px, y_px}, 0.45F * em_px, IM_COL32_WHITE);
}

} // namespace

void draw_replay_bar(Game& game, float right_px) {
    const float margin_px = 0.8F * ImGui::GetFontSize();
    ImGui::SetNextWindowPos({margin_px, ImGui::GetIO().DisplaySize.y - margin_px}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({std::max(right_px - 2 * margin_px, margin_px), 0});
    ImGui::Begin("replay", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    Playback& replay = *game.replay();
    std::optional<Action> pressed;
    const auto offer = [&](const std::string& words, Action action) {
        const std::string label = fmt::format("{} [{}]", words, Devices::key_for(action));
        if (action != Action::pause) same_line_if_room(label.c_str());
        if (ImGui::Button(fmt::format("{}###{}", label, static_cast<int>(action)).c_str())) pressed = action;
    };
    const int divisor = slow_motion_divisors[replay.slow_motion];
    offer(replay.is_paused() ? "Play" : "Pause", Action::pause);
    offer(divisor == 1 ? "Slow motion" : fmt::format("Slow motion 1/{}", divisor), Action::slow_motion);
    offer("Step", Action::single_step);
    offer("Camera", Action::next_camera);
    offer("Other car", Action::watch_next);
    offer("Back to the game", Action::replay);
    const std::string words =
        fmt::format("Replay, {:.2f} s ago. Steer to wind it.", replay.tape().end_s() - replay.time_s());
    same_line_if_room(words.c_str());
    ImGui::TextDisabled("%s", words.c_str());
    draw_scrub_bar(replay);
    ImGui::End();
    if (pressed) game.perform(*pressed);
}

} // namespace crumple::sandbox

#include "window/interface.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>

namespace crumple::sandbox {
namespace {

constexpr ImVec4 key_colour(1, 0.8F, 0.35F, 1);
constexpr ImVec4 damage_colour(1, 0.55F, 0.4F, 1);
constexpr ImVec4 error_backing(0.36F, 0.06F, 0.05F, 0.94F);
constexpr float notice_margin_em = 0.8F;
constexpr float instruments_em = 9; // their height, at the left

// A box that fits its content, with its `pivot` (from 0 to 1 each way) at a point.
void begin_notice(const char* name, ImVec2 point_px, ImVec2 pivot, ImGuiWindowFlags flags = ImGuiWindowFlags_NoInputs) {
    ImGui::SetNextWindowPos(point_px, ImGuiCond_Always, pivot);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
}

void draw_key_table(const std::vector<HelpRow>& rows, bool with_buttons) {
    // In a low window the rows go side by side, to stay clear of the instruments.
    const float room_px = ImGui::GetIO().DisplaySize.y - (instruments_em + 5) * ImGui::GetFontSize();
    const float row_px = ImGui::GetFontSize() + 2 * ImGui::GetStyle().CellPadding.y;
    const int blocks = static_cast<float>(rows.size()) * row_px > room_px ? 2 : 1;
    const std::size_t height = (rows.size() + blocks - 1) / blocks;
    if (!ImGui::BeginTable("keys", blocks * (with_buttons ? 3 : 2))) return;
    for (std::size_t line = 0; line < height; ++line) {
        ImGui::TableNextRow();
        for (std::size_t index = line; index < rows.size(); index += height) {
            ImGui::TableNextColumn();
            ImGui::TextUnformatted(rows[index].purpose.c_str());
            ImGui::TableNextColumn();
            ImGui::TextColored(key_colour, "%s", rows[index].keys.c_str());
            if (!with_buttons) continue;
            ImGui::TableNextColumn();
            ImGui::TextDisabled("%s", rows[index].buttons.c_str());
        }
    }
    ImGui::EndTable();
}

void draw_help(const Game& game, const Devices& devices) {
    if (game.settings.show_help) {
        draw_key_table(devices.help(game.cameras.mode() == CameraMode::free), devices.has_gamepad());
        ImGui::TextDisabled("Drop a car model here to drive it");
        return;
    }
    for (const auto& [action, word] : {std::pair(Action::help, "help"),
                                       {Action::restart, "restart"},
                                       {Action::replay, "replay"},
                                       {Action::settings, "settings"}}) {
        if (action != Action::help) ImGui::SameLine(0, ImGui::GetFontSize());
        ImGui::TextColored(key_colour, "%s", Devices::key_for(action).c_str());
        ImGui::SameLine();
        ImGui::TextUnformatted(word);
    }
}

void draw_legend() {
    for (const auto& [state, meaning] : {std::pair(LinkState::relaxed, "Relaxed"),
                                         {LinkState::loaded, "Under load"},
                                         {LinkState::yielding, "Yielding now"},
                                         {LinkState::shortened, "Crushed for good"},
                                         {LinkState::stretched, "Stretched for good"}}) {
        const Vec3 colour = link_colour(state);
        ImGui::ColorButton(meaning, {colour.r, colour.g, colour.b, 1}, ImGuiColorEditFlags_NoTooltip,
                           {ImGui::GetFontSize(), ImGui::GetFontSize()});
        ImGui::SameLine();
        ImGui::TextUnformatted(meaning);
    }
}

// What the player has switched on or run into, and may not know the way out of.
std::vector<std::string> status_lines(const Game& game) {
    constexpr float on_its_side_cosine = 0.4F;
    constexpr float settled_mps = 2;
    const Settings& settings = game.settings;
    const auto key = Devices::key_for;
    std::vector<std::string> lines;
    if (settings.paused) {
        lines.push_back(fmt::format("Paused at {:.3f} s: [{}] resume, [{}] step", game.world().time_s(),
                                    key(Action::pause), key(Action::single_step)));
    }
    if (settings.slow_motion > 0)
        lines.push_back(
            fmt::format("Slow motion 1/{} [{}]", slow_motion_divisors[settings.slow_motion], key(Action::slow_motion)));
    if (game.cameras.mode() == CameraMode::free)
        lines.push_back(fmt::format("Free camera [{}]: the arrows drive", key(Action::next_camera)));
    constexpr std::array tool_hints = {"", "Click a car to hit it", "Click to blast", "Click a dent to straighten it"};
    if (settings.tools.chosen != Tool::none) {
        lines.push_back(
            fmt::format("{} [{}]", tool_hints[static_cast<int>(settings.tools.chosen)], key(Action::next_tool)));
    }
    const CarView& car = game.player();
    if (game.watched().id != car.id) {
        lines.push_back(fmt::format("Watching another car: [{}] next{}", key(Action::watch_next),
                                    game.is_out() ? "" : ", a pedal for your own"));
    }
    const bool is_over = game.derby() != nullptr && game.derby()->phase == DerbyPhase::over;
    if (is_over || game.is_out()) {
        lines.push_back(fmt::format("[{}] starts a new derby", key(Action::restart)));
        if (game.watched().id == car.id)
            lines.push_back(fmt::format("[{}] watches the {}", key(Action::watch_next), is_over ? "others" : "leader"));
        return lines;
    }
    const auto useless_wheels =
        std::ranges::count_if(car.wheels, [](const WheelView& wheel) { return wheel.jammed || wheel.lost; });
    if (!dashboard(game.world(), car.id).engine_running || 2 * useless_wheels >= std::ssize(car.wheels)) {
        lines.push_back(
            fmt::format("Wrecked: [{}] mends it, [{}] restarts", key(Action::repair), key(Action::restart)));
    } else if ((car.pose.rotation * Vec3(0, 1, 0)).y < on_its_side_cosine &&
               glm::length(car.velocity_mps) < settled_mps) {
        lines.push_back(fmt::format("[{}] puts it back on its wheels", key(Action::set_upright)));
    }
    return lines;
}

void draw_feed(const Game& game, ImVec2 corner_px) {
    if (game.replay() != nullptr) return;
    const std::vector<std::string> status = status_lines(game);
    if (status.empty() && game.feed().lines().empty() && !game.settings.show_lattice) return;
    begin_notice("feed", corner_px, {1, 0});
    if (game.settings.show_lattice) draw_legend();
    for (const std::string& line : status) ImGui::TextColored(key_colour, "%s", line.c_str());
    for (const FeedLine& line : game.feed().lines()) {
        ImVec4 colour = line.is_damage ? damage_colour : ImVec4(1, 1, 1, 1);
        colour.w = std::min(line.left_s, 1.0F);
        ImGui::TextColored(colour, "%s", line.text.c_str());
    }
    ImGui::End();
}

void draw_errors(Game& game, ImVec2 point_px, float width_px) {
    if (game.error.empty() && game.handling_error().empty()) return;
    ImGui::PushStyleColor(ImGuiCol_WindowBg, error_backing);
    begin_notice("errors", point_px, {0.5F, 1}, game.error.empty() ? ImGuiWindowFlags_NoInputs : 0);
    ImGui::PushTextWrapPos(width_px);
    if (!game.handling_error().empty()) {
        ImGui::TextUnformatted(game.handling_error().c_str());
        ImGui::TextDisabled("The last good handling stays until the file is saved again.");
    }
    if (!game.error.empty()) {
        ImGui::TextUnformatted(game.error.c_str());
        if (ImGui::Button("Dismiss")) game.error.clear();
    }
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleColor();
}

} // namespace

void draw_splash(const char* words) {
    const ImVec2 window_px = ImGui::GetIO().DisplaySize;
    const ImVec2 text_px = ImGui::CalcTextSize(words);
    ImDrawList* list = ImGui::GetBackgroundDrawList();
    list->AddRectFilled({0, 0}, window_px, IM_COL32(13, 15, 20, 255));
    list->AddText({(window_px.x - text_px.x) / 2, (window_px.y - text_px.y) / 2}, IM_COL32_WHITE, words);
}

void draw_notices(Game& game, const Devices& devices, float right_px) {
    constexpr float least_help_room_em = 24;
    const float em_px = ImGui::GetFontSize();
    const float margin_px = notice_margin_em * em_px;
    const float bottom_px = ImGui::GetIO().DisplaySize.y;
    float feed_top_px = margin_px;
    std::optional<DerbyBoard> board;
    if (game.derby() != nullptr && game.replay() == nullptr) board = derby_board(game.scene(), *game.derby());
    if (board) draw_derby(game, *board, right_px);
    if (right_px >= least_help_room_em * em_px) {
        begin_notice("help", {margin_px, margin_px}, {0, 0});
        if (board && !game.settings.show_help) draw_standings(game, *board);
        draw_help(game, devices);
        constexpr float widest_feed_em = 23;
        const bool in_the_way = ImGui::GetWindowWidth() + widest_feed_em * em_px > right_px;
        if (in_the_way) feed_top_px += ImGui::GetWindowHeight() + margin_px / 2;
        ImGui::End();
    }
    draw_feed(game, {right_px - margin_px, feed_top_px});

    if (const auto progress = game.garage().progress()) {
        begin_notice("progress", {right_px / 2, bottom_px / 3}, {0.5F, 0.5F});
        ImGui::Text("%s: %s", progress->name.c_str(), progress->stage.c_str());
        ImGui::ProgressBar(progress->done, {22 * em_px, 0.5F * em_px}, "");
        ImGui::End();
    }
    draw_errors(game, {right_px / 2, bottom_px - (instruments_em + 1.5F) * em_px},
                std::min(40 * em_px, right_px - 3 * em_px));
}

} // namespace crumple::sandbox

#include "window/interface.hpp"
#include "window/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::sandbox {
namespace {

constexpr ImVec4 player_ink(1, 0.8F, 0.35F, 1);
constexpr ImVec4 running_ink(1, 1, 1, 1);
constexpr ImVec4 out_ink(0.62F, 0.64F, 0.68F, 1);

// A car in its artist's paint gets a gap.
void draw_swatch(const CarView& car) {
    constexpr float display_gamma = 2.2F;
    const ImVec2 low_px = ImGui::GetCursorScreenPos();
    const float em_px = ImGui::GetFontSize();
    ImGui::Dummy({em_px, em_px});
    ImGui::SameLine();
    if (!car.paint_colour) return;
    const ImVec4 shown = opaque(glm::pow(*car.paint_colour, Vec3(1 / display_gamma)));
    ImGui::GetWindowDrawList()->AddRectFilled(low_px, {low_px.x + em_px, low_px.y + em_px},
                                              ImGui::ColorConvertFloat4ToU32(shown), 0.2F * em_px);
}

// On a dark plate, centred on the point. Returns the plate's height.
float draw_plate(ImVec2 point_px, const std::string& words, float size_em, ImVec4 ink) {
    const float size_px = std::round(size_em * ImGui::GetFontSize());
    const ImVec2 text_px = ImGui::GetFont()->CalcTextSizeA(size_px, FLT_MAX, 0, words.c_str());
    const Vec2 half_px(text_px.x / 2 + 0.35F * size_px, 0.6F * size_px);
    ImDrawList* list = ImGui::GetBackgroundDrawList();
    list->AddRectFilled({point_px.x - half_px.x, point_px.y - half_px.y},
                        {point_px.x + half_px.x, point_px.y + half_px.y}, IM_COL32(13, 15, 20, 190), 0.25F * size_px);
    list->AddText(ImGui::GetFont(), size_px, {point_px.x - text_px.x / 2, point_px.y - text_px.y / 2},
                  ImGui::ColorConvertFloat4ToU32(ink), words.c_str());
    return 2 * half_px.y;
}

// Only over cars that are still worth points.
void draw_car_numbers(const Game& game, ImVec2 scene_px) {
    constexpr float farthest_m = 45;
    const Mat4 to_clip = view_projection(game.cameras.camera(), scene_px.x / scene_px.y);
    const std::vector<DerbyEntrant>& entrants = game.derby()->entrants;
    for (int entrant = 1; entrant < std::ssize(entrants); ++entrant) {
        const CarView& car = game.live_frame().cars[entrant];
        const Vec4 clip = to_clip * Vec4(car.pose.position_m + Vec3(0, car.model->bounds_m.high.y + 0.5F, 0), 1);
        if (entrants[entrant].fate != DerbyFate::running || clip.w > farthest_m || std::abs(clip.x) >= clip.w) continue;
        draw_plate({scene_px.x * (1 + clip.x / clip.w) / 2, scene_px.y * (1 - clip.y / clip.w) / 2},
                   fmt::format("#{}", entrant + 1), 0.9F, running_ink);
    }
}

} // namespace

void draw_standings(const Game& game, const DerbyBoard& board) {
    ImGui::PushFont(nullptr, 1.2F * ImGui::GetStyle().FontSizeBase);
    ImGui::TextUnformatted(board.clock.c_str());
    ImGui::PopFont();
    if (!ImGui::BeginTable("standings", 4)) return;
    for (const BoardRow& row : board.rows) {
        const ImVec4 ink = row.entrant == 0 ? player_ink : row.is_out ? out_ink : running_ink;
        ImGui::TableNextColumn();
        ImGui::TextColored(ink, "%d", row.place);
        ImGui::TableNextColumn();
        draw_swatch(game.live_frame().cars[row.entrant]);
        ImGui::TextColored(ink, "%s", row.name.c_str());
        ImGui::TableNextColumn();
        ImGui::TextColored(ink, "%ld", row.points);
        ImGui::TableNextColumn();
        ImGui::TextColored(ink, "%s", row.is_out ? "out" : "");
    }
    ImGui::EndTable();
}

void draw_derby(const Game& game, const DerbyBoard& board, float right_px) {
    constexpr float headline_em = 3;
    const float height_px = ImGui::GetIO().DisplaySize.y;
    const float em_px = ImGui::GetFontSize();
    draw_car_numbers(game, {right_px, height_px});
    if (game.awaits_start()) {
        const float room_px = right_px - 26 * em_px; // between the instruments
        const bool fits_low = room_px > 24 * em_px;
        ImVec2 point_px(right_px / 2, height_px - (fits_low ? 6.5F : 14) * em_px);
        point_px.y += draw_plate(point_px, "Accelerate to start", 2, player_ink);
        point_px.y += draw_plate(point_px, "Ram the numbered cars for points. Keep moving.", 1, running_ink);
        draw_plate(point_px, "Your engine is in the nose, so use your tail too.", 1, running_ink);
        return;
    }
    if (board.headline.empty()) return;
    // Under the standings, where the window is too narrow for it to go beside them.
    const bool fits_high = right_px > 60 * em_px;
    ImVec2 point_px(right_px / 2, fits_high ? 0.22F * height_px : std::max(0.5F * height_px, 14 * em_px));
    point_px.y += 0.8F * draw_plate(point_px, board.headline, headline_em, player_ink);
    if (!board.detail.empty()) draw_plate(point_px, board.detail, 1.3F, running_ink);
}

} // namespace crumple::sandbox

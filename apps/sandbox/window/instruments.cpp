#include "window/interface.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>

namespace crumple::sandbox {
namespace {

constexpr ImU32 backing = IM_COL32(13, 15, 20, 190);
constexpr ImU32 white = IM_COL32(240, 243, 247, 255);
constexpr ImU32 grey = IM_COL32(170, 177, 188, 255);
constexpr ImU32 unlit = IM_COL32(255, 255, 255, 45);
constexpr ImU32 amber = IM_COL32(255, 180, 40, 255);
constexpr ImU32 red = IM_COL32(245, 65, 50, 255);
constexpr ImU32 blue = IM_COL32(90, 170, 255, 255);
constexpr float margin_em = 0.8F;
constexpr float overheating = 0.5F;

// Draws in units of the font's height, from an origin in pixels.
struct Pen {
    Vec2 origin_px;
    float em_px = ImGui::GetFontSize();
    ImDrawList* list = ImGui::GetBackgroundDrawList();

    ImVec2 at(Vec2 point) const { return {origin_px.x + point.x * em_px, origin_px.y + point.y * em_px}; }

    void box(Vec2 low, Vec2 high, ImU32 colour, float rounding = 0.15F) const {
        list->AddRectFilled(at(low), at(high), colour, rounding * em_px);
    }

    // `anchor` is 0 to start at the point, and 0.5 to centre on it.
    void text(Vec2 point, const std::string& words, ImU32 colour, float size = 1, float anchor = 0.5F) const {
        const float size_px = std::round(size * em_px);
        const ImVec2 extent = ImGui::GetFont()->CalcTextSizeA(size_px, FLT_MAX, 0, words.c_str());
        const ImVec2 place = at(point);
        list->AddText(ImGui::GetFont(), size_px, {place.x - anchor * extent.x, place.y - extent.y / 2}, colour,
                      words.c_str());
    }

    // Part of a dial's scale, which runs from 0 at the lower left to 1 at the lower right.
    void arc(float radius, float width, float from, float to, ImU32 colour) const {
        if (to <= from) return;
        const auto angle_rad = [](float share) { return pi * (0.75F + 1.5F * share); };
        list->PathArcTo(at(Vec2(0)), radius * em_px, angle_rad(from), angle_rad(to));
        list->PathStroke(colour, width * em_px);
    }
};

ImU32 health_colour(float health) {
    const Vec3 sound(0.45F, 0.8F, 0.55F);
    const Vec3 dented(1, 0.8F, 0.2F);
    const Vec3 wrecked(0.96F, 0.22F, 0.18F);
    constexpr float dented_health = 0.75F;
    const Vec3 colour = health < dented_health
                            ? glm::mix(wrecked, dented, health / dented_health)
                            : glm::mix(dented, sound, (health - dented_health) / (1 - dented_health));
    return ImGui::ColorConvertFloat4ToU32({colour.r, colour.g, colour.b, 1});
}

std::string gear_name(int gear, bool manual) {
    if (gear <= 0) return gear < 0 ? "R" : "N";
    return fmt::format("{}{}", manual ? 'M' : 'D', gear);
}

void draw_dial(const Game& game, const Dashboard& dash, Vec2 corner_px) {
    constexpr float radius = 4.6F;
    constexpr float scale_radius = 3.95F;
    constexpr float redline = 0.88F;
    const Pen pen{corner_px - (radius + margin_em) * ImGui::GetFontSize()};
    const float revs = std::min(
        1.0F, redline * dash.engine_rpm / (0.95F * handling_of(game.world(), game.player().id).engine.redline_rpm));
    pen.list->AddCircleFilled(pen.at(Vec2(0)), radius * pen.em_px, backing);
    pen.arc(scale_radius, 0.5F, 0, redline, unlit);
    pen.arc(scale_radius, 0.5F, redline, 1, IM_COL32(245, 65, 50, 110));
    pen.arc(scale_radius, 0.5F, 0, revs, revs > redline ? red : white);
    pen.text({0, -0.6F}, fmt::format("{:.0f}", glm::length(game.player().velocity_mps) * kmh_per_mps), white, 3.2F);
    pen.text({0, 1.3F}, "km/h", grey, 0.9F);
    pen.text({0, 3.1F}, gear_name(dash.gear, game.settings.manual_gears), dash.gear < 0 ? amber : white, 1.7F);
    pen.text({-0.9F, -2.55F}, "ABS", dash.abs_active ? amber : unlit, 0.8F);
    pen.text({1.1F, -2.55F}, "TC", dash.traction_control_active ? amber : unlit, 0.8F);
}

// Seen from above, nose up, about the pen's origin.
void draw_plan(const Pen& pen, const CarView& car, const Health& health) {
    const auto colour = [&](Side side) { return health_colour(health.sides[static_cast<int>(side)]); };
    constexpr float half_length = 3.1F;
    for (std::size_t index = 0; index < car.wheels.size(); ++index) {
        const Vec3 centre_m = car.model->wheels[index].centre_m;
        const Vec2 centre(centre_m.x > 0 ? -1.75F : 1.75F, -half_length * centre_m.z / car.model->bounds_m.high.z);
        const Vec2 half(0.25F, 0.55F);
        const WheelView& wheel = car.wheels[index];
        if (wheel.lost) {
            pen.text(centre, "x", red, 1.3F);
        } else {
            pen.box(centre - half, centre + half, wheel.jammed ? red : wheel.punctured ? amber : grey);
        }
    }
    pen.box({-1.35F, -half_length}, {1.35F, -1.4F}, colour(Side::front), 0.55F);
    pen.box({-1.35F, 1.9F}, {1.35F, half_length}, colour(Side::rear), 0.35F);
    pen.box({-1.35F, -1.25F}, {-0.8F, 1.75F}, colour(Side::left));
    pen.box({0.8F, -1.25F}, {1.35F, 1.75F}, colour(Side::right));
    pen.box({-0.65F, -1.25F}, {0.65F, 1.75F}, colour(Side::roof));
}

std::string ground_label(const Game& game) {
    const auto& wheels = game.player().wheels;
    const auto wheel = std::ranges::find(wheels, true, &WheelView::on_ground);
    return wheel == wheels.end() ? "" : surface_def(game.world(), wheel->surface).label;
}

void draw_damage(const Game& game, const Dashboard& dash, float bottom_px) {
    constexpr Vec2 size(12.6F, 7.6F);
    const float em_px = ImGui::GetFontSize();
    const Pen pen{{margin_em * em_px, bottom_px - (size.y + margin_em) * em_px}};
    const Health health = game.world().status(game.player().id)->health;
    pen.box(Vec2(0), size, backing, 0.5F);
    draw_plan(Pen{pen.origin_px + Vec2(2.6F, size.y / 2) * em_px}, game.player(), health);

    constexpr float left = 5.4F;
    constexpr float right = size.x - 0.7F;
    const auto gauge = [&](float y, const std::string& label, float share, ImU32 colour) {
        pen.text({left, y}, label, white, 0.9F, 0);
        pen.box({left, y + 0.55F}, {right, y + 0.85F}, unlit);
        if (share > 0) pen.box({left, y + 0.55F}, {glm::mix(left, right, std::min(share, 1.0F)), y + 0.85F}, colour);
    };
    const bool hot = dash.engine_heat >= overheating;
    const char* engine = !dash.engine_running ? "Engine dead" : hot ? "Engine hot" : "Engine";
    gauge(1, fmt::format("Body {:.0f}%", 100 * health.overall), health.overall, health_colour(health.overall));
    gauge(2.7F, dash.radiator_leaking ? "Coolant leak" : "Coolant", dash.coolant, dash.radiator_leaking ? amber : blue);
    gauge(4.4F, engine, dash.engine_power, hot ? red : health_colour(1 - dash.engine_heat));
    pen.text({left, 6.5F}, ground_label(game), grey, 0.9F, 0);
}

} // namespace

void draw_instruments(const Game& game, float right_px) {
    constexpr float both_em = 24;
    const Dashboard dash = dashboard(game.world(), game.player().id);
    const float bottom_px = ImGui::GetIO().DisplaySize.y;
    draw_damage(game, dash, bottom_px);
    if (right_px >= both_em * ImGui::GetFontSize()) draw_dial(game, dash, {right_px, bottom_px});
}

} // namespace crumple::sandbox

#include "game/words.hpp"
#include "window/widgets.hpp"

#include <crumple/parts.hpp>
#include <crumple/repair.hpp>

namespace crumple::sandbox {
namespace {

void draw_body(Game& game) {
    ToolSettings& tools = game.settings.tools;
    ImGui::SeparatorText("Straighten");
    if (ImGui::Button("All")) game.order({JobKind::straighten_all});
    for (int side = 0; side < side_count; ++side) {
        same_line_if_room(side_names[side]);
        if (ImGui::Button(side_names[side])) game.order({JobKind::straighten_side, side});
    }
    if (is_straightening(game.world(), game.player().id)) {
        same_line_if_room("Stop");
        if (ImGui::SmallButton("Stop")) game.order({JobKind::stop_straightening});
    }
    slider("Time", tools.straighten_s, 0, 10, tools.straighten_s == 0 ? "At once" : "%.1f s");
    offer_tool("Where I click", Tool::straighten, game.settings);
    if (tools.chosen == Tool::straighten) slider("Radius", tools.straighten_radius_m, 0.1F, 2, "%.1f m");
}

void draw_faults(Game& game) {
    ImGui::SeparatorText("Glass and mechanics");
    const std::vector<Offer> faults = faults_of(game.world(), game.player().id);
    if (faults.empty()) ImGui::TextDisabled("Nothing is broken");
    for (int index = 0; index < std::ssize(faults); ++index) {
        ImGui::PushID(index);
        const JobKind kind = faults[index].job.kind;
        const bool is_bent = kind == JobKind::straighten_side || kind == JobKind::straighten_all;
        if (ImGui::SmallButton(is_bent ? "Straighten" : "Replace")) game.order(faults[index].job);
        ImGui::SameLine();
        ImGui::TextUnformatted(faults[index].words.c_str());
        ImGui::PopID();
    }
}

// A chip for each joint, in the colour of its health.
void draw_joints(Game& game, int part, const PartStatus& status) {
    constexpr std::array kinds = {"Hinge", "Latch", "Mount"};
    const bool is_on = status.state != PartState::loose && status.state != PartState::gone;
    const float height_px = ImGui::GetFontSize();
    for (int index = 0; index < std::ssize(status.joints); ++index) {
        const JointStatus& joint = status.joints[index];
        const Vec3 colour = is_on ? damage_colour(1 - joint.health / full_joint_health) : Vec3(0.35F);
        ImGui::PushID(index);
        if (index > 0) ImGui::SameLine(0, 0.15F * height_px);
        const bool clicked =
            ImGui::ColorButton("joint", opaque(colour), ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                               {0.6F * height_px, height_px});
        const bool can_mend = is_on && joint.health < full_joint_health;
        ImGui::SetItemTooltip("%s: health %.0f, load %.0f N%s", kinds[static_cast<int>(joint.kind)], joint.health,
                              joint.load_n, can_mend ? "\nClick to mend it." : "");
        if (clicked && can_mend) game.order({JobKind::mend_joint, part, index});
        ImGui::PopID();
    }
}

void draw_parts(Game& game) {
    const SharedCarModel model = game.player().model;
    ImGui::SeparatorText("Parts and their joints");
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {0.2F * ImGui::GetFontSize(), 0.12F * ImGui::GetFontSize()});
    if (ImGui::BeginTable("parts", 3, ImGuiTableFlags_SizingFixedFit)) {
        ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch);
        for (int part = 1; part < std::ssize(model->parts); ++part) {
            const PartStatus status = part_status(game.world(), game.player().id, part).value_or(PartStatus{});
            ImGui::PushID(part);
            ImGui::TableNextColumn();
            const Vec3 colour = status.state == PartState::seated ? Vec3(1)
                                : status.state == PartState::open ? damage_colour(0.3F)
                                                                  : damage_colour(0.8F);
            ImGui::TextColored(opaque(colour), "%s", part_words(*model, part).c_str());
            ImGui::TableNextColumn();
            draw_joints(game, part, status);
            ImGui::TableNextColumn();
            for (const Offer& offer : offers_for_part(game.world(), game.player().id, part)) {
                if (ImGui::SmallButton(offer.words.c_str())) game.order(offer.job);
                ImGui::SameLine(0, 0.2F * ImGui::GetFontSize());
            }
            ImGui::PopID();
        }
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
}

} // namespace

void draw_garage_page(Game& game) {
    if (ImGui::Button("Repair everything")) game.order({JobKind::repair_all});
    ImGui::SameLine();
    if (ImGui::Button("Respray")) game.order({JobKind::respray});
    draw_body(game);
    draw_parts(game);
    draw_faults(game);
}

} // namespace crumple::sandbox

#include "bake/panels/names.hpp"
#include "bake/panels/shut_lines.hpp"

#include <algorithm>

namespace crumple::bake::panels {
namespace {

constexpr float land_m = 0.03F; // of shell, left between two panels
constexpr float cowl_m = 0.06F; // between a lid and the glass
constexpr float lid_width_share = 0.74F;
constexpr float shortest_bonnet_m = 0.2F;
constexpr float shortest_deck_m = 0.28F;
constexpr float bed_probe_m = 0.6F; // from the tail

// Height of the skin's lower edge, seen from the front or from behind.
float valance_m(const Layout& layout, float end) {
    constexpr float deepest_m = 0.45F;
    float lowest_m = layout.belt_m;
    for (const Sight& sight : layout.views.sights(end_view(end))) {
        if (sight.out_m > end * layout.end_m(end) - deepest_m) lowest_m = std::min(lowest_m, sight.point_m.y);
    }
    return lowest_m;
}

// Just under the lamps, within the heights that bumpers have.
float bumper_top_m(const Layout& layout, float end) {
    constexpr float tallest_m = 0.42F;
    const float bottom_m = valance_m(layout, end);
    const float face_m = std::max(layout.belt_m - bottom_m, 0.2F);
    const float lowest_m = bottom_m + std::min(0.28F * face_m, 0.6F * tallest_m);
    float top_m = bottom_m + std::min(0.48F * face_m, tallest_m);
    for (const CarMesh& mesh : layout.car.meshes) {
        if (mesh.role != MeshRole::lamp) continue;
        Bounds lamp;
        for (const Vec3 position : mesh.surface.positions) lamp.add(position);
        if (end * (lamp.centre().z - layout.arch_at(end).z_m) > 0 && lamp.high.y > top_m) {
            top_m = std::min(top_m, std::max(lamp.low.y - 0.01F, lowest_m));
        }
    }
    return top_m;
}

// Going towards the nose, the last place before the top of the body drops away.
float brow_m(const Layout& layout, float x_m, float floor_m) {
    constexpr float steepest = 0.9F;
    const float step_m = layout.views.grid().step_m;
    for (const float z_m : steps_down(layout.bounds.high.z, layout.scuttle_m, step_m)) {
        const float height_m = layout.top_m(x_m, z_m);
        const float rise_m = layout.top_m(x_m, z_m - 3 * step_m) - height_m;
        if (height_m > floor_m && rise_m < steepest * 3 * step_m) return z_m - step_m;
    }
    return layout.scuttle_m - step_m;
}

// The narrowest that the flanks get inside a box.
float narrowest_m(const Layout& layout, const Bounds& box) {
    constexpr float flank_facing = 0.8F;
    float found_m = layout.half_width_m;
    for (const Sight& sight : layout.views.sights(from_left)) {
        if (sight.facing > flank_facing && sight.out_m > 0.5F * layout.half_width_m && box.contains(sight.point_m)) {
            found_m = std::min(found_m, sight.out_m);
        }
    }
    return found_m;
}

void add_sides(Cut& cut, float half_width_m) {
    for (const float side : {1.0F, -1.0F}) cut.walls.push_back(inboard_of(half_width_m, side));
}

// z at which the rear of the body rises out of the boot's deck, or the tail where there is no deck.
float deck_front_m(const Layout& layout) {
    const float deck_m = layout.belt_m + 0.4F * (layout.roof_m - layout.belt_m);
    const float step_m = layout.views.grid().step_m;
    float z_m = layout.car.cabin_rear_m;
    while (z_m < layout.car.cabin_front_m && layout.top_m(0, z_m) < deck_m) z_m += step_m;
    // Down the rear window, to where the slope eases.
    while (z_m > layout.bounds.low.z && (layout.top_m(0, z_m) > deck_m ||
                                         layout.top_m(0, z_m) - layout.top_m(0, z_m - 2 * step_m) > 0.6F * step_m)) {
        z_m -= step_m;
    }
    return z_m;
}

// z at which a sloping back turns into the roof, or just inside a cargo box that has a step behind it.
float roof_end_m(const Layout& layout) {
    constexpr float longest_slope_m = 0.9F;
    const float step_m = layout.views.grid().step_m;
    float z_m = layout.bounds.low.z;
    while (z_m < layout.bounds.low.z + longest_slope_m && layout.top_m(0, z_m) < layout.roof_m - 2 * cowl_m)
        z_m += step_m;
    return carries_passengers_only(layout.car.vehicle_class) ? z_m : z_m + 2 * cowl_m;
}

Cut plan_pickup_tailgate(const Layout& layout, Cut cut, float bottom_m) {
    constexpr float thickest_m = 0.3F;
    const float step_m = layout.views.grid().step_m;
    const float bed_m = layout.top_m(0, layout.bounds.low.z + bed_probe_m);
    float inside_m = layout.bounds.low.z + thickest_m;
    while (inside_m < layout.arches.back().z_m && layout.top_m(0, inside_m) > bed_m + cowl_m) inside_m += step_m;
    const bool open_bed = bed_m < layout.belt_m - 2 * cowl_m;
    float half_m = 0;
    while (open_bed && half_m < layout.half_width_m && layout.top_m(half_m, inside_m + step_m) < bed_m + cowl_m) {
        half_m += step_m;
    }
    cut.walls = {above(open_bed ? std::max(bottom_m, bed_m + land_m) : bottom_m), behind(inside_m)};
    add_sides(cut, half_m > 0.5F * layout.half_width_m ? half_m - step_m : lid_width_share * layout.half_width_m);
    cut.outward = {0, 0, -1};
    cut.seen_from = {};
    return cut;
}

} // namespace

Cut plan_bumper(const Body& body, const Layout& layout, float end) {
    constexpr float shallowest_m = 0.15F;
    constexpr float deepest_m = 0.6F;
    const Arch& arch = layout.arch_at(end);
    const float overhang_m = end * (layout.end_m(end) - arch.z_m) - 0.75F * arch.radius_m;
    const float top_m = bumper_top_m(layout, end);
    // The floor of a low, open bed is no part of the bumper.
    const bool low_bed = end < 0 && layout.top_m(0, layout.bounds.low.z + bed_probe_m) < top_m + land_m;
    const float depth_m = std::clamp(low_bed ? 0 : overhang_m, shallowest_m, deepest_m);
    const float back_m = layout.end_m(end) - end * depth_m;
    Cut cut{bumper_name(end),
            PartKind::bumper,
            {0, 0, end},
            {below(top_m), end > 0 ? ahead_of(back_m) : behind(back_m)},
            {end_view(end), from_left, from_right}};
    const int bonnet = body.find_panel("bonnet");
    if (end > 0 && bonnet >= 0 && body.panels[bonnet].sheet.low.y < top_m - shallowest_m) cut.donor = bonnet;
    return cut;
}

std::optional<Cut> plan_bonnet(const Layout& layout) {
    const float rear_m = layout.scuttle_m + cowl_m;
    const float floor_m = bumper_top_m(layout, 1) + land_m;
    const Bounds bay{{0, floor_m, rear_m}, {infinity, infinity, layout.arches.front().z_m}};
    const float half_m = std::min(lid_width_share * layout.half_width_m, narrowest_m(layout, bay) - cowl_m);
    Cut cut{"bonnet", PartKind::bonnet, {0, 1, 0}, {above(floor_m)}, {from_above}};
    add_sides(cut, half_m);

    const float brow_floor_m = std::max(floor_m, 0.5F * (floor_m + layout.top_m(0, rear_m)) - 0.1F);
    const float tip_m = brow_m(layout, 0, brow_floor_m);
    if (tip_m - rear_m < shortest_bonnet_m) {
        if (layout.car.vehicle_class == VehicleClass::bus) return std::nullopt;
        // A flat nose has a hatch between the bumper and the windscreen.
        if (!carries_passengers_only(layout.car.vehicle_class) && layout.car.vehicle_class != VehicleClass::pickup &&
            layout.bounds.high.z - rear_m < shortest_deck_m) {
            return std::nullopt;
        }
        cut.walls.push_back(ahead_of(std::min(rear_m, layout.bounds.high.z - shortest_bonnet_m)));
        cut.walls.push_back(below(layout.belt_m + cowl_m));
        cut.outward = glm::normalize(Vec3(0, 1, 1));
        cut.seen_from = {from_above, from_front};
        return cut;
    }
    cut.walls.push_back(ahead_of(rear_m));
    // The front edge follows the nose's curve, in three straight lengths.
    const float knee_m = 0.5F * half_m;
    const float front_m = std::clamp(brow_m(layout, knee_m, brow_floor_m), 0.5F * (rear_m + tip_m), tip_m);
    const float corner_m = std::clamp(brow_m(layout, half_m, brow_floor_m), 0.5F * (rear_m + front_m), front_m);
    cut.walls.push_back(behind(front_m));
    for (const float side : {1.0F, -1.0F}) {
        const Vec3 inward = glm::normalize(Vec3(side * (corner_m - front_m), 0, knee_m - half_m));
        cut.walls.push_back({inward, {side * knee_m, 0, front_m}});
    }
    return cut;
}

std::optional<Cut> plan_boot(const Layout& layout) {
    constexpr float tailgate_depth_m = 0.3F;
    const VehicleClass kind = layout.car.vehicle_class;
    const float tail_m = layout.bounds.low.z;
    const float bottom_m = bumper_top_m(layout, -1) + land_m;
    Cut cut{"boot", PartKind::boot, glm::normalize(Vec3(0, 1, -1)), {}, {from_above, from_behind}};
    if (kind == VehicleClass::bus) return std::nullopt;
    if (kind == VehicleClass::pickup) return plan_pickup_tailgate(layout, cut, bottom_m);

    const Bounds glass = layout.glazing(PaneKind::rear);
    const float deck_m = (glass.empty() ? deck_front_m(layout) : glass.low.z) - cowl_m;
    if (carries_passengers_only(kind) && deck_m - tail_m > shortest_deck_m) {
        const float lip_m = std::max(bottom_m, 0.5F * (bottom_m + layout.top_m(0, deck_m)) - cowl_m);
        cut.walls = {above(lip_m), behind(deck_m)};
        add_sides(cut, 0.9F * lid_width_share * layout.half_width_m);
        return cut;
    }
    // A tailgate, from the bumper to the roof, with the rear window in it.
    const bool glazed = !glass.empty() && glass.low.z < layout.arches.back().z_m;
    const float front_m = std::max(glazed ? glass.high.z + land_m : roof_end_m(layout), tail_m + tailgate_depth_m);
    const float roof_m = layout.top_m(0, front_m + cowl_m);
    const float top_m = glazed ? std::max(glass.high.y + land_m, roof_m - 2 * cowl_m) : roof_m - 2 * cowl_m;
    if (!glazed && top_m < layout.belt_m) return std::nullopt; // a flat bed
    const float flanks_m = narrowest_m(layout, {{0, bottom_m, tail_m}, {infinity, top_m, front_m}});
    const float wanted_m = glazed ? glass.high.x + land_m : 0.85F * layout.half_width_m;
    cut.walls = {above(bottom_m), below(top_m), behind(front_m)};
    add_sides(cut, std::min(std::max(wanted_m, 0.6F * layout.half_width_m), flanks_m - land_m));
    cut.outward = {0, 0, -1};
    cut.seen_from = {from_behind};
    cut.glass = PaneKind::rear;
    return cut;
}

std::optional<Cut> plan_fender(const Body& body, const Layout& layout, float side) {
    const int bonnet = body.find_panel("bonnet");
    const Arch& arch = layout.arches.front();
    if (bonnet < 0 || layout.scuttle_m > arch.z_m + 0.5F * arch.radius_m) return std::nullopt;
    const Bounds& lid = body.panels[bonnet].sheet;
    const float inner_m = std::max(lid.high.x, -lid.low.x) + land_m;
    if (inner_m > layout.half_width_m) return std::nullopt; // a clamshell bonnet takes in the wings

    const int door = body.find_panel(door_name(0, side));
    const float rear_m = door < 0 ? arch.z_m - arch.radius_m - cowl_m : body.panels[door].sheet.high.z + land_m;
    const float front_m = std::min(arch.z_m + arch.radius_m + 2 * cowl_m, lid.high.z - cowl_m);
    if (rear_m > arch.z_m) return std::nullopt;
    return Cut{
        fender_name(1, side),
        PartKind::fender,
        {side, 0, 0},
        {ahead_of(rear_m), behind(front_m), above(layout.sill_m + 3 * land_m),
         below(std::max(layout.top_m(side * inner_m, lid.low.z), layout.belt_m - cowl_m)), outboard_of(inner_m, side)},
        {side_view(side), from_above}};
}

} // namespace crumple::bake::panels

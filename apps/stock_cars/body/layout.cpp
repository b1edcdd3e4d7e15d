// Divides the skin into panels. Each claims its region from what is still the shell's, so the order matters.
#include "body/body.hpp"

#include <algorithm>

namespace crumple::stock {
namespace {

constexpr float longest_edge_m = 0.135F;
constexpr int shell = 0;
constexpr float surround_m = 0.022F;    // the black border of a window
constexpr float window_sill_m = 0.012F; // above the deck
// Lines along the roof rail, as multiples of its radius.
constexpr float door_top = -0.4F;
constexpr float window_top = -0.75F;
constexpr float windscreen_edge = 0.5F;

class Layout {
public:
    explicit Layout(Body& body) : body_(body), surface_(body.surface), design_(body.surface.design()) {}

    void run() {
        add_crease_loops();
        add_fillet_loops();
        cut_underside();
        cut_windscreen();
        cut_doors();
        cut_back();
        cut_fascia(End::front, design_.front, "bumper_front", "headlamp");
        cut_fascia(End::rear, design_.rear, "bumper_rear", "tail_lamp");
        cut_bonnet_and_fenders();
        cut_side_windows();
        add_cladding();
        body_.sheet.split_edges_longer_than(longest_edge_m);
    }

private:
    Faces faces(Vec3 point) const { return surface_.faces(point); }
    float past_rail(Vec3 point, float line) const {
        return faces(point).rail() - line * design_.greenhouse.rail_radius_m;
    }

    int claim(const Panel& panel, Finish finish, const Field& region, int from = shell) {
        const int index = int(body_.panels.size());
        body_.panels.push_back(panel);
        body_.sheet.trim(
            region, [&](const Facet& facet) { return facet.panel == from; },
            [&](Facet& facet) {
                facet.panel = index;
                facet.finish = finish;
            });
        return index;
    }

    void refinish(Finish finish, const Field& region) {
        body_.sheet.trim(
            region,
            [&](const Facet& facet) {
                return facet.finish != finish && body_.panels[facet.panel].build == Build::hemmed;
            },
            [&](Facet& facet) { facet.finish = finish; });
    }

    void glaze(const std::string& name, const Field& opening, int from) {
        const Field pane = [&](Vec3 p) { return opening(p) + surround_m; };
        claim({name, body_.panels[from].node, Build::pane}, Finish::glass, pane, from);
    }

    Field in_wrap_view(End end, const Outline& outline) const {
        return [this, end, &outline](Vec3 p) { return outline.distance(surface_.wrap_view(end, p)); };
    }

    void add_crease_loops() {
        Sheet& sheet = body_.sheet;
        const auto on_side = [&](Vec3 p) { return faces(p).side > -0.2F && faces(p).floor < -0.01F; };
        sheet.add_edge_loop([&](Vec3 p) { return surface_.arch_distance(p) - Surface::arch_lip_m; }, on_side);
        for (const Crease& crease : design_.hull.creases) {
            sheet.add_edge_loop([&](Vec3 p) { return p.y - crease.height_m(p.z); },
                                [&](Vec3 p) { return p.z < crease.front_m && p.z > crease.rear_m && on_side(p); });
        }
        sheet.add_edge_loop([&](Vec3 p) { return surface_.bonnet_crease_distance(p); },
                            [&](Vec3 p) { return p.z > 0 && faces(p).deck > -0.06F && faces(p).cabin > -0.01F; });
        for (const End end : {End::front, End::rear}) {
            const EndShape& shape = end == End::front ? design_.hull.nose : design_.hull.tail;
            const auto on_end = [&](Vec3 p) {
                return p.z * sign_of(end) > 0 &&
                       faces(p).side - faces(p).end < 0.8F * blend_reach * shape.corner_radius_m;
            };
            for (const Ledge& ledge : shape.ledges) {
                sheet.add_edge_loop([&](Vec3 p) { return p.y - ledge.height_m; }, on_end);
                sheet.add_edge_loop([&](Vec3 p) { return p.y - ledge.height_m - 0.7F * ledge.fade_above_m; }, on_end);
            }
        }
        for (const Outline& window : design_.greenhouse.blind_windows) {
            for (const float inside_m : {0.0F, Surface::bevel_m}) {
                sheet.trim([&](Vec3 p) { return window.distance(side_view(p)) + inside_m; },
                           [](const Facet&) { return true; }, [](Facet&) {});
            }
        }
    }

    void add_fillet_loops() {
        Sheet& sheet = body_.sheet;
        const auto near_deck = [&](Vec3 p) { return faces(p).deck > -0.3F; };
        for (const float across : {-0.8F, 0.8F}) {
            const float offset_m = across * Surface::waist_radius_m;
            sheet.add_edge_loop([&](Vec3 p) { return faces(p).hull - faces(p).cabin + offset_m; }, near_deck);
        }
        for (const float across : {-1.55F, -0.75F, 0.0F, 0.8F}) {
            const float offset_m = across * design_.hull.shoulder_radius_m;
            sheet.add_edge_loop([&](Vec3 p) { return faces(p).wall - faces(p).deck + offset_m; },
                                [&](Vec3 p) { return faces(p).hull < 0.012F && near_deck(p); });
        }
        const float corner_m = design_.hull.tail.corner_radius_m;
        const bool square_tail = corner_m < 2 * design_.mesh_edge_m;
        for (const float across : {-0.6F, 0.0F, 0.6F}) {
            sheet.add_edge_loop(
                [&](Vec3 p) { return faces(p).side - faces(p).end + across * corner_m; },
                [&](Vec3 p) { return square_tail && p.z < 0 && faces(p).floor < -0.02F && faces(p).rail() < 0; });
        }
        const auto at_back = [&](Vec3 p) { return faces(p).deck > 0 && faces(p).cabin_back > -0.15F; };
        for (const float line : {-1.3F, 1.3F}) sheet.add_edge_loop([&](Vec3 p) { return past_rail(p, line); }, at_back);
        const Slab& back = design_.greenhouse.back;
        const bool upright_back = back.from.y - back.to.y > back.from.x - back.to.x;
        for (const float across : {-1.3F, -0.45F, 0.45F, 1.3F}) {
            const float offset_m = across * design_.greenhouse.back_radius_m;
            sheet.add_edge_loop([&](Vec3 p) { return faces(p).cabin_front - faces(p).cabin_back + offset_m; },
                                [&](Vec3 p) { return upright_back && at_back(p) && faces(p).rail() > -0.05F; });
        }
        for (const float line : {door_top, windscreen_edge}) {
            sheet.add_edge_loop([&](Vec3 p) { return past_rail(p, line); }, [&](Vec3 p) { return faces(p).deck > 0; });
        }
    }

    void cut_underside() {
        const float wall_m = well_wall_m(design_.wheels);
        claim({"body", {}, Build::hole}, Finish::underseal,
              [&](Vec3 p) { return std::max(surface_.arch_distance(p), wall_m - p.x); });
        claim({"floor", "body", Build::floor}, Finish::floor_pan,
              [&](Vec3 p) { return faces(p).wall - faces(p).floor - 0.012F; });
    }

    void cut_windscreen() {
        constexpr float scuttle_m = 0.035F;
        const auto between_pillars = [&](Vec3 p) {
            const float header = design_.openings.windscreen_top_m - 0.22F * p.x * p.x - p.z;
            return rounded_max(-past_rail(p, windscreen_edge), header, 0.04F);
        };
        const Field opening = [&](Vec3 p) { return rounded_max(between_pillars(p), -faces(p).deck, 0.03F); };
        glaze("windscreen", opening, shell);
        refinish(Finish::gloss_black, [&](Vec3 p) {
            return std::max({between_pillars(p), faces(p).cabin - scuttle_m, -faces(p).deck - 0.05F});
        });
    }

    void cut_doors() {
        for (const Door& door : design_.flank.doors) {
            doors_.push_back(claim({door.name, {}, Build::hemmed, Finish::cabin_trim}, Finish::paint, [&](Vec3 p) {
                return rounded_max(door.outline.distance(side_view(p)), past_rail(p, door_top), 0.01F);
            }));
        }
    }

    void cut_back() {
        const Openings& openings = design_.openings;
        const Back back = openings.back;
        if (back == Back::open_bed) {
            claim({"body", {}, Build::hole}, Finish::plastic, [&](Vec3 p) {
                const Faces near = faces(p);
                return rounded_max(std::max(near.side, near.end) + bed_wall_m, p.z - design_.cabin.bulkhead_m + 0.2F,
                                   0.02F);
            });
        }
        const char* name = back == Back::boot ? "boot" : back == Back::cargo_doors ? "door_cargo_left" : "tailgate";
        lid_ = claim({name, back == Back::cargo_doors ? "cargo_doors" : ""}, Finish::paint, [&](Vec3 p) {
            const float drawn = rounded_max(openings.lid.distance(Vec2(p)), p.z - openings.lid_front_m, 0.03F);
            const float under_window = std::min(0.02F - faces(p).cabin_back, faces(p).deck + 0.05F);
            return back == Back::boot ? rounded_max(drawn, under_window, 0.01F) : drawn;
        });
        const Field window = [&](Vec3 p) { return std::max(openings.rear_window.distance(Vec2(p)), p.z); };
        const bool in_lid = back == Back::hatch || back == Back::cargo_doors;
        glaze(back == Back::cargo_doors ? "window_cargo_left" : "rear_window", window, in_lid ? lid_ : shell);
        refinish(Finish::gloss_black, window);
    }

    void cut_fascia(End end, const Fascia& fascia, const std::string& bumper_name, const std::string& lamp_name) {
        const Finish lens = end == End::front ? Finish::clear_lens : Finish::red_lens;
        const Finish housing = end == End::front ? Finish::headlamp : Finish::tail_lamp;
        claim({lamp_name + "_left", "body", Build::lamp, housing}, lens, in_wrap_view(end, fascia.lamp));
        if (end == End::rear && (design_.openings.back == Back::boot || design_.openings.back == Back::hatch)) {
            claim({lamp_name + "_inner_left", body_.panels[lid_].node, Build::lamp, housing}, lens,
                  in_wrap_view(end, fascia.lamp), lid_);
        }
        const int bumper = claim({bumper_name}, fascia.bumper_finish, in_wrap_view(end, fascia.bumper));
        for (const Intake& intake : fascia.intakes) {
            const Field region = in_wrap_view(end, intake.outline);
            claim({bumper_name, {}, Build::recess}, Finish::underseal, region, bumper);
            claim({"grille", "body", Build::recess}, Finish::underseal, region);
        }
        for (const Patch& patch : fascia.patches) refinish(patch.finish, in_wrap_view(end, patch.outline));
    }

    void cut_bonnet_and_fenders() {
        constexpr float fender_top_m = 0.11F;
        claim({"bonnet"}, Finish::paint, [&](Vec3 p) {
            const Faces near = faces(p);
            const float behind = std::max(0.035F - near.cabin, design_.cabin.firewall_m - 0.3F - p.z);
            return std::max({near.side + fender_top_m, design_.openings.bonnet_lip_m - p.y, behind});
        });
        // The fender runs back to the front door, between the sill and the foot of the pillar.
        const std::vector<Vec2>& door = design_.flank.doors.front().outline.points();
        const float sill_m = std::ranges::min(door, {}, [](Vec2 point) { return point.y; }).y;
        const float door_front_m = std::ranges::max(door, {}, [](Vec2 point) { return point.x; }).x;
        claim({"fender_front_left"}, Finish::paint, [&](Vec3 p) {
            const Faces near = faces(p);
            const float pillar = std::min(0.035F - near.cabin, near.deck + 0.05F);
            return std::max({door_front_m - 0.2F - p.z, sill_m + 0.04F - p.y, pillar, 0.55F - p.x});
        });
    }

    void cut_side_windows() {
        const Flank& flank = design_.flank;
        const Field opening = [&](Vec3 p) {
            const float frame = rounded_max(past_rail(p, window_top), window_sill_m - faces(p).deck, 0.012F);
            return rounded_max(frame, flank.windows.distance(side_view(p)), 0.02F);
        };
        const Field between_pillars = [&](Vec3 p) {
            float distance = opening(p);
            for (const Pillar& pillar : flank.pillars) {
                const float clear = distance_to_segment(side_view(p), pillar.foot, pillar.head) - 0.5F * pillar.width_m;
                distance = rounded_max(distance, -clear - surround_m, 0.012F);
            }
            return distance;
        };
        for (const int door : doors_) {
            const std::string place = body_.panels[door].node.substr(std::string_view("door").size());
            glaze("window" + place, between_pillars, door);
        }
        glaze("window_quarter_left", between_pillars, shell);
        constexpr float bright_trim_m = 0.012F;
        if (flank.bright_window_trim) refinish(Finish::chrome, [&](Vec3 p) { return opening(p) - bright_trim_m; });
        refinish(Finish::gloss_black, opening);
    }

    void add_cladding() {
        for (const Patch& patch : design_.flank.patches) {
            refinish(patch.finish, [&](Vec3 p) { return patch.outline.distance(side_view(p)); });
        }
        const float band_m = design_.wheels.arch_cladding_m;
        if (band_m > 0) refinish(Finish::plastic, [&](Vec3 p) { return surface_.arch_distance(p) - band_m; });
    }

    Body& body_;
    const Surface& surface_;
    const Design& design_;
    std::vector<int> doors_;
    int lid_ = shell;
};

} // namespace

float well_wall_m(const Wheels& wheels) {
    constexpr float steering_room_m = 0.13F;
    return wheels.outer_face_m - wheels.width_m - steering_room_m;
}

Body lay_out_panels(const Surface& surface) {
    Body body{surface, Sheet(surface, surface.design().mesh_edge_m), {{"body", {}, Build::hemmed, Finish::cabin_trim}}};
    Layout(body).run();
    return body;
}

} // namespace crumple::stock

#include "bake/panels/modelled_parts.hpp"

#include "bake/panels/names.hpp"

#include <algorithm>

namespace crumple::bake::panels {
namespace {

constexpr float smallest_candidate_m = 0.45F; // diagonal
constexpr float hinted_share = 0.5F;          // of the visible area that a candidate without a hint must show

// What is seen of some pieces, glass and lamps aside.
struct Showing {
    std::array<float, all_views.size()> area_m2{};
    Bounds on_flank;       // where it is seen from the side, below the windows
    Bounds on_centre_line; // where it is seen from above, in the middle of the car

    float over_skin_m2 = 0; // behind the cabin

    void add(const Showing& other) {
        over_skin_m2 += other.over_skin_m2;
        for (const View view : all_views) area_m2[view] += other.area_m2[view];
        on_flank.add(other.on_flank);
        on_centre_line.add(other.on_centre_line);
    }
};

// A node with all that is under it, or one piece.
struct Candidate {
    std::vector<int> pieces;
    int node = -1;
    bool whole_node = false;
    Bounds bounds;
    Showing showing;
};

// Whether the painted skin goes on under a place that is seen from above.
bool has_skin_under(const Body& body, const FaceTree& tree, const Sight& sight) {
    constexpr float reach_m = 0.5F;
    const Hit hit = tree.cast(sight.point_m, {0, -1, 0}, reach_m, [&](int f) {
        return body.pieces[body.faces[f].piece].visible_m2 > body.pieces[sight.piece].visible_m2;
    });
    return hit && body.mesh_of(body.faces[hit.face]).role == MeshRole::paint &&
           body.area_normal(body.faces[hit.face]).y > 0;
}

std::vector<Showing> measure_showings(const Body& body, const Layout& layout, const FaceTree& tree) {
    constexpr float centre_share = 0.15F;
    std::vector<Showing> showings(body.pieces.size());
    for (const View view : all_views) {
        for (const Sight& sight : layout.views.sights(view)) {
            if (sight.piece < 0 || body.pieces[sight.piece].role != MeshRole::trim) continue;
            if (axis_of(view) == 0 && sight.out_m < 0) continue;
            Showing& showing = showings[sight.piece];
            showing.area_m2[view] += layout.views.sight_area_m2();
            if (axis_of(view) == 0 && sight.point_m.y < layout.belt_m) showing.on_flank.add(sight.point_m);
            if (view == from_above && sight.point_m.z < layout.car.cabin_rear_m && has_skin_under(body, tree, sight)) {
                showing.over_skin_m2 += layout.views.sight_area_m2();
            }
            if (view == from_above && std::abs(sight.point_m.x) < centre_share * layout.half_width_m) {
                showing.on_centre_line.add(sight.point_m);
            }
        }
    }
    return showings;
}

// Nodes come first, parents before children, and then single pieces.
std::vector<Candidate> list_candidates(const Body& body, const Layout& layout, const FaceTree& tree) {
    const std::vector<Showing> showings = measure_showings(body, layout, tree);
    const std::vector<DraftNode>& nodes = body.draft.nodes;
    std::vector<Candidate> candidates(nodes.size());
    for (int p = 0; p < static_cast<int>(body.pieces.size()); ++p) {
        const Piece& piece = body.pieces[p];
        if (piece.pinned || body.part_of(piece) != shell) continue;
        for (int node = piece.node; node >= 0; node = nodes[node].parent) {
            Candidate& group = candidates[node];
            group.node = node;
            group.whole_node = true;
            group.pieces.push_back(p);
            group.bounds.add(piece.bounds);
            group.showing.add(showings[p]);
        }
        if (piece.visible_m2 > 0) candidates.push_back({{p}, piece.node, false, piece.bounds, showings[p]});
    }
    std::erase_if(candidates, [](const Candidate& candidate) {
        return candidate.pieces.empty() || diagonal_m(candidate.bounds) < smallest_candidate_m;
    });
    return candidates;
}

// Each test below returns the area that the candidate shows as that kind of panel, over the least that it must show:
// 0 where it has the wrong size or place.
class Shapes {
public:
    Shapes(const Layout& layout, const Candidate& candidate)
        : layout_(layout), box_(candidate.bounds), showing_(candidate.showing) {}

    float door(float side) const {
        constexpr float shortest_m = 0.45F;
        constexpr float longest_m = 2.0F;
        constexpr float overhang_m = 0.45F;
        const Bounds& flank = showing_.on_flank;
        const float waist_m = layout_.belt_m - layout_.sill_m;
        if (!on_side(side) || flank.empty() || flank.size().z < shortest_m || box_.size().z > longest_m) return 0;
        if (flank.size().y < 0.45F * waist_m || flank.low.y > layout_.sill_m + 0.5F * waist_m) return 0;
        if (flank.centre().z > layout_.scuttle_m || flank.high.z > layout_.scuttle_m + overhang_m) return 0;
        if (wraps(layout_.arches.back()) || (wraps(layout_.arches.front()) && !cab_over_axle())) return 0;
        if (flank.centre().z < layout_.arches.back().z_m) return 0;
        const bool beside_seats = flank.centre().z > layout_.car.cabin_rear_m;
        if (!beside_seats && layout_.car.vehicle_class != VehicleClass::van) return 0;
        return showing_.area_m2[side_view(side)] / (0.55F * flank.size().z * flank.size().y);
    }

    float front_fender(float side) const {
        constexpr float least_m2 = 0.08F;
        const Arch& arch = layout_.arches.front();
        if (!on_side(side) || !wraps(arch) || box_.low.z < arch.z_m - arch.radius_m - 0.7F) return 0;
        const bool only_trims_arch = box_.high.y < layout_.top_m(side * 0.8F * layout_.half_width_m, arch.z_m) - 0.1F;
        return only_trims_arch ? 0 : showing_.area_m2[side_view(side)] / least_m2;
    }

    float rear_fender(float side) const {
        constexpr float least_m2 = 0.15F;
        constexpr float longest_m = 2.0F;
        if (!on_side(side) || !wraps(layout_.arches.back()) || box_.size().z > longest_m) return 0;
        return showing_.area_m2[side_view(side)] / least_m2;
    }

    float bonnet() const {
        constexpr float cowl_m = 0.6F; // a bonnet's corners may reach this far back, round the windscreen
        const Bounds& top = showing_.on_centre_line;
        const float room_m = layout_.bounds.high.z - layout_.scuttle_m;
        if (!spans(0.45F) || top.empty() || box_.low.z < layout_.scuttle_m - cowl_m) return 0;
        if (box_.high.y > glm::mix(layout_.belt_m, layout_.roof_m, 0.6F)) return 0; // a whole cab
        if (top.size().z < 0.3F * room_m || box_.low.z > layout_.scuttle_m + 0.45F * room_m) return 0;
        return showing_.area_m2[from_above] / std::max(0.45F * layout_.half_width_m * room_m, 0.1F);
    }

    float boot() const {
        constexpr float least_m2 = 0.28F; // a short saloon lid, partly under its spoiler
        constexpr float tail_m = 0.45F;
        const float waist_m = layout_.belt_m - layout_.sill_m;
        if (!spans(0.45F) || box_.low.z > layout_.bounds.low.z + tail_m) return 0;
        if (box_.high.z > layout_.arches.back().z_m + 1.0F || box_.high.y < layout_.sill_m + 0.8F * waist_m) return 0;
        if (wraps(layout_.arches.back()) && box_.low.y < layout_.arches.back().y_m) return 0;
        if (layout_.car.vehicle_class == VehicleClass::pickup && box_.size().z > tail_m) return 0; // the bed
        if (rides_on_tail() || has_air_under()) return 0;
        return (showing_.area_m2[from_above] + showing_.area_m2[from_behind]) / least_m2;
    }

    float spoiler() const {
        constexpr float least_m2 = 0.15F;
        return rides_on_tail() && !is_block() ? showing_.area_m2[from_above] / least_m2 : 0;
    }

    // One of a van's pair.
    float back_door(float side) const {
        constexpr float depth_m = 0.5F;
        constexpr float least_height_m = 0.7F;
        const float inner_m = std::min(side * box_.low.x, side * box_.high.x);
        if (std::abs(inner_m) > 0.3F * layout_.half_width_m || box_.size().x < 0.5F * layout_.half_width_m) return 0;
        if (box_.high.z > layout_.bounds.low.z + depth_m || box_.size().y < least_height_m) return 0;
        return showing_.area_m2[from_behind] / (0.5F * box_.size().x * box_.size().y);
    }

    float bumper(float end) const {
        constexpr float least_height_m = 0.09F;
        constexpr float tip_m = 0.2F;
        const float waist_m = layout_.belt_m - layout_.sill_m;
        const float outer_m = end > 0 ? box_.high.z : box_.low.z;
        const float inner_m = end > 0 ? box_.low.z : box_.high.z;
        if (!spans(0.7F) || end * (layout_.end_m(end) - outer_m) > tip_m) return 0;
        if (end * (inner_m - layout_.arch_at(end).z_m) < -0.1F) return 0;
        if (box_.low.y > layout_.sill_m + 0.5F * waist_m || box_.high.y > layout_.belt_m + 0.05F) return 0;
        return showing_.area_m2[end_view(end)] / (least_height_m * 2 * layout_.half_width_m);
    }

private:
    bool rides_on_tail() const {
        constexpr float deepest_m = 0.8F;
        if (!spans(0.6F) || box_.centre().z > layout_.arches.back().z_m || box_.size().z > deepest_m) return false;
        if (box_.high.y < layout_.belt_m || box_.size().y > deepest_m) return false;
        return showing_.over_skin_m2 > 0.5F * showing_.area_m2[from_above] || has_air_under();
    }
    // From behind, a lid has bodywork just under it, and a wing has not.
    bool has_air_under() const {
        const float step_m = layout_.views.grid().step_m;
        const std::vector<float> across_m = steps_down(box_.high.x, box_.low.x, step_m);
        const auto open = std::ranges::count_if(across_m, [&](float x_m) {
            return layout_.views.at(from_behind, Vec3(x_m, box_.low.y - 2 * step_m, 0)).out_m < -box_.high.z;
        });
        return 2 * open > std::ssize(across_m);
    }
    // Tall and solid from behind, as an engine or a tank is.
    bool is_block() const {
        constexpr float thickest_blade_m = 0.3F;
        return showing_.area_m2[from_behind] > thickest_blade_m * box_.size().x;
    }
    bool on_side(float side) const {
        return std::min(side * box_.low.x, side * box_.high.x) > 0.1F * layout_.half_width_m &&
               std::max(side * box_.low.x, side * box_.high.x) > 0.85F * layout_.half_width_m;
    }
    bool spans(float share) const { return std::min(box_.high.x, -box_.low.x) > share * layout_.half_width_m; }
    bool wraps(const Arch& arch) const {
        return box_.low.z < arch.z_m - 0.5F * arch.radius_m && box_.high.z > arch.z_m + 0.5F * arch.radius_m;
    }
    bool cab_over_axle() const { return layout_.scuttle_m > layout_.arches.front().z_m + 0.3F; }

    const Layout& layout_;
    const Bounds& box_;
    const Showing& showing_;
};

class Search {
public:
    Search(Body& body, const Layout& layout, const FaceTree& tree)
        : body_(body), layout_(layout), all_(list_candidates(body, layout, tree)) {}

    void run() {
        for (const float side : {1.0F, -1.0F}) {
            find_doors(side);
            find_one(back_door_name(side), PartKind::door, {0, 0, -1},
                     [&](const Shapes& shapes) { return shapes.back_door(side); });
        }
        find_one("bonnet", PartKind::bonnet, {0, 1, 0}, [](const Shapes& shapes) { return shapes.bonnet(); });
        for (const float end : {1.0F, -1.0F}) {
            find_one(bumper_name(end), PartKind::bumper, {0, 0, end},
                     [&](const Shapes& shapes) { return shapes.bumper(end); });
        }
        if (std::ranges::none_of(body_.panels, &Panel::is_back_door)) {
            find_one("boot", PartKind::boot, glm::normalize(Vec3(0, 1, -1)),
                     [](const Shapes& shapes) { return shapes.boot(); });
        }
        if (const int boot = body_.find_panel("boot"); boot >= 0) add_lower_face(boot);
        // On a modelled lid, a spoiler is trim that the lid carries.
        if (body_.find_panel("boot") < 0) {
            find_one("spoiler", PartKind::other, {0, 1, 0}, [](const Shapes& shapes) { return shapes.spoiler(); });
        }
        for (const float side : {1.0F, -1.0F}) {
            find_one(fender_name(1, side), PartKind::fender, {side, 0, 0},
                     [&](const Shapes& shapes) { return shapes.front_fender(side); });
            // A rear quarter is welded on, unless its name says otherwise.
            find_one(
                fender_name(-1, side), PartKind::fender, {side, 0, 0},
                [&](const Shapes& shapes) { return shapes.rear_fender(side); }, true);
        }
    }

private:
    using Test = std::function<float(const Shapes&)>;

    bool hinted(const Candidate& candidate, PartKind kind) const {
        const std::vector<DraftNode>& nodes = body_.draft.nodes;
        if (candidate.whole_node && kind == PartKind::door && nodes[candidate.node].animated_axis) return true;
        for (int node = candidate.node; node >= 0; node = nodes[node].parent) {
            if (names_kind(nodes[node].name, kind)) return true;
        }
        return false;
    }

    bool is_free(const Candidate& candidate) const {
        return std::ranges::all_of(candidate.pieces, [&](int p) { return body_.part_of(body_.pieces[p]) == shell; });
    }

    // The piece that shows most stands for the sheet.
    Bounds sheet_of(const Candidate& candidate) const {
        const auto shown_m2 = [&](int p) {
            return body_.pieces[p].role == MeshRole::trim ? body_.pieces[p].visible_m2 : 0;
        };
        const float most_m2 = shown_m2(std::ranges::max(candidate.pieces, {}, shown_m2));
        Bounds sheet;
        for (const int p : candidate.pieces) {
            if (shown_m2(p) >= 0.3F * most_m2) sheet.add(body_.pieces[p].bounds);
        }
        return sheet;
    }

    std::vector<const Candidate*> passing(PartKind kind, const Test& test, bool needs_hint) const {
        std::vector<std::pair<float, const Candidate*>> scored;
        for (const Candidate& candidate : all_) {
            const float score = test(Shapes(layout_, candidate));
            if (score < hinted_share || !is_free(candidate)) continue;
            const bool hint = hinted(candidate, kind);
            if (!hint && (needs_hint || score < 1)) continue;
            const Showing& showing = candidate.showing;
            const float shown_m2 = *std::ranges::max_element(showing.area_m2);
            scored.emplace_back(hint ? 2 * shown_m2 : shown_m2, &candidate);
        }
        std::ranges::stable_sort(scored, std::greater{}, [](const auto& entry) { return entry.first; });
        std::vector<const Candidate*> best_first;
        best_first.reserve(scored.size());
        for (const auto& entry : scored) best_first.push_back(entry.second);
        return best_first;
    }

    void take(const Candidate& candidate, const std::string& name, PartKind kind, Vec3 outward) {
        if (body_.find_panel(name) >= 0) return;
        const int part = body_.add_panel(
            {{name, kind, PartOrigin::mesh}, outward, sheet_of(candidate), candidate.whole_node ? candidate.node : -1});
        for (const int p : candidate.pieces) body_.assign(body_.pieces[p], part);
    }

    void find_one(const std::string& name, PartKind kind, Vec3 outward, const Test& test, bool needs_hint = false) {
        const std::vector<const Candidate*> found = passing(kind, test, needs_hint);
        if (!found.empty()) take(*found.front(), name, kind, outward);
    }

    // A bar of lamps may part the upright face of a boot lid from its top.
    void add_lower_face(int boot) {
        constexpr float slack_m = 0.2F;
        constexpr float least_m2 = 0.05F;
        Panel& lid = body_.panels[boot];
        if (lid.part.origin == PartOrigin::cut || lid.node >= 0) return;
        for (const Candidate& face : all_) {
            const Bounds& box = face.bounds;
            const bool as_wide = std::abs(box.size().x - lid.sheet.size().x) < slack_m;
            const bool just_under =
                std::abs(box.high.y - lid.sheet.low.y) < slack_m && box.high.z < lid.sheet.low.z + slack_m;
            if (face.whole_node || !as_wide || !just_under || face.showing.area_m2[from_behind] < least_m2 ||
                !is_free(face))
                continue;
            body_.assign(body_.pieces[face.pieces.front()], boot);
            lid.sheet.add(box);
            return;
        }
    }

    // Whether a node holds two doors, one behind the other.
    static bool holds_several(const Candidate& group, const std::vector<const Candidate*>& doors) {
        std::vector<Bounds> inside;
        for (const Candidate* door : doors) {
            if (door->whole_node || !std::ranges::binary_search(group.pieces, door->pieces.front())) continue;
            const Bounds& flank = door->showing.on_flank;
            if (std::ranges::any_of(inside, [&](const Bounds& other) { return !same_opening(flank, other); })) {
                return true;
            }
            inside.push_back(flank);
        }
        return false;
    }

    static bool same_opening(const Bounds& a, const Bounds& b) {
        const float shared_m = std::min(a.high.z, b.high.z) - std::max(a.low.z, b.low.z);
        return shared_m > 0.5F * std::min(a.size().z, b.size().z);
    }

    void find_doors(float side) {
        const std::vector<const Candidate*> found =
            passing(PartKind::door, [&](const Shapes& shapes) { return shapes.door(side); }, false);
        std::vector<const Candidate*> doors;
        for (const Candidate* door : found) {
            const bool taken = std::ranges::any_of(doors, [&](const Candidate* other) {
                return same_opening(door->showing.on_flank, other->showing.on_flank);
            });
            if (!taken && !holds_several(*door, found)) doors.push_back(door);
        }
        std::ranges::sort(doors, std::greater{}, [](const Candidate* door) { return door->bounds.centre().z; });
        // A door that the user gave keeps its place in the count.
        int rank = 0;
        for (const Candidate* door : doors) {
            for (int given = 0; (given = body_.find_panel(door_name(rank, side))) >= 0; ++rank) {
                if (body_.panels[given].sheet.centre().z < door->bounds.high.z) break;
            }
            if (is_free(*door)) take(*door, door_name(rank++, side), PartKind::door, {side, 0, 0});
        }
    }

    Body& body_;
    const Layout& layout_;
    std::vector<Candidate> all_;
};

} // namespace

void find_modelled_parts(Body& body, const Layout& layout, const FaceTree& tree) {
    Search(body, layout, tree).run();
}

} // namespace crumple::bake::panels

#include "bake/panels/modelled_parts.hpp"

#include <algorithm>

namespace crumple::bake::panels {
namespace {

constexpr int samples_per_piece = 12;
constexpr int votes_needed = 9;
constexpr float edge_margin_m = 0.06F;
constexpr float outer_reach_m = 0.35F; // mirrors and spoilers
constexpr float door_depth_m = 0.2F;   // door cards and armrests
constexpr float sheet_depth_m = 0.09F;
constexpr float window_share_on_door = 0.7F;

float inner_reach_m(const Panel& panel) {
    return panel.part.kind == PartKind::door ? door_depth_m : sheet_depth_m;
}

// Where the things that a panel carries can lie.
Bounds territory(const Panel& panel) {
    if (panel.part.origin == PartOrigin::cut) return {};
    Bounds swept = panel.sheet;
    for (const float shift_m : {outer_reach_m, -inner_reach_m(panel)}) {
        swept.add(Bounds{panel.sheet.low + shift_m * panel.outward, panel.sheet.high + shift_m * panel.outward});
    }
    return swept.grown(edge_margin_m);
}

bool encloses(const Bounds& outer, const Bounds& inner) {
    return outer.contains(inner.low) && outer.contains(inner.high);
}

// Points spread evenly over the piece's area.
std::vector<Vec3> sample(const Body& body, const Piece& piece) {
    std::vector<Vec3> points;
    float passed_m2 = 0;
    for (const int f : piece.faces) {
        passed_m2 += body.area_m2(body.faces[f]);
        while (points.size() < samples_per_piece &&
               passed_m2 * samples_per_piece >= (static_cast<float>(points.size()) + 0.5F) * piece.area_m2) {
            points.push_back(centroid(body.corners(body.faces[f])));
        }
    }
    return points;
}

// A frameless window lies as near to the roof as to its door, so windows go by their place alone.
bool carries_window(const Panel& panel, PaneKind kind, const Bounds& glass) {
    const Bounds& sheet = panel.sheet;
    if (panel.part.origin == PartOrigin::cut) return false;
    if (panel.part.kind == PartKind::boot || panel.is_back_door())
        return kind == PaneKind::rear && encloses(sheet.grown(edge_margin_m), glass);
    if (panel.part.kind != PartKind::door || kind != PaneKind::side) return false;
    const float shared_m = std::min(sheet.high.z, glass.high.z) - std::max(sheet.low.z, glass.low.z);
    return glass.centre().x * panel.outward.x > 0 && shared_m > window_share_on_door * glass.size().z &&
           glass.low.y < sheet.high.y + outer_reach_m;
}

void attach_windows(Body& body, std::vector<Bounds>& territories) {
    for (const Piece& piece : body.pieces) {
        if (piece.pane < 0 || piece.pinned || body.part_of(piece) != shell) continue;
        for (int part = 1; part < static_cast<int>(body.panels.size()); ++part) {
            if (!carries_window(body.panels[part], body.draft.car.panes[piece.pane].kind, piece.bounds)) continue;
            body.assign(piece, part);
            territories[part].add(piece.bounds.grown(edge_margin_m));
            break;
        }
    }
}

// Some pieces are more of the panel itself, and lie as near to the shell as to the rest of it: an inner skin of the
// same size, or a second colour of a door.
int panel_around(const Body& body, const Piece& piece) {
    constexpr float large_m2 = 0.1F;
    for (int part = 1; part < static_cast<int>(body.panels.size()); ++part) {
        const Panel& panel = body.panels[part];
        if (panel.part.origin == PartOrigin::cut) continue;
        const bool inner_skin = encloses(panel.sheet.grown(edge_margin_m), piece.bounds) &&
                                encloses(piece.bounds.grown(edge_margin_m), panel.sheet);
        const bool second_colour = panel.part.kind == PartKind::door && piece.role == MeshRole::trim &&
                                   piece.visible_m2 > large_m2 && encloses(panel.sheet.grown(0.02F), piece.bounds);
        if (inner_skin || second_colour) return part;
    }
    return shell;
}

int vote(const Body& body, const FaceTree& tree, const Piece& piece, const FaceTree::Filter& is_host) {
    std::vector<int> votes(body.panels.size());
    for (const Vec3 point : sample(body, piece)) {
        const Hit hit = tree.nearest(point, outer_reach_m, is_host);
        if (!hit) continue;
        const int part = body.faces[hit.face].part;
        const Panel& panel = body.panels[part];
        const bool outside = glm::dot(point - hit.point_m, panel.outward) > 0 && piece.role != MeshRole::interior;
        if (outside || hit.distance_m < inner_reach_m(panel)) ++votes[part];
    }
    const auto winner = std::ranges::max_element(votes);
    return *winner >= votes_needed ? static_cast<int>(winner - votes.begin()) : shell;
}

} // namespace

void attach_carried_pieces(Body& body, const FaceTree& tree) {
    std::vector<Bounds> territories;
    territories.reserve(body.panels.size());
    for (const Panel& panel : body.panels) territories.push_back(territory(panel));
    attach_windows(body, territories);

    // Each loose piece goes to whichever of the others it lies nearest.
    std::vector<bool> loose(body.pieces.size());
    std::vector<bool> host(body.pieces.size());
    for (std::size_t p = 0; p < body.pieces.size(); ++p) {
        const Piece& piece = body.pieces[p];
        const bool on_shell = body.part_of(piece) == shell;
        loose[p] = on_shell && !piece.pinned && piece.pane < 0 && piece.role != MeshRole::engine &&
                   std::any_of(
                       territories.begin() + 1, territories.end(),
                       [&](const Bounds& around) { return encloses(around, piece.bounds); });
        host[p] = !loose[p];
    }
    const FaceTree::Filter is_host = [&](int face) { return host[body.faces[face].piece]; };
    for (std::size_t p = 0; p < body.pieces.size(); ++p) {
        if (!loose[p]) continue;
        const int around = panel_around(body, body.pieces[p]);
        const int part = around != shell ? around : vote(body, tree, body.pieces[p], is_host);
        if (part != shell && encloses(territories[part], body.pieces[p].bounds)) body.assign(body.pieces[p], part);
    }
}

} // namespace crumple::bake::panels

#include "bake/panels/find_parts.hpp"

#include "bake/panels/insides.hpp"
#include "bake/panels/joints.hpp"
#include "bake/panels/modelled_parts.hpp"
#include "bake/panels/shut_lines.hpp"
#include "bake/panels/skin_cover.hpp"
#include "core/failure.hpp"

#include <algorithm>

namespace crumple::bake {
namespace {

using namespace panels;

std::string in_quotes(const std::string& name) {
    return "\"" + name + "\"";
}

std::string part_names(const Body& body) {
    std::string names;
    for (const Panel& panel : body.panels) names += (names.empty() ? "" : ", ") + panel.part.name;
    return names;
}

bool has_node(const Draft& draft, const std::string& name) {
    return std::ranges::find(draft.nodes, name, &DraftNode::name) != draft.nodes.end();
}

// The nearest node of that name at or above `node`; -1 for none.
int ancestor_named(const Draft& draft, int node, const std::string& name) {
    while (node >= 0 && draft.nodes[node].name != name) node = draft.nodes[node].parent;
    return node;
}

Vec3 outward_of(PartKind kind, const Bounds& sheet) {
    const Vec3 centre = sheet.centre();
    if (kind == PartKind::bumper) return {0, 0, centre.z > 0 ? 1 : -1};
    if (kind == PartKind::boot) return glm::normalize(Vec3(0, 1, -1));
    if (kind == PartKind::door && sheet.size().x > sheet.size().z && centre.z < 0) return {0, 0, -1};
    if (kind == PartKind::door || kind == PartKind::fender) return {centre.x > 0 ? 1 : -1, 0, 0};
    return {0, 1, 0};
}

void take_nodes(Body& body, const PartSetting& setting) {
    const int part = body.add_panel({{setting.name, setting.kind, PartOrigin::mesh}});
    Panel& panel = body.panels[part];
    for (const std::string& name : setting.nodes) {
        bool found = false;
        for (const Piece& piece : body.pieces) {
            const int node = ancestor_named(body.draft, piece.node, name);
            if (node < 0) continue;
            found = true;
            if (piece.pinned || body.part_of(piece) != shell) continue;
            body.assign(piece, part);
            panel.sheet.add(piece.bounds);
            if (panel.node < 0) panel.node = node;
        }
        if (!found) {
            throw Failure("part " + in_quotes(setting.name) + ": the body has no node " + in_quotes(name) +
                          " with a mesh in or under it");
        }
    }
    if (panel.sheet.empty()) {
        throw Failure("part " + in_quotes(setting.name) +
                      ": its nodes belong to another part, or are kept on the body");
    }
    panel.outward = outward_of(setting.kind, panel.sheet);
}

void take_box(Body& body, const Views& views, const PartSetting& setting) {
    const Bounds& box = *setting.box_m;
    Cut cut{.name = setting.name, .kind = setting.kind, .takes_everything = true};
    for (const View view : all_views) {
        cut.walls.push_back({towards_viewer(view), view % 2 == 0 ? box.low : box.high});
    }
    if (!cut_out(body, views, cut)) {
        throw Failure("part " + in_quotes(setting.name) + ": its box holds none of the body");
    }
    body.panels.back().outward = outward_of(setting.kind, body.panels.back().sheet);
}

void take_given_parts(Body& body, const Views& views, const PanelSettings& settings) {
    for (const std::string& name : settings.keep_on_body) {
        for (Piece& piece : body.pieces)
            piece.pinned = piece.pinned || ancestor_named(body.draft, piece.node, name) >= 0;
    }
    for (const bool by_nodes : {true, false}) {
        for (const PartSetting& setting : settings.parts) {
            if (by_nodes ? setting.nodes.empty() : !setting.nodes.empty() || !setting.box_m) continue;
            if (setting.name.empty() || body.find_panel(setting.name) >= 0) {
                throw Failure("part " + in_quotes(setting.name) + ": each part needs a name of its own");
            }
            if (by_nodes) {
                take_nodes(body, setting);
            } else {
                take_box(body, views, setting);
            }
        }
    }
}

void cut_from_skin(Body& body, const Layout& layout, const Cut& cut) {
    if (cut.kind == PartKind::bumper || is_covered_by_skin(layout, cut)) {
        cut_out(body, layout.views, cut);
    } else {
        body.draft.warnings.push_back("did not cut " + in_quotes(cut.name) +
                                      ", since its place is mostly open; a part can be given in the settings");
    }
}

void cut_doors(Body& body, const Layout& layout, const PanelSettings& settings, float side) {
    const auto is_door = [&](const Panel& panel) {
        return panel.part.kind == PartKind::door && panel.outward.x * side > 0;
    };
    const auto is_modelled_door = [&](const Panel& panel) {
        return is_door(panel) && panel.part.origin == PartOrigin::mesh;
    };
    if (!settings.doors && std::ranges::any_of(body.panels, is_modelled_door)) return;
    const std::optional<int> per_side = settings.doors ? std::optional((*settings.doors + 1) / 2) : std::nullopt;
    for (const Cut& cut : plan_doors(layout, side, per_side)) {
        const bool taken = std::ranges::any_of(body.panels, [&](const Panel& panel) {
            const auto holds_centre = [&](const HalfSpace& wall) { return wall.depth_m(panel.sheet.centre()) > 0; };
            return panel.part.name == cut.name || (is_door(panel) && std::ranges::all_of(cut.walls, holds_centre));
        });
        if (taken) continue;
        if (settings.doors) {
            cut_out(body, layout.views, cut);
        } else {
            cut_from_skin(body, layout, cut);
        }
    }
}

void cut_missing_parts(Body& body, const Layout& layout, const PanelSettings& settings) {
    const auto cut_if_missing = [&](const std::optional<Cut>& cut) {
        if (cut && body.find_panel(cut->name) < 0) cut_from_skin(body, layout, *cut);
    };
    for (const float side : {1.0F, -1.0F}) cut_doors(body, layout, settings, side);
    cut_if_missing(plan_bonnet(layout));
    if (std::ranges::none_of(body.panels, &Panel::is_back_door)) cut_if_missing(plan_boot(layout));
    for (const float end : {1.0F, -1.0F}) cut_if_missing(plan_bumper(body, layout, end));
    for (const float side : {1.0F, -1.0F}) cut_if_missing(plan_fender(body, layout, side));
}

void warn_of_doubts(Body& body, const Layout& layout, const PanelSettings& settings) {
    std::vector<std::string>& warnings = body.draft.warnings;
    const auto count = [&](PartKind kind, std::optional<PartOrigin> origin = {}) {
        return std::ranges::count_if(body.panels, [&](const Panel& panel) {
            return panel.part.kind == kind && panel.part.origin == origin.value_or(panel.part.origin);
        });
    };
    if (count(PartKind::door, PartOrigin::cut) > 0 && layout.glazing(PaneKind::side).empty()) {
        warnings.emplace_back("no side windows were found, so the doors were cut by the wheels and the roof alone");
    }
    if (!settings.cut || !carries_passengers_only(layout.car.vehicle_class)) return;
    const auto warn_if = [&](bool missing, const std::string& what) {
        if (missing) warnings.push_back("found no place to cut " + what + "; a part can be given in the settings");
    };
    warn_if(count(PartKind::door) < 2 && settings.doors != 0, "two doors");
    warn_if(count(PartKind::bonnet) < 1, "a bonnet");
    warn_if(count(PartKind::bumper) < 2, "both bumpers");
}

void apply_corrections(Body& body, const PanelSettings& settings) {
    for (const PartSetting& setting : settings.parts) {
        const int part = body.find_panel(setting.name);
        if (part <= shell) {
            throw Failure("part " + in_quotes(setting.name) + " needs nodes or a box, or the name of a part that was " +
                          "found (" + part_names(body) + ")");
        }
        Part& corrected = body.panels[part].part;
        if (setting.kind != PartKind::other) corrected.kind = setting.kind;
        corrected.joints = setting.joints;
        for (Joint& joint : corrected.joints) joint.axis = unit_or(joint.axis, {0, 1, 0});
        corrected.mass_kg = setting.mass_kg.value_or(0);
    }
    for (const std::string& name : settings.keep_on_body) {
        if (body.find_panel(name) < 0 && !has_node(body.draft, name)) {
            throw Failure("keep_on_body: " + in_quotes(name) + " is neither a node nor a part (" + part_names(body) +
                          ")");
        }
    }
    for (const std::string& name : settings.keep_on_body) {
        if (const int part = body.find_panel(name); part > shell) body.return_to_shell(part);
    }
}

} // namespace

void find_parts(Draft& draft, const PanelSettings& settings) {
    Body body(draft);
    FaceTree tree(body);
    const Views views(body, tree);
    const Layout layout(body, views);

    const std::size_t uncut_faces = body.faces.size();
    take_given_parts(body, views, settings);
    if (body.faces.size() != uncut_faces) tree = FaceTree(body);
    const std::size_t given_faces = body.faces.size();
    find_modelled_parts(body, layout, tree);
    attach_carried_pieces(body, tree);
    if (settings.cut) cut_missing_parts(body, layout, settings);
    warn_of_doubts(body, layout, settings);
    apply_corrections(body, settings);
    if (body.faces.size() != given_faces) tree = FaceTree(body);

    fit_joints(body, layout, tree);
    if (body.panels[shell].part.mass_kg < 0.5F * draft.car.mass_kg) {
        throw Failure("the parts' masses add up to more than half of the car's");
    }
    find_sockets(body, tree);
    std::vector<Addition> additions;
    if (settings.interiors && body.panels.size() > 1) {
        additions = line_sheets(body, tree);
        std::ranges::move(furnish(body, layout, tree), std::back_inserter(additions));
        for (Addition& addition : additions) trim_to_skin(body, tree, addition.surface);
    }
    body.write_parts();
    add_to_car(draft.car, std::move(additions));
}

} // namespace crumple::bake

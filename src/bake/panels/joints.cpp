#include "bake/panels/joints.hpp"

#include "bake/panels/names.hpp"
#include "bake/settings/words.hpp"

#include <algorithm>

namespace crumple::bake::panels {
namespace {

// For each PartKind: kg for each m² of the sheet's outline, with glass, trim and mechanisms. Estimates.
constexpr std::array<float, 6> areal_density{8, 22, 10, 13, 7, 5};
constexpr float lightest_part_kg = 1;
constexpr float parts_share_of_mass = 0.25F; // at most

struct Marker {
    JointKind kind = JointKind::mount;
    std::string target; // the rest of its plain name
};

std::optional<Marker> read_marker(const DraftNode& node) {
    if (node.has_meshes) return std::nullopt;
    const std::string name = plain_name(node.name);
    for (std::size_t kind = 0; kind < joint_words.size(); ++kind) {
        const std::string prefix = std::string(joint_words[kind]) + "_";
        if (name.starts_with(prefix)) return Marker{static_cast<JointKind>(kind), name.substr(prefix.size())};
    }
    return std::nullopt;
}

// The part whose name, or whose node's name, is the longest start of the marker's target; else the one that it is
// under.
int marked_part(const Body& body, int node, const Marker& marker) {
    int found = -1;
    std::size_t longest = 0;
    for (int part = 1; part < static_cast<int>(body.panels.size()); ++part) {
        const Panel& panel = body.panels[part];
        if (found < 0 && panel.node >= 0 && body.descends_from(node, panel.node)) found = part;
        for (const std::string& name : {panel.part.name, panel.node < 0 ? "" : body.draft.nodes[panel.node].name}) {
            const std::string plain = plain_name(name);
            if (plain.size() <= longest || !(marker.target + "_").starts_with(plain + "_")) continue;
            found = part;
            longest = plain.size();
        }
    }
    return found;
}

class Fitter {
public:
    Fitter(const Body& body, const Layout& layout, const FaceTree& tree, int part)
        : body_(body), layout_(layout), tree_(tree), part_(part), panel_(body.panels[part]) {}

    std::vector<Joint> guess() const {
        const float outer_x = panel_.outward.x > 0 ? 1 : 0;
        const float outer_z = panel_.outward.z > 0 ? 1 : 0;
        switch (panel_.part.kind) {
            case PartKind::door: {
                if (panel_.is_back_door()) {
                    const float edge_x = panel_.sheet.centre().x > 0 ? 1 : 0;
                    return hinged({edge_x, 0.2F, 0}, {edge_x, 0.8F, 0}, {1 - edge_x, 0.4F, 0});
                }
                const float waist = std::clamp((layout_.belt_m - panel_.sheet.low.y) / height_m(), 0.4F, 1.0F);
                return hinged({outer_x, 0.25F * waist, 1}, {outer_x, 0.85F * waist, 1}, {outer_x, 0.65F * waist, 0});
            }
            case PartKind::bonnet:
                return hinged({0.15F, 1, 0}, {0.85F, 1, 0}, {0.5F, 0.3F, 1});
            case PartKind::boot:
                if (layout_.car.vehicle_class == VehicleClass::pickup) {
                    return hinged({0.1F, 0, 0}, {0.9F, 0, 0}, {0.5F, 1, 0});
                }
                return hinged({0.2F, 1, 1}, {0.8F, 1, 1}, {0.5F, 0, 0});
            case PartKind::bumper:
                return mounted({{0.15F, 0.7F, outer_z}, {0.85F, 0.7F, outer_z}});
            case PartKind::fender:
                return mounted({{outer_x, 0.8F, 0.9F}, {outer_x, 0.8F, 0.1F}});
            case PartKind::other:
                break;
        }
        const Vec3 size = panel_.sheet.size();
        const Vec3 along = size.x >= size.z ? Vec3(0.35F, 0, 0) : Vec3(0, 0, 0.35F);
        return mounted({Vec3(0.5F, 0, 0.5F) - along, Vec3(0.5F, 0, 0.5F) + along});
    }

    // Hinges turn about the line through them, in the sense that swings the part outwards.
    void aim_hinges(std::vector<Joint>& joints, Vec3 usual_axis) const {
        std::vector<Joint*> hinges;
        for (Joint& joint : joints) {
            if (joint.kind == JointKind::hinge) hinges.push_back(&joint);
        }
        if (hinges.empty()) return;
        Vec3 axis = unit_or(hinges.back()->position_m - hinges.front()->position_m, usual_axis);
        const Vec3 swing = glm::cross(axis, panel_.sheet.centre() - hinges.front()->position_m);
        if (glm::dot(swing, panel_.outward) < 0) axis = -axis;
        for (Joint* hinge : hinges) hinge->axis = axis;
    }

private:
    float height_m() const { return std::max(panel_.sheet.size().y, 0.01F); }

    // The point of the part nearest to a place in the sheet's box, each coordinate from 0 to 1.
    Vec3 on_sheet(Vec3 place) const {
        const Vec3 wanted = glm::mix(panel_.sheet.low, panel_.sheet.high, place);
        const Hit hit = tree_.nearest(wanted, diagonal_m(panel_.sheet), [&](int f) {
            // A tailgate may be all glass at the top, where its hinges are.
            return body_.faces[f].part == part_ &&
                   (panel_.part.kind == PartKind::boot || body_.mesh_of(body_.faces[f]).pane < 0);
        });
        return hit ? hit.point_m : wanted;
    }

    std::vector<Joint> hinged(Vec3 first, Vec3 second, Vec3 latch) const {
        Vec3 a = on_sheet(first);
        Vec3 b = on_sheet(second);
        // The hinge line runs straight up or straight across.
        const int along = panel_.part.kind == PartKind::door ? 1 : 0;
        for (int axis = 0; axis < 3; ++axis) {
            if (axis != along) a[axis] = b[axis] = 0.5F * (a[axis] + b[axis]);
        }
        std::vector<Joint> joints{{JointKind::hinge, a}, {JointKind::hinge, b}, {JointKind::latch, on_sheet(latch)}};
        follow_animation(joints);
        Vec3 usual_axis{0};
        usual_axis[along] = 1;
        aim_hinges(joints, usual_axis);
        return joints;
    }

    // An animated node turns about its origin. Where that lies at the latch's end, the part opens the other way.
    void follow_animation(std::vector<Joint>& joints) const {
        constexpr float near_edge_m = 0.25F;
        if (panel_.node < 0 || !body_.draft.nodes[panel_.node].animated_axis) return;
        const DraftNode& node = body_.draft.nodes[panel_.node];
        const Vec3 axis = unit_or(*node.animated_axis, {0, 1, 0});
        const auto onto_axis = [&](Vec3 point) {
            return node.pose.position_m + glm::dot(point - node.pose.position_m, axis) * axis;
        };
        const Vec3 middle = 0.5F * (joints[0].position_m + joints[1].position_m);
        const Vec3 half = 0.5F * glm::distance(joints[0].position_m, joints[1].position_m) * axis;
        if (glm::distance(onto_axis(middle), middle) >= near_edge_m) {
            if (glm::distance(onto_axis(joints[2].position_m), joints[2].position_m) >= near_edge_m) return;
            joints[2].position_m = middle;
        }
        joints[0].position_m = onto_axis(middle) - half;
        joints[1].position_m = onto_axis(middle) + half;
    }

    std::vector<Joint> mounted(std::initializer_list<Vec3> places) const {
        std::vector<Joint> joints;
        for (const Vec3 place : places) joints.push_back({JointKind::mount, on_sheet(place)});
        return joints;
    }

    const Body& body_;
    const Layout& layout_;
    const FaceTree& tree_;
    int part_;
    const Panel& panel_;
};

std::vector<std::vector<Joint>> marked_joints(Body& body) {
    std::vector<std::vector<Joint>> marked(body.panels.size());
    for (int n = 0; n < static_cast<int>(body.draft.nodes.size()); ++n) {
        const DraftNode& node = body.draft.nodes[n];
        const std::optional<Marker> marker = read_marker(node);
        if (!marker) continue;
        if (const int part = marked_part(body, n, *marker); part >= 0) {
            marked[part].push_back({marker->kind, node.pose.position_m});
        } else {
            body.draft.warnings.push_back("the marker \"" + node.name + "\" names no part, and was ignored");
        }
    }
    return marked;
}

void weigh_parts(Body& body) {
    std::vector<float> guesses_kg(body.panels.size());
    float guessed_kg = 0;
    for (std::size_t part = 1; part < body.panels.size(); ++part) {
        const Panel& panel = body.panels[part];
        if (panel.part.mass_kg > 0) continue;
        const Vec3 size = panel.sheet.size();
        const float outline_m2 = glm::length(Vec3(size.y * size.z, size.x * size.z, size.x * size.y));
        guesses_kg[part] = std::max(areal_density[static_cast<int>(panel.part.kind)] * outline_m2, lightest_part_kg);
        guessed_kg += guesses_kg[part];
    }
    const float allowed_kg = parts_share_of_mass * body.draft.car.mass_kg;
    const float scale = guessed_kg > allowed_kg ? allowed_kg / guessed_kg : 1;
    float shell_kg = body.draft.car.mass_kg;
    for (std::size_t part = 1; part < body.panels.size(); ++part) {
        body.panels[part].part.mass_kg += scale * guesses_kg[part];
        shell_kg -= body.panels[part].part.mass_kg;
    }
    body.panels[shell].part.mass_kg = shell_kg;
}

int socket_part(const Body& body, const FaceTree& tree, int node) {
    constexpr float on_surface_m = 0.1F;
    for (int part = 1; part < static_cast<int>(body.panels.size()); ++part) {
        if (body.panels[part].node >= 0 && body.descends_from(node, body.panels[part].node)) return part;
    }
    const Hit hit = tree.nearest(body.draft.nodes[node].pose.position_m, on_surface_m);
    return hit ? body.faces[hit.face].part : shell;
}

} // namespace

void fit_joints(Body& body, const Layout& layout, const FaceTree& tree) {
    const std::vector<std::vector<Joint>> marked = marked_joints(body);
    for (int part = 1; part < static_cast<int>(body.panels.size()); ++part) {
        std::vector<Joint>& joints = body.panels[part].part.joints;
        if (!joints.empty()) continue;
        const Fitter fitter(body, layout, tree, part);
        joints = fitter.guess();
        if (marked[part].empty()) continue;
        const Vec3 usual_axis = joints.front().axis;
        std::erase_if(joints, [&](const Joint& joint) {
            return std::ranges::find(marked[part], joint.kind, &Joint::kind) != marked[part].end();
        });
        joints.insert(joints.end(), marked[part].begin(), marked[part].end());
        std::ranges::stable_sort(joints, {}, &Joint::kind);
        fitter.aim_hinges(joints, usual_axis);
    }
    weigh_parts(body);
}

void find_sockets(Body& body, const FaceTree& tree) {
    constexpr float stray_m = 0.75F;
    const std::vector<DraftNode>& nodes = body.draft.nodes;
    std::vector<bool> is_parent(nodes.size());
    for (const DraftNode& node : nodes) {
        if (node.parent >= 0) is_parent[node.parent] = true;
    }
    std::vector<Socket>& sockets = body.draft.car.sockets;
    for (int n = 0; n < static_cast<int>(nodes.size()); ++n) {
        const DraftNode& node = nodes[n];
        const bool named_empty = !node.has_meshes && !is_parent[n] && !is_default_name(node.name) &&
                                 !read_marker(node) &&
                                 body.draft.car.bounds_m.grown(stray_m).contains(node.pose.position_m);
        if (!named_empty && !plain_name(node.name).starts_with("socket_")) continue;
        sockets.push_back({node.name, socket_part(body, tree, n), node.pose});
    }
}

} // namespace crumple::bake::panels

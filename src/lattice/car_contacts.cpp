#include "lattice/car_contacts.hpp"

#include "core/geometry.hpp"

namespace crumple::lattice {
namespace {

constexpr float friction_between_cars = 0.35F;
constexpr float deepest_car_overlap_m = 0.2F;
// Faces reach a little past their borders, so that nothing slips between two of them.
constexpr float face_overhang = 0.1F;
constexpr float overhang_m = 0.05F; // of a large face
// A node on the rim of one car is as near to the other's flank as to its end. This settles it for the opposing face.
constexpr float opposing_preference_m = 0.04F;
constexpr float opposing_cosine = -0.1F;
// Where two cars' edges cross, a node comes in by a face that it does not oppose. From this depth it is held.
constexpr float slipped_in_m = 0.05F;
// Within one car, the cells keep layers this near from passing through each other.
constexpr int neighbouring_layers = 3;

} // namespace

bool is_folded_double(const Lattice& lattice) {
    const LatticeModel& model = lattice.structure->model;
    const auto middle_m = [&](int z) { return lattice.position_m[model.index({model.size.x / 2, 0, z})]; };
    const Vec3 centre_m = middle_m(model.size.z / 2);
    return glm::dot(middle_m(0) - centre_m, middle_m(model.size.z - 1) - centre_m) > 0;
}

void find_car_contacts(Surface& car, Surface& other, float reach_m, std::vector<Contact>& contacts) {
    const Mat3& to_box = other.box().to_box;
    const std::span<const int> near_nodes = car.nodes_in({to_box, other.box().bounds_m.grown(reach_m + overhang_m)});
    if (near_nodes.empty()) return;
    const NodeField& position_m = car.lattice().position_m;
    Bounds near_m;
    for (const int node : near_nodes) near_m.add(to_box * position_m[node]);
    const std::span<const int> near_faces =
        other.faces_in({to_box, near_m.grown(std::max(reach_m, deepest_car_overlap_m) + overhang_m)});
    for (const int node : near_nodes) {
        const Vec3 point_m = position_m[node];
        std::optional<Vec3> outward;
        const auto is_own_neighbour = [&](int face) {
            if (&car != &other) return false;
            const Structure& structure = *car.lattice().structure;
            return std::abs(structure.model.at(structure.faces[face][0]).z - structure.model.at(node).z) <=
                   neighbouring_layers;
        };
        std::optional<FaceProjection> way_out;
        float best_m = infinity;
        float slop_m = 0;
        for (const int face : near_faces) {
            const FacePatch& patch = other.patch(face);
            const float radius_m = patch.radius_m + reach_m;
            if (length_squared(point_m - patch.centre_m) > radius_m * radius_m ||
                !patch.may_lie_under(point_m, face_overhang) || is_own_neighbour(face))
                continue;
            const FaceProjection over = other.project(face, point_m);
            if (over.inset < -face_overhang || over.height_m < -deepest_car_overlap_m) continue;
            if (!outward) outward = car.node_normal(node);
            const bool opposes = glm::dot(over.normal, *outward) < opposing_cosine;
            // A face that the node is clear of and does not oppose says nothing about another that it is meeting.
            if (!opposes && over.height_m > opposing_preference_m) continue;
            const float distance_m =
                std::max(over.height_m, -2 * over.height_m) + (opposes ? 0 : reach_m + opposing_preference_m);
            if (distance_m >= best_m) continue;
            best_m = distance_m;
            const bool has_slipped_in = &car != &other && over.height_m < -slipped_in_m;
            way_out = (opposes ? over.height_m < reach_m : has_slipped_in) ? std::optional(over) : std::nullopt;
            slop_m = opposes ? resting_overlap_m : deepest_car_overlap_m;
        }
        if (!way_out) continue;
        contacts.push_back(
            {car.node_point(node), way_out->point, nullptr, way_out->normal, 0, slop_m, friction_between_cars});
    }
}

} // namespace crumple::lattice

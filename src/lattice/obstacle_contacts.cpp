#include "lattice/obstacle_contacts.hpp"

#include "core/geometry.hpp"
#include "lattice/runs.hpp"

#include <algorithm>

namespace crumple::lattice {
namespace {

// Anything deeper behind a triangle or a face is taken to be on its other side.
constexpr float deepest_overlap_m = 0.12F;
constexpr float urgent_push_out_mps = 20;
constexpr float rod_slop_m = 0.002F;
// Near its ends, an edge leaves sharp obstacles to its nodes, which do not catch on seams in the ground.
constexpr float edge_end_m = 0.04F;
// For the same reason, a sharp edge is taken to lie this far inside its body.
constexpr float blunting_m = 0.015F;
constexpr float parallel_sine = 0.03F;
// A node may be within reach above a triangle, and within reach again of being over it.
constexpr float triangle_reaches = 1.5F;

class Finder {
public:
    Finder(Surface& surface, ObstacleMotion& motion, Lookahead ahead, std::vector<Contact>& contacts)
        : surface_(surface),
          lattice_(surface.lattice()),
          nodes_(lattice_.structure->surface_nodes),
          box_(surface.box()),
          motion_(motion),
          ahead_(ahead),
          contacts_(contacts) {}

    void meet_convex(std::span<const Obstacles::Plane> planes) {
        // The three planes that cut off most of the car are tried first, on all its nodes at once.
        Mat3 normals(0);
        Bounds behind_m{Vec3(-infinity), Vec3(infinity)};
        Vec3 heights_m(-infinity);
        for (const Obstacles::Plane& plane : planes) {
            const float height_m = box_.least_height_m(plane.normal) - plane.offset_m;
            if (height_m > ahead_.reach_m) return;
            const int lowest = heights_m.x <= std::min(heights_m.y, heights_m.z) ? 0
                               : heights_m.y <= heights_m.z                      ? 1
                                                                                 : 2;
            if (height_m <= heights_m[lowest]) continue;
            heights_m[lowest] = height_m;
            normals[lowest] = plane.normal;
            behind_m.high[lowest] = plane.offset_m + ahead_.reach_m;
        }
        for (const int node : surface_.nodes_in({glm::transpose(normals), behind_m})) {
            if (const Obstacles::Plane* plane = entry_plane(planes, node))
                add(surface_.node_point(node), plane->normal, plane->offset_m, resting_overlap_m);
        }
    }

    void meet_triangle(const Obstacles::Triangle& triangle) {
        const auto& [a, b, c] = triangle.corners_m;
        Bounds own_m = box_.around_m(a, b);
        own_m.add(box_.to_box * c);
        if (box_.gap_m(own_m) > triangle_reaches * ahead_.reach_m) return;
        const Vec3 normal = direction_or(glm::cross(b - a, c - a), Vec3(0));
        const float offset_m = glm::dot(normal, a);
        if (normal == Vec3(0) || box_.least_height_m(normal) > offset_m + ahead_.reach_m) return;
        std::array<Vec3, 3> inward{};
        for (int side = 0; side < 3; ++side) {
            inward[side] =
                glm::normalize(glm::cross(normal, triangle.corners_m[(side + 1) % 3] - triangle.corners_m[side]));
        }
        const auto inset_m = [&](Vec3 point_m) {
            return std::min(
                {glm::dot(inward[0], point_m - a), glm::dot(inward[1], point_m - b), glm::dot(inward[2], point_m - c)});
        };
        const auto node_m = [&](std::size_t i) { return lattice_.position_m[nodes_[i]]; };
        if (!point_runs_)
            point_runs_.emplace(nodes_.size(), [&](std::size_t i) { return Bounds{node_m(i), node_m(i)}; });
        const Bounds reach_m =
            Bounds{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))}.grown(triangle_reaches * ahead_.reach_m);
        point_runs_->for_each_in(reach_m, [&](std::size_t i) {
            const Vec3 point_m = node_m(i);
            if (!reach_m.contains(point_m)) return;
            const float height_m = glm::dot(normal, point_m) - offset_m;
            // Shallower than other overlaps: the far side of a thin wall is close behind the near one.
            if (height_m > ahead_.reach_m || height_m < -2 * resting_overlap_m) return;
            const Vec3 ahead_m = point_m + travel_m(nodes_[i]);
            if (std::max(inset_m(point_m), inset_m(ahead_m)) < -rod_slop_m) return;
            // A node that faces away has come round the back of a thin obstacle.
            if (height_m < -rod_slop_m && glm::dot(surface_.node_normal(nodes_[i]), normal) > 0.3F) return;
            add(surface_.node_point(nodes_[i]), normal, offset_m, resting_overlap_m);
        });
    }

    void meet_rods(std::span<const Obstacles::Rod> rods, NearRods& near) {
        near.rods.clear();
        near.tips_m.clear();
        Bounds all_m;
        for (const Obstacles::Rod& rod : rods) {
            const Bounds reach_m = box_.around_m(rod.from_m, rod.to_m).grown(rod.radius_m + ahead_.reach_m);
            if (!reach_m.overlaps(box_.bounds_m)) continue;
            near.rods.emplace_back(&rod, reach_m);
            all_m.add(reach_m);
            // Several edges end at each corner of a solid.
            for (const Vec4 tip_m : {Vec4(rod.from_m, rod.radius_m), Vec4(rod.to_m, rod.radius_m)}) {
                if (std::ranges::find(near.tips_m, tip_m) == near.tips_m.end()) near.tips_m.push_back(tip_m);
            }
        }
        if (near.rods.empty()) return;
        meet_edges(surface_.edges_in({box_.to_box, all_m}), near);
        meet_tips(near.tips_m);
    }

private:
    Vec3 travel_m(int node) const {
        const Obstacles::Body& motion = motion_.body;
        const Vec3 swing_mps = glm::cross(motion.spin_radps, lattice_.position_m[node] - motion.centre_of_mass_m);
        return (lattice_.velocity_mps[node] - motion.velocity_mps - swing_mps) * ahead_.time_s;
    }

    // Any plane that the node is not behind yet would keep it out. The one that hinders it least is chosen, so that it
    // meets the near side of a thin wall, but glides over the join between two boxes.
    const Obstacles::Plane* entry_plane(std::span<const Obstacles::Plane> planes, int node) const {
        const Vec3 position_m = lattice_.position_m[node];
        float highest_m = -infinity;
        for (const Obstacles::Plane& plane : planes) {
            highest_m = std::max(highest_m, glm::dot(plane.normal, position_m) - plane.offset_m);
            if (highest_m > ahead_.reach_m) return nullptr;
        }
        const Vec3 travel = travel_m(node);
        const Obstacles::Plane* entry = nullptr;
        float best_m = -infinity;
        for (const Obstacles::Plane& plane : planes) {
            const float height_m = glm::dot(plane.normal, position_m) - plane.offset_m;
            const float coming_m = std::min(height_m, 0.0F) + glm::dot(plane.normal, travel);
            if (height_m >= std::min(highest_m, -resting_overlap_m) && coming_m > best_m) {
                best_m = coming_m;
                entry = &plane;
            }
        }
        return entry;
    }

    void meet_edges(std::span<const int> near_edges, NearRods& near) {
        const auto edge_at = [&](std::size_t index) -> const SurfaceEdge& {
            return lattice_.structure->surface_edges[near_edges[index]];
        };
        const auto end_m = [&](std::size_t index, int end) { return lattice_.position_m[edge_at(index).nodes[end]]; };
        near.edges_m.resize(near_edges.size());
        const Runs runs(near_edges.size(), [&](std::size_t index) {
            return near.edges_m[index] = box_.around_m(end_m(index, 0), end_m(index, 1));
        });
        for (const auto& rod : near.rods) {
            runs.for_each_in(rod.second, [&](std::size_t index) {
                if (rod.second.overlaps(near.edges_m[index]))
                    meet_edge(*rod.first, edge_at(index), end_m(index, 0), end_m(index, 1));
            });
        }
    }

    void meet_edge(const Obstacles::Rod& rod, const SurfaceEdge& edge, Vec3 from_m, Vec3 to_m) {
        const Vec2 along = closest_on_segments(from_m, to_m, rod.from_m, rod.to_m);
        const Vec3 on_rod_m = glm::mix(rod.from_m, rod.to_m, along.y);
        const Vec3 apart_m = glm::mix(from_m, to_m, along.x) - on_rod_m;
        const float distance_m = glm::length(apart_m);
        if (distance_m > rod.radius_m + ahead_.reach_m) return;
        const Vec3 outward =
            direction_or(surface_.patch(edge.faces[0]).normal + surface_.patch(edge.faces[1]).normal, Vec3(0));
        Vec3 normal = direction_or(apart_m, -outward);
        if (rod.radius_m == 0) {
            // Parallel edges do not cross, and the normal between them would be rounding error.
            const Vec3 across = glm::cross(glm::normalize(to_m - from_m), glm::normalize(rod.to_m - rod.from_m));
            if (along.y <= 0 || along.y >= 1 || !(glm::length(across) > parallel_sine)) return;
            // A sharp edge has no thickness to tell its sides apart, so it only ever pushes into the car.
            normal = glm::normalize(across);
            if (glm::dot(normal, outward) > 0) normal = -normal;
            if (glm::dot(normal, outward) > -0.5F || glm::dot(normal, apart_m) < -deepest_overlap_m / 2) return;
            // Where along the edge they will meet, which may be far from where they are closest now.
            const Vec3 travel = travel_m(edge.nodes[along.x < 0.5F ? 0 : 1]);
            const float closing_m = std::max(-glm::dot(normal, travel), 1e-4F);
            const Vec3 until_m = travel * std::clamp(glm::dot(normal, apart_m) / closing_m, 0.0F, 4.0F);
            const float meeting = closest_on_segments(from_m + until_m, to_m + until_m, rod.from_m, rod.to_m).x;
            if (std::min({along.x, 1 - along.x, meeting, 1 - meeting}) * glm::distance(from_m, to_m) < edge_end_m)
                return;
        } else if (glm::dot(normal, outward) > 0.5F && is_uncrushed(edge)) {
            // The rod is inside the car, and must not be caught there. In a violent fold the faces say nothing of that.
            if (distance_m > rod.radius_m) return;
            normal = -normal;
        }
        const SurfacePoint point{&lattice_, 2, {edge.nodes[0], edge.nodes[1]}, {1 - along.x, along.x}};
        const float slop_m = rod.radius_m == 0 ? resting_overlap_m : rod_slop_m;
        add(point, normal, glm::dot(normal, on_rod_m) + (rod.radius_m == 0 ? -blunting_m : rod.radius_m), slop_m);
        // Past a thin pole's axis the edge would be held on the wrong side.
        if (distance_m < 0.6F * rod.radius_m) contacts_.back().push_out_mps = urgent_push_out_mps;
    }

    // Whether the faces on both sides of the edge are still much as they were built: neither stretched nor creased.
    bool is_uncrushed(const SurfaceEdge& edge) const {
        const Structure& structure = *lattice_.structure;
        return std::ranges::all_of(edge.faces, [&](int face) {
            const Face& nodes = structure.faces[face];
            const auto keeps_length = [&](int from, int to) {
                const float built_m =
                    glm::distance(structure.model.nodes[from].position_m, structure.model.nodes[to].position_m);
                return std::abs(glm::distance(lattice_.position_m[from], lattice_.position_m[to]) - built_m) <
                       0.15F * built_m;
            };
            return keeps_length(nodes[0], nodes[3]) && keeps_length(nodes[1], nodes[2]);
        });
    }

    // A ball, the top of a post or the corner of a box can fit between edges.
    void meet_tips(std::vector<Vec4>& tips_m) {
        Bounds all_m;
        std::erase_if(tips_m, [&](Vec4 tip_m) {
            const Bounds own_m = box_.around_m(tip_m, tip_m);
            const float reach_m = tip_m.w + ahead_.reach_m;
            if (box_.gap_m(own_m) > reach_m) return true;
            all_m.add(own_m.grown(std::max(reach_m, deepest_overlap_m)));
            return false;
        });
        if (tips_m.empty()) return;
        const std::span<const int> near_faces = surface_.faces_in({box_.to_box, all_m});
        for (const Vec4 tip_m : tips_m) meet_tip(tip_m, tip_m.w, near_faces);
    }

    void meet_tip(Vec3 tip_m, float radius_m, std::span<const int> near_faces) {
        const float reach_m = radius_m + ahead_.reach_m;
        std::optional<FaceProjection> nearest;
        for (const int face : near_faces) {
            const FacePatch& patch = surface_.patch(face);
            if (length_squared(tip_m - patch.centre_m) > (patch.radius_m + reach_m) * (patch.radius_m + reach_m) ||
                !patch.may_lie_under(tip_m, 0))
                continue;
            const FaceProjection over = surface_.project(face, tip_m);
            if (over.inset < 0 || over.height_m < -deepest_overlap_m) continue;
            if (!nearest || std::abs(over.height_m) < std::abs(nearest->height_m)) nearest = over;
        }
        if (!nearest || nearest->height_m > reach_m) return;
        const Vec3 normal = -nearest->normal;
        add(nearest->point, normal, glm::dot(normal, tip_m) + radius_m, resting_overlap_m);
    }

    void add(const SurfacePoint& point, Vec3 normal, float offset_m, float slop_m) {
        contacts_.push_back({point, {}, &motion_, normal, offset_m, slop_m, motion_.body.friction});
    }

    Surface& surface_;
    Lattice& lattice_;
    const std::vector<int>& nodes_;
    const TurnedBox& box_;
    ObstacleMotion& motion_;
    Lookahead ahead_;
    std::vector<Contact>& contacts_;
    std::optional<Runs> point_runs_; // made when a triangle first needs it
};

} // namespace

void find_obstacle_contacts(Surface& surface, const ObstacleShape& shape, ObstacleMotion& motion, Lookahead ahead,
                            NearRods& near, std::vector<Contact>& contacts) {
    Finder finder(surface, motion, ahead, contacts);
    for (const Obstacles::Convex& convex : shape.convexes) finder.meet_convex(shape.planes_of(convex));
    for (const Obstacles::Triangle& triangle : shape.triangles) finder.meet_triangle(triangle);
    finder.meet_rods(shape.rods, near);
}

} // namespace crumple::lattice

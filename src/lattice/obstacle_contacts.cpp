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

float least_height_m(const Bounds& bounds_m, Vec3 normal) {
    return glm::dot(normal, bounds_m.centre()) - 0.5F * glm::dot(glm::abs(normal), bounds_m.size());
}

class Finder {
public:
    Finder(Surface& surface, std::span<ObstacleMotion> motions, Lookahead ahead, std::vector<Contact>& contacts)
        : surface_(surface),
          lattice_(surface.lattice()),
          nodes_(lattice_.structure->surface_nodes),
          near_m_(surface.bounds_m().grown(ahead.reach_m)),
          motions_(motions),
          ahead_(ahead),
          contacts_(contacts) {}

    void meet_convex(int body, std::span<const Obstacles::Plane> planes) {
        // The plane that cuts off most of the car is tried first on every node.
        const auto clearance_m = [&](const Obstacles::Plane& plane) {
            return least_height_m(surface_.bounds_m(), plane.normal) - plane.offset_m;
        };
        const Obstacles::Plane outermost = *std::ranges::max_element(planes, {}, clearance_m);
        if (clearance_m(outermost) > ahead_.reach_m) return;
        const std::vector<Vec3>& points_m = surface_.points_m();
        for (std::size_t i = 0; i < points_m.size(); ++i) {
            if (glm::dot(outermost.normal, points_m[i]) - outermost.offset_m > ahead_.reach_m) continue;
            if (const Obstacles::Plane* plane = entry_plane(body, planes, nodes_[i])) {
                add(surface_.node_point(nodes_[i]), body, plane->normal, plane->offset_m, resting_overlap_m);
            }
        }
    }

    void meet_triangle(const Obstacles::Triangle& triangle) {
        const auto& [a, b, c] = triangle.corners_m;
        const Bounds bounds_m{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
        if (!bounds_m.overlaps(near_m_)) return;
        const Vec3 normal = direction_or(glm::cross(b - a, c - a), Vec3(0));
        const float offset_m = glm::dot(normal, a);
        if (normal == Vec3(0) || least_height_m(near_m_, normal) > offset_m) return;
        std::array<Vec3, 3> inward{};
        for (int side = 0; side < 3; ++side) {
            inward[side] =
                glm::normalize(glm::cross(normal, triangle.corners_m[(side + 1) % 3] - triangle.corners_m[side]));
        }
        const auto inset_m = [&](Vec3 point_m) {
            return std::min(
                {glm::dot(inward[0], point_m - a), glm::dot(inward[1], point_m - b), glm::dot(inward[2], point_m - c)});
        };
        const std::vector<Vec3>& points_m = surface_.points_m();
        if (!point_runs_)
            point_runs_.emplace(points_m.size(), [&](std::size_t i) { return Bounds{points_m[i], points_m[i]}; });
        // A node may be within reach above the triangle, and within reach again of being over it.
        const Bounds reach_m = bounds_m.grown(1.5F * ahead_.reach_m);
        point_runs_->for_each_in(reach_m, [&](std::size_t i) {
            if (!reach_m.contains(points_m[i])) return;
            const float height_m = glm::dot(normal, points_m[i]) - offset_m;
            // Shallower than other overlaps: the far side of a thin wall is close behind the near one.
            if (height_m > ahead_.reach_m || height_m < -2 * resting_overlap_m) return;
            const Vec3 ahead_m = points_m[i] + travel_m(triangle.body, nodes_[i]);
            if (std::max(inset_m(points_m[i]), inset_m(ahead_m)) < -rod_slop_m) return;
            // A node that faces away has come round the back of a thin obstacle.
            if (height_m < -rod_slop_m && glm::dot(surface_.node_normal(nodes_[i]), normal) > 0.3F) return;
            add(surface_.node_point(nodes_[i]), triangle.body, normal, offset_m, resting_overlap_m);
        });
    }

    void meet_rod(const Obstacles::Rod& rod) {
        const Bounds bounds_m =
            Bounds{glm::min(rod.from_m, rod.to_m), glm::max(rod.from_m, rod.to_m)}.grown(rod.radius_m);
        if (!bounds_m.overlaps(near_m_) || !surface_.may_reach(rod.from_m, rod.to_m, rod.radius_m + ahead_.reach_m))
            return;
        const Bounds reach_m = bounds_m.grown(ahead_.reach_m);
        const std::vector<SurfaceEdge>& edges = lattice_.structure->surface_edges;
        const auto end_m = [&](std::size_t edge, int end) { return lattice_.position_m[edges[edge].nodes[end]]; };
        const auto box_m = [&](std::size_t edge) {
            return Bounds{glm::min(end_m(edge, 0), end_m(edge, 1)), glm::max(end_m(edge, 0), end_m(edge, 1))};
        };
        if (!edge_runs_) edge_runs_.emplace(edges.size(), box_m);
        edge_runs_->for_each_in(reach_m, [&](std::size_t edge) {
            if (reach_m.overlaps(box_m(edge))) meet_edge(rod, edges[edge], end_m(edge, 0), end_m(edge, 1));
        });
        meet_tip(rod, rod.from_m);
        if (rod.to_m != rod.from_m) meet_tip(rod, rod.to_m);
    }

private:
    Vec3 travel_m(int body, int node) const {
        const Obstacles::Body& motion = motions_[body].body;
        const Vec3 swing_mps = glm::cross(motion.spin_radps, lattice_.position_m[node] - motion.centre_of_mass_m);
        return (lattice_.velocity_mps[node] - motion.velocity_mps - swing_mps) * ahead_.time_s;
    }

    // Any plane that the node is not behind yet would keep it out. The one that hinders it least is chosen, so that it
    // meets the near side of a thin wall, but glides over the join between two boxes.
    const Obstacles::Plane* entry_plane(int body, std::span<const Obstacles::Plane> planes, int node) const {
        const Vec3 position_m = lattice_.position_m[node];
        float highest_m = -infinity;
        for (const Obstacles::Plane& plane : planes) {
            highest_m = std::max(highest_m, glm::dot(plane.normal, position_m) - plane.offset_m);
            if (highest_m > ahead_.reach_m) return nullptr;
        }
        const Vec3 travel = travel_m(body, node);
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
            const Vec3 travel = travel_m(rod.body, edge.nodes[along.x < 0.5F ? 0 : 1]);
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
        add(point, rod.body, normal, glm::dot(normal, on_rod_m) + (rod.radius_m == 0 ? -blunting_m : rod.radius_m),
            slop_m);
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
    void meet_tip(const Obstacles::Rod& rod, Vec3 tip_m) {
        const float reach_m = rod.radius_m + ahead_.reach_m;
        if (!near_m_.grown(rod.radius_m).contains(tip_m) || !surface_.may_reach(tip_m, reach_m)) return;
        std::optional<FaceProjection> nearest;
        for (const int face : surface_.faces_in(Bounds{tip_m, tip_m}.grown(std::max(reach_m, deepest_overlap_m)))) {
            const FacePatch& patch = surface_.patch(face);
            if (length_squared(tip_m - patch.centre_m) > (patch.radius_m + reach_m) * (patch.radius_m + reach_m))
                continue;
            const FaceProjection over = surface_.project(face, tip_m);
            if (over.inset < 0 || over.height_m < -deepest_overlap_m) continue;
            if (!nearest || std::abs(over.height_m) < std::abs(nearest->height_m)) nearest = over;
        }
        if (!nearest || nearest->height_m > reach_m) return;
        const Vec3 normal = -nearest->normal;
        add(nearest->point, rod.body, normal, glm::dot(normal, tip_m) + rod.radius_m, resting_overlap_m);
    }

    void add(const SurfacePoint& point, int body, Vec3 normal, float offset_m, float slop_m) {
        contacts_.push_back({point, {}, &motions_[body], normal, offset_m, slop_m, motions_[body].body.friction});
    }

    Surface& surface_;
    Lattice& lattice_;
    const std::vector<int>& nodes_;
    Bounds near_m_;
    std::span<ObstacleMotion> motions_;
    Lookahead ahead_;
    std::vector<Contact>& contacts_;
    // Each is made when an obstacle first needs it.
    std::optional<Runs> point_runs_;
    std::optional<Runs> edge_runs_;
};

} // namespace

void find_obstacle_contacts(Surface& surface, const Obstacles& obstacles, std::span<ObstacleMotion> motions,
                            Lookahead ahead, std::vector<Contact>& contacts) {
    Finder finder(surface, motions, ahead, contacts);
    for (const Obstacles::Convex& convex : obstacles.convexes) {
        finder.meet_convex(convex.body, std::span(obstacles.planes).subspan(convex.first_plane, convex.plane_count));
    }
    for (const Obstacles::Triangle& triangle : obstacles.triangles) finder.meet_triangle(triangle);
    for (const Obstacles::Rod& rod : obstacles.rods) finder.meet_rod(rod);
}

} // namespace crumple::lattice

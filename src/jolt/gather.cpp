// Turns Jolt's shapes into the lattice's plain primitives.
#include "core/geometry.hpp"
#include "jolt/physics.hpp"

#include <Jolt/Physics/Collision/TransformedShape.h>

#include <algorithm>
#include <tuple>

namespace crumple::jolt {
namespace {

// Edges between faces that meet at less than about 15° are no edges to a car.
constexpr float smooth_cosine = 0.966F;
// A cylinder this slender is a pole, and the rounding of its ends does not matter.
constexpr float pole_slenderness = 1.4F;

struct HalfEdge {
    Vec3 from_m;
    Vec3 to_m;
    Vec3 normal;
    Vec3 opposite_m;
};

auto key_of(Vec3 point) {
    return std::tuple(point.x, point.y, point.z);
}

class Gatherer final : public JPH::TransformedShapeCollector {
public:
    Gatherer(Vec3 origin_m, Obstacles& found) : origin_m_(origin_m), found_(found) {}

    void add_body(const JPH::Body& body, const JPH::AABox& region_m) {
        Obstacles::Body described{from_jolt(body.GetID()), from_jolt(body.GetCenterOfMassPosition()) - origin_m_,
                                  from_jolt(body.GetLinearVelocity()), from_jolt(body.GetAngularVelocity()),
                                  inverse_mass_of(body)};
        if (body.IsDynamic()) {
            const JPH::Mat44 inverse = body.GetInverseInertia();
            described.inverse_inertia = {from_jolt(inverse.GetAxisX()), from_jolt(inverse.GetAxisY()),
                                         from_jolt(inverse.GetAxisZ())};
        }
        described.friction = std::sqrt(body.GetFriction() * bodywork_friction);
        body_ = static_cast<int>(found_.bodies.size());
        found_.bodies.push_back(described);
        region_m_ = region_m;
        body.GetTransformedShape().CollectTransformedShapes(region_m, *this);
    }

    void AddHit(const JPH::TransformedShape& leaf) override {
        const Pose pose{from_jolt(leaf.mShapePositionCOM) - origin_m_, from_jolt(leaf.mShapeRotation)};
        const Vec3 scale = glm::abs(from_jolt(leaf.GetShapeScale()));
        const auto add_rod = [&](float half_m, float radius_m) {
            found_.rods.push_back({body_, pose.to_world({0, -half_m, 0}), pose.to_world({0, half_m, 0}), radius_m});
        };
        const JPH::Shape* shape = leaf.mShape;
        const Vec3 half_m = scale * from_jolt(shape->GetLocalBounds().GetExtent());
        const JPH::EShapeSubType type = shape->GetSubType();
        const bool is_pole = type == JPH::EShapeSubType::Cylinder && half_m.y >= pole_slenderness * half_m.x;
        if (type == JPH::EShapeSubType::Box) {
            add_box(pose, half_m);
        } else if (is_pole || type == JPH::EShapeSubType::Sphere || type == JPH::EShapeSubType::Capsule) {
            add_rod(half_m.y - half_m.x, half_m.x);
        } else {
            add_faces(leaf, shape->GetType() == JPH::EShapeType::Convex);
        }
    }

private:
    void add_edge(Vec3 from_m, Vec3 to_m) {
        const JPH::AABox bounds_m = JPH::AABox::sFromTwoPoints(to_jolt(from_m + origin_m_), to_jolt(to_m + origin_m_));
        if (bounds_m.Overlaps(region_m_)) found_.rods.push_back({body_, from_m, to_m, 0});
    }

    void add_box(const Pose& pose, Vec3 half_m) {
        found_.convexes.push_back({body_, static_cast<int>(found_.planes.size()), 6});
        const Mat3 axes = glm::mat3_cast(pose.rotation);
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 along_m = axes[axis] * half_m[axis];
            const Vec3 second_m = axes[(axis + 1) % 3] * half_m[(axis + 1) % 3];
            const Vec3 third_m = axes[(axis + 2) % 3] * half_m[(axis + 2) % 3];
            for (const float sign : {1.0F, -1.0F}) {
                found_.planes.push_back(
                    {sign * axes[axis], sign * glm::dot(axes[axis], pose.position_m) + half_m[axis]});
                for (const Vec3 across_m : {sign * second_m + third_m, sign * second_m - third_m}) {
                    add_edge(pose.position_m + across_m - along_m, pose.position_m + across_m + along_m);
                }
            }
        }
    }

    void add_plane(int first_plane, Obstacles::Plane plane) {
        const bool known =
            std::any_of(found_.planes.begin() + first_plane, found_.planes.end(),
                        [&](const auto& other) { return glm::dot(other.normal, plane.normal) > 0.9995F; });
        if (!known) found_.planes.push_back(plane);
    }

    void add_faces(const JPH::TransformedShape& leaf, bool convex) {
        constexpr int batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
        std::array<JPH::Float3, 3 * batch> corners;
        JPH::Shape::GetTrianglesContext context;
        leaf.GetTrianglesStart(context, region_m_, to_jolt(origin_m_));
        const int first_plane = static_cast<int>(found_.planes.size());
        half_edges_.clear();
        for (int count = 0; (count = leaf.GetTrianglesNext(context, batch, corners.data())) > 0;) {
            for (int first = 0; first < 3 * count; first += 3) {
                std::array<Vec3, 3> triangle_m{};
                for (int corner = 0; corner < 3; ++corner)
                    triangle_m[corner] = from_jolt(JPH::Vec3(corners[first + corner]));
                const auto& [a, b, c] = triangle_m;
                const Vec3 normal = direction_or(glm::cross(b - a, c - a), Vec3(0));
                if (normal == Vec3(0)) continue;
                if (convex) {
                    add_plane(first_plane, {normal, glm::dot(normal, a)});
                } else {
                    found_.triangles.push_back({body_, triangle_m});
                }
                add_half_edge({a, b, normal, c});
                add_half_edge({b, c, normal, a});
                add_half_edge({c, a, normal, b});
            }
        }
        const int plane_count = static_cast<int>(found_.planes.size()) - first_plane;
        if (plane_count > 0) found_.convexes.push_back({body_, first_plane, plane_count});
        add_sharp_edges();
    }

    void add_half_edge(HalfEdge edge) {
        if (key_of(edge.to_m) < key_of(edge.from_m)) std::swap(edge.from_m, edge.to_m);
        half_edges_.push_back(edge);
    }

    // Ridges and open borders, but neither valleys nor the joins in a smooth surface.
    void add_sharp_edges() {
        const auto ends = [](const HalfEdge& edge) { return std::pair(key_of(edge.from_m), key_of(edge.to_m)); };
        std::ranges::stable_sort(half_edges_, {}, ends);
        for (std::size_t at = 0; at < half_edges_.size(); ++at) {
            const HalfEdge& edge = half_edges_[at];
            if (at + 1 < half_edges_.size() && ends(half_edges_[at + 1]) == ends(edge)) {
                const HalfEdge& twin = half_edges_[++at];
                const bool valley = glm::dot(edge.normal, twin.opposite_m - edge.from_m) > 1e-4F;
                if (valley || glm::dot(edge.normal, twin.normal) > smooth_cosine) continue;
            }
            add_edge(edge.from_m, edge.to_m);
        }
    }

    Vec3 origin_m_;
    Obstacles& found_;
    JPH::AABox region_m_;
    int body_ = 0;
    std::vector<HalfEdge> half_edges_;
};

} // namespace

void gather_obstacles(Physics& physics, const Bounds& region_m, Vec3 origin_m, float dt_s, Obstacles& found) {
    found.clear();
    Gatherer gatherer(origin_m, found);
    for (const JPH::BodyID id : physics.bodies_near(to_jolt(region_m.grown(physics.greatest_travel_m(dt_s))))) {
        const JPH::Body& body = *physics.body(id);
        const float travel_m = (body.GetLinearVelocity().Length() + swing_speed_mps(body)) * dt_s;
        const JPH::AABox reach_m = to_jolt(region_m.grown(travel_m));
        if (!body.IsSensor() && reach_m.Overlaps(body.GetWorldSpaceBounds())) gatherer.add_body(body, reach_m);
    }
}

} // namespace crumple::jolt

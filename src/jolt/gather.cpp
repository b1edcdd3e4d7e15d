// Turns Jolt's shapes into the lattice's plain primitives.
#include "jolt/physics.hpp"

#include <Jolt/Physics/Collision/TransformedShape.h>

#include <crumple/obstacle_builder.hpp>

namespace crumple::jolt {
namespace {

class Gatherer final : public JPH::TransformedShapeCollector {
public:
    Gatherer(Vec3 origin_m, Obstacles& found) : origin_m_(origin_m), builder_(found) {}

    void add_body(const JPH::Body& body, const Bounds& reach_m) {
        Obstacles::Body described{from_jolt(body.GetID()), from_jolt(body.GetCenterOfMassPosition()) - origin_m_,
                                  from_jolt(body.GetLinearVelocity()), from_jolt(body.GetAngularVelocity()),
                                  inverse_mass_of(body)};
        if (body.IsDynamic()) {
            const JPH::Mat44 inverse = body.GetInverseInertia();
            described.inverse_inertia = {from_jolt(inverse.GetAxisX()), from_jolt(inverse.GetAxisY()),
                                         from_jolt(inverse.GetAxisZ())};
        }
        described.friction = std::sqrt(body.GetFriction() * bodywork_friction);
        builder_.begin_body(described, {reach_m.low - origin_m_, reach_m.high - origin_m_});
        reach_m_ = to_jolt(reach_m);
        body.GetTransformedShape().CollectTransformedShapes(reach_m_, *this);
    }

    void AddHit(const JPH::TransformedShape& leaf) override {
        const Pose pose{from_jolt(leaf.mShapePositionCOM) - origin_m_, from_jolt(leaf.mShapeRotation)};
        const JPH::Shape* shape = leaf.mShape;
        const Vec3 half_m = glm::abs(from_jolt(leaf.GetShapeScale())) * from_jolt(shape->GetLocalBounds().GetExtent());
        const JPH::EShapeSubType type = shape->GetSubType();
        const bool is_pole = type == JPH::EShapeSubType::Cylinder && ObstacleBuilder::is_pole(half_m.x, half_m.y);
        if (type == JPH::EShapeSubType::Box) {
            builder_.add_box(pose, half_m);
        } else if (is_pole || type == JPH::EShapeSubType::Sphere || type == JPH::EShapeSubType::Capsule) {
            builder_.add_capsule(pose, half_m.y - half_m.x, half_m.x);
        } else if (shape->GetType() == JPH::EShapeType::Convex) {
            builder_.add_convex(faces_of(leaf));
        } else {
            builder_.add_surface(faces_of(leaf));
        }
    }

private:
    std::span<const Corners> faces_of(const JPH::TransformedShape& leaf) {
        constexpr int batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
        std::array<JPH::Float3, 3 * batch> corners;
        const auto corner_m = [&](int index) { return from_jolt(JPH::Vec3(corners[index])); };
        JPH::Shape::GetTrianglesContext context;
        leaf.GetTrianglesStart(context, reach_m_, to_jolt(origin_m_));
        thread_local std::vector<Corners> faces_m;
        faces_m.clear();
        for (int count = 0; (count = leaf.GetTrianglesNext(context, batch, corners.data())) > 0;) {
            for (int first = 0; first < 3 * count; first += 3)
                faces_m.push_back({corner_m(first), corner_m(first + 1), corner_m(first + 2)});
        }
        return faces_m;
    }

    Vec3 origin_m_;
    ObstacleBuilder builder_;
    JPH::AABox reach_m_;
};

} // namespace

void gather_obstacles(Physics& physics, const Bounds& region_m, Vec3 origin_m, float dt_s, Obstacles& found) {
    Gatherer gatherer(origin_m, found);
    for (const JPH::BodyID id : physics.bodies_near(to_jolt(region_m.grown(physics.greatest_travel_m(dt_s))))) {
        const JPH::Body& body = *physics.body(id);
        const Bounds reach_m = region_m.grown((body.GetLinearVelocity().Length() + swing_speed_mps(body)) * dt_s);
        if (to_jolt(reach_m).Overlaps(body.GetWorldSpaceBounds()) && physics.stops_lattices(body, to_jolt(region_m)))
            gatherer.add_body(body, reach_m);
    }
}

} // namespace crumple::jolt

#include "jolt/flat_face.hpp"

#include <Jolt/Core/STLLocalAllocator.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <algorithm>

namespace crumple::jolt {
namespace {

// Jolt acts on contacts this far apart, so the sweep must see them first.
constexpr float contact_distance_m = 0.025F;

// Gathers the hits on one other body, whose pose is taken as fixed.
template <class Base>
class ApproachCollector final : public Base {
public:
    ApproachCollector(const JPH::Body& other, JPH::Vec3 origin_m, std::vector<Approach>& found)
        : other_(other), origin_m_(origin_m), found_(found) {}

    // Points are reported where the car is now, which is behind where a sweep met them.
    JPH::Vec3 travel_m = JPH::Vec3::sZero();
    // Where Jolt can find no normal, as in a graze, it gives the sweep's direction. These are the index and the
    // fraction of each hit that may be one.
    using Doubt = std::pair<std::size_t, float>;
    JPH::Array<Doubt, JPH::STLLocalAllocator<Doubt, usual_finds>> doubtful;

    void AddHit(const typename Base::ResultType& hit) override {
        const JPH::Vec3 on_other_m = origin_m_ + hit.mContactPointOn2;
        JPH::Vec3 on_car_m = on_other_m;
        if constexpr (requires { hit.mFraction; }) {
            on_car_m -= travel_m * hit.mFraction;
            if (hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero()).IsClose(travel_m.Normalized(), 1e-8F))
                doubtful.emplace_back(found_.size(), hit.mFraction);
        }
        found_.push_back({from_jolt(other_.GetID()), from_jolt(on_car_m),
                          from_jolt(-hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero())),
                          std::max(hit.mPenetrationDepth, 0.0F), from_jolt(other_.GetPointVelocity(on_other_m)),
                          inverse_mass_of(other_)});
    }

private:
    const JPH::Body& other_;
    JPH::Vec3 origin_m_;
    std::vector<Approach>& found_;
};

JPH::Quat rotation_after(const JPH::Body& body, float dt_s) {
    const JPH::Vec3 half_turn = 0.5F * dt_s * body.GetAngularVelocity();
    return (JPH::Quat(JPH::Vec4(half_turn, 1)) * body.GetRotation()).Normalized();
}

// Both bodies are turned as they will be at the end of the tick, and the car is swept along their relative path.
void meet(const JPH::Body& car, const JPH::Body& other, JPH::Vec3 travel_m, float dt_s, std::vector<Approach>& found) {
    const JPH::Vec3 origin_m = car.GetCenterOfMassPosition();
    const JPH::Mat44 start = JPH::Mat44::sRotationTranslation(rotation_after(car, dt_s), origin_m);
    const float distance_m = travel_m.Length();
    if (approach_flat_face(car, start, from_jolt(travel_m), contact_distance_m, other, found)) return;
    const JPH::TransformedShape target(other.GetCenterOfMassPosition(), rotation_after(other, dt_s), other.GetShape(),
                                       other.GetID());
    if (distance_m < contact_distance_m) {
        JPH::CollideShapeSettings settings;
        settings.mMaxSeparationDistance = contact_distance_m + distance_m;
        ApproachCollector<JPH::CollideShapeCollector> collector(other, origin_m, found);
        target.CollideShape(car.GetShape(), JPH::Vec3::sOne(), start, settings, origin_m, collector);
        return;
    }
    JPH::ShapeCastSettings settings;
    settings.mReturnDeepestPoint = true;
    settings.mBackFaceModeConvex = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMovementDirection = travel_m;
    ApproachCollector<JPH::CastShapeCollector> collector(other, origin_m, found);
    collector.travel_m = travel_m * (1 + contact_distance_m / distance_m);
    target.CastShape(JPH::RShapeCast(car.GetShape(), JPH::Vec3::sOne(), start, collector.travel_m), settings, origin_m,
                     collector);
    for (const auto& [index, fraction] : collector.doubtful) {
        JPH::CollideShapeSettings touching;
        touching.mMaxSeparationDistance = contact_distance_m;
        JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> closest;
        target.CollideShape(car.GetShape(), JPH::Vec3::sOne(), start.PostTranslated(collector.travel_m * fraction),
                            touching, origin_m, closest);
        if (closest.HadHit())
            found[index].normal = from_jolt(-closest.mHit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero()));
    }
}

} // namespace

void find_approaches(Physics& physics, BodyId car, float dt_s, std::vector<Approach>& found) {
    found.clear();
    found.reserve(usual_finds);
    const JPH::Body* body = physics.body(to_jolt(car));
    const float others_m = physics.greatest_travel_m(dt_s);
    if (body == nullptr || (!body->IsActive() && others_m == 0)) return;
    const auto swept = [&](JPH::Vec3 travel_m, float margin_m) {
        JPH::AABox box = body->GetWorldSpaceBounds();
        box.mMin += JPH::Vec3::sMin(travel_m, JPH::Vec3::sZero());
        box.mMax += JPH::Vec3::sMax(travel_m, JPH::Vec3::sZero());
        box.ExpandBy(JPH::Vec3::sReplicate(margin_m + swing_speed_mps(*body) * dt_s + contact_distance_m));
        return box;
    };
    for (const JPH::BodyID id : physics.bodies_near(swept(body->GetLinearVelocity() * dt_s, others_m))) {
        const JPH::Body& other = *physics.body(id);
        if (&other == body || (!body->IsActive() && !other.IsActive())) continue;
        if (!physics.is_solid(other, body)) continue;
        const JPH::Vec3 travel_m = (body->GetLinearVelocity() - other.GetLinearVelocity()) * dt_s;
        if (swept(travel_m, swing_speed_mps(other) * dt_s).Overlaps(other.GetWorldSpaceBounds())) {
            meet(*body, other, travel_m, dt_s, found);
        }
    }
}

} // namespace crumple::jolt

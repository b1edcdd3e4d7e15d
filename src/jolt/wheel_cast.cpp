// See Host::cast_wheel.
#include "jolt/physics.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <algorithm>

namespace crumple::jolt {
namespace {

// The cosine of the steepest face that a wheel can stand on. Anything steeper is a wall, and the body's business.
constexpr float least_uprightness = 0.3F;
constexpr float flat_contact_cosine = 0.9995F;
// A wheel would squirt anything lighter out from under itself.
constexpr float lightest_ground_kg = 25;
// Sines of a wheel's lean: at the first it has rolled from the middle of its tread onto the shoulder.
constexpr float shoulder_tilt = 0.02F;
constexpr float steepest_tilt = 0.9F;

// The bodies within a box that a car's wheel could stand on.
class GroundCollector final : public JPH::CollideShapeBodyCollector {
public:
    GroundCollector(const Physics& physics, BodyId car, const JPH::AABox& box_m, std::vector<const JPH::Body*>& found)
        : physics_(physics), car_(physics.body(to_jolt(car))), box_m_(box_m), found_(found) {}

    void AddHit(const JPH::BodyID& id) override {
        const JPH::Body* body = physics_.body(id);
        if (body == car_ || !body->GetWorldSpaceBounds().Overlaps(box_m_)) return;
        if (physics_.is_solid(*body, car_) && inverse_mass_of(*body) * lightest_ground_kg < 1) found_.push_back(body);
    }

private:
    const Physics& physics_;
    const JPH::Body* car_;
    JPH::AABox box_m_;
    std::vector<const JPH::Body*>& found_;
};

// Looks past walls, so that a wheel that grazes one, or starts inside it, still finds the road.
class FootingCollector final : public JPH::CastShapeCollector {
public:
    explicit FootingCollector(JPH::Vec3Arg down) : down_(down) {}

    void AddHit(const JPH::ShapeCastResult& result) override {
        if (result.GetEarlyOutFraction() >= GetEarlyOutFraction()) return;
        if (result.mPenetrationAxis.Dot(down_) <= least_uprightness * result.mPenetrationAxis.Length()) return;
        UpdateEarlyOutFraction(result.GetEarlyOutFraction());
        hit = result;
    }

    std::optional<JPH::ShapeCastResult> hit;

private:
    JPH::Vec3 down_;
};

// Exactly, where a sweep's own answer wavers by enough to make a parked car tremble. It may be outside 0 to 1.
float fraction_to_plane(const WheelCast& wheel, Vec3 on_plane_m, Vec3 normal) {
    const float tilt = std::min(1.0F, std::abs(glm::dot(wheel.from.rotation * Vec3(1, 0, 0), normal)));
    const float reach_m = wheel.radius_m * std::sqrt(1 - tilt * tilt) + wheel.width_m / 2 * tilt;
    return (glm::dot(on_plane_m, normal) + reach_m) / glm::dot(wheel.travel_m, normal);
}

WheelHit hit_on(const JPH::Body& ground, float fraction, Vec3 point_m, Vec3 normal) {
    return {from_jolt(ground.GetID()), fraction, point_m, normal, from_jolt(ground.GetPointVelocity(to_jolt(point_m))),
            inverse_mass_of(ground)};
}

// Roads are often boxes, and away from a box's edges no sweep is needed. Returns false where one is. Otherwise
// `nearest` is replaced if the wheel meets the box sooner.
bool meet_face_of_box(const JPH::Body& body, const WheelCast& wheel, std::optional<WheelHit>& nearest) {
    if (body.GetShape()->GetSubType() != JPH::EShapeSubType::Box) return false;
    const Vec3 half_m = from_jolt(static_cast<const JPH::BoxShape*>(body.GetShape())->GetHalfExtent());
    const Mat3 axes = glm::mat3_cast(from_jolt(body.GetRotation()));
    const Vec3 travel_m = wheel.travel_m * axes;
    const Vec3 size_m = glm::abs(travel_m);
    const int axis = size_m.y >= std::max(size_m.x, size_m.z) ? 1 : size_m.x >= size_m.z ? 0 : 2;
    const Vec3 normal = travel_m[axis] < 0 ? axes[axis] : -axes[axis];
    const Vec3 centre_m = from_jolt(body.GetCenterOfMassPosition()) - wheel.from.position_m;
    const float fraction = fraction_to_plane(wheel, centre_m + normal * half_m[axis], normal);
    if (fraction > 1) return true;

    const Vec3 axle = wheel.from.rotation * Vec3(1, 0, 0);
    const float tilt = glm::dot(axle, normal);
    if (!(fraction > 0) || std::abs(tilt) > steepest_tilt) return false;
    const Vec3 point_m = wheel.travel_m * fraction - glm::normalize(normal - axle * tilt) * wheel.radius_m -
                         axle * (std::clamp(tilt / shoulder_tilt, -1.0F, 1.0F) * wheel.width_m / 2);
    Vec3 inset_m = half_m - glm::abs((point_m - centre_m) * axes);
    inset_m[axis] = infinity;
    if (std::min({inset_m.x, inset_m.y, inset_m.z}) < wheel.width_m) return false;
    if (!nearest || fraction < nearest->fraction)
        nearest = hit_on(body, fraction, wheel.from.position_m + point_m, normal);
    return true;
}

} // namespace

std::optional<WheelHit> cast_wheel(const Physics& physics, const WheelCast& wheel) {
    const JPH::CylinderShape tyre(wheel.width_m / 2, wheel.radius_m, 0);
    tyre.SetEmbedded();
    // Jolt's cylinders stand along Y.
    const Quat on_its_side(0.70710678F, 0, 0, 0.70710678F);
    const JPH::Vec3 from_m = to_jolt(wheel.from.position_m);
    const JPH::RShapeCast sweep(&tyre, JPH::Vec3::sOne(),
                                JPH::Mat44::sRotationTranslation(to_jolt(wheel.from.rotation * on_its_side), from_m),
                                to_jolt(wheel.travel_m));
    JPH::AABox swept_m = sweep.mShapeWorldBounds;
    swept_m.mMin += JPH::Vec3::sMin(sweep.mDirection, JPH::Vec3::sZero());
    swept_m.mMax += JPH::Vec3::sMax(sweep.mDirection, JPH::Vec3::sZero());
    thread_local std::vector<const JPH::Body*> grounds;
    grounds.clear();
    grounds.reserve(usual_finds);
    GroundCollector collector(physics, wheel.car, swept_m, grounds);
    physics.system().GetBroadPhaseQuery().CollideAABox(swept_m, collector);
    std::ranges::sort(grounds, {}, [](const JPH::Body* body) { return body->GetID().GetIndex(); });

    std::optional<WheelHit> on_box;
    std::erase_if(grounds, [&](const JPH::Body* body) { return meet_face_of_box(*body, wheel, on_box); });
    // Boxes keep their sharp edges, so that two laid side by side leave no groove.
    JPH::ShapeCastSettings settings;
    settings.mReturnDeepestPoint = true;
    FootingCollector footing(sweep.mDirection.Normalized());
    if (on_box) footing.UpdateEarlyOutFraction(on_box->fraction);
    for (const JPH::Body* body : grounds) body->GetTransformedShape().CastShape(sweep, settings, from_m, footing);
    if (!footing.hit) return on_box;

    const JPH::ShapeCastResult& found = *footing.hit;
    const JPH::Body& ground = *physics.body(found.mBodyID2);
    const JPH::Vec3 point_m = from_m + found.mContactPointOn2;
    WheelHit hit = hit_on(ground, found.mFraction, from_jolt(point_m), from_jolt(-found.mPenetrationAxis.Normalized()));
    const Vec3 face = from_jolt(ground.GetWorldSpaceSurfaceNormal(found.mSubShapeID2, point_m));
    if (glm::dot(face, hit.normal) > flat_contact_cosine) {
        hit.normal = face;
        hit.fraction = std::clamp(fraction_to_plane(wheel, from_jolt(found.mContactPointOn2), face), 0.0F, 1.0F);
    }
    return hit;
}

} // namespace crumple::jolt

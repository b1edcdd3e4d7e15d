#include "jolt/wheel_cast.hpp"

#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace crumple::jolt {
namespace {

// The cosine of the steepest face that a wheel can stand on. Anything steeper is a wall, and the body's business.
constexpr float least_uprightness = 0.3F;
constexpr float flat_contact_cosine = 0.9995F;
// A wheel would squirt anything lighter out from under itself.
constexpr float lightest_ground_kg = 25;

class GroundFilter final : public JPH::BodyFilter {
public:
    GroundFilter(const Physics& physics, JPH::BodyID car) : physics_(physics), car_(physics.body(car)) {}

    bool ShouldCollideLocked(const JPH::Body& body) const override {
        return &body != car_ && physics_.is_solid(body, car_) && inverse_mass_of(body) * lightest_ground_kg < 1;
    }

private:
    const Physics& physics_;
    const JPH::Body* car_;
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

// Exactly, where a sweep's own answer wavers by enough to make a parked car tremble.
float fraction_to_plane(const WheelCast& wheel, Vec3 on_plane_m, Vec3 normal) {
    const float tilt = std::min(1.0F, std::abs(glm::dot(wheel.from.rotation * Vec3(1, 0, 0), normal)));
    const float reach_m = wheel.radius_m * std::sqrt(1 - tilt * tilt) + wheel.width_m / 2 * tilt;
    return std::clamp((glm::dot(on_plane_m, normal) + reach_m) / glm::dot(wheel.travel_m, normal), 0.0F, 1.0F);
}

} // namespace

std::optional<WheelHit> WheelCaster::cast(Physics& physics, const WheelCast& wheel) {
    const JPH::CylinderShape tyre(wheel.width_m / 2, wheel.radius_m, 0);
    tyre.SetEmbedded();
    // Jolt's cylinders stand along Y.
    const Quat on_its_side(0.70710678F, 0, 0, 0.70710678F);
    const JPH::Vec3 from_m = to_jolt(wheel.from.position_m);
    const JPH::RShapeCast sweep(&tyre, JPH::Vec3::sOne(),
                                JPH::Mat44::sRotationTranslation(to_jolt(wheel.from.rotation * on_its_side), from_m),
                                to_jolt(wheel.travel_m));
    // Boxes keep their sharp edges, so that two laid side by side leave no groove.
    JPH::ShapeCastSettings settings;
    settings.mReturnDeepestPoint = true;
    FootingCollector footing(sweep.mDirection.Normalized());
    physics.system().GetNarrowPhaseQueryNoLock().CastShape(sweep, settings, from_m, footing, {}, {},
                                                           GroundFilter(physics, to_jolt(wheel.car)));
    if (!footing.hit) return std::nullopt;

    const JPH::ShapeCastResult& found = *footing.hit;
    const JPH::Body& ground = *physics.body(found.mBodyID2);
    const JPH::Vec3 point_m = from_m + found.mContactPointOn2;
    WheelHit hit{from_jolt(ground.GetID()),
                 found.mFraction,
                 from_jolt(point_m),
                 from_jolt(-found.mPenetrationAxis.Normalized()),
                 from_jolt(ground.GetPointVelocity(point_m)),
                 inverse_mass_of(ground)};
    const Vec3 face = from_jolt(ground.GetWorldSpaceSurfaceNormal(found.mSubShapeID2, point_m));
    if (glm::dot(face, hit.normal) > flat_contact_cosine) {
        hit.normal = face;
        hit.fraction = fraction_to_plane(wheel, from_jolt(found.mContactPointOn2), face);
    }
    return hit;
}

} // namespace crumple::jolt

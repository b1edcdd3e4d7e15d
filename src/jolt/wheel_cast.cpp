#include "jolt/wheel_cast.hpp"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace crumple::jolt {

std::optional<WheelHit> WheelCaster::cast(Physics& physics, const WheelCast& wheel) {
    const JPH::CylinderShape tyre(wheel.width_m / 2, wheel.radius_m, std::min(wheel.width_m, wheel.radius_m) / 8);
    tyre.SetEmbedded();
    // Jolt's cylinders stand along Y.
    const Quat on_its_side(0.70710678F, 0, 0, 0.70710678F);
    const JPH::Vec3 from_m = to_jolt(wheel.from.position_m);
    const JPH::RShapeCast sweep(&tyre, JPH::Vec3::sOne(),
                                JPH::Mat44::sRotationTranslation(to_jolt(wheel.from.rotation * on_its_side), from_m),
                                to_jolt(wheel.travel_m));
    JPH::ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    settings.mReturnDeepestPoint = true;
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> closest;
    physics.system().GetNarrowPhaseQueryNoLock().CastShape(sweep, settings, from_m, closest, {}, {},
                                                           JPH::IgnoreSingleBodyFilter(to_jolt(wheel.car)));
    if (!closest.HadHit()) return std::nullopt;
    const JPH::Body& ground = *physics.body(closest.mHit.mBodyID2);
    const JPH::Vec3 point_m = from_m + closest.mHit.mContactPointOn2;
    return WheelHit{from_jolt(ground.GetID()),
                    closest.mHit.mFraction,
                    from_jolt(point_m),
                    from_jolt(-closest.mHit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero())),
                    from_jolt(ground.GetPointVelocity(point_m)),
                    inverse_mass_of(ground)};
}

} // namespace crumple::jolt

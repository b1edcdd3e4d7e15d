#include "jolt/physics.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>

namespace crumple::jolt {
namespace {

class AcceptedBodies final : public JPH::BodyFilter {
public:
    AcceptedBodies(const Physics& physics, const crumple::BodyFilter& accepts) : physics_(physics), accepts_(accepts) {}

    bool ShouldCollide(const JPH::BodyID& body) const override { return !accepts_ || accepts_(from_jolt(body)); }
    bool ShouldCollideLocked(const JPH::Body& body) const override { return physics_.is_solid(body, nullptr); }

private:
    const Physics& physics_;
    const crumple::BodyFilter& accepts_;
};

} // namespace

std::optional<RayHit> cast_ray(Physics& physics, Vec3 from_m, Vec3 travel_m, const BodyFilter& accepts) {
    const JPH::RRayCast ray(to_jolt(from_m), to_jolt(travel_m));
    JPH::RayCastSettings settings;
    settings.mTreatConvexAsSolid = false;
    JPH::ClosestHitCollisionCollector<JPH::CastRayCollector> nearest;
    physics.system().GetNarrowPhaseQueryNoLock().CastRay(ray, settings, nearest, {}, {},
                                                         AcceptedBodies(physics, accepts));
    if (!nearest.HadHit()) return std::nullopt;
    const JPH::RayCastResult& hit = nearest.mHit;
    const JPH::Vec3 normal =
        physics.body(hit.mBodyID)->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction));
    return RayHit{from_jolt(hit.mBodyID), hit.mFraction, from_jolt(normal)};
}

} // namespace crumple::jolt

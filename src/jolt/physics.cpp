#include "jolt/physics.hpp"

#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseQuery.h>

#include <algorithm>

namespace crumple::jolt {
namespace {

class IdCollector final : public JPH::CollideShapeBodyCollector {
public:
    explicit IdCollector(std::vector<JPH::BodyID>& ids) : ids_(ids) {}
    void AddHit(const JPH::BodyID& id) override { ids_.push_back(id); }

private:
    std::vector<JPH::BodyID>& ids_;
};

} // namespace

void Physics::step(float dt_s) {
    update(dt_s);
    greatest_speed_mps_.reset();
}

float Physics::greatest_travel_m(float dt_s) {
    // Such a query may come between ticks, after which a game can still change its own bodies' speeds.
    if (dt_s == 0) return 0;
    if (!greatest_speed_mps_) {
        greatest_speed_mps_ = 0;
        const JPH::BodyID* active = system().GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody);
        for (const JPH::BodyID id : std::span(active, system().GetNumActiveBodies(JPH::EBodyType::RigidBody))) {
            note_motion(*body(id));
        }
    }
    return *greatest_speed_mps_ * dt_s;
}

void Physics::note_motion(const JPH::Body& moved) {
    if (!greatest_speed_mps_) return;
    greatest_speed_mps_ = std::max(*greatest_speed_mps_, moved.GetLinearVelocity().Length() + swing_speed_mps(moved));
}

std::span<const JPH::BodyID> Physics::bodies_near(const JPH::AABox& box) {
    thread_local std::vector<JPH::BodyID> near;
    near.clear();
    near.reserve(usual_finds);
    IdCollector collector(near);
    system().GetBroadPhaseQuery().CollideAABox(box, collector);
    // The broad phase's own boxes only grow until it is rebuilt, so what they find depends on the past.
    std::erase_if(near, [&](JPH::BodyID id) {
        const JPH::Body& found = *body(id);
        return !found.GetWorldSpaceBounds().Overlaps(box) || !found.IsRigidBody() || is_proxy(found);
    });
    std::sort(near.begin(), near.end());
    return near;
}

float swing_speed_mps(const JPH::Body& body) {
    if (body.IsStatic()) return 0;
    return body.GetAngularVelocity().Length() * body.GetWorldSpaceBounds().GetExtent().Length();
}

float inverse_mass_of(const JPH::Body& body) {
    return body.IsDynamic() ? body.GetMotionProperties()->GetInverseMass() : 0;
}

} // namespace crumple::jolt

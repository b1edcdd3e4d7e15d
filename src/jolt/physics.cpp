#include "jolt/physics.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseQuery.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <mutex>

namespace crumple::jolt {
namespace {

constexpr JPH::uint temporary_bytes = 16U << 20U;

class Layers final : public JPH::BroadPhaseLayerInterface,
                     public JPH::ObjectVsBroadPhaseLayerFilter,
                     public JPH::ObjectLayerPairFilter {
public:
    JPH::uint GetNumBroadPhaseLayers() const override { return 3; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        if (layer == layers::resting) return JPH::BroadPhaseLayer(2);
        return JPH::BroadPhaseLayer(layer == layers::fixed ? 0 : 1);
    }
    bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer /*tree*/) const override {
        return layer == layers::moving || layer == layers::resting;
    }
    bool ShouldCollide(JPH::ObjectLayer first, JPH::ObjectLayer second) const override {
        return first != layers::proxy && second != layers::proxy;
    }
};

class NoProxies final : public JPH::ObjectLayerFilter {
public:
    bool ShouldCollide(JPH::ObjectLayer layer) const override { return layer != layers::proxy; }
};

class IdCollector final : public JPH::CollideShapeBodyCollector {
public:
    explicit IdCollector(std::vector<JPH::BodyID>& ids) : ids_(ids) {}
    void AddHit(const JPH::BodyID& id) override { ids_.push_back(id); }

private:
    std::vector<JPH::BodyID>& ids_;
};

// Jolt's globals are left alone if the game has set them up already.
void start_jolt() {
    static std::once_flag once;
    std::call_once(once, [] {
        if (JPH::Factory::sInstance != nullptr) return;
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory();
        JPH::RegisterTypes();
    });
}

} // namespace

struct Physics::Parts {
    Layers layer_rules;
    JPH::TempAllocatorImplWithMallocFallback memory{temporary_bytes};
    std::unique_ptr<JPH::JobSystem> jobs;
    JPH::PhysicsSystem system;
    std::vector<JPH::BodyID> awake; // at the start of the last step
    std::vector<JPH::BodyID> misfiled;
};

Physics::Physics(const JoltHostDef& def) {
    start_jolt();
    parts_ = std::make_unique<Parts>();
    if (def.threads > 1) {
        parts_->jobs =
            std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, def.threads - 1);
    } else {
        parts_->jobs = std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
    }
    const auto limit = static_cast<JPH::uint>(std::clamp(def.body_limit, 64, 1 << 20));
    const Layers& rules = parts_->layer_rules;
    parts_->system.Init(limit, 0, 2 * limit, limit, rules, rules, rules);
    parts_->system.SetGravity(to_jolt(def.gravity_mps2));
}

Physics::~Physics() = default;

JPH::PhysicsSystem& Physics::system() const {
    return parts_->system;
}

JPH::JobSystem& Physics::jobs() const {
    return *parts_->jobs;
}

// Jolt rebuilds the top of a tree in every step in which something in it moves, which takes some 80 µs with 3,000
// sleepers in it. So they have a tree of their own.
void Physics::file_sleepers() {
    std::vector<JPH::BodyID>& misfiled = parts_->misfiled;
    misfiled.clear();
    for (const JPH::BodyID id : parts_->awake) {
        const JPH::Body* found = body(id);
        if (found != nullptr && !found->IsActive() && found->GetObjectLayer() == layers::moving) misfiled.push_back(id);
    }
    const JPH::BodyID* active = system().GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody);
    parts_->awake.assign(active, active + system().GetNumActiveBodies(JPH::EBodyType::RigidBody));
    for (const JPH::BodyID id : parts_->awake) {
        if (body(id)->GetObjectLayer() == layers::resting) misfiled.push_back(id);
    }
    std::sort(misfiled.begin(), misfiled.end());
    for (const JPH::BodyID id : misfiled)
        bodies().SetObjectLayer(id, body(id)->IsActive() ? layers::moving : layers::resting);
}

void Physics::step(float dt_s) {
    file_sleepers();
    parts_->system.Update(dt_s, 1, &parts_->memory, parts_->jobs.get());
    greatest_speed_mps_.reset();
}

float Physics::greatest_travel_m(float dt_s) {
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

void Physics::note_new_bodies(std::optional<float> saved_speed_mps) {
    greatest_speed_mps_ = saved_speed_mps;
    JPH::BodyIDVector all;
    system().GetBodies(all);
    parts_->awake.assign(all.begin(), all.end());
}

std::span<const JPH::BodyID> Physics::bodies_near(const JPH::AABox& box) {
    near_.clear();
    IdCollector collector(near_);
    system().GetBroadPhaseQuery().CollideAABox(box, collector, {}, NoProxies());
    // The broad phase's own boxes only grow until it is rebuilt, so what they find depends on the past.
    std::erase_if(near_, [&](JPH::BodyID id) { return !body(id)->GetWorldSpaceBounds().Overlaps(box); });
    std::sort(near_.begin(), near_.end());
    return near_;
}

JPH::CollisionGroup family_of(JPH::BodyID car) {
    // A table with one subgroup, whose members never collide within a group.
    static JPH::GroupFilterTable* const table = [] {
        static JPH::GroupFilterTable only(0);
        only.SetEmbedded();
        return &only;
    }();
    return {table, car.GetIndexAndSequenceNumber(), 0};
}

float swing_speed_mps(const JPH::Body& body) {
    if (body.IsStatic()) return 0;
    return body.GetAngularVelocity().Length() * body.GetWorldSpaceBounds().GetExtent().Length();
}

float inverse_mass_of(const JPH::Body& body) {
    return body.IsDynamic() ? body.GetMotionProperties()->GetInverseMass() : 0;
}

} // namespace crumple::jolt

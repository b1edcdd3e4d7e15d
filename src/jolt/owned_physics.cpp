// A system of Crumple's own, with its layers and threads.
#include "jolt/ledger.hpp"
#include "jolt/physics.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <mutex>

namespace crumple {
namespace jolt {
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

struct Engine {
    explicit Engine(const JoltHostDef& def) {
        if (def.threads > 1) {
            jobs = std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers,
                                                              def.threads - 1);
        } else {
            jobs = std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
        }
        const auto limit = static_cast<JPH::uint>(std::clamp(def.body_limit, 64, 1 << 20));
        system.Init(limit, 0, 2 * limit, limit, layer_rules, layer_rules, layer_rules);
        // A wreck's hulls can give one false, deep contact, which must not shove it far into the road.
        JPH::PhysicsSettings settings;
        settings.mMaxPenetrationDistance = 0.05F;
        system.SetPhysicsSettings(settings);
        system.SetGravity(to_jolt(def.gravity_mps2));
    }

    Layers layer_rules;
    JPH::TempAllocatorImplWithMallocFallback memory{temporary_bytes};
    std::unique_ptr<JPH::JobSystem> jobs;
    JPH::PhysicsSystem system;
};

class OwnedPhysics final : public Physics {
public:
    explicit OwnedPhysics(std::unique_ptr<Engine> engine)
        : Physics(engine->system, engine->jobs.get()), engine_(std::move(engine)) {
        awake_.reserve(system().GetMaxBodies());
        misfiled_.reserve(system().GetMaxBodies());
    }

    Result<JPH::Body*> create(const JPH::BodyCreationSettings& settings, const Shape* shape) override {
        JPH::Body* made = ledger_.create(*this, settings);
        if (made == nullptr) return Error{"the world is full: raise JoltHostDef::body_limit"};
        if (shape != nullptr) ledger_.note_shape(from_jolt(made->GetID()), *shape);
        return made;
    }

    bool owns(JPH::BodyID /*id*/) const override { return true; }
    void destroy(JPH::BodyID id) override { ledger_.destroy(*this, id); }

    Result<Bytes> save(const std::map<BodyId, CarHulls>& hulls) const override { return ledger_.save(*this, hulls); }

    Status restore(std::map<BodyId, CarHulls>& hulls, std::span<const std::uint8_t> bytes) override {
        if (Status restored = ledger_.restore(*this, hulls, bytes); !restored) return restored;
        JPH::BodyIDVector all;
        system().GetBodies(all);
        awake_.assign(all.begin(), all.end());
        return {};
    }

    void ignore_car(JPH::Body& loose, JPH::Body* car) override {
        loose.SetCollisionGroup(car != nullptr ? family_of(car->GetID()) : JPH::CollisionGroup());
        if (car != nullptr) car->SetCollisionGroup(family_of(car->GetID()));
    }

    void mark_proxy(const JPH::Body& car, bool is_proxy) override {
        bodies().SetObjectLayer(car.GetID(), is_proxy ? layers::proxy : layers::moving);
    }

    bool is_proxy(const JPH::Body& body) const override { return body.GetObjectLayer() == layers::proxy; }

    bool is_solid(const JPH::Body& other, const JPH::Body* body) const override {
        return body == nullptr || body->GetCollisionGroup().CanCollide(other.GetCollisionGroup());
    }

    bool stops_lattices(const JPH::Body& /*other*/, const JPH::AABox& /*region_m*/) const override { return true; }

private:
    // Jolt rebuilds the top of a tree in every step in which something in it moves, which takes some 80 µs with 3,000
    // sleepers in it. So they have a tree of their own.
    void file_sleepers() {
        misfiled_.clear();
        for (const JPH::BodyID id : awake_) {
            const JPH::Body* found = body(id);
            if (found != nullptr && !found->IsActive() && found->GetObjectLayer() == layers::moving)
                misfiled_.push_back(id);
        }
        const JPH::BodyID* active = system().GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody);
        awake_.assign(active, active + system().GetNumActiveBodies(JPH::EBodyType::RigidBody));
        for (const JPH::BodyID id : awake_) {
            if (body(id)->GetObjectLayer() == layers::resting) misfiled_.push_back(id);
        }
        std::sort(misfiled_.begin(), misfiled_.end());
        for (const JPH::BodyID id : misfiled_)
            bodies().SetObjectLayer(id, body(id)->IsActive() ? layers::moving : layers::resting);
    }

    void update(float dt_s) override {
        file_sleepers();
        system().Update(dt_s, 1, &engine_->memory, jobs());
    }

    std::unique_ptr<Engine> engine_;
    Ledger ledger_;
    std::vector<JPH::BodyID> awake_; // at the start of the last step
    std::vector<JPH::BodyID> misfiled_;
};

} // namespace

std::unique_ptr<Physics> own_physics(const JoltHostDef& def) {
    start_jolt();
    return std::make_unique<OwnedPhysics>(std::make_unique<Engine>(def));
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

} // namespace jolt

std::unique_ptr<JoltHost> JoltHost::create(const JoltHostDef& def) {
    return jolt::host_on(jolt::own_physics(def));
}

} // namespace crumple

// Stands for a game's existing use of Jolt. Nothing here is for Crumple's sake.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <mutex>
#include <set>

namespace game {

inline constexpr JPH::ObjectLayer trigger_layer = 0;
inline constexpr JPH::ObjectLayer foliage_layer = 1; // only the game's own rays find it
inline constexpr JPH::ObjectLayer prop_layer = 2;
inline constexpr JPH::ObjectLayer vehicle_layer = 3;
inline constexpr JPH::ObjectLayer level_layer = 4;

inline bool moves(JPH::ObjectLayer layer) {
    return layer == prop_layer || layer == vehicle_layer;
}

class Layers final : public JPH::BroadPhaseLayerInterface,
                     public JPH::ObjectVsBroadPhaseLayerFilter,
                     public JPH::ObjectLayerPairFilter {
public:
    JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(moves(layer) ? 1 : 0);
    }
    bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer /*tree*/) const override { return moves(layer); }
    bool ShouldCollide(JPH::ObjectLayer first, JPH::ObjectLayer second) const override {
        return first != foliage_layer && second != foliage_layer && (moves(first) || moves(second));
    }
};

class Contacts final : public JPH::ContactListener {
public:
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& /*manifold*/,
                        JPH::ContactSettings& /*settings*/) override {
        const std::scoped_lock lock(mutex_);
        pairs_.insert(std::minmax(first.GetID(), second.GetID()));
    }

    bool have_met(JPH::BodyID first, JPH::BodyID second) const { return pairs_.contains(std::minmax(first, second)); }

private:
    std::mutex mutex_;
    std::set<std::pair<JPH::BodyID, JPH::BodyID>> pairs_;
};

inline void start_jolt() {
    if (JPH::Factory::sInstance != nullptr) return;
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
}

struct Physics {
    Physics() {
        system.Init(1024, 0, 4096, 2048, layers, layers, layers);
        system.SetContactListener(&contacts);
    }

    JPH::BodyID add_box(JPH::Vec3 half_size_m, JPH::RVec3 position_m, JPH::ObjectLayer layer) {
        JPH::BodyCreationSettings settings(new JPH::BoxShape(half_size_m), position_m, JPH::Quat::sIdentity(),
                                           moves(layer) ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static, layer);
        settings.mIsSensor = layer == trigger_layer;
        return system.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate);
    }

    void update(float dt_s) { system.Update(dt_s, 1, &memory, &jobs); }

    Layers layers;
    Contacts contacts;
    JPH::TempAllocatorImpl memory{8U << 20U};
    JPH::JobSystemThreadPool jobs{JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, 1};
    JPH::PhysicsSystem system;
};

} // namespace game

// A Jolt system as the host sees it, whether Crumple owns it or has joined it, and the queries that run on it.
#pragma once

#include "jolt/convert.hpp"
#include "jolt/shapes.hpp"

#include <Jolt/Core/JobSystem.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <crumple/jolt.hpp>

#include <map>

namespace crumple::jolt {

// Of a system that Crumple owns.
namespace layers {
inline constexpr JPH::ObjectLayer fixed = 0;
inline constexpr JPH::ObjectLayer moving = 1;
inline constexpr JPH::ObjectLayer proxy = 2;   // live cars: they touch nothing, but queries find them
inline constexpr JPH::ObjectLayer resting = 3; // moving bodies that are asleep
} // namespace layers

// Of one query. Its list has room for this many from the start, so that a quiet tick has no need to allocate.
inline constexpr std::size_t usual_finds = 32;

// Jolt combines two frictions as their geometric mean.
inline constexpr float bodywork_friction = 0.4F;

// The layers of the bodies that the host makes.
struct BodyLayers {
    JPH::ObjectLayer car = layers::moving;
    JPH::ObjectLayer loose = layers::moving;
    JPH::ObjectLayer fixed = layers::fixed;
};

// The virtual functions are all that differs between the two kinds of system.
class Physics {
public:
    // `jobs` may be null.
    Physics(JPH::PhysicsSystem& system, JPH::JobSystem* jobs, BodyLayers body_layers = {})
        : system_(system), jobs_(jobs), body_layers_(body_layers) {}
    virtual ~Physics() = default;
    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;

    void step(float dt_s);

    // Not yet added to the broad phase. `shape` is null for a car.
    virtual Result<JPH::Body*> create(const JPH::BodyCreationSettings& settings, const Shape* shape) = 0;
    virtual bool owns(JPH::BodyID id) const = 0;
    // Of a body that it owns, once that is out of the broad phase.
    virtual void destroy(JPH::BodyID id) = 0;
    // `hulls` are those of the bodies that have a Collider.
    virtual Result<Bytes> save(const std::map<BodyId, CarHulls>& hulls) const = 0;
    virtual Status restore(std::map<BodyId, CarHulls>& hulls, std::span<const std::uint8_t> bytes) = 0;

    // See Host. No `car` ends it.
    virtual void ignore_car(JPH::Body& loose, JPH::Body* car) = 0;
    virtual void mark_proxy(const JPH::Body& car, bool is_proxy) = 0;
    virtual bool is_proxy(const JPH::Body& body) const = 0;
    // Whether `other` is solid to `body`, proxy or not. With no `body`, whether it is solid to loose things.
    virtual bool is_solid(const JPH::Body& other, const JPH::Body* body) const = 0;
    // Whether `other` is solid to the live cars in the region.
    virtual bool stops_lattices(const JPH::Body& other, const JPH::AABox& region_m) const = 0;

    JPH::PhysicsSystem& system() const { return system_; }
    JPH::JobSystem* jobs() const { return jobs_; }
    const BodyLayers& body_layers() const { return body_layers_; }
    // Without locks: nothing else runs while the host is being changed.
    JPH::BodyInterface& bodies() const { return system_.GetBodyInterfaceNoLock(); }
    // Null for a stale id.
    JPH::Body* body(JPH::BodyID id) const { return system_.GetBodyLockInterfaceNoLock().TryGetBody(id); }

    // The farthest that any point of any body will move in `dt_s`.
    float greatest_travel_m(float dt_s);
    // Call after giving a body a new velocity.
    void note_motion(const JPH::Body& moved);
    // What `greatest_travel_m` has worked out since the last step, if anything.
    std::optional<float> known_speed_mps() const { return greatest_speed_mps_; }
    // Call when all bodies have been replaced by saved ones.
    void note_new_bodies(std::optional<float> saved_speed_mps) { greatest_speed_mps_ = saved_speed_mps; }
    // Rigid bodies other than proxies whose bounds meet `box`, in order of id. Valid until this thread asks again.
    std::span<const JPH::BodyID> bodies_near(const JPH::AABox& box);

private:
    virtual void update(float dt_s) = 0;

    JPH::PhysicsSystem& system_;
    JPH::JobSystem* jobs_;
    BodyLayers body_layers_;
    std::optional<float> greatest_speed_mps_;
};

std::unique_ptr<Physics> own_physics(const JoltHostDef& def);
std::unique_ptr<JoltHost> host_on(std::unique_ptr<Physics> physics);

// The most that any point of the body moves faster than its centre of mass.
float swing_speed_mps(const JPH::Body& body);
float inverse_mass_of(const JPH::Body& body);

// In a system that Crumple owns, bodies in one car's family pass through each other.
JPH::CollisionGroup family_of(JPH::BodyID car);

// See Host.
std::optional<WheelHit> cast_wheel(const Physics& physics, const WheelCast& wheel);
std::optional<RayHit> cast_ray(Physics& physics, Vec3 from_m, Vec3 travel_m, const BodyFilter& accepts);
void find_approaches(Physics& physics, BodyId car, float dt_s, std::vector<Approach>& found);
void gather_obstacles(Physics& physics, const Bounds& region_m, Vec3 origin_m, float dt_s, Obstacles& found);

} // namespace crumple::jolt

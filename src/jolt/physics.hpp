// A Jolt system with Crumple's layers, and the queries that the host runs on it.
#pragma once

#include "jolt/convert.hpp"

#include <Jolt/Core/JobSystem.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <crumple/jolt.hpp>

namespace crumple::jolt {

namespace layers {
inline constexpr JPH::ObjectLayer fixed = 0;
inline constexpr JPH::ObjectLayer moving = 1;
inline constexpr JPH::ObjectLayer proxy = 2;   // live cars: they touch nothing, but queries find them
inline constexpr JPH::ObjectLayer resting = 3; // moving bodies that are asleep
} // namespace layers

// Jolt combines two frictions as their geometric mean.
inline constexpr float bodywork_friction = 0.4F;

class Physics {
public:
    explicit Physics(const JoltHostDef& def);
    ~Physics();
    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;

    void step(float dt_s);

    JPH::PhysicsSystem& system() const;
    JPH::JobSystem& jobs() const;
    // Without locks: only one thread uses the host between steps.
    JPH::BodyInterface& bodies() const { return system().GetBodyInterfaceNoLock(); }
    // Null for a stale id.
    JPH::Body* body(JPH::BodyID id) const { return system().GetBodyLockInterfaceNoLock().TryGetBody(id); }

    // The farthest that any point of any body will move in `dt_s`.
    float greatest_travel_m(float dt_s);
    // Call after giving a body a new velocity.
    void note_motion(const JPH::Body& moved);
    // What `greatest_travel_m` has worked out since the last step, if anything.
    std::optional<float> known_speed_mps() const { return greatest_speed_mps_; }
    // Call when all bodies have been replaced by saved ones.
    void note_new_bodies(std::optional<float> saved_speed_mps);
    // Bodies other than proxies whose bounds meet `box`, in order of id. Valid until the next call.
    std::span<const JPH::BodyID> bodies_near(const JPH::AABox& box);

private:
    void file_sleepers();

    struct Parts;
    std::unique_ptr<Parts> parts_;
    std::optional<float> greatest_speed_mps_;
    std::vector<JPH::BodyID> near_;
};

// The most that any point of the body moves faster than its centre of mass.
float swing_speed_mps(const JPH::Body& body);
float inverse_mass_of(const JPH::Body& body);

// Bodies in one car's family pass through each other.
JPH::CollisionGroup family_of(JPH::BodyID car);

// See Host.
std::optional<RayHit> cast_ray(Physics& physics, Vec3 from_m, Vec3 travel_m, const BodyFilter& accepts);
void find_approaches(Physics& physics, BodyId car, float dt_s, std::vector<Approach>& found);
void gather_obstacles(Physics& physics, const Bounds& region_m, Vec3 origin_m, float dt_s, Obstacles& found);

} // namespace crumple::jolt

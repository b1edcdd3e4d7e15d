// All that Crumple asks of a rigid-body engine. <crumple/jolt.hpp> implements it.
#pragma once

#include <crumple/obstacles.hpp>
#include <crumple/shapes.hpp>

#include <functional>
#include <optional>
#include <span>

namespace crumple {

struct BodyState {
    Pose pose;
    Vec3 velocity_mps{0}; // of the centre of mass
    Vec3 spin_radps{0};
};

// In the body's frame.
struct MassProperties {
    float mass_kg = 0;
    Vec3 centre_m{0};
    Mat3 inertia_kgm2{0}; // about the centre
};

// A rigid car: the convex hull of each set of points.
struct Collider {
    std::vector<std::vector<Vec3>> hulls_m;
    MassProperties mass;
};

// A body that a car touches, or will touch within the coming tick.
struct Approach {
    BodyId other;
    Vec3 point_m{0};
    Vec3 normal{0};    // the way the car would be pushed
    float depth_m = 0; // of an overlap that there is already
    Vec3 other_velocity_mps{0};
    float other_inverse_mass = 0;
};

// A cylinder whose axis is the X of `from`, swept along `travel_m`.
struct WheelCast {
    BodyId car;
    Pose from;
    Vec3 travel_m{0};
    float radius_m = 0;
    float width_m = 0;
};

struct WheelHit {
    BodyId body;
    float fraction = 0; // of the travel
    Vec3 point_m{0};
    Vec3 normal{0, 1, 0};
    Vec3 ground_velocity_mps{0};
    float ground_inverse_mass = 0;
};

struct RayHit {
    BodyId body;
    float fraction = 0; // of the travel
    Vec3 normal{0, 1, 0};
};

// Whether a query may find this body.
using BodyFilter = std::function<bool(BodyId)>;

class Host {
public:
    virtual ~Host() = default;

    virtual Vec3 gravity_mps2() const = 0;
    virtual void step(float dt_s) = 0;

    // These return no id when the host is full.
    virtual BodyId add_car_body(const Collider& collider, const BodyState& state) = 0;
    virtual BodyId add_loose_body(const Shape& shape, float mass_kg, const BodyState& state) = 0;
    virtual BodyId add_fixed_body(const Shape& shape, const Pose& pose, float friction) = 0;
    // Wakes whatever rested on the body.
    virtual void remove_body(BodyId body) = 0;
    virtual bool has_body(BodyId body) const = 0;

    virtual void set_collider(BodyId car, const Collider& collider) = 0;
    // A proxy can be found by queries, but neither moves by itself nor touches anything.
    virtual void set_proxy(BodyId car, bool is_proxy) = 0;

    // While `car` is set, the loose body and that car pass through each other, and neither finds the other in
    // `find_approaches`. Nor do two loose bodies that ignore the same car touch. No id ends it.
    virtual void ignore_car(BodyId loose, BodyId car) = 0;

    // No mass for a body that is not dynamic.
    virtual MassProperties mass_of(BodyId body) const = 0;
    virtual BodyState state(BodyId body) const = 0;
    virtual void set_state(BodyId body, const BodyState& state) = 0;
    virtual bool is_asleep(BodyId body) const = 0;
    virtual void put_to_sleep(BodyId body) = 0;
    // Wakes the body. Static and kinematic bodies ignore these.
    virtual void apply_impulse(BodyId body, Vec3 linear_ns, Vec3 angular_nms) = 0;
    virtual void apply_impulse_at(BodyId body, Vec3 linear_ns, Vec3 point_m) = 0;

    // Of a car or a loose body. Replaces `found`, in order of body id. Proxies are left out.
    virtual void find_approaches(BodyId body, float dt_s, std::vector<Approach>& found) = 0;
    // Replaces `found` with what may enter `region_m` within `dt_s`, relative to `origin_m`. Proxies are left out.
    virtual void gather_obstacles(const Bounds& region_m, Vec3 origin_m, float dt_s, Obstacles& found) = 0;
    virtual std::optional<WheelHit> cast_wheel(const WheelCast& cast) = 0;
    // The nearest face that the ray enters.
    virtual std::optional<RayHit> cast_ray(Vec3 from_m, Vec3 travel_m, const BodyFilter& accepts) = 0;
    // Replaces `found` with the bodies whose bounds meet the region, in order of id. Proxies are left out.
    virtual void find_bodies(const Bounds& region_m, std::vector<BodyId>& found) = 0;

    // The rest is optional, and lets more of a tick run on `WorldDef::tasks`.
    // True allows several threads to call the const functions, `prepare_collider`, and the queries for this `dt_s`,
    // until any other function is called.
    virtual bool allow_concurrent_queries(float /*dt_s*/) { return false; }
    // Does the slow part of a coming `set_collider`. No two threads name the same car.
    virtual void prepare_collider(BodyId /*car*/, const Collider& /*collider*/) {}
};

} // namespace crumple

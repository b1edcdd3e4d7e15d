// A world on the game's own rigid-body engine, which answers in the world's conventions. The callbacks are called on
// the thread that called Crumple, and must return: no longjmp and no exception.
#pragma once

#include <crumple/c/damage_only.h>
#include <crumple/c/level.h>

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming)

// A body that a car touches, or will touch within the coming tick.
typedef struct CrumpleApproach {
    uint32_t other;
    CrumpleVec3 point_m;
    CrumpleVec3 normal; // the way the car would be pushed
    float depth_m;      // of an overlap that there is already
    CrumpleVec3 other_velocity_mps;
    float other_inverse_mass;
} CrumpleApproach;

// A cylinder, swept along `travel_m`.
typedef struct CrumpleWheelCast {
    uint32_t car; // the body to leave out
    CrumpleVec3 from_m;
    CrumpleVec3 axle;
    CrumpleVec3 travel_m;
    float radius_m;
    float width_m;
} CrumpleWheelCast;

// A ray's needs only the first three.
typedef struct CrumpleCastHit {
    uint32_t body;
    float fraction; // of the travel
    CrumpleVec3 normal;
    CrumpleVec3 point_m;
    CrumpleVec3 ground_velocity_mps;
    float ground_inverse_mass;
} CrumpleCastHit;

// In the world's axes, and relative to the origin of the query.
typedef struct CrumpleObstacle {
    uint32_t body;
    CrumpleVec3 centre_of_mass_m;
    CrumpleVec3 velocity_mps;
    CrumpleVec3 spin_radps;
    float inverse_mass; // zero for static and kinematic bodies
    CrumpleMat3 inverse_inertia;
    float friction; // against bodywork
} CrumpleObstacle;

typedef void (*CrumpleStepCallback)(void* user, float dt_s);
// The two that add a body return zero when the engine is full. A car is the convex hull of each set of points.
typedef uint32_t (*CrumpleAddCarCallback)(void* user, const CrumpleHullPoint points[], int32_t count,
                                          const CrumpleMass* mass, const CrumpleBodyState* state);
// A box, a cylinder, a sphere or a hull.
typedef uint32_t (*CrumpleAddLooseCallback)(void* user, const CrumpleShape* shape, float mass_kg,
                                            const CrumpleBodyState* state);
typedef void (*CrumpleSetColliderCallback)(void* user, uint32_t body, const CrumpleHullPoint points[], int32_t count,
                                           const CrumpleMass* mass);
typedef void (*CrumpleBodyCallback)(void* user, uint32_t body);
typedef CrumpleBool (*CrumpleBodyTestCallback)(void* user, uint32_t body);
typedef void (*CrumpleSetProxyCallback)(void* user, uint32_t body, CrumpleBool is_proxy);
typedef void (*CrumpleIgnoreCarCallback)(void* user, uint32_t loose, uint32_t car);
typedef void (*CrumpleGetMassCallback)(void* user, uint32_t body, CrumpleMass* mass);
typedef void (*CrumpleGetStateCallback)(void* user, uint32_t body, CrumpleBodyState* state);
typedef void (*CrumpleSetStateCallback)(void* user, uint32_t body, const CrumpleBodyState* state);
typedef void (*CrumpleImpulseCallback)(void* user, uint32_t body, const CrumpleVec3* linear_ns,
                                       const CrumpleVec3* angular_nms);
typedef void (*CrumpleApproachesCallback)(void* user, uint32_t body, float dt_s);
typedef void (*CrumpleObstaclesCallback)(void* user, const CrumpleBounds* region, const CrumpleVec3* origin_m,
                                         float dt_s);
typedef void (*CrumpleBodiesCallback)(void* user, const CrumpleBounds* region);
typedef CrumpleBool (*CrumpleCastWheelCallback)(void* user, const CrumpleWheelCast* cast, CrumpleCastHit* hit);
typedef CrumpleBool (*CrumpleCastRayCallback)(void* user, const CrumpleVec3* from_m, const CrumpleVec3* travel_m,
                                              CrumpleCastHit* hit);

// Every callback is required. They mean what <crumple/host.hpp> says.
typedef struct CrumpleHostDef {
    CrumpleWorldDef world;
    float gravity_g; // downward, as a multiple of the Earth's
    void* user;
    CrumpleStepCallback step;
    CrumpleAddCarCallback add_car_body;
    CrumpleAddLooseCallback add_loose_body;
    CrumpleBodyCallback remove_body;
    CrumpleBodyTestCallback has_body;
    CrumpleSetColliderCallback set_collider;
    CrumpleSetProxyCallback set_proxy;   // a proxy can be found by casts, but neither moves nor touches anything
    CrumpleIgnoreCarCallback ignore_car; // the two pass through each other, until `car` is zero
    CrumpleGetMassCallback get_mass;     // zero for a body that is not dynamic
    CrumpleGetStateCallback get_state;
    CrumpleSetStateCallback set_state;
    CrumpleBodyTestCallback is_asleep;
    CrumpleBodyCallback put_to_sleep;
    CrumpleImpulseCallback apply_impulse;      // at the centre of mass; it wakes the body
    CrumpleApproachesCallback find_approaches; // of a car or a loose body; leave out proxies
    CrumpleObstaclesCallback gather_obstacles; // what may enter the region within `dt_s`; leave out cars
    CrumpleBodiesCallback find_bodies;         // whose bounds meet the region; leave out proxies
    CrumpleCastWheelCallback cast_wheel;
    CrumpleCastRayCallback cast_ray; // the nearest face that the ray enters
} CrumpleHostDef;

CRUMPLE_API CrumpleResult crumple_default_host_def(CrumpleHostDef* def);
// The engine must outlive the world, which steps it.
CRUMPLE_API CrumpleResult crumple_world_create_hosted(const CrumpleHostDef* def, CrumpleWorld* world);

// Inside `find_approaches`, for each, in any order.
CRUMPLE_API CrumpleResult crumple_found_approach(const CrumpleApproach* approach);
// Inside `find_bodies`, for each, in any order.
CRUMPLE_API CrumpleResult crumple_found_body(uint32_t body);
// Inside `cast_ray`: whether the ray may hit this body.
CRUMPLE_API CrumpleResult crumple_ray_accepts(uint32_t body, CrumpleBool* accepts);

// Inside `gather_obstacles`: each body in order of id, and after it its shapes, relative to the origin of the query.
CRUMPLE_API CrumpleResult crumple_found_obstacle(const CrumpleObstacle* obstacle);
CRUMPLE_API CrumpleResult crumple_found_box(const CrumplePose* pose, CrumpleVec3 size_m);
// Along the pose's up axis, between the centres of its round ends. With no length it is a ball.
CRUMPLE_API CrumpleResult crumple_found_capsule(const CrumplePose* pose, float length_m, float radius_m);
// Three corners to a face: all the faces of a convex solid, or else those of a mesh that are in the region.
CRUMPLE_API CrumpleResult crumple_found_faces(const CrumpleVec3 corners_m[], int32_t count, CrumpleBool is_convex);

// NOLINTEND(modernize-use-using, readability-identifier-naming)

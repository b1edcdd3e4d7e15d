// A game's own engine behind callbacks, in centimetres with Z up. It has a floor and a wall, and nothing in it spins.
#include "support.h"

enum { floor_body = 1, wall_body = 2, first_free = 3, most_bodies = 64, wall_x = 600 };

typedef struct Body {
    int is_present, is_proxy, is_car;
    CrumpleBodyState state;
    CrumpleMass mass;
    float nose; // how far it reaches along x
} Body;

static Body bodies[most_bodies] = {{0}, {1, .state.pose.rotation.w = 1}, {1, .state.pose.rotation.w = 1}};
static uint32_t body_count = first_free;
static int proxy_changes;
static float wall_friction = 0.4F;

static Body* body_at(void* user, uint32_t body) {
    CHECK(user == bodies && body < body_count);
    return &bodies[body];
}

static void step_bodies(void* user, float dt_s) {
    for (uint32_t at = first_free; at < body_count; ++at) {
        Body* body = body_at(user, at);
        CrumpleVec3* velocity = &body->state.velocity_mps;
        CrumpleVec3* position = &body->state.pose.position_m;
        if (body->is_proxy || !body->is_car) continue;
        velocity->z -= 981 * dt_s;
        *position = (CrumpleVec3){position->x + velocity->x * dt_s, position->y + velocity->y * dt_s,
                                  position->z + velocity->z * dt_s};
    }
}

static void set_collider(void* user, uint32_t body, const CrumpleHullPoint* points, int32_t count,
                         const CrumpleMass* mass) {
    Body* car = body_at(user, body);
    car->mass = *mass;
    car->nose = 0;
    for (int32_t at = 0; at < count; ++at) car->nose = fmaxf(car->nose, points[at].point_m.x);
}

static uint32_t add_loose_body(void* user, const CrumpleShape* shape, float mass_kg, const CrumpleBodyState* state) {
    CHECK(user == bodies && body_count < most_bodies && (!shape || shape->point_count >= 4 || shape->radius_m > 10));
    bodies[body_count] = (Body){1, .state = *state, .mass = {mass_kg, {0}, {{1e4F, 0, 0}, {0, 1e4F, 0}, {0, 0, 1e4F}}}};
    return body_count++;
}

static uint32_t add_car_body(void* user, const CrumpleHullPoint* points, int32_t count, const CrumpleMass* mass,
                             const CrumpleBodyState* state) {
    const uint32_t body = add_loose_body(user, NULL, 0, state);
    bodies[body].is_car = 1;
    set_collider(user, body, points, count, mass);
    return body;
}

static void remove_body(void* user, uint32_t body) {
    body_at(user, body)->is_present = 0;
}
static CrumpleBool has_body(void* user, uint32_t body) {
    return body < body_count && body_at(user, body)->is_present;
}
static void set_proxy(void* user, uint32_t body, CrumpleBool is_proxy) {
    body_at(user, body)->is_proxy = is_proxy;
    ++proxy_changes;
}
static void ignore_car(void* user, uint32_t loose, uint32_t car) {
    CHECK(!body_at(user, loose)->is_car && (car == 0 || bodies[car].is_car));
}
static void get_mass(void* user, uint32_t body, CrumpleMass* mass) {
    *mass = body_at(user, body)->mass;
}
static void get_state(void* user, uint32_t body, CrumpleBodyState* state) {
    *state = body_at(user, body)->state;
}
static void set_state(void* user, uint32_t body, const CrumpleBodyState* state) {
    body_at(user, body)->state = *state;
    bodies[body].state.spin_radps = (CrumpleVec3){0};
}
static CrumpleBool is_asleep(void* user, uint32_t body) {
    return body_at(user, body)->mass.mass_kg == 0;
}
static void put_to_sleep(void* user, uint32_t body) {
    body_at(user, body)->state.velocity_mps = (CrumpleVec3){0};
}

static void apply_impulse(void* user, uint32_t body, const CrumpleVec3* linear, const CrumpleVec3* angular) {
    const float mass_kg = body_at(user, body)->mass.mass_kg;
    CrumpleVec3* velocity = &bodies[body].state.velocity_mps;
    CHECK(isfinite(dot(*angular, *angular)));
    if (mass_kg == 0) return;
    *velocity = (CrumpleVec3){velocity->x + linear->x / mass_kg, velocity->y + linear->y / mass_kg,
                              velocity->z + linear->z / mass_kg};
}

static void find_approaches(void* user, uint32_t body, float dt_s) {
    const Body* car = body_at(user, body);
    const float nose = car->state.pose.position_m.x + car->nose;
    if (!car->is_car || nose + car->state.velocity_mps.x * dt_s < wall_x - 2) return;
    OK(crumple_found_approach(&(CrumpleApproach){wall_body, {nose, 0, 50}, {-1, 0, 0}, fmaxf(nose - wall_x, 0)}));
}

static void gather_obstacles(void* user, const CrumpleBounds* region, const CrumpleVec3* origin, float dt_s) {
    const CrumplePose wall = {{wall_x + 100 - origin->x, -origin->y, 200 - origin->z}, {0, 0, 0, 1}};
    const CrumpleVec3 ground[] = {{-2000, -2000, -origin->z}, {0, 4000, -origin->z}, {2000, -2000, -origin->z}};
    CHECK(user == bodies && region->high_m.x - region->low_m.x > 300 && dt_s > 0);
    OK(crumple_found_obstacle(&(CrumpleObstacle){floor_body, .friction = 0.4F}));
    OK(crumple_found_faces(ground, 3, 0));
    // Like many a game, it does not look at the results.
    crumple_found_obstacle(&(CrumpleObstacle){wall_body, .friction = wall_friction});
    crumple_found_box(&wall, (CrumpleVec3){200, 1000, 400});
}

static void find_bodies(void* user, const CrumpleBounds* region) {
    if (region->high_m.x > wall_x && has_body(user, wall_body)) OK(crumple_found_body(wall_body));
    OK(crumple_found_body(floor_body));
}

static CrumpleBool cast_wheel(void* user, const CrumpleWheelCast* cast, CrumpleCastHit* hit) {
    const float fraction = (cast->from_m.z - cast->radius_m) / -cast->travel_m.z;
    CHECK(body_at(user, cast->car)->is_car && fabsf(cast->axle.y) > 0.8F);
    *hit = (CrumpleCastHit){floor_body, fraction, {0, 0, 1}, {cast->from_m.x, cast->from_m.y, 0}};
    return fraction <= 1;
}

static CrumpleBool cast_ray(void* user, const CrumpleVec3* from, const CrumpleVec3* travel, CrumpleCastHit* hit) {
    CrumpleBool accepts;
    OK(crumple_ray_accepts(floor_body, &accepts));
    if (!has_body(user, floor_body) || !accepts || from->z < 0 || from->z + travel->z >= 0) return 0;
    *hit = (CrumpleCastHit){floor_body, from->z / -travel->z, {0, 0, 1}};
    return 1;
}

static CrumpleCar drive_at_the_wall(void) {
    CrumpleHostDef def;
    CrumpleWorld world;
    OK(crumple_default_host_def(&def));
    OK(crumple_default_conventions(CRUMPLE_ENGINE_UNREAL, &def.world.conventions));
    FAILS(crumple_world_create_hosted(&def, &world), NULL_POINTER, "step is null");
    def = (CrumpleHostDef){def.world,        def.gravity_g, bodies,       step_bodies,  add_car_body,  add_loose_body,
                           remove_body,      has_body,      set_collider, set_proxy,    ignore_car,    get_mass,
                           get_state,        set_state,     is_asleep,    put_to_sleep, apply_impulse, find_approaches,
                           gather_obstacles, find_bodies,   cast_wheel,   cast_ray};
    OK(crumple_world_create_hosted(&def, &world));
    return add_sedan(world, &def.world.conventions, 0, 0, 15.6F);
}

void test_a_car_crashes_in_the_games_own_engine(void) {
    const CrumpleCar car = drive_at_the_wall();
    const float new_nose = bodies[first_free].nose;
    step(car.world, 10);
    NEAR(status_of(car).state.pose.position_m.z, 0, 3);
    step(car.world, 80);
    CHECK(proxy_changes >= 2 && status_of(car).health.front < 0.8F && status_of(car).state.velocity_mps.x < 10);
    NEAR(new_nose - bodies[first_free].nose, 50, 25);
    FAILS(crumple_found_body(floor_body), REFUSED, "inside the host's callback");
    OK(crumple_world_destroy(car.world));
    for (uint32_t at = first_free; at < body_count; ++at) CHECK(!bodies[at].is_present);
}

void test_an_engines_bad_answer_fails_the_step(void) {
    const CrumpleCar car = drive_at_the_wall();
    int ticks = 0;
    wall_friction = NAN;
    while (crumple_world_step(car.world) == CRUMPLE_RESULT_OK) CHECK(++ticks < 30);
    FAILS(crumple_world_step(car.world), BAD_ANSWER, "crumple_found_obstacle: friction is not finite");
    CHECK(isfinite(status_of(car).state.pose.position_m.x));
}

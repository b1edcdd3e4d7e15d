#include "guest_crash.h"

#include <stdio.h>
#include <stdlib.h>

enum { wall = 7, contact_tick = 3, most_events = 256 };

void expect_result(CrumpleResult result, CrumpleResult expected, const char* call, int line) {
    if (result == expected) return;
    fprintf(stderr, "line %d: %s gave %d, not %d. %s\n", line, call, (int)result, (int)expected, crumple_last_error());
    exit(1);
}

CrumpleVec3 game_vector(const CrumpleConventions* conventions, float left, float up, float forward) {
    const int up_axis = conventions->up / 2;
    const int forward_axis = conventions->forward / 2;
    const float up_sign = conventions->up % 2 ? -1.0F : 1.0F;
    const float forward_sign = conventions->forward % 2 ? -1.0F : 1.0F;
    const int is_cyclic = (up_axis + 1) % 3 == forward_axis;
    const float left_sign = is_cyclic != conventions->left_handed ? up_sign * forward_sign : -up_sign * forward_sign;
    float axes[3];
    axes[up_axis] = up_sign * up * conventions->units_per_m;
    axes[forward_axis] = forward_sign * forward * conventions->units_per_m;
    axes[3 - up_axis - forward_axis] = left_sign * left * conventions->units_per_m;
    // Adding zero turns -0 into 0, as a game would write it, for the sake of the hashes.
    return (CrumpleVec3){axes[0] + 0.0F, axes[1] + 0.0F, axes[2] + 0.0F};
}

CrumpleCar add_guest_car(const CrumpleDamageOnlyDef* def, CrumpleModel model, CrumpleDamageModel damage) {
    CrumpleWorld world;
    CrumpleCarDef car_def;
    CrumpleCar car;
    OK(crumple_world_create_damage_only(def, &world));
    OK(crumple_default_car_def(&car_def));
    car_def.model = model;
    car_def.damage.model = damage;
    OK(crumple_car_add(world, &car_def, &car));
    return car;
}

CrumpleEvent crash_guest_car(CrumpleCar car, const CrumpleConventions* conventions, float speed_mps) {
    CrumpleConventions unitless = *conventions;
    CrumpleConventions gltf;
    CrumpleCarStatus status;
    CrumpleModelInfo info;
    CrumpleEvent impact = {0};
    unitless.units_per_m = 1;
    OK(crumple_default_conventions(CRUMPLE_ENGINE_GLTF, &gltf));
    OK(crumple_car_status(car, &status));
    OK(crumple_model_info(status.model, &gltf, &info));

    for (int tick = 0; tick < 45; ++tick) {
        const float ahead_m = tick < contact_tick ? speed_mps * (float)(tick - contact_tick) / 60 : 0;
        CrumpleBodyState state = {{game_vector(conventions, 0, 0, ahead_m), {0, 0, 0, 1}}};
        CrumpleEvent events[most_events];
        int32_t count;
        if (tick < contact_tick) state.velocity_mps = game_vector(conventions, 0, 0, speed_mps);
        OK(crumple_car_report_state(car, &state));
        if (tick == contact_tick) {
            CrumpleContact contact;
            OK(crumple_default_contact(&contact));
            contact.point_m = game_vector(conventions, 0.5F, 0.5F, info.bounds.high_m.z);
            contact.normal = game_vector(&unitless, 0, 0, -1);
            contact.other = wall;
            OK(crumple_car_report_contact(car, &contact));
        }
        OK(crumple_world_step(car.world));
        OK(crumple_world_events(car.world, events, most_events, &count));
        for (int at = 0; at < count; ++at) {
            if (events[at].type == CRUMPLE_EVENT_TYPE_IMPACT && impact.car.number == 0) impact = events[at];
        }
    }
    return impact;
}

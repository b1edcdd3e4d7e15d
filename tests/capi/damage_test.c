// A damage-only world, and what a game reads back from it.
#include "support.h"

enum { most_meshes = 512 };

// How far forward the shell reaches, in metres.
static float reach_m(CrumpleCar car, const CrumpleConventions* axes) {
    static CrumpleDrawnMesh meshes[most_meshes];
    CrumpleDrawnCar drawn;
    int32_t count;
    float reach = 0;
    OK(crumple_car_draw(car, CRUMPLE_SKINNING_CPU, &drawn));
    OK(crumple_car_drawn_meshes(car, meshes, most_meshes, &count));
    for (int32_t at = 0; at < count; ++at) {
        CrumpleMeshInfo info;
        OK(crumple_model_mesh(sedan(), at, &info));
        CHECK(info.vertex_count == meshes[at].vertex_count);
        if (info.part != 0 || info.wheel >= 0) continue;
        for (int32_t vertex = 0; vertex < info.vertex_count; ++vertex)
            reach = fmaxf(reach, in_metres(axes, meshes[at].positions[vertex]).z);
    }
    return reach;
}

void test_a_reported_crash_is_the_same_in_every_engines_conventions(void) {
    float first_crush_m = 0;
    for (CrumpleEngine engine = CRUMPLE_ENGINE_GLTF; engine <= CRUMPLE_ENGINE_GODOT; ++engine) {
        const CrumpleDamageOnlyDef def = guest_def(engine);
        const CrumpleConventions* axes = &def.world.conventions;
        const CrumpleCar car = add_guest_car(&def, sedan(), CRUMPLE_DAMAGE_MODEL_LATTICE);
        const float new_reach_m = reach_m(car, axes);
        const CrumpleEvent impact = crash_guest_car(car, axes, 16);
        const float crush_m = new_reach_m - reach_m(car, axes);
        if (engine == CRUMPLE_ENGINE_GLTF) first_crush_m = crush_m;
        CHECK(crush_m > 0.1F);
        NEAR(crush_m, first_crush_m, 0.005);
        CHECK(impact.car.number == car.number && impact.other_body == 7);
        NEAR(impact.closing_speed_mps / axes->units_per_m, 16, 0.5);
        NEAR(in_metres(axes, impact.point_m).x, 0.5, 0.1);
        NEAR(in_metres(axes, impact.normal).z * axes->units_per_m, -1, 0.01);

        CrumpleWheelInfo wheel;
        OK(crumple_model_wheel(sedan(), axes, 0, &wheel));
        CHECK(in_metres(axes, wheel.centre_m).x > 0.5F && in_metres(axes, wheel.centre_m).z > 1);
        NEAR(in_metres(axes, wheel.centre_m).y, wheel.radius_m / axes->units_per_m, 0.02);
        OK(crumple_world_destroy(car.world));
    }
}

void test_a_renderer_hears_only_of_changes(void) {
    static CrumpleDrawnMesh meshes[most_meshes];
    static uint8_t texels[4 << 20];
    const CrumpleDamageOnlyDef def = guest_def(CRUMPLE_ENGINE_UNITY);
    const CrumpleCar car = add_guest_car(&def, sedan(), CRUMPLE_DAMAGE_MODEL_LATTICE);
    CrumpleDrawnCar drawn;
    CrumpleDrawnDebris debris;
    CrumpleRect rects[256];
    int32_t count;
    FAILS(crumple_car_changed_paint(car, rects, 256, &count), REFUSED, "crumple_car_draw");
    OK(crumple_car_draw(car, CRUMPLE_SKINNING_GPU, &drawn));
    CHECK(drawn.paint_size == 0 &&
          drawn.node_count == drawn.lattice_size_x * drawn.lattice_size_y * drawn.lattice_size_z);
    CHECK(strstr(crumple_skinning_glsl(), "crumple_skin") != NULL);

    crash_guest_car(car, &def.world.conventions, 20);
    OK(crumple_car_draw(car, CRUMPLE_SKINNING_GPU, &drawn));
    CHECK(drawn.changed_node_row_count > 0);
    CHECK(memcmp(drawn.node_rows, drawn.node_rows + drawn.node_count, drawn.node_count * sizeof(CrumpleVec3)) != 0);
    OK(crumple_car_changed_paint(car, rects, 256, &count));
    CHECK(count > 0);
    OK(crumple_car_read_paint(car, rects[0], texels, sizeof texels, &count));
    int marked = 0;
    for (int32_t at = 0; at < count; at += 4) marked += memcmp(texels + at, "\x80\x80\0", 4) != 0;
    CHECK(marked > 0);
    FAILS(crumple_car_read_paint(car, (CrumpleRect){1, 0, INT32_MAX, 1}, texels, 4, &count), OUT_OF_RANGE, "width");

    OK(crumple_car_draw(car, CRUMPLE_SKINNING_GPU, &drawn));
    OK(crumple_car_changed_paint(car, rects, 256, &count));
    CHECK(count == 0 && drawn.changed_node_row_count == 0);
    OK(crumple_car_drawn_meshes(car, meshes, most_meshes, &count));
    for (int32_t at = 0; at < count; ++at) CHECK(!meshes[at].changed);
    OK(crumple_car_drawn_indices(car, 0, 0, NULL, 0, &count));
    CHECK(count == meshes[0].index_count);

    OK(crumple_world_draw_debris(car.world, &debris));
    CHECK(debris.flying_count + debris.settled_count > 0);
    OK(crumple_world_clear_debris(car.world));
    OK(crumple_world_draw_debris(car.world, &debris));
    CHECK(debris.flying_count + debris.settled_count == 0);
}

void test_a_car_is_broken_by_hand_and_repaired(void) {
    const CrumpleDamageOnlyDef def = guest_def(CRUMPLE_ENGINE_UNREAL);
    const CrumpleConventions* axes = &def.world.conventions;
    const CrumpleCar car = add_guest_car(&def, sedan(), CRUMPLE_DAMAGE_MODEL_DENT);
    const int32_t door = part_of_kind(CRUMPLE_PART_KIND_DOOR);
    CrumpleHitDef hit;
    CrumplePaneStatus panes[32];
    CrumpleWheelDamage wheel;
    CrumpleLoosePart loose;
    int32_t count;
    OK(crumple_default_hit_def(car.world, &hit));
    NEAR(hit.radius_m, 30, 0.01);
    hit.point_m = game_vector(axes, -1, 0.6F, 0);
    hit.energy_j = 20000;
    OK(crumple_car_hit(car, &hit));
    OK(crumple_car_act(car, CRUMPLE_ACTION_BREAK_PANE, 0));
    OK(crumple_car_act(car, CRUMPLE_ACTION_PUNCTURE_TYRE, 1));
    OK(crumple_car_act(car, CRUMPLE_ACTION_DETACH_PART, door));
    step(car.world, 10);
    CHECK(status_of(car).health.right < status_of(car).health.left);
    OK(crumple_car_panes(car, panes, 32, &count));
    CHECK(panes[0].state == CRUMPLE_PANE_STATE_SHATTERED);
    OK(crumple_car_wheel_damage(car, 1, &wheel));
    CHECK(wheel.deflation > 0);

    OK(crumple_car_take_part(car, door, &loose));
    CHECK(loose.hull_count >= 4 && loose.mass.mass_kg > 5);
    loose.state = (CrumpleBodyState){{game_vector(axes, 6, 1, 0), {0, 0, 0, 1}}};
    OK(crumple_car_report_part(car, door, &loose.state));
    step(car.world, 1);
    CHECK(part_status(car, door).state == CRUMPLE_PART_STATE_LOOSE);
    NEAR(in_metres(axes, part_status(car, door).pose.position_m).x, 6, 0.01);

    OK(crumple_car_act(car, CRUMPLE_ACTION_REPAIR_ALL, 0));
    step(car.world, 1);
    OK(crumple_car_panes(car, panes, 32, &count));
    CHECK(status_of(car).health.overall == 1 && panes[0].state == CRUMPLE_PANE_STATE_INTACT);
    CHECK(part_status(car, door).state == CRUMPLE_PART_STATE_SEATED);
}

static float no_ground(void* user, const CrumpleVec3* point_m) {
    (void)user;
    (void)point_m;
    return NAN;
}

void test_a_bad_answer_is_reported_and_survived(void) {
    CrumpleDamageOnlyDef def = guest_def(CRUMPLE_ENGINE_GLTF);
    def.ground_under = no_ground;
    const CrumpleCar car = add_guest_car(&def, sedan(), CRUMPLE_DAMAGE_MODEL_DENT);
    const int32_t door = part_of_kind(CRUMPLE_PART_KIND_DOOR);
    int faults = 0;
    OK(crumple_car_act(car, CRUMPLE_ACTION_DETACH_PART, door));
    for (int tick = 0; tick < 30; ++tick) faults += crumple_world_step(car.world) == CRUMPLE_RESULT_BAD_ANSWER;
    CHECK(faults > 0 && strstr(crumple_last_error(), "from ground_under, the height is not finite"));
    CHECK(isfinite(part_status(car, door).pose.position_m.y));
}

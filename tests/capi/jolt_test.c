// Crumple's own Jolt world: baking, levels, driving and traffic.
#include "support.h"

#include <stdio.h>

static void count_stages(void* user, CrumpleLogLevel level, const char* message) {
    *(int*)user += level == CRUMPLE_LOG_LEVEL_INFO && message[0] != 0;
}

void test_a_model_is_baked_and_saved(void) {
    const CrumpleConventions axes = jolt_def(CRUMPLE_ENGINE_UNREAL).world.conventions;
    const char* path = SCRATCH "/h\xC3\xA4tch.crumple";
    CrumpleBakeDef def;
    CrumpleModel model;
    CrumpleModelInfo info;
    int stages = 0;
    OK(crumple_set_log(count_stages, &stages));
    OK(crumple_default_bake_def(&def));
    def.mass_kg = 1234;
    def.atlas_size = 512;
    OK(crumple_model_bake(CARS "/hatchback.glb", &def, &model));
    CHECK(stages > 1);
    OK(crumple_model_save(model, path));
    OK(crumple_model_load(path, &model));
    CHECK(remove(path) == 0);
    OK(crumple_model_info(model, &axes, &info));
    CHECK(info.mass_kg == 1234 && info.wheel_count == 4 && strcmp(info.name, "hatchback") == 0);
    NEAR(info.bounds.high_m.x - info.bounds.low_m.x, 400, 50);
}

void test_a_car_drives_and_turns_right_in_every_engines_conventions(void) {
    for (CrumpleEngine engine = CRUMPLE_ENGINE_GLTF; engine <= CRUMPLE_ENGINE_GODOT; ++engine) {
        const CrumpleJoltDef def = jolt_def(engine);
        const CrumpleConventions* axes = &def.world.conventions;
        const CrumpleWorld world = make_yard(&def);
        const CrumpleCar car = add_sedan(world, axes, 0, 0, 0);
        CrumpleControls controls;
        CrumpleDashboard dashboard;
        CrumpleHandling handling;
        int32_t ticks;
        OK(crumple_car_load_handling(car, SOURCES "/handling/arcade.toml"));
        OK(crumple_car_handling(car, &handling));
        handling.driven = CRUMPLE_DRIVEN_WHEELS_ALL;
        handling.boost = 1.25F;
        OK(crumple_car_set_handling(car, &handling));
        OK(crumple_car_handling(car, &handling));
        CHECK(handling.boost == 1.25F && handling.driven == CRUMPLE_DRIVEN_WHEELS_ALL);
        OK(crumple_default_controls(&controls));
        controls.throttle = 1;
        controls.steer = 0.3F;
        OK(crumple_car_set_controls(car, &controls));
        for (int frame = 0; frame < 20; ++frame) OK(crumple_world_advance(world, 0.1, &ticks));
        CHECK(ticks == 6);

        const CrumpleBodyState state = status_of(car).state;
        const CrumpleVec3 place_m = in_metres(axes, state.pose.position_m);
        CHECK(place_m.x < -0.5F && place_m.z > 3 && fabsf(place_m.y) < 0.1F);
        // A right turn is positive about the up axis only on left-handed axes.
        CHECK((in_metres(axes, state.spin_radps).y > 0) == axes->left_handed);
        OK(crumple_car_dashboard(car, &dashboard));
        NEAR(dashboard.speed_mps / sqrtf(dot(state.velocity_mps, state.velocity_mps)), 1, 0.1);
        OK(crumple_world_destroy(world));
    }
}

static CrumpleWheelStatus first_wheel(CrumpleCar car) {
    CrumpleWheelStatus wheels[4];
    int32_t count;
    OK(crumple_car_wheels(car, wheels, 4, &count));
    return wheels[0];
}

void test_a_height_field_and_a_mesh_hold_a_car_in_every_engines_conventions(void) {
    for (CrumpleEngine engine = CRUMPLE_ENGINE_GLTF; engine <= CRUMPLE_ENGINE_GODOT; ++engine) {
        const CrumpleJoltDef def = jolt_def(engine);
        const CrumpleConventions* axes = &def.world.conventions;
        const float metre = axes->units_per_m;
        CrumpleWorld world;
        CrumplePieceDef piece;
        uint32_t field, mesh;
        float heights[8 * 8];
        OK(crumple_world_create_jolt(&def, &world));
        OK(crumple_default_piece_def(world, &piece));
        // It rises along x, which every one of these engines has as its first level axis.
        for (int at = 0; at < 8 * 8; ++at) heights[at] = (0.1F * (float)(at % 8) - 0.4F) * metre;
        piece.shape =
            (CrumpleShape){CRUMPLE_SHAPE_KIND_HEIGHT_FIELD, .heights_m = heights, .samples = 8, .cell_m = 2 * metre};
        piece.pose.position_m =
            engine == CRUMPLE_ENGINE_UNREAL ? (CrumpleVec3){-700, -700, 0} : (CrumpleVec3){-7, 0, -7};
        piece.material = "M_Grass_01";
        OK(crumple_level_add(world, &piece, &field));
        const CrumpleCar car = add_sedan(world, axes, 0, 0, 0);
        step(world, 40);
        CrumpleWheelStatus wheel = first_wheel(car);
        CHECK(wheel.on_ground && wheel.surface == CRUMPLE_SURFACE_GRASS);
        NEAR(in_metres(axes, wheel.contact_m).y, 0.05 * (wheel.contact_m.x / metre + 7) - 0.4, 0.02);

        const CrumpleVec3 corners[] = {game_vector(axes, -30, -0.5F, -10), game_vector(axes, 0, -0.5F, 30),
                                       game_vector(axes, 30, -0.5F, -10)};
        const uint32_t indices[] = {0, axes->clockwise ? 2 : 1, axes->clockwise ? 1 : 2};
        OK(crumple_default_piece_def(world, &piece));
        piece.shape = (CrumpleShape){CRUMPLE_SHAPE_KIND_MESH, .points_m = corners, .point_count = 3, .indices = indices,
                                     .index_count = 3};
        piece.material = "rink";
        OK(crumple_level_set_material(world, "rink", CRUMPLE_SURFACE_ICE));
        OK(crumple_level_add(world, &piece, &mesh));
        OK(crumple_level_remove(world, field));
        FAILS(crumple_level_remove(world, field), STALE_ID, "no such piece");
        step(world, 90);
        wheel = first_wheel(car);
        CHECK(wheel.on_ground && wheel.surface == CRUMPLE_SURFACE_ICE);
        NEAR(in_metres(axes, wheel.contact_m).y, -0.5, 0.02);
        OK(crumple_world_destroy(world));
    }
}

void test_a_level_is_loaded_moved_and_patched(void) {
    static const char track[] = "v -9 5 -9\nv 0 5 9\nv 9 5 -9\nf 1 2 3\n";
    const CrumpleJoltDef def = jolt_def(CRUMPLE_ENGINE_UNITY);
    const CrumpleWorld world = make_yard(&def);
    CrumplePieceDef piece;
    CrumpleBodyState state;
    CrumpleSurfaceDef tar;
    CrumplePatchDef patch_def;
    CrumpleSurface surface;
    uint32_t lift, patch, bodies[8];
    int32_t count;
    OK(crumple_default_piece_def(world, &piece));
    OK(crumple_file_write(SCRATCH "/track.obj", (const uint8_t*)track, sizeof track - 1));
    OK(crumple_level_load(world, SCRATCH "/track.obj", &piece.pose));
    OK(crumple_level_bodies(world, bodies, 8, &count));
    CHECK(count == 3);

    piece.motion = CRUMPLE_MOTION_KINEMATIC;
    OK(crumple_level_add(world, &piece, &lift));
    piece.pose.position_m.x = 3;
    OK(crumple_level_move(world, lift, &piece.pose, 0.5F));
    step(world, 30);
    OK(crumple_body_state(world, lift, &state));
    NEAR(state.pose.position_m.x, 3, 0.01);

    OK(crumple_default_patch_def(world, &patch_def));
    patch_def.surface = CRUMPLE_SURFACE_FIRST_CUSTOM;
    patch_def.pose.position_m.x = 10;
    FAILS(crumple_patch_add(world, &patch_def, &patch), OUT_OF_RANGE, "no surface 128");
    OK(crumple_default_surface_def(CRUMPLE_SURFACE_MUD, &tar));
    tar.name = "tar";
    OK(crumple_surface_define(world, CRUMPLE_SURFACE_FIRST_CUSTOM, &tar));
    OK(crumple_patch_add(world, &patch_def, &patch));
    OK(crumple_body_surface_at(world, bodies[0], (CrumpleVec3){10, 0, 0}, &surface));
    CHECK(surface == CRUMPLE_SURFACE_FIRST_CUSTOM);
    OK(crumple_patch_remove(world, patch));
    FAILS(crumple_patch_remove(world, patch), STALE_ID, "no such patch");
}

void test_pooled_traffic_follows_a_path_through_an_origin_shift(void) {
    const CrumpleJoltDef def = jolt_def(CRUMPLE_ENGINE_UNREAL);
    const CrumpleConventions* axes = &def.world.conventions;
    const CrumpleWorld world = make_yard(&def);
    const CrumplePose target = {game_vector(axes, 2, 0, 5), {0, 0, 0, 1}};
    int32_t spares;
    OK(crumple_pool_fill(world, sedan(), 2));
    const CrumpleCar car = add_sedan(world, axes, 0, 0, 0);
    OK(crumple_pool_count(world, sedan(), &spares));
    CHECK(spares == 1);
    expect_result(crumple_car_move(car, &target, 0.5F), CRUMPLE_RESULT_REFUSED, "move", __LINE__);
    OK(crumple_car_set_motion(car, CRUMPLE_CAR_MOTION_TRAFFIC));
    OK(crumple_car_move(car, &target, 0.5F));
    step(world, 30);
    OK(crumple_world_shift_origin(world, game_vector(axes, 0, 0, 100), 0));
    NEAR(in_metres(axes, status_of(car).state.pose.position_m).x, 2, 0.02);
    NEAR(in_metres(axes, status_of(car).state.pose.position_m).z, -95, 0.02);
    OK(crumple_pool_return(car));
    FAILS(crumple_pool_return(car), STALE_ID, "no such car");
    OK(crumple_pool_count(world, sedan(), &spares));
    CHECK(spares == 2);
}

#include "support.h"

void test_damage_is_saved_for_a_car_in_another_kind_of_world(void) {
    const CrumpleDamageOnlyDef guest = guest_def(CRUMPLE_ENGINE_UNITY);
    const CrumpleJoltDef jolt = jolt_def(CRUMPLE_ENGINE_UNREAL);
    const CrumpleCar wreck = add_guest_car(&guest, sedan(), CRUMPLE_DAMAGE_MODEL_LATTICE);
    const CrumpleCar fresh = add_sedan(make_yard(&jolt), &jolt.world.conventions, 0, 0, 0);
    CrumpleBytes bytes;
    crash_guest_car(wreck, &guest.world.conventions, 16);
    FAILS(crumple_world_encode_snapshot(wreck.world, &bytes), UNSUPPORTED, "Jolt");
    OK(crumple_car_encode_damage(wreck, &bytes));
    OK(crumple_file_write(SCRATCH "/wreck.damage", bytes.data, bytes.size));
    OK(crumple_file_read(SCRATCH "/wreck.damage", &bytes));
    FAILS(crumple_car_restore_damage(fresh, bytes.data, bytes.size - 1), REFUSED, "crumple_car_restore_damage");
    CHECK(status_of(fresh).health.overall == 1);
    OK(crumple_car_restore_damage(fresh, bytes.data, bytes.size));
    CHECK(status_of(fresh).health.front < 0.9F);
    NEAR(status_of(fresh).health.front, status_of(wreck).health.front, 0.001);
}

void test_a_snapshot_in_mid_crash_continues_to_the_same_hash(void) {
    const CrumpleJoltDef def = jolt_def(CRUMPLE_ENGINE_GLTF);
    const CrumpleWorld world = make_yard(&def);
    const CrumpleCar car = add_sedan(world, &def.world.conventions, 0, 17, 15);
    CrumpleWorld copy;
    CrumpleBytes bytes;
    step(world, 5);
    CHECK(status_of(car).lattice_live);
    OK(crumple_world_encode_snapshot(world, &bytes));
    OK(crumple_world_create_jolt(&def, &copy));
    OK(crumple_world_restore_snapshot(copy, bytes.data, bytes.size));
    step(world, 20);
    step(copy, 20);
    CHECK(hash_of(copy) == hash_of(world));
    CHECK(status_of((CrumpleCar){copy, car.number}).health.front < 0.9F);
}

void test_a_replay_reproduces_a_run(void) {
    CrumpleJoltDef def = jolt_def(CRUMPLE_ENGINE_UNITY);
    def.world.seed = 5;
    const CrumpleWorld world = make_yard(&def);
    const CrumpleCar car = add_sedan(world, &def.world.conventions, 0, 14, 12);
    CrumpleWorld copy;
    CrumpleBytes bytes;
    CrumpleReplayOutcome outcome;
    OK(crumple_world_start_recording(world));
    OK(crumple_car_set_controls(car, &(CrumpleControls){.throttle = 1, .steer = 0.2F, .gear = 1}));
    step(world, 10);
    OK(crumple_car_act(car, CRUMPLE_ACTION_UNLATCH_PART, part_of_kind(CRUMPLE_PART_KIND_DOOR)));
    step(world, 30);
    OK(crumple_world_encode_replay(world, &bytes));
    FAILS(crumple_world_play(world, 1, &outcome), UNSUPPORTED, "replay");

    def = jolt_def(CRUMPLE_ENGINE_UNREAL);
    def.threads = 2;
    OK(crumple_world_create_replay(&def, bytes.data, bytes.size, &copy));
    OK(crumple_world_play(copy, 15, &outcome));
    CHECK(outcome.ticks == 15 && !outcome.differs);
    OK(crumple_world_play(copy, INT32_MAX, &outcome));
    CHECK(outcome.ticks == 40 && !outcome.differs && outcome.hash == hash_of(world));
    OK(crumple_world_destroy(copy));

    OK(crumple_world_create_replay(&def, bytes.data, bytes.size, &copy));
    OK(crumple_world_play(copy, 3, &outcome));
    OK(crumple_car_teleport((CrumpleCar){copy, car.number}, &(CrumpleBodyState){.pose.rotation.w = 1}));
    OK(crumple_world_play(copy, INT32_MAX, &outcome));
    CHECK(outcome.differs && outcome.first_differing_tick == 3);
    OK(crumple_world_destroy(copy));
}

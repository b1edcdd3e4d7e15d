// What holds for every call: ids, bad arguments, logging and threads.
#include "support.h"

#include <pthread.h>

void test_stale_ids_are_errors(void) {
    const CrumpleDamageOnlyDef def = guest_def(CRUMPLE_ENGINE_GLTF);
    const CrumpleCar first = add_guest_car(&def, sedan(), CRUMPLE_DAMAGE_MODEL_LATTICE);
    CrumpleCarStatus status;
    OK(crumple_world_destroy(first.world));
    // The new world takes the old one's slot, and its car the same number.
    const CrumpleCar second = add_guest_car(&def, sedan(), CRUMPLE_DAMAGE_MODEL_LATTICE);
    CHECK(second.number == first.number);
    FAILS(crumple_car_status(first, &status), STALE_ID, "crumple_car_status: there is no such world");
    FAILS(crumple_world_destroy(first.world), STALE_ID, "no such world");
    FAILS(crumple_world_step((CrumpleWorld){0}), STALE_ID, "no such world");

    CrumpleContact contact;
    OK(crumple_default_contact(&contact));
    contact.other_car = add_guest_car(&def, sedan(), CRUMPLE_DAMAGE_MODEL_LATTICE);
    FAILS(crumple_car_report_contact(second, &contact), STALE_ID, "another world");

    OK(crumple_model_destroy(sedan()));
    FAILS(crumple_model_destroy(sedan()), STALE_ID, "no such model");
    FAILS(crumple_pool_fill(second.world, sedan(), 1), STALE_ID, "no such model");
    step(second.world, 1);
    CHECK(status_of(second).model.id == 0);
    OK(crumple_car_remove(second));
    FAILS(crumple_car_remove(second), STALE_ID, "no such car");
}

void test_bad_arguments_change_nothing(void) {
    CrumpleJoltDef def = jolt_def(CRUMPLE_ENGINE_GLTF);
    CrumpleWorld world = make_yard(&def);
    const CrumpleCar car = add_sedan(world, &def.world.conventions, 0, 0, 5);
    const uint64_t before = hash_of(world);
    const float bad[] = {NAN, INFINITY, -INFINITY};
    for (size_t field = 0; field < sizeof(CrumpleBodyState) / sizeof(float); ++field) {
        CrumpleBodyState state = status_of(car).state;
        memcpy((char*)&state + field * sizeof(float), &bad[field % 3], sizeof(float));
        FAILS(crumple_car_teleport(car, &state), NOT_FINITE, "is not finite");
    }
    CrumpleCarDef car_def;
    CrumpleCar added;
    int32_t count = 0;
    OK(crumple_default_car_def(&car_def));
    car_def.model = sedan();
    FAILS(crumple_car_add(world, &car_def, NULL), NULL_POINTER, "car is null");
    FAILS(crumple_car_add(world, NULL, &added), NULL_POINTER, "def is null");
    car_def.damage.mode = 256;
    FAILS(crumple_car_add(world, &car_def, &added), OUT_OF_RANGE, "mode is 256, but must be from 0 to 2");
    FAILS(crumple_car_teleport(car, &(CrumpleBodyState){0}), OUT_OF_RANGE, "unit quaternion");
    FAILS(crumple_car_set_controls(car, &(CrumpleControls){.steer = NAN}), NOT_FINITE, "steer");
    FAILS(crumple_car_add_force(car, (CrumpleVec3){3e38F}, (CrumpleVec3){0}), OUT_OF_RANGE, "force_n");
    FAILS(crumple_world_advance(world, NAN, &count), NOT_FINITE, "elapsed_s");
    FAILS(crumple_car_act(car, CRUMPLE_ACTION_PUNCTURE_TYRE, 4), OUT_OF_RANGE, "the wheel is 4");
    FAILS(crumple_car_act(car, 0, 0), OUT_OF_RANGE, "action");
    FAILS(crumple_car_report_state(car, &car_def.state), UNSUPPORTED, "damage-only");
    FAILS(crumple_car_restore_damage(car, NULL, 8), NULL_POINTER, "bytes");
    FAILS(crumple_car_restore_damage(car, (const uint8_t*)"", -1), OUT_OF_RANGE, "negative");
    FAILS(crumple_world_cars(world, NULL, 3, &count), NULL_POINTER, "list");
    FAILS(crumple_world_cars(world, &added, 0, &count), TOO_SMALL, "room for 1");
    CHECK(count == 1);
    CHECK(hash_of(world) == before);

    def.world.tick_s = 1;
    FAILS(crumple_world_create_jolt(&def, &world), OUT_OF_RANGE, "tick_s");
    def = jolt_def(CRUMPLE_ENGINE_GLTF);
    def.world.conventions.forward = CRUMPLE_AXIS_MINUS_Y;
    FAILS(crumple_world_create_jolt(&def, &world), REFUSED, "up");
}

static void count_errors(void* user, CrumpleLogLevel level, const char* message) {
    CHECK(level == CRUMPLE_LOG_LEVEL_ERROR && strstr(message, "missing.crumple"));
    ++*(int*)user;
    FAILS(crumple_library_info(NULL), NULL_POINTER, "info");
}

void test_the_log_hears_errors(void) {
    CrumpleModel model;
    int errors = 0;
    OK(crumple_set_log(count_errors, &errors));
    FAILS(crumple_model_load(SCRATCH "/missing.crumple", &model), REFUSED, "missing.crumple");
    OK(crumple_set_log(NULL, NULL));
    FAILS(crumple_model_load(NULL, &model), NULL_POINTER, "path");
    CHECK(errors == 1);
}

typedef struct Job {
    CrumpleTaskCallback task;
    void* context;
    int32_t number;
} Job;

static void* run_job(void* job) {
    ((Job*)job)->task(((Job*)job)->context, ((Job*)job)->number);
    return NULL;
}

typedef struct Run {
    CrumpleRunTasksCallback run_tasks;
    CrumpleWorld world;
    int batches;
    uint64_t hash;
} Run;

static void run_on_threads(void* user, int32_t count, CrumpleTaskCallback task, void* context) {
    Run* run = user;
    Job jobs[8];
    pthread_t threads[8];
    CHECK(count <= 8);
    ++run->batches;
    FAILS(crumple_world_destroy(run->world), BUSY, "another call");
    for (int32_t at = 0; at < count; ++at) {
        jobs[at] = (Job){task, context, at};
        CHECK(pthread_create(&threads[at], NULL, run_job, &jobs[at]) == 0);
    }
    for (int32_t at = 0; at < count; ++at) pthread_join(threads[at], NULL);
}

static void* crash_two_cars(void* user) {
    Run* run = user;
    CrumpleJoltDef def = jolt_def(CRUMPLE_ENGINE_GLTF);
    def.world.run_tasks = run->run_tasks;
    def.world.tasks_user = run;
    run->world = make_yard(&def);
    add_sedan(run->world, &def.world.conventions, -8, 17, 15);
    const CrumpleCar car = add_sedan(run->world, &def.world.conventions, 8, 17, 15);
    step(run->world, 15);
    CHECK(status_of(car).health.front < 0.9F);
    run->hash = hash_of(run->world);
    OK(crumple_world_destroy(run->world));
    return NULL;
}

void test_worlds_run_at_once_and_on_the_games_threads(void) {
    Run runs[3] = {{NULL}, {NULL}, {run_on_threads}};
    pthread_t threads[3];
    sedan();
    for (int at = 0; at < 3; ++at) CHECK(pthread_create(&threads[at], NULL, crash_two_cars, &runs[at]) == 0);
    for (int at = 0; at < 3; ++at) pthread_join(threads[at], NULL);
    CHECK(runs[2].batches > 0);
    CHECK(runs[0].hash == runs[1].hash && runs[0].hash == runs[2].hash);
    CHECK(crumple_last_error()[0] == 0);
}

void test_the_lattice_budget_favours_the_important_car(void) {
    CrumpleJoltDef def = jolt_def(CRUMPLE_ENGINE_GLTF);
    CrumpleLatticeCounts counts;
    def.world.lattice_budget = 1;
    const CrumpleWorld world = make_yard(&def);
    const CrumpleCar plain = add_sedan(world, &def.world.conventions, -8, 17, 15);
    const CrumpleCar important = add_sedan(world, &def.world.conventions, 8, 17, 15);
    CrumpleDamageSettings damage = status_of(important).damage;
    damage.importance = 2;
    OK(crumple_car_set_damage(important, &damage));
    step(world, 7);
    OK(crumple_world_lattice_counts(world, &counts));
    CHECK(counts.live == 1 && counts.fallback_hits == 1);
    CHECK(status_of(important).lattice_live && !status_of(plain).lattice_live);
    CHECK(status_of(important).damage.importance == 2);
    OK(crumple_world_destroy(world));
}

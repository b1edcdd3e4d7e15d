#include "support.h"

#include <stdio.h>

void check(int holds, const char* what, int line) {
    if (holds) return;
    fprintf(stderr, "line %d failed: %s\n", line, what);
    exit(1);
}

void check_near(double value, double expected, double margin, const char* what, int line) {
    if (fabs(value - expected) <= margin) return;
    fprintf(stderr, "line %d failed: %s is %g, not %g within %g\n", line, what, value, expected, margin);
    exit(1);
}

float dot(CrumpleVec3 a, CrumpleVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

CrumpleVec3 in_metres(const CrumpleConventions* conventions, CrumpleVec3 vector) {
    const float share = 1 / (conventions->units_per_m * conventions->units_per_m);
    return (CrumpleVec3){dot(vector, game_vector(conventions, share, 0, 0)),
                         dot(vector, game_vector(conventions, 0, share, 0)),
                         dot(vector, game_vector(conventions, 0, 0, share))};
}

CrumpleModel sedan(void) {
    static CrumpleModel model;
    if (model.id == 0) OK(crumple_model_load(CARS "/sedan.crumple", &model));
    return model;
}

CrumpleDamageOnlyDef guest_def(CrumpleEngine engine) {
    CrumpleDamageOnlyDef def;
    OK(crumple_default_damage_only_def(&def));
    OK(crumple_default_conventions(engine, &def.world.conventions));
    return def;
}

CrumpleJoltDef jolt_def(CrumpleEngine engine) {
    CrumpleJoltDef def;
    OK(crumple_default_jolt_def(&def));
    OK(crumple_default_conventions(engine, &def.world.conventions));
    return def;
}

static void add_box(CrumpleWorld world, CrumpleVec3 centre, CrumpleVec3 size) {
    CrumplePieceDef piece;
    uint32_t body;
    OK(crumple_default_piece_def(world, &piece));
    piece.pose.position_m = centre;
    piece.shape.size_m = (CrumpleVec3){fabsf(size.x), fabsf(size.y), fabsf(size.z)};
    OK(crumple_level_add(world, &piece, &body));
}

CrumpleWorld make_yard(const CrumpleJoltDef* def) {
    const CrumpleConventions* axes = &def->world.conventions;
    CrumpleWorld world;
    OK(crumple_world_create_jolt(def, &world));
    add_box(world, game_vector(axes, 0, -0.5F, 0), game_vector(axes, 200, 1, 200));
    add_box(world, game_vector(axes, 0, 2, 21), game_vector(axes, 40, 4, 2));
    return world;
}

CrumpleCar add_sedan(CrumpleWorld world, const CrumpleConventions* conventions, float left_m, float ahead_m,
                     float speed_mps) {
    CrumpleCarDef def;
    CrumpleCar car;
    OK(crumple_default_car_def(&def));
    def.model = sedan();
    def.state.pose.position_m = game_vector(conventions, left_m, 0, ahead_m);
    def.state.velocity_mps = game_vector(conventions, 0, 0, speed_mps);
    OK(crumple_car_add(world, &def, &car));
    return car;
}

void step(CrumpleWorld world, int ticks) {
    while (ticks-- > 0) OK(crumple_world_step(world));
}

CrumpleCarStatus status_of(CrumpleCar car) {
    CrumpleCarStatus status;
    OK(crumple_car_status(car, &status));
    return status;
}

uint64_t hash_of(CrumpleWorld world) {
    uint64_t hash;
    OK(crumple_world_hash(world, &hash));
    return hash;
}

int32_t part_of_kind(CrumplePartKind kind) {
    CrumplePartInfo info;
    int32_t part = -1;
    do OK(crumple_model_part(sedan(), ++part, &info));
    while (info.kind != kind);
    return part;
}

CrumplePartStatus part_status(CrumpleCar car, int32_t part) {
    CrumplePartStatus parts[64];
    int32_t count;
    OK(crumple_car_parts(car, parts, 64, &count));
    CHECK(part < count);
    return parts[part];
}

#define CASE(name) void test_##name(void);
#include "cases.inc"
#undef CASE

int main(int argc, char** argv) {
#define CASE(name) \
    if (argc == 2 && strcmp(argv[1], #name) == 0) return test_##name(), 0;
#include "cases.inc"
    fputs("Usage: capi_tests NAME, of a function test_NAME\n", stderr);
    return 1;
}

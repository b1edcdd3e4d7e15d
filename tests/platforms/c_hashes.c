// c_hashes CAR.crumple: crashes the car through the C API, with no rigid-body engine, and prints digests of all that
// the crash leaves. Every platform must print the same text.
#include "guest_crash.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const uint64_t empty_digest = 0xCBF29CE484222325U;

// FNV-1a.
static uint64_t digest(uint64_t value, const void* bytes, size_t size) {
    for (size_t at = 0; at < size; ++at) value = (value ^ ((const uint8_t*)bytes)[at]) * 0x100000001B3U;
    return value;
}

static uint64_t digest_meshes(CrumpleCar car) {
    uint64_t value = empty_digest;
    int32_t count;
    OK(crumple_car_drawn_meshes(car, NULL, 0, &count));
    CrumpleDrawnMesh* meshes = malloc(count * sizeof *meshes);
    OK(crumple_car_drawn_meshes(car, meshes, count, &count));
    for (int at = 0; at < count; ++at)
        value = digest(value, meshes[at].positions, meshes[at].vertex_count * sizeof(CrumpleVec3));
    free(meshes);
    return value;
}

static uint64_t digest_paint(CrumpleCar car, int32_t size) {
    int32_t count = 4 * size * size;
    uint8_t* rgba = malloc(count);
    OK(crumple_car_read_paint(car, (CrumpleRect){0, 0, size, size}, rgba, count, &count));
    const uint64_t value = digest(empty_digest, rgba, count);
    free(rgba);
    return value;
}

int main(int argc, char** argv) {
    static const char* const names[] = {"lattice", "dent", "swap"};
    CrumpleModel model;
    CrumpleDamageOnlyDef def;
    if (argc != 2) {
        fputs("Usage: c_hashes CAR.crumple\n", stderr);
        return 1;
    }
    // An error unwinds inside the library, which must work on every platform too.
    expect_result(crumple_model_decode((const uint8_t*)"junk", 4, &model), CRUMPLE_RESULT_REFUSED, "decode", __LINE__);
    OK(crumple_model_load(argv[1], &model));
    OK(crumple_default_damage_only_def(&def));
    OK(crumple_default_conventions(CRUMPLE_ENGINE_UNITY, &def.world.conventions));

    for (CrumpleDamageModel damage = 0; damage <= CRUMPLE_DAMAGE_MODEL_SWAP; ++damage) {
        const CrumpleCar car = add_guest_car(&def, model, damage);
        CrumpleCarStatus status;
        CrumpleDrawnCar drawn;
        uint64_t state;
        crash_guest_car(car, &def.world.conventions, 16);
        OK(crumple_car_status(car, &status));
        if (status.health.front > 0.95F) {
            fprintf(stderr, "the %s crash did too little damage to prove anything\n", names[damage]);
            return 1;
        }
        OK(crumple_world_hash(car.world, &state));
        OK(crumple_car_draw(car, CRUMPLE_SKINNING_CPU, &drawn));
        printf("C %-8s state %016" PRIx64 " meshes %016" PRIx64 " paint %016" PRIx64 "\n", names[damage], state,
               digest_meshes(car), digest_paint(car, drawn.paint_size));
        OK(crumple_world_destroy(car.world));
    }
    OK(crumple_model_destroy(model));
    return 0;
}

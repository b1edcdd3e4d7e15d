// The sample of docs/c-api.md.
#include "support.h"

#include <crumple/crumple.h>

#include <stdio.h>
#include <unistd.h>

void test_the_manuals_sample_dents_a_car(void) {
    enum { capacity = 256 };
    const CrumpleBodyState state = {{{0, 0, 0}, {0, 0, 0, 1}}};
    CrumpleContact contact;
    CrumpleDrawnCar drawn;
    CrumpleDrawnMesh meshes[capacity];
    int32_t count = 0;
    OK(crumple_default_contact(&contact));
    contact.point_m = (CrumpleVec3){230, 0, 50};
    contact.normal = (CrumpleVec3){-1, 0, 0};
    contact.energy_j = 100e3F;
    CHECK(chdir(CARS) == 0);

    CrumpleModel model;
    if (crumple_model_load("sedan.crumple", &model) != CRUMPLE_RESULT_OK) puts(crumple_last_error());

    CrumpleDamageOnlyDef def;
    CrumpleWorld world;
    crumple_default_damage_only_def(&def);
    crumple_default_conventions(CRUMPLE_ENGINE_UNREAL, &def.world.conventions);
    crumple_world_create_damage_only(&def, &world);

    CrumpleCarDef car_def;
    CrumpleCar car;
    crumple_default_car_def(&car_def);
    car_def.model = model;
    crumple_car_add(world, &car_def, &car);

    crumple_car_report_state(car, &state);
    crumple_car_report_contact(car, &contact);
    crumple_world_step(world);

    crumple_car_draw(car, CRUMPLE_SKINNING_CPU, &drawn);
    crumple_car_drawn_meshes(car, meshes, capacity, &count);

    CHECK(count > 0 && meshes[0].changed);
    CHECK(status_of(car).health.front < 0.9F);
    OK(crumple_world_destroy(world));
    OK(crumple_model_destroy(model));
}

#include "saves/scenes.hpp"

namespace crumple::test {

Scene toy_scene() {
    static const SharedCarModel toy = std::make_shared<const CarModel>(toy_car());
    Scene scene{"toys"};
    for (const DamageModel model : {DamageModel::lattice, DamageModel::dent, DamageModel::swap}) {
        scene.cars.push_back(car_at({3.0F * static_cast<float>(model) - 3, 0, 0}, {0, 0, 12}, yawed(0), toy));
        scene.cars.back().def.damage.model = model;
        scene.cars.back().script = {{0, {.throttle = 0.5F}}, {0.3F, {.brake = 1}}};
    }
    scene.cars[0].zones = std::make_shared<const SceneZones>(
        SceneZones{{DamageZone{.type = ZoneType::soft}, HitZone{.box = {.size_m = Vec3(5)}, .name = "all"}}});
    scene.props = {wall_at(2.5F)};
    scene.patches = {{.surface = SurfaceId::oil}};
    TerrainDef terrain{{-8, 0, -10}, {1, 1}, SurfaceId::tarmac};
    terrain.pieces = {{Cylinder{0.1F, 2}, {{7, 1, -9}}}};
    scene.terrain = std::make_shared<const TerrainDef>(terrain);
    scene.blasts = {{0.1F, {.point_m = {-6, 0, -8}, .radius_m = 1}}};
    return scene;
}

Scene derby(float duration_s) {
    const std::array<const char*, 4> names = {"sedan", "hatchback", "pickup", "van"};
    Scene scene{"derby", duration_s};
    Random random(7);
    for (int index = 0; index < 8; ++index) {
        const Quat heading = yawed(45.0F * static_cast<float>(index) + random.between(-6, 6));
        const Vec3 ahead = heading * Vec3(0, 0, 1);
        const Vec3 start_m = yawed(45.0F * static_cast<float>(index)) * Vec3(0, 0, -random.between(7, 10));
        SceneCar& car = scene.cars.emplace_back(car_at(start_m, 15.0F * ahead, heading, stock_car(names[index % 4])));
        car.def.damage.model = index < 6 ? DamageModel::lattice : static_cast<DamageModel>(index - 5);
        float at_s = 0;
        while (at_s < duration_s) {
            const float steer = random.between(-1, 1);
            car.script.push_back({at_s, {.throttle = 1, .steer = steer, .gear = random.below(3) == 0 ? -1 : 1}});
            at_s += random.between(0.3F, 3);
        }
        const Quat side = yawed(45.0F * static_cast<float>(index));
        scene.props.push_back(fixed(Box{{24, 4, 1}}, side * Vec3(0, 1.5F, 24), side));
    }
    scene.cars[1].zones = std::make_shared<const SceneZones>(SceneZones{
        {DamageZone{{{{0, 0.5F, 1.5F}}}, ZoneType::soft}, HitZone{.box = {.size_m = Vec3(6)}, .name = "all"}}});
    scene.props.push_back(
        {.body = {Cylinder{0.3F, 0.9F}, {{{0, 0.45F, 0}}}, Motion::dynamic, 40}, .dent_toughness = 1});
    scene.patches = {{.surface = SurfaceId::oil, .pose = {{3, 0, 2}}, .size_m = {5, 0.1F, 5}}};
    // The street is beside the ring, and throws its rubble in.
    scene.props.insert(scene.props.begin(), flat_ground(SurfaceId::tarmac, 52));
    TerrainDef terrain{{26, 0, -16}, {1, 2}, SurfaceId::dirt};
    terrain.streets.push_back({.road = {{33, -16}, {33, 16}, 6}, .lamp_spacing_m = 10});
    scene.terrain = std::make_shared<const TerrainDef>(terrain);
    scene.blasts = {{0.25F, {.point_m = {30, 0, 0}, .radius_m = 2.5F}},
                    {0.7F, {.point_m = {33, 0, -3}, .radius_m = 2}},
                    {0.9F, {.point_m = {3, 0, -4}, .radius_m = 2}}};
    return scene;
}

} // namespace crumple::test

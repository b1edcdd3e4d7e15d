#include "saves/scenes.hpp"

namespace crumple::test {
namespace {

constexpr Vec3 toy_low_m{-0.8F, 0.25F, -1.8F};
constexpr Vec3 toy_cell_m{0.8F, 0.9F, 0.9F};

LatticeModel toy_lattice() {
    LatticeModel lattice{.size = {3, 2, 5}};
    constexpr int nodes = 30;
    for (int node = 0; node < nodes; ++node) {
        const GridIndex at = lattice.at(node);
        lattice.nodes.push_back({toy_low_m + Vec3(at) * toy_cell_m, 30, at.z < 4 ? Region::cabin : Region::bumper});
    }
    for (const auto& step : link_steps) {
        for (int node = 0; node < nodes; ++node) {
            const GridIndex end = lattice.at(node) + GridIndex(step[0], step[1], step[2]);
            const bool inside = end == glm::clamp(end, GridIndex(0), lattice.size - 1);
            lattice.links.push_back(inside ? Link{4e6F, 2000, 20'000} : Link{});
        }
    }
    return lattice;
}

// A sheet of 2 by 2 squares, in its own quarter of the atlas.
CarMesh sheet(Vec3 corner_m, Vec3 along_m, Vec3 up_m, int quarter, int part) {
    CarMesh mesh{.role = MeshRole::paint, .part = part};
    for (const float up : {0.0F, 0.5F, 1.0F}) {
        for (const float along : {0.0F, 0.5F, 1.0F}) {
            mesh.surface.positions.push_back(corner_m + along * along_m + up * up_m);
            mesh.surface.normals.push_back(glm::normalize(glm::cross(along_m, up_m)));
            mesh.embedding.push_back((mesh.surface.positions.back() - toy_low_m) / toy_cell_m);
            mesh.atlas_uvs.push_back(0.5F * Vec2(glm::ivec2(quarter % 2, quarter / 2)) + 0.4F * Vec2(along, up));
        }
    }
    for (const std::uint32_t at : {0, 1, 3, 4})
        mesh.surface.indices.insert(mesh.surface.indices.end(), {at, at + 1, at + 4, at, at + 4, at + 3});
    return mesh;
}

} // namespace

CarModel toy_car() {
    CarModel car{.name = "Toy", .bounds_m = {{-0.8F, 0, -1.8F}, {0.8F, 1.15F, 1.8F}}, .mass_kg = 900};
    car.cabin_front_m = 0.9F;
    car.cabin_rear_m = -1.8F;
    car.atlas_size = 128;
    car.materials = {{.name = "paint"}};
    car.lattice = toy_lattice();
    car.meshes = {sheet({-0.8F, 0.55F, 1.8F}, {1.6F, 0, 0}, {0, 0.6F, 0}, 0, 0),
                  sheet({0.8F, 0.3F, 0.8F}, {0, 0, -1}, {0, 0.8F, 0}, 1, 1),
                  sheet({-0.8F, 0.25F, 1.8F}, {1.6F, 0, 0}, {0, 0.3F, 0}, 2, 2),
                  sheet({0.7F, 0.7F, -1.8F}, {-1.4F, 0, 0}, {0, 0.4F, 0}, 3, 0)};
    car.meshes[3].role = MeshRole::glass;
    car.meshes[3].pane = 0;
    car.meshes[3].atlas_uvs = {};
    const Joint hinge{JointKind::hinge, {0.8F, 0.4F, 0.8F}, {0, -1, 0}};
    const Joint upper{JointKind::hinge, {0.8F, 1, 0.8F}, {0, -1, 0}};
    const Joint latch{JointKind::latch, {0.8F, 0.7F, -0.2F}};
    const Joint left{JointKind::mount, {0.6F, 0.4F, 1.8F}};
    const Joint right{JointKind::mount, {-0.6F, 0.4F, 1.8F}};
    car.parts = {{"body"},
                 {"door", PartKind::door, PartOrigin::mesh, 20, {hinge, upper, latch}},
                 {"bumper", PartKind::bumper, PartOrigin::mesh, 8, {left, right}}};
    car.panes = {{"rear", PaneKind::rear, 0, {0, 0.9F, -1.8F}, {0, 0, -1}, 0.56F}};
    car.lamps = {{"lamp", 0, {0.6F, 0.8F, 1.8F}}};
    for (int wheel = 0; wheel < 4; ++wheel)
        car.wheels.push_back(
            {"wheel", {wheel % 2 == 0 ? 0.7F : -0.7F, 0.3F, wheel < 2 ? 1.1F : -1.1F}, 0.3F, 0.2F, wheel / 2});
    SwapPanel nose{"nose", 0, {0, 0.8F, 1.8F}, {0, 0, 1}};
    for (const LatticeNode& node : car.lattice.nodes) {
        nose.damaged_shifts_m.emplace_back(0, 0, node.position_m.z > 1 ? -0.1F : 0);
        nose.wrecked_shifts_m.push_back(2.0F * nose.damaged_shifts_m.back());
    }
    car.swap_panels = {nose};
    return car;
}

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

// Other people's models, against what is known about each.
#include "bake/model_kit.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace crumple {
namespace {

struct KnownCar {
    const char* file;
    float file_length;
    float scale; // 0 for a toy, which only has to come out a plausible size
    Vec3 up;
    Vec3 forward;
    std::vector<VehicleClass> classes; // any of these will do
    int fewest_panes;
    bool dual_rears = false;
};

using enum VehicleClass;
constexpr Vec3 y_axis{0, 1, 0};
constexpr Vec3 z_axis{0, 0, 1};

constexpr std::size_t large_cars = 4; // which come first
const std::vector<KnownCar> known_cars{
    {"khronos_concept/concept_plain.glb", 4.36F, 1, y_axis, z_axis, {sports}, 4},
    {"khronos_concept/concept_draco.glb", 4.36F, 1, y_axis, z_axis, {sports}, 4},
    {"khronos_concept/concept_meshopt_joined.glb", 4.36F, 1, y_axis, z_axis, {sports}, 4},
    {"concept037/concept037.glb", 4.83F, 1, y_axis, -z_axis, {sports, sedan}, 3},
    {"generic_sedan/sedan.glb", 4.36F, 1, y_axis, z_axis, {sedan}, 4},
    {"generic_hatchback/hatchback.glb", 3.96F, 1, y_axis, {0.5736F, 0, 0.8192F}, {hatchback}, 4},
    {"cartoon_sedan/car.glb", 2.13F, 0, y_axis, z_axis, {sedan}, 6},
    {"sketchbook_car/car.glb", 2.49F, 0, y_axis, z_axis, {hatchback, sedan, suv}, 0},
    {"kenney_sports/sedanSports.glb", 2.5F, 0, y_axis, -z_axis, {sports, sedan, hatchback}, 4},
    {"quaternius_pickup/car-pickup.glb", 5.18F, 1, y_axis, z_axis, {pickup}, 3},
    {"cesium_milk_truck/CesiumMilkTruck.glb", 4.87F, 1, y_axis, z_axis, {van, truck}, 3},
    {"kaykit_wagon/car_stationwagon.fbx", 93.8F, 0, y_axis, z_axis, {hatchback, sedan, suv}, 3},
    {"gazebo_bus/bus.obj", 1250, 0.01F, z_axis, -y_axis, {bus}, 0},
    {"gazebo_ambulance/ambulance.obj", 297, 0.0254F, z_axis, -y_axis, {truck}, 0, true},
};

class SharedCar : public testing::TestWithParam<std::size_t> {};

TEST_P(SharedCar, IsUnderstood) {
    SKIP_WITHOUT_SHARED_FILES();
    const KnownCar& known = known_cars[GetParam()];
    SCOPED_TRACE(known.file);
    const Result<Model> model = read_model(test::shared_folder() / "cars" / known.file);
    ASSERT_TRUE(model) << model.error().message;
    BakeReport report;
    const bake::Draft draft = bake::understand_car(*model, {}, report);
    const CarModel& car = draft.car;

    EXPECT_GT(glm::dot(report.source_up, known.up), 0.999F);
    EXPECT_GT(glm::dot(report.source_forward, known.forward), 0.999F);
    const float length_m = car.bounds_m.size().z;
    EXPECT_NEAR(length_m / report.scale, known.file_length, 0.03F * known.file_length);
    if (known.scale > 0) {
        EXPECT_EQ(report.scale, known.scale);
    } else {
        EXPECT_NEAR(length_m, 4.2F, 0.7F);
    }
    EXPECT_NE(std::ranges::find(known.classes, car.vehicle_class), known.classes.end()) << name_of(car.vehicle_class);
    EXPECT_GE(std::ssize(car.panes), known.fewest_panes);
    EXPECT_LE(car.panes.size(), 14U);

    float painted_m2 = 0;
    for (const CarMesh& part : car.meshes) {
        const Mesh& mesh = part.surface;
        for (std::size_t at = 0; part.role == MeshRole::paint && at < mesh.indices.size(); at += 3) {
            const Vec3 corner = mesh.positions[mesh.indices[at]];
            painted_m2 += 0.5F * glm::length(glm::cross(mesh.positions[mesh.indices[at + 1]] - corner,
                                                        mesh.positions[mesh.indices[at + 2]] - corner));
        }
    }
    EXPECT_GT(painted_m2, 0.8F * length_m * car.bounds_m.size().x);

    ASSERT_EQ(car.wheels.size(), 4U);
    std::vector<Bounds> spinning(4);
    for (const CarMesh& mesh : car.meshes) {
        if (mesh.wheel < 0 || !mesh.spins) continue;
        EXPECT_FALSE(mesh.generated);
        for (const Vec3 position : mesh.surface.positions) spinning[mesh.wheel].add(position);
    }
    for (std::size_t at = 0; at < 4; ++at) {
        const Wheel& wheel = car.wheels[at];
        EXPECT_NEAR(wheel.centre_m.y, wheel.radius_m, 0.015F);
        EXPECT_NEAR(spinning[at].size().y, 2 * wheel.radius_m, 0.1F * wheel.radius_m);
        EXPECT_LT(spinning[at].size().x, wheel.width_m + 0.4F * wheel.radius_m) << "still steered";
        if (known.dual_rears || at < 2) {
            EXPECT_EQ(wheel.dual, at >= 2);
        }
    }
}

// The large ones would double the time and add little.
class SmallSharedCar : public SharedCar {};

TEST_P(SmallSharedCar, NeedsNoNamesAndNoParticularAxes) {
    SKIP_WITHOUT_SHARED_FILES();
    const KnownCar& known = known_cars[GetParam()];
    SCOPED_TRACE(known.file);
    Random random(GetParam());
    const Quat turn = test::kit::any_rotation(random);
    const Model model = test::kit::renamed(or_fail(read_model(test::shared_folder() / "cars" / known.file)), random);
    const auto [car, report] = test::kit::understand(test::kit::transformed(model, glm::mat4_cast(turn)));
    EXPECT_GT(glm::dot(report.source_up, turn * known.up), 0.999F);
    EXPECT_GT(glm::dot(report.source_forward, turn * known.forward), 0.999F);
    EXPECT_EQ(car.wheels.size(), 4U);
}

INSTANTIATE_TEST_SUITE_P(Each, SharedCar, testing::Range<std::size_t>(0, known_cars.size()));
INSTANTIATE_TEST_SUITE_P(Each, SmallSharedCar, testing::Range(large_cars, known_cars.size()));

} // namespace
} // namespace crumple

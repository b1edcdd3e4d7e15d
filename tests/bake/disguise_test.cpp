// A stock car is the same car however it is turned, scaled, named or merged.
#include "bake/model_kit.hpp"

#include <gtest/gtest.h>

namespace crumple::test::kit {
namespace {

class Disguise : public testing::TestWithParam<const char*> {};

// With nothing to go on but its proportions, a car's size can only be estimated.
constexpr float size_tolerance = 0.06F;

void expect_same_shape(const CarModel& car, const CarModel& original) {
    const float scale = original.bounds_m.size().z / car.bounds_m.size().z;
    EXPECT_NEAR(scale, 1, size_tolerance);
    EXPECT_EQ(car.vehicle_class, original.vehicle_class);
    EXPECT_LT(glm::distance(car.bounds_m.size() * scale, original.bounds_m.size()), 0.03F);
    EXPECT_NEAR(car.cabin_front_m * scale, original.cabin_front_m, 0.05F);
    EXPECT_NEAR(car.cabin_rear_m * scale, original.cabin_rear_m, 0.05F);
    EXPECT_NEAR(car.mass_kg, original.mass_kg, 0.12F * original.mass_kg);
    EXPECT_LT(glm::distance(car.paint_colour, original.paint_colour), 0.01F);
    ASSERT_EQ(car.wheels.size(), original.wheels.size());
    for (std::size_t at = 0; at < car.wheels.size(); ++at) {
        EXPECT_LT(glm::distance(car.wheels[at].centre_m * scale, original.wheels[at].centre_m), 0.01F);
        EXPECT_NEAR(car.wheels[at].radius_m * scale, original.wheels[at].radius_m, 0.005F);
    }
    ASSERT_EQ(car.panes.size(), original.panes.size());
    for (std::size_t at = 0; at < car.panes.size(); ++at) {
        EXPECT_EQ(car.panes[at].name, original.panes[at].name);
        EXPECT_LT(glm::distance(car.panes[at].centre_m * scale, original.panes[at].centre_m), 0.02F);
    }
    EXPECT_EQ(triangles_of(car, MeshRole::wheel), triangles_of(original, MeshRole::wheel));
}

TEST_P(Disguise, TheCarIsUnderstoodAlike) {
    Model model = stock_model(GetParam());
    const Understood original = understand(model);
    EXPECT_EQ(original.report.warnings, std::vector<std::string>{});
    EXPECT_EQ(original.report.source_forward, Vec3(0, 0, 1));
    EXPECT_EQ(original.report.scale, 1);
    EXPECT_GE(original.car.lamps.size(), 4U);

    for (ModelNode& node : model.nodes) node.extras.clear();
    EXPECT_EQ(name_of(understand(model).car.vehicle_class), GetParam());
    Random random(original.car.meshes.size());
    const std::array scales{1.0F, 100.0F, random.between(0.02F, 0.5F), random.between(5, 25)};
    for (std::size_t trial = 0; trial < scales.size(); ++trial) {
        SCOPED_TRACE(trial);
        const Quat turn = any_rotation(random);
        Mat4 change(glm::mat3_cast(turn) * scales[trial]);
        change[3] = Vec4(any_rotation(random) * Vec3(40 * scales[trial], 0, 0), 1);
        Model disguised = trial % 2 == 1 ? merged(model) : model;
        if (trial > 0) disguised = renamed(std::move(disguised), random);

        const Understood found = understand(transformed(std::move(disguised), change));
        EXPECT_GT(glm::dot(found.report.source_up, turn * Vec3(0, 1, 0)), 0.9999F);
        EXPECT_GT(glm::dot(found.report.source_forward, turn * Vec3(0, 0, 1)), 0.9999F);
        EXPECT_FALSE(any_contains(found.report.warnings, "hard to tell"));
        expect_same_shape(found.car, original.car);
    }
}

TEST(Disguised, TheSedanBakesToTheSamePartsAndLattice) {
    const Model model = stock_model("sedan");
    const CarModel original = or_fail(bake_car(model)).car;
    Random random(1);
    const Mat4 change(glm::mat3_cast(any_rotation(random)) * 100.0F);
    const CarModel car = or_fail(bake_car(transformed(renamed(merged(model), random), change))).car;
    expect_same_shape(car, original);
    for (const PartKind kind : {PartKind::door, PartKind::bonnet, PartKind::boot, PartKind::bumper, PartKind::fender}) {
        EXPECT_EQ(std::ranges::count(car.parts, kind, &Part::kind),
                  std::ranges::count(original.parts, kind, &Part::kind))
            << name_of(kind);
    }
    ASSERT_EQ(car.lattice.size, original.lattice.size);
    for (std::size_t node = 0; node < car.lattice.nodes.size(); ++node) {
        EXPECT_LT(glm::distance(car.lattice.nodes[node].position_m, original.lattice.nodes[node].position_m), 0.05F);
    }
}

INSTANTIATE_TEST_SUITE_P(Stock, Disguise, testing::Values("sedan", "hatchback", "pickup", "van"));

} // namespace
} // namespace crumple::test::kit

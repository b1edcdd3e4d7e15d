// Small models made here, each with one awkward feature.
#include "bake/model_kit.hpp"
#include "bake/understand/hints.hpp"

#include <gtest/gtest.h>

namespace crumple::test::kit {
namespace {

constexpr std::size_t triangles_in_a_wheel = 60;

void expect_the_saloon(const Understood& found) {
    EXPECT_EQ(found.report.source_up, Vec3(0, 1, 0));
    EXPECT_EQ(found.report.source_forward, Vec3(0, 0, 1));
    EXPECT_NEAR(found.car.bounds_m.size().x, 1.78F, 0.02F);
    ASSERT_EQ(found.car.wheels.size(), 4U);
    EXPECT_NEAR(found.car.wheels[0].centre_m.x, 0.78F, 0.01F);
    EXPECT_NEAR(found.car.wheels[0].radius_m, 0.32F, 0.01F);
    EXPECT_NEAR(found.car.wheels[0].centre_m.z - found.car.wheels[3].centre_m.z, 2.65F, 0.02F);
}

std::string refusal(const Model& model, const BakeSettings& settings = {}) {
    const Result<BakedCar> baked = bake_car(model, settings);
    return baked ? "it was baked" : baked.error().message;
}

TEST(Understand, APlainSaloon) {
    const Understood found = understand(saloon());
    expect_the_saloon(found);
    EXPECT_EQ(found.report.warnings, std::vector<std::string>{});
    EXPECT_EQ(found.car.vehicle_class, VehicleClass::sedan);
    EXPECT_NEAR(found.car.mass_kg, 1350, 100);
    EXPECT_NEAR(found.car.cabin_front_m, 0.95F, 0.1F);
    EXPECT_NEAR(found.car.paint_colour.b, 0.7F, 1e-4F);
    EXPECT_EQ(found.car.panes.size(), 2U);
    EXPECT_EQ(found.car.lamps.size(), 2U);
    EXPECT_EQ(found.car.wheels[3].name, "wheel_rear_right");
}

TEST(Understand, WheelsOfFewSidesAndUnequalSizes) {
    for (const int sides : {6, 7, 8, 48}) {
        Model model = saloon_body();
        add_axle(model, 1.35F, 0.78F, 0.3F, 0, sides);
        add_axle(model, -1.3F, 0.74F, 0.42F, 0, sides);
        const Understood found = understand(model);
        EXPECT_GT(found.report.source_forward.z, 0.9999F) << sides;
        for (const Wheel& wheel : found.car.wheels)
            EXPECT_NEAR(wheel.centre_m.y, wheel.axle == 0 ? 0.3F : 0.42F, 0.005F) << sides;
    }
}

TEST(Understand, SteeredWheelsAreStraightened) {
    Model model = saloon_body();
    add_axle(model, 1.35F, 0.78F, 0.32F, 0.7F);
    add_axle(model, -1.3F);
    const Understood found = understand(model);
    expect_the_saloon(found);
    for (const CarMesh& mesh : found.car.meshes) {
        if (mesh.wheel < 0) continue;
        for (const Vec3 position : mesh.surface.positions) ASSERT_NEAR(std::abs(position.x), 0.11F, 1e-3F);
    }
}

TEST(Understand, SparesAndTheSteeringWheelAreNotRoadWheels) {
    Model model = saloon();
    add(model, cylinder(0.32F, 0.22F), {0, 0.7F, -2.3F}, pi / 2);
    add(model, cylinder(0.19F, 0.03F), {0.4F, 0.9F, 0.5F}, pi / 2);
    for (const float x : {0.78F, -0.78F}) add(model, cylinder(0.32F, 0.22F), {x, 0.75F, 0.6F});
    const Understood found = understand(model);
    expect_the_saloon(found);
    EXPECT_EQ(triangles_of(found.car, MeshRole::wheel), 4 * triangles_in_a_wheel);
}

TEST(Understand, ThreeAxlesWithDuals) {
    Model model = blank_model();
    add(model, box({-1.2F, 0.6F, -4}, {1.2F, 3, 4}, blue));
    add_axle(model, -2.9F, 1.05F, 0.5F);
    for (const float z : {1.5F, 2.7F}) {
        add_axle(model, z, 1.08F, 0.5F);
        add_axle(model, z, 0.82F, 0.5F);
    }
    const Understood found = understand(merged(model));
    EXPECT_EQ(found.report.source_forward, Vec3(0, 0, -1));
    ASSERT_EQ(found.car.wheels.size(), 6U);
    for (int at = 0; at < 6; ++at) {
        EXPECT_EQ(found.car.wheels[at].axle, at / 2);
        EXPECT_EQ(found.car.wheels[at].dual, at >= 2);
        EXPECT_NEAR(found.car.wheels[at].width_m, at >= 2 ? 0.48F : 0.22F, 0.01F);
    }
    EXPECT_EQ(triangles_of(found.car, MeshRole::wheel), 10 * triangles_in_a_wheel);
}

TEST(Understand, CallipersDoNotSpinButNutsDo) {
    Model model = saloon();
    add(model, box({0.7F, 0.25F, 1.15F}, {0.76F, 0.4F, 1.22F}, black));
    for (const Vec3 offset : {Vec3(0, 0.1F, 0), Vec3(0, -0.1F, 0), Vec3(0, 0, 0.1F), Vec3(0, 0, -0.1F)}) {
        add(model, cylinder(0.015F, 0.02F, 6), Vec3(0.89F, 0.32F, 1.35F) + offset);
    }
    std::size_t fixed_triangles = 0;
    for (const CarMesh& mesh : understand(merged(model)).car.meshes) {
        if (mesh.spins) continue;
        EXPECT_EQ(mesh.wheel, 0);
        fixed_triangles += mesh.surface.indices.size() / 3;
    }
    EXPECT_EQ(fixed_triangles, 12U);
}

TEST(Understand, WheelsJoinedToTheBodyAreCutFree) {
    // A sliver from each wheel to the roof makes them all one surface, as in a scan.
    Model model = saloon_body();
    Mesh slivers{.material = black};
    for (const float z : {1.35F, -1.3F}) {
        add_axle(model, z, 0.78F, 0.32F, 0, 32);
        for (const float x : {0.67F, -0.67F})
            add_polygon(slivers, {{x, 0.32F, z + 0.32F}, {0, 0.9F, 0}, {0, 0.9F, 0.1F}});
    }
    add(model, slivers);
    Random random(5);
    const Quat turn = any_rotation(random);
    const Understood found = understand(transformed(merged(model), glm::mat4_cast(turn)));
    EXPECT_GT(glm::dot(found.report.source_forward, turn * Vec3(0, 0, 1)), 0.999F);
    ASSERT_EQ(found.car.wheels.size(), 4U);
    EXPECT_NEAR(found.car.wheels[0].radius_m, 0.32F, 0.02F);
    EXPECT_NEAR(triangles_of(found.car, MeshRole::wheel), 4 * 124, 40);
    EXPECT_TRUE(any_contains(found.report.warnings, "joined to the body"));
}

TEST(Understand, ClutterIsLeftOut) {
    Model model = saloon();
    model.nodes[0].name = "Body_LOD0";
    add(model, model.nodes[0].meshes[0]).name = "Again";
    add(model, box({-0.9F, 0.2F, -2.2F}, {0.9F, 1.4F, 2.2F}, blue)).name = "Body_LOD1";
    add(model, box({-1, 0.1F, -2.3F}, {1, 1.5F, 2.3F}, blue)).name = "UCX_Body_01";
    add(model, box({-1, 0.1F, -2.4F}, {1, 1.6F, 2.4F}, blue)).extras["data"] = "collision";
    add(model, box({-50, -0.1F, -50}, {50, 0, 50}, black)).name = "Floor";
    add(model, box({-1.1F, 0.001F, -2.4F}, {1.1F, 0.002F, 2.4F}, black)).name = "Shadow";
    add(model, box(Vec3(-1), Vec3(1), black)).name = "Cube";
    add(model, box(Vec3(0), Vec3(0.3F), red), {0, 0.5F, 3.2F}).name = "Crate";
    add(model, box(Vec3(-200), Vec3(200), blue)).name = "Sky";
    const Understood found = understand(model);
    expect_the_saloon(found);
    EXPECT_EQ(triangles_of(found.car), triangles_of(understand(saloon()).car));
    for (const char* note : {"Again: a coincident", "Body_LOD1: a coarser", "UCX_Body_01: a collider",
                             "Floor: the ground", "Crate: a stray"}) {
        EXPECT_TRUE(any_contains(found.report.dropped, note)) << note;
    }
    EXPECT_EQ(triangles_of(understand(model, {.keep = {"Crate"}}).car), triangles_of(found.car) + 12);
}

TEST(Understand, APodiumIsNotTakenForTheBody) {
    Model model = saloon();
    add(model, cylinder(3, 1, 32)).to_world =
        Mat4(Vec4(0, 1, 0, 0), Vec4(-1, 0, 0, 0), Vec4(0, 0, 1, 0), Vec4(0, -0.5F, 0, 1));
    const Understood found = understand(model);
    expect_the_saloon(found);
    EXPECT_EQ(triangles_of(found.car), triangles_of(understand(saloon()).car));
}

TEST(Understand, OneCarIsTakenFromARowOfThem) {
    Model model = saloon();
    for (const Vec3 place : {Vec3(2.6F, 0, 0), Vec3(0, 0, 5.5F), Vec3(2.6F, 0, 5.5F)}) {
        for (ModelNode node : saloon().nodes) {
            node.to_world[3] += Vec4(place, 0);
            model.nodes.push_back(node);
        }
    }
    const Understood found = understand(model);
    expect_the_saloon(found);
    EXPECT_EQ(triangles_of(found.car), triangles_of(understand(saloon()).car));
    EXPECT_TRUE(any_contains(found.report.warnings, "no part of the car"));
}

TEST(Understand, MirroredNodesStillFaceOutwards) {
    const Understood found =
        understand(transformed(saloon(), Mat4(Mat3(Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)))));
    expect_the_saloon(found);
    for (const CarMesh& part : found.car.meshes) {
        const Mesh& mesh = part.surface;
        float volume = 0;
        for (std::size_t at = 0; at < mesh.indices.size(); at += 3) {
            const Vec3 corner = mesh.positions[mesh.indices[at]];
            const Vec3 normal = glm::cross(mesh.positions[mesh.indices[at + 1]] - corner,
                                           mesh.positions[mesh.indices[at + 2]] - corner);
            EXPECT_GT(glm::dot(normal, mesh.normals[mesh.indices[at]]), 0);
            volume += glm::dot(corner, normal);
        }
        EXPECT_GT(volume, 0);
    }
}

TEST(Understand, UnitsAreRecognisedAndOddSizesMadePlausible) {
    for (const float unit_m : {0.01F, 0.001F, 0.0254F, 0.3048F}) {
        const Understood found = understand(transformed(saloon(), Mat4(Mat3(1 / unit_m))));
        EXPECT_EQ(found.report.scale, unit_m);
        EXPECT_TRUE(any_contains(found.report.warnings, "units were taken for"));
    }
    const Understood small = understand(transformed(saloon(), Mat4(Mat3(0.76F))));
    EXPECT_EQ(small.report.scale, 1);
    EXPECT_TRUE(any_contains(small.report.warnings, "unusual size"));
    for (const float scale : {1e-4F, 0.3F, 2.0F, 17.0F, 1e5F}) {
        const Understood found = understand(transformed(saloon(), Mat4(Mat3(scale))));
        EXPECT_NEAR(found.car.bounds_m.size().z, 4.45F, 0.15F) << scale;
        EXPECT_TRUE(any_contains(found.report.warnings, "was scaled to"));
    }
}

TEST(Understand, MisleadingNamesLoseToGeometry) {
    Model model = saloon();
    for (ModelNode& node : model.nodes) node.name = node.to_world[3].z > 0 ? "wheel_rear" : "wheel_front";
    expect_the_saloon(understand(model));
}

TEST(Understand, AFlatBedIsNotTakenForABonnet) {
    Model model = blank_model();
    add(model, box({-1, 0.5F, -1}, {1, 0.95F, 2.8F}, black));
    add(model, box({-1, 0.5F, -2.8F}, {1, 2.3F, -1}, blue));
    add_axle(model, -1.9F, 0.9F, 0.4F);
    add_axle(model, 1.7F, 0.9F, 0.4F);
    EXPECT_EQ(understand(model).report.source_forward, Vec3(0, 0, -1));
}

TEST(Understand, AnEvenBoxGetsAWarningAboutItsFront) {
    Model model = blank_model();
    add(model, box({-0.9F, 0.3F, -2}, {0.9F, 1.5F, 2}, blue));
    add_axle(model, 1.3F);
    add_axle(model, -1.3F);
    const Understood found = understand(model);
    EXPECT_TRUE(any_contains(found.report.warnings, "hard to tell"));
    EXPECT_EQ(found.report.source_forward, Vec3(0, 0, 1));
}

TEST(Understand, CustomPropertiesGiveMassAndClass) {
    Model model = saloon();
    model.nodes[0].extras = {{"mass_kg", "1725.5"}, {"vehicle_class", "suv"}};
    EXPECT_EQ(understand(model).car.mass_kg, 1725.5F);
    EXPECT_EQ(understand(model).car.vehicle_class, VehicleClass::suv);
    EXPECT_EQ(understand(model, {.mass_kg = 900}).car.mass_kg, 900);
    model.nodes[0].extras = {{"mass_kg", "1,700"}};
    EXPECT_TRUE(any_contains(understand(model).report.warnings, "ignored mass_kg \"1,700\""));
}

TEST(Understand, WhatIsNotACarIsRefusedWithTheReason) {
    EXPECT_TRUE(any_contains({refusal(blank_model())}, "no visible triangles"));
    Model cube = blank_model();
    add(cube, box(Vec3(-1), Vec3(1), blue));
    EXPECT_TRUE(any_contains({refusal(cube)}, "does not look like a car"));

    Model table = blank_model();
    add(table, box({-0.8F, 0.7F, -1}, {0.8F, 0.75F, 1}, blue));
    for (const Vec3 foot : {Vec3(1, 0, 1), Vec3(-1, 0, 1), Vec3(1, 0, -1), Vec3(-1, 0, -1)}) {
        add(table, box({-0.04F, 0, -0.04F}, {0.04F, 0.7F, 0.04F}, blue), 0.7F * foot);
    }
    EXPECT_TRUE(any_contains({refusal(table)}, "no road wheels"));

    Model wheels = blank_model();
    add_axle(wheels, 1.3F);
    add_axle(wheels, -1.3F);
    EXPECT_TRUE(any_contains({refusal(wheels)}, "no body"));
    EXPECT_TRUE(any_contains({refusal(wheels)}, "add a floor"));

    Model unsound = saloon();
    unsound.nodes[1].meshes[0].indices[0] = 1000;
    EXPECT_EQ(refusal(unsound), "node \"n1\" has an index out of range");
}

TEST(Understand, AKartWhoseFloorHangsBelowItsHubs) {
    Model kart = blank_model();
    add(kart, box({-0.4F, 0.04F, -1}, {0.4F, 0.08F, 1}, blue));
    add(kart, box({-0.2F, 0.08F, -0.5F}, {0.2F, 0.55F, -0.1F}, black));
    add_axle(kart, 0.6F, 0.55F, 0.14F);
    add_axle(kart, -0.6F, 0.55F, 0.14F);
    EXPECT_EQ(understand(kart).car.wheels.size(), 4U);
}

TEST(Understand, BareMetalIsNotLacqueredPaintOfTheSameColour) {
    Model model = saloon();
    model.materials[blue].clearcoat = 1;
    const std::size_t painted = triangles_of(understand(model).car, MeshRole::paint);
    model.materials[clear] = {"m3", model.materials[blue].base_colour};
    add(model, box({-0.3F, 0.5F, 2.2F}, {0.3F, 0.6F, 2.22F}, clear));
    EXPECT_GT(triangles_of(understand(model).car, MeshRole::paint), painted);
    model.materials[clear].metallic = 1;
    EXPECT_EQ(triangles_of(understand(model).car, MeshRole::paint), painted);
}

TEST(Understand, ABodyWithoutWheelsGetsTheRemedyAndTheRemedyWorks) {
    EXPECT_TRUE(any_contains({refusal(saloon_body())}, "[[wheels]]"));
    BakeSettings settings;
    for (const Vec3 centre : {Vec3(0.78F, 0.32F, 1.35F), Vec3(-0.78F, 0.32F, -1.3F), Vec3(-0.78F, 0.32F, 1.35F),
                              Vec3(0.78F, 0.32F, -1.3F)}) {
        settings.wheels.push_back({centre, 0.32F, 0.22F});
    }
    const Understood found = understand(saloon_body(), settings);
    expect_the_saloon(found);
    EXPECT_EQ(std::ranges::count_if(found.car.meshes, &CarMesh::generated), 8);
}

TEST(Understand, MangledTransformsAreRefusedOrUnderstood) {
    Random random(11);
    for (int trial = 0; trial < 40; ++trial) {
        Model model = saloon();
        for (ModelNode& node : model.nodes) {
            if (random.below(3) != 0) continue;
            const int axis = random.below(4);
            node.to_world[axis] *= Vec4(Vec3(std::array{0.0F, -1.0F, 1e-12F, 3.0F, 1e7F}[random.below(5)]), 1);
        }
        const auto found = catch_failure("", [&] { return understand(model); });
        if (found) {
            EXPECT_TRUE(std::isfinite(found->car.mass_kg + found->car.cabin_front_m + found->car.bounds_m.size().y))
                << trial;
        } else {
            EXPECT_GT(found.error().message.size(), 20U);
        }
    }
}

TEST(NameHints, WordsAreFoundWhateverTheSpellingHabit) {
    using bake::Hint;
    using bake::Hints;
    for (const char* name : {"WheelFL", "wheel_front_left.001", "HEADLIGHTS_3", "Scheinwerfer"})
        EXPECT_TRUE(Hints(name).has(Hint::front)) << name;
    EXPECT_FALSE(Hints("floor").has(Hint::front));
    EXPECT_FALSE(Hints("Bumper_R").has(Hint::rear));
    EXPECT_FALSE(Hints("LightGrey").has(Hint::lamp));
    EXPECT_EQ(bake::detail_level_in("Body_LOD_02"), 2);
    EXPECT_EQ(bake::detail_level_in("Melody1"), std::nullopt);
}

} // namespace
} // namespace crumple::test::kit

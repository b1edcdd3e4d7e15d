#include "stock_cars.hpp"

#include "body/surface.hpp"
#include "support/folders.hpp"

#include <crumple/bake.hpp>
#include <crumple/car_file.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace crumple::stock {
namespace {

struct Expected {
    const char* name;
    VehicleClass vehicle_class;
    float mass_kg;
    Vec3 size_m; // without mirrors and aerial
    float wheelbase_m;
    int doors;
    int boots;
};

void PrintTo(const Expected& expected, std::ostream* out) { // NOLINT(readability-identifier-naming): gtest's name
    *out << expected.name;
}

class StockCar : public testing::TestWithParam<Expected> {
protected:
    static std::filesystem::path file(const char* extension) {
        return test::build_folder() / "share" / "crumple" / "cars" / (std::string(GetParam().name) + extension);
    }
    static Design design() {
        const std::vector<Design> designs = all_designs();
        return *std::ranges::find(designs, GetParam().name, &Design::name);
    }

    void SetUp() override {
        Result<Model> read = read_model(file(".glb"));
        ASSERT_TRUE(read) << read.error().message;
        model = *std::move(read);
    }

    template <class Visit>
    void for_each_triangle(Visit visit) const {
        for (const ModelNode& node : model.nodes) {
            for (const Mesh& mesh : node.meshes) {
                for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
                    const auto at = [&](int corner) {
                        return mesh.positions[mesh.indices[i + corner]] + Vec3(node.to_world[3]);
                    };
                    visit(node, mesh, i, std::array{at(0), at(1), at(2)});
                }
            }
        }
    }

    bool is_painted_skin(const Mesh& mesh) const {
        const bool fitting = mesh.name.starts_with("mirror") || mesh.name == "spoiler" || mesh.name == "roof_ribs";
        return !fitting && model.materials[mesh.material].name == "paint";
    }

    Model model;
};

TEST_P(StockCar, StaysWithinTheTriangleBudget) {
    int triangles = 0;
    for_each_triangle([&](const auto&...) { ++triangles; });
    EXPECT_GE(triangles, 15'000);
    EXPECT_LE(triangles, 40'000);
}

TEST_P(StockCar, IsLifeSizedAndStandsOnItsWheels) {
    Bounds wheels;
    Bounds body;
    for_each_triangle([&](const ModelNode& node, const Mesh&, std::size_t, const std::array<Vec3, 3>& corners) {
        if (node.name.starts_with("mirror") || node.name == "aerial") return;
        for (const Vec3 corner : corners) (node.name.starts_with("wheel") ? wheels : body).add(corner);
    });
    EXPECT_NEAR(wheels.low.y, 0, 0.001);
    EXPECT_GE(body.low.y, 0.15F);
    EXPECT_NEAR(body.size().x, GetParam().size_m.x, 0.05);
    EXPECT_NEAR(body.high.y, GetParam().size_m.y, 0.03);
    EXPECT_NEAR(body.size().z, GetParam().size_m.z, 0.04);
}

TEST_P(StockCar, HasEvenBodyworkWoundTheWayItIsShaded) {
    float area_m2 = 0;
    float backwards_m2 = 0;
    float longest_m = 0;
    for_each_triangle([&](const ModelNode&, const Mesh& mesh, std::size_t first, const std::array<Vec3, 3>& corners) {
        const Vec3 area = 0.5F * glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        Vec3 shading{0};
        for (int i = 0; i < 3; ++i) shading += mesh.normals[mesh.indices[first + i]];
        area_m2 += glm::length(area);
        if (glm::dot(area, shading) < 0) backwards_m2 += glm::length(area);
        if (!is_painted_skin(mesh)) return;
        for (int i = 0; i < 3; ++i) longest_m = std::max(longest_m, glm::distance(corners[i], corners[(i + 1) % 3]));
    });
    EXPECT_LT(backwards_m2, 0.001F * area_m2);
    EXPECT_LT(longest_m, 0.14F);
}

TEST_P(StockCar, HasPaintThatFacesOutwards) {
    const Design drawn = design();
    const Surface surface(drawn);
    float inwards_m2 = 0;
    for_each_triangle([&](const ModelNode&, const Mesh& mesh, std::size_t, const std::array<Vec3, 3>& corners) {
        if (!is_painted_skin(mesh)) return;
        const Vec3 area = 0.5F * glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        inwards_m2 += std::max(0.0F, -glm::dot(area, surface.normal((corners[0] + corners[1] + corners[2]) / 3.0F)));
    });
    EXPECT_LT(inwards_m2, 0.005F);
}

TEST_P(StockCar, HasMirrorImagesLeftAndRight) {
    int pairs = 0;
    for (const ModelNode& left : model.nodes) {
        if (!left.name.ends_with("_left")) continue;
        const std::string twin = left.name.substr(0, left.name.rfind('_')) + "_right";
        const auto right = std::ranges::find(model.nodes, twin, &ModelNode::name);
        ASSERT_NE(right, model.nodes.end()) << twin;
        EXPECT_EQ(left.to_world[3] * Vec4(-1, 1, 1, 1), right->to_world[3]) << twin;
        ASSERT_EQ(left.meshes.size(), right->meshes.size()) << twin;
        for (std::size_t i = 0; i < left.meshes.size(); ++i) {
            std::vector<Vec3> mirrored = left.meshes[i].positions;
            for (Vec3& position : mirrored) position.x = -position.x;
            EXPECT_TRUE(mirrored == right->meshes[i].positions) << twin;
        }
        ++pairs;
    }
    EXPECT_GE(pairs, 10);
}

TEST_P(StockCar, KeepsHiddenPiecesClearOfTheSkin) {
    const Design drawn = design();
    const Surface surface(drawn);
    const std::set<std::string> hidden{"seat_front_left", "seat_rear",  "dashboard", "steering_wheel",
                                       "engine",          "engine_bay", "radiator",  "frame"};
    std::map<std::string, float> least_m;
    for_each_triangle([&](const ModelNode& node, const Mesh&, std::size_t, const std::array<Vec3, 3>& corners) {
        if (!hidden.contains(node.name)) return;
        float& least = least_m.try_emplace(node.name, infinity).first->second;
        for (const Vec3 corner : corners) least = std::min(least, -surface.distance(corner));
    });
    EXPECT_GE(least_m.size(), hidden.size() - 1); // the van has no rear seat
    for (const auto& [name, least] : least_m) EXPECT_GE(least, 0.03F) << name;
}

// The reader would mend bad normals, so this looks at the generator's own.
TEST_P(StockCar, IsMadeAgainWithUnitNormalsAndTheSameBytes) {
    const Model again = build_car(design());
    for (const ModelNode& node : again.nodes) {
        for (const Mesh& mesh : node.meshes) {
            const auto is_unit = [](Vec3 normal) { return glm::abs(glm::length(normal) - 1) < 1e-4F; };
            EXPECT_TRUE(std::ranges::all_of(mesh.normals, is_unit)) << node.name;
            for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
                ASSERT_NE(mesh.indices[i], mesh.indices[i - i % 3 + (i + 1) % 3]) << node.name;
            }
        }
    }
    const Result<Bytes> made = encode_glb(again);
    const Result<Bytes> built = read_file(file(".glb"), car_file_limit_bytes);
    ASSERT_TRUE(made && built);
    EXPECT_TRUE(*made == *built);
}

TEST_P(StockCar, BakesWithoutWarningsToItsOwnWheelsAndParts) {
    const Result<BakedCar> baked = bake_car(model);
    ASSERT_TRUE(baked) << baked.error().message;
    EXPECT_EQ(baked->report.warnings, std::vector<std::string>{});
    EXPECT_EQ(baked->report.dropped, std::vector<std::string>{});
    EXPECT_GT(baked->report.source_forward.z, 0.9999F);
    EXPECT_EQ(baked->report.scale, 1);

    const CarModel& car = baked->car;
    EXPECT_EQ(car.vehicle_class, GetParam().vehicle_class);
    EXPECT_EQ(car.mass_kg, GetParam().mass_kg);
    ASSERT_EQ(car.wheels.size(), 4U);
    EXPECT_NEAR(car.wheels[0].centre_m.z - car.wheels[2].centre_m.z, GetParam().wheelbase_m, 0.005);
    for (const Wheel& wheel : car.wheels) EXPECT_NEAR(wheel.radius_m, design().wheels.radius_m, 0.005) << wheel.name;

    const auto count = [&](PartKind kind) { return std::ranges::count(car.parts, kind, &Part::kind); };
    EXPECT_EQ(count(PartKind::door), GetParam().doors);
    EXPECT_EQ(count(PartKind::boot), GetParam().boots);
    EXPECT_EQ(count(PartKind::bonnet), 1);
    EXPECT_EQ(count(PartKind::bumper), 2);
    EXPECT_EQ(count(PartKind::fender), 2);
    for (const Part& part : car.parts) EXPECT_EQ(part.origin, PartOrigin::mesh) << part.name;
    EXPECT_EQ(std::ranges::count(car.panes, PaneKind::windscreen, &Pane::kind), 1);
}

TEST(Sedan, CarriesItsRearPlateOnTheBootLid) {
    const Model model = build_car(sedan());
    const auto socket = std::ranges::find(model.nodes, "socket_plate_rear", &ModelNode::name);
    ASSERT_NE(socket, model.nodes.end());
    EXPECT_EQ(model.nodes[socket->parent].name, "boot");
}

TEST_P(StockCar, IsBuiltReadyBaked) {
    const Result<CarModel> car = load_car(file(".crumple"));
    ASSERT_TRUE(car) << car.error().message;
    EXPECT_EQ(car->name, GetParam().name);
    EXPECT_EQ(car->mass_kg, GetParam().mass_kg);
}

INSTANTIATE_TEST_SUITE_P(
    All, StockCar,
    testing::Values(Expected{"sedan", VehicleClass::sedan, 1400, {1.8, 1.44, 4.6}, 2.7, 4, 1},
                    Expected{"hatchback", VehicleClass::hatchback, 1150, {1.75, 1.48, 4.05}, 2.55, 4, 1},
                    Expected{"pickup", VehicleClass::pickup, 2100, {1.92, 1.82, 5.3}, 3.2, 4, 1},
                    Expected{"van", VehicleClass::van, 2000, {1.97, 2.05, 5}, 3.15, 6, 0}),
    testing::PrintToStringParamName());

} // namespace
} // namespace crumple::stock

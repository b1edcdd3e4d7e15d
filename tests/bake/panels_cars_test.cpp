#include "bake/model_kit.hpp"
#include "bake/panels/find_parts.hpp"
#include "bake/understand/understand.hpp"
#include "core/failure.hpp"
#include "panels_support.hpp"
#include "support/folders.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace crumple::bake::panel_tests {
namespace {

// Shut lines and open arches show a little of what lies behind them.
constexpr float most_generated_in_view = 0.005F;
constexpr float most_see_through = 0.02F;

Draft understood(const std::filesystem::path& file) {
    BakeReport report;
    return understand_car(or_fail(read_model(file)), {}, report);
}

CarModel model_with_parts(Draft draft, bool interiors) {
    find_parts(draft, {.interiors = interiors});
    return std::move(draft.car);
}

void expect_closed(const CarModel& car) {
    EXPECT_LT(generated_share_in_view(car), most_generated_in_view);
    const Eye eye(car);
    for (int part = 1; part < static_cast<int>(car.parts.size()); ++part) {
        EXPECT_LT(see_through_share(car, eye, part), most_see_through) << car.parts[part].name;
        EXPECT_GE(car.parts[part].joints.size(), 2U) << car.parts[part].name;
    }
}

TEST(PanelsOfStockCars, AreTheArtistsWithOrWithoutNodes) {
    for (const auto& [name, doors] : {std::pair{"sedan", 4}, {"hatchback", 4}, {"pickup", 4}, {"van", 6}}) {
        SCOPED_TRACE(name);
        Draft draft = understood(test::build_folder() / "share/crumple/cars" / (std::string(name) + ".glb"));
        const CarModel car = model_with_parts(draft, true);
        EXPECT_EQ(count_parts(car, PartKind::door), doors);
        EXPECT_EQ(count_parts(car, PartKind::bonnet), 1);
        EXPECT_EQ(count_parts(car, PartKind::boot), doors == 4 ? 1 : 0);
        EXPECT_EQ(count_parts(car, PartKind::bumper), 2);
        EXPECT_EQ(count_parts(car, PartKind::fender), 2);
        EXPECT_EQ(std::ranges::count(car.parts, PartOrigin::cut, &Part::origin), 0);
        EXPECT_GE(std::ranges::count_if(car.panes, [](const Pane& pane) { return pane.part > 0; }), 2);
        expect_closed(car);
        for (const CarMesh& mesh : car.meshes) EXPECT_FALSE(mesh.generated) << mesh.surface.name;

        draft.nodes = {{.name = "Mesh", .has_meshes = true}};
        std::ranges::fill(draft.node_of_mesh, 0);
        const CarModel merged = model_with_parts(draft, false);
        ASSERT_EQ(sorted_part_names(merged), sorted_part_names(car));
        for (int part = 1; part < static_cast<int>(car.parts.size()); ++part) {
            const Bounds named = artists_bounds(car, part);
            const Bounds found = artists_bounds(merged, part_named(merged, car.parts[part].name));
            EXPECT_LT(std::max(glm::distance(named.low, found.low), glm::distance(named.high, found.high)), 0.12)
                << car.parts[part].name;
        }
    }
}

Draft open_car(std::initializer_list<Bounds> boxes, const PanelSettings& settings = {.interiors = false}) {
    Model model = test::kit::blank_model();
    for (const Bounds& box : boxes) test::kit::add(model, test::kit::box(box.low, box.high, test::kit::blue));
    test::kit::add_axle(model, 1.2F);
    test::kit::add_axle(model, -1.2F);
    BakeSettings stance;
    stance.forward = Vec3(0, 0, 1);
    stance.scale = 1;
    BakeReport report;
    Draft draft = understand_car(model, stance, report);
    find_parts(draft, settings);
    return draft;
}

TEST(PanelsOfOpenCars, SeatsAreNotDoorsAndAnEngineIsNoSpoiler) {
    const std::initializer_list<Bounds> buggy{
        {{-0.6F, 0.3F, -1.5F}, {0.6F, 0.38F, 1.5F}},   // floor
        {{-0.5F, 0.38F, 0.6F}, {0.5F, 0.7F, 1.6F}},    // nose
        {{-0.4F, 0.38F, -1.6F}, {0.4F, 0.85F, -0.9F}}, // engine
        {{-0.5F, 0.38F, -0.5F}, {0.5F, 0.5F, 0}},      // seat
        {{-0.55F, 0.38F, -0.7F}, {0.55F, 1.4F, -0.5F}} // its back
    };
    const Draft draft = open_car(buggy);
    EXPECT_EQ(count_parts(draft.car, PartKind::door), 0);
    EXPECT_EQ(part_named(draft.car, "spoiler"), -1);
    EXPECT_TRUE(test::kit::any_contains(draft.warnings, "did not cut \"door_front_left\""));

    PanelSettings with_doors{.interiors = false};
    with_doors.doors = 2;
    EXPECT_EQ(count_parts(open_car(buggy, with_doors).car, PartKind::door), 2);
}

TEST(PanelsOfOpenCars, AWingBehindTheTailIsASpoiler) {
    const Draft draft = open_car({
        {{-0.35F, 0.06F, -1.6F}, {0.35F, 0.65F, 2}},      // tub
        {{-0.65F, 0.06F, -0.7F}, {0.65F, 0.5F, 0.4F}},    // side pods
        {{-0.03F, 0.3F, -1.8F}, {0.03F, 0.85F, -1.6F}},   // pylon
        {{-0.55F, 0.85F, -2.05F}, {0.55F, 0.92F, -1.6F}}, // wing
    });
    EXPECT_GT(part_named(draft.car, "spoiler"), 0);
    EXPECT_EQ(count_parts(draft.car, PartKind::boot), 0);
}

TEST(PanelsOfSharedCars, SuitEachVehicle) {
    SKIP_WITHOUT_SHARED_FILES();
    struct Expected {
        const char* file;
        int doors;
        PartOrigin door_origin;
        bool check_insides;
    };
    for (const Expected& expected : std::initializer_list<Expected>{
             {"generic_sedan/sedan.glb", 4, PartOrigin::cut, true},
             {"generic_hatchback/hatchback.glb", 4, PartOrigin::cut, false},
             {"kenney_sports/sedanSports.glb", 2, PartOrigin::cut, true},
             {"quaternius_pickup/car-pickup.glb", 2, PartOrigin::cut, true},
             {"cesium_milk_truck/CesiumMilkTruck.glb", 2, PartOrigin::cut, false},
             {"gazebo_ambulance/ambulance.obj", 2, PartOrigin::cut, true},
             {"kaykit_wagon/car_stationwagon.fbx", 4, PartOrigin::cut, false},
             {"cartoon_sedan/car.glb", 4, PartOrigin::mesh, true},
             {"sketchbook_car/car.glb", 4, PartOrigin::mesh, false}, // it has no glass to stop a ray
             {"khronos_concept/concept_meshopt_joined.glb", 2, PartOrigin::mesh, false}}) {
        SCOPED_TRACE(expected.file);
        const CarModel car =
            model_with_parts(understood(test::shared_folder() / "cars" / expected.file), expected.check_insides);
        ASSERT_EQ(count_parts(car, PartKind::door), expected.doors);
        EXPECT_EQ(car.parts[part_named(car, "door_front_left")].origin, expected.door_origin);
        EXPECT_EQ(count_parts(car, PartKind::bonnet), 1);
        EXPECT_EQ(count_parts(car, PartKind::bumper), 2);
        if (expected.check_insides) expect_closed(car);
    }
}

} // namespace
} // namespace crumple::bake::panel_tests

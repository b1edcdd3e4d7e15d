#include "bake/model_kit.hpp"

#include <crumple/car_file.hpp>

#include <gtest/gtest.h>

namespace crumple::test::kit {
namespace {

Result<BakeSettings> read_settings(std::string_view text) {
    const ScratchFolder folder;
    or_fail(write_file(folder / "car.toml", text));
    return read_bake_settings(folder / "car.toml");
}

// What the user would be told, whether on reading the settings or on baking the saloon with them.
std::string complaint_about(std::string_view text) {
    const Result<BakeSettings> settings = read_settings(text);
    if (!settings) return settings.error().message;
    const auto found = catch_failure("", [&] { return understand(saloon(), *settings); });
    if (!found) return found.error().message;
    return found->report.warnings.empty() ? "none" : found->report.warnings[0];
}

TEST(BakeSettings, EveryGuessCanBeOverridden) {
    const Understood found = understand(saloon(), or_fail(read_settings(R"(
        up = "y"
        forward = "-Z"
        length_m = 5.5
        vehicle_class = "van"
        mass_kg = 2222
        front_weight_share = 0.4
        rear_engine = true
        cabin_front_m = 1.5
        cabin_rear_m = -0.5
        paint_colour = [0.1, 0.2, 0.3]
        atlas_size = 512
        drop = "n1"
        [roles]
        interior = ["m2"]
        trim = ["n2"]
    )")));
    const CarModel& car = found.car;
    EXPECT_EQ(found.report.source_forward, Vec3(0, 0, -1));
    EXPECT_NEAR(car.bounds_m.size().z, 5.5F, 1e-3F);
    EXPECT_EQ(car.vehicle_class, VehicleClass::van);
    EXPECT_EQ(car.mass_kg, 2222);
    EXPECT_EQ(car.front_weight_share, 0.4F);
    EXPECT_TRUE(car.rear_engine);
    EXPECT_EQ(car.cabin_front_m, 1.5F);
    EXPECT_EQ(car.cabin_rear_m, -0.5F);
    EXPECT_EQ(car.paint_colour, Vec3(0.1F, 0.2F, 0.3F));
    EXPECT_EQ(car.atlas_size, 512);
    EXPECT_EQ(triangles_of(car, MeshRole::interior), 12U);
    EXPECT_EQ(car.panes.size(), 1U);
}

TEST(BakeSettings, MistakesAreNamed) {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"mas_kg = 1200", "did you mean mass_kg?"},
        {"mass_kg = 12", "mass_kg is 12, but must be from 100 to 60000"},
        {"vehicle_class = \"sedna\"", "did you mean sedan?"},
        {"scale = 1\nlength_m = 4", "remove one"},
        {"scale = 100", "makes the car 440 m long"},
        {"up = [0, 0, 0]", "up has no direction"},
        {"forward = \"+x\"", "do not fit the wheels"},
        {"cabin_rear_m = 2", "must be less than `cabin_front_m`"},
        {"drop = [\"m22\"]", "no such node or material; did you mean \"m2\"?"},
        {"[roles]\nglass = \"m1\"\npaint = \"m1\"", "under paint too"},
        {"[[wheels]]\ncentre = [1, 0, 1]\nradius = 0.3\nwidth = 0.2", "list all of them"},
        {"[[wheels]]\ncenter = [1, 0, 1]", "did you mean centre?"},
        {"[panels]\ndoors = 3", "must be 0, 2 or 4"},
        {"[[parts]]\nname = \"lid\"\nkind = \"boot\"\njoints = [{kind = \"hinge\", position_m = [0, 1, -1]}]",
         "axis is missing"},
    };
    for (const auto& [text, expected] : cases) {
        const std::string complaint = complaint_about(text);
        EXPECT_NE(complaint.find(expected), std::string::npos) << text << "\n" << complaint;
    }
    EXPECT_FALSE(bake_car(saloon(), {.mass_kg = -1}));
}

TEST(BakeSettings, AFileSavedOnWindowsWorks) {
    EXPECT_EQ(or_fail(read_settings("\xEF\xBB\xBFmass_kg = 1500\r\n[panels]\r\ndoors = 2\r\n")).panels.doors, 2);
}

TEST(BakeSettings, TheWrittenGuessesBakeTheSameBytes) {
    Random random(3);
    Model model = transformed(saloon(), Mat4(glm::mat3_cast(any_rotation(random)) * 0.37F));
    model.materials[black].name = "a \"name\"\nmass_kg = 1 \\";
    BakeSettings settings{
        .roles = {{model.materials[black].name, MeshRole::glass}}, .cabin_rear_m = -1.1F, .atlas_size = 256};
    settings.panels.parts = {{.name = "bonnet",
                              .kind = PartKind::bonnet,
                              .joints = {{JointKind::hinge, {0, 0.8F, 1}, {-1, 0, 0}}},
                              .mass_kg = 9}};

    const BakedCar first = or_fail(bake_car(model, settings));
    const BakedCar second = or_fail(bake_car(model, or_fail(read_settings(guesses_as_toml(first)))));
    EXPECT_TRUE(or_fail(encode_car(first.car)) == or_fail(encode_car(second.car)));
    EXPECT_EQ(guesses_as_toml(first), guesses_as_toml(second));
}

TEST(LoadCar, TakesStockNamesBakedFilesAndModels) {
    const ScratchFolder stock;
    or_fail(write_file(stock / "saloon.glb", or_fail(encode_glb(saloon()))));
    const SharedCarModel from_model = or_fail(load_car("saloon", stock.path()));
    EXPECT_EQ(from_model->name, "saloon");

    or_fail(save_car(stock / "saloon.crumple", with_mass(*from_model, 999)));
    or_fail(save_car(stock / "oddly.named", with_mass(*from_model, 888)));
    EXPECT_EQ(or_fail(load_car("saloon", stock.path()))->mass_kg, 999);
    EXPECT_EQ(or_fail(load_car((stock / "oddly.named").string(), {}))->mass_kg, 888);
    EXPECT_TRUE(any_contains({load_car("salon", stock.path()).error().message}, "did you mean \"saloon\"?"));
    EXPECT_TRUE(any_contains({load_car("gone.glb", stock.path()).error().message}, "gone.glb"));
}

} // namespace
} // namespace crumple::test::kit

// Levels built in code, and tracks read from files.
#include "engines.hpp"
#include "support/program.hpp"

#include <crumple/level.hpp>
#include <crumple/scene.hpp>

namespace crumple::test {
namespace {

struct Place {
    CarId add_car(Vec3 position_m) { return or_fail(world.add_car({stock_car(), {{position_m}}})); }
    Vec3 position_m(CarId car) const { return world.status(car)->state.pose.position_m; }

    std::unique_ptr<JoltHost> host = JoltHost::create();
    World world{*host};
    Level level{*host, world};
};

void add_quad(Mesh& mesh, const std::array<Vec3, 4>& corners_m) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), corners_m.begin(), corners_m.end());
    mesh.normals.resize(first + 4,
                        glm::normalize(glm::cross(corners_m[1] - corners_m[0], corners_m[2] - corners_m[0])));
    mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
}

// An oval on grass, 7 m up and far from the origin, with a sheet for a barrier that faces away from the road.
Model oval_track() {
    constexpr int segments = 48;
    Model model;
    model.materials = {
        {"Asphalt_01"}, {"M_Grass"}, {.name = "Barrier", .base_colour = {0.7F, 0.05F, 0.04F, 1}, .double_sided = true}};
    std::vector<Mesh> meshes = {{"road", 0}, {"field", 1}, {"barrier", 2}};
    const auto at_m = [](int segment, float radius_m, float height_m) {
        const float angle_rad = 2 * pi * (static_cast<float>(segment % segments) + 0.5F) / segments;
        const float x_m = radius_m * std::sin(angle_rad);
        return Vec3(x_m + std::copysign(40.0F, x_m), height_m, radius_m * std::cos(angle_rad));
    };
    for (int from = 0; from < segments; ++from) {
        add_quad(meshes[0], {at_m(from, 20, 0), at_m(from, 28, 0), at_m(from + 1, 28, 0), at_m(from + 1, 20, 0)});
        add_quad(meshes[2],
                 {at_m(from, 31, -0.1F), at_m(from + 1, 31, -0.1F), at_m(from + 1, 31, 1.2F), at_m(from, 31, 1.2F)});
    }
    add_quad(meshes[1], {{{-90, -0.02F, -50}, {-90, -0.02F, 50}, {90, -0.02F, 50}, {90, -0.02F, -50}}});
    Mat4 to_world(1);
    to_world[3] = {300, 7, 0, 1};
    for (const Mesh& mesh : meshes) model.nodes.push_back({mesh.name, -1, to_world, {mesh}});
    return model;
}

struct TrackFolder : ScratchFolder {
    explicit TrackFolder(const Model& model = oval_track()) {
        or_fail(write_file(*this / "Oval.GLB", or_fail(encode_glb(model))));
    }

    Result<Scene> read(const std::string& toml) const {
        or_fail(write_file(*this / "scene.toml", toml));
        return read_scene(*this / "scene.toml", stock_folder());
    }
};

TEST(Level, GuessesSurfacesFromWholeWords) {
    using enum SurfaceId;
    const std::map<std::string, std::optional<SurfaceId>> expected = {{"Asphalt_Wet.002", wet_tarmac},
                                                                      {"M_DirtRoad", dirt},
                                                                      {"ROAD01", tarmac},
                                                                      {"road_mat", tarmac},
                                                                      {"Kerbs", rumble},
                                                                      {"RoadSign", {}},
                                                                      {"police_box", {}},
                                                                      {"oil_drum", {}},
                                                                      {"Sandstone", {}},
                                                                      {"", {}}};
    for (const auto& [name, surface] : expected) EXPECT_EQ(guess_surface(name), surface) << name;
    for (const SurfaceDef& surface : builtin_surfaces()) {
        EXPECT_EQ(guess_surface(surface.name), surface.patch_only ? std::nullopt : std::optional(surface.id));
    }
}

TEST(Level, WheelsFeelTheMaterials) {
    Place place;
    or_fail(define_surface(place.world, {SurfaceId::first_custom, "lava"}));
    place.level.set_surface("Material.004", SurfaceId::ice);
    LevelPiece field{HeightField{5, 4, std::vector<float>(25)}, "grass", {{-8, 0, -8}}};
    field.cell_materials = {"lava", "Material.004"};
    for (int cell = 0; cell < 16; ++cell) field.cells.push_back(cell % 4 / 2);
    or_fail(place.level.add(field));
    const CarId car = place.add_car({});
    run_for(place.world, 0.2F);
    const CarView view = *place.world.view(car);
    for (const WheelView& wheel : view.wheels)
        EXPECT_EQ(wheel.surface, wheel.contact_m.x > 0 ? SurfaceId::ice : SurfaceId::first_custom);
}

TEST(Level, ALiftCarriesASleepingCarAndDropsItWhenRemoved) {
    Place place;
    or_fail(place.level.add(oval_track(), {{-300, -7, 0}}));
    const BodyId lift = or_fail(place.level.add({Box{{6, 0.2F, 6}}, "steel", {{0, 0.1F, 0}}, true}));
    const CarId car = place.add_car({0, 0.2F, 0});
    set_controls(place.world, car, {.brake = 1, .gear = 0});
    run_for(place.world, 3);
    ASSERT_TRUE(place.world.status(car)->asleep);
    Pose target;
    for (int tick = 1; tick <= 180; ++tick) {
        const float share = glm::smoothstep(0.0F, 150.0F, static_cast<float>(tick));
        target = {{0, 0.1F + 0.5F * share, 0}, glm::angleAxis(share, Vec3(0, 1, 0))};
        or_fail(place.level.move(lift, target, place.world.tick_s()));
        place.world.step();
    }
    EXPECT_LT(glm::distance(place.host->state(lift).pose.to_world({3, 0, 0}), target.to_world({3, 0, 0})), 1e-3);
    EXPECT_NEAR(place.position_m(car).y, 0.7, 0.03);
    EXPECT_NEAR(glm::angle(place.world.status(car)->state.pose.rotation), 1, 0.1);
    run_for(place.world, 2);
    place.level.remove(lift);
    run_for(place.world, 2);
    EXPECT_NEAR(place.position_m(car).y, 0, 0.06);
    EXPECT_EQ(place.world.view(car)->wheels[0].surface, SurfaceId::grass);
    EXPECT_FALSE(place.level.move(lift, {}, 1));
}

TEST(Level, BadPiecesAreRefusedAndLeaveNothing) {
    Place place;
    place.level.set_surface("Barrier", SurfaceId::oil);
    EXPECT_NE(place.level.add(oval_track()).error().message.find("Barrier"), std::string::npos);
    EXPECT_FALSE(place.level.add(Model{}));
    EXPECT_FALSE(place.level.add({Box{Vec3(NAN)}}));
    EXPECT_FALSE(place.level.add({.shape = Box{}, .cells = {0}, .cell_materials = {"a"}}));
    EXPECT_FALSE(place.level.add({.shape = HeightField{4, 1, std::vector<float>(16)}, .cells = Bytes(9)}));
    std::vector<BodyId> bodies;
    place.host->find_bodies({Vec3(-1000), Vec3(1000)}, bodies);
    EXPECT_TRUE(bodies.empty());
    EXPECT_FALSE(place.level.move(or_fail(place.level.add({Box{}})), {}, 1));
    const BodyId gate = or_fail(place.level.add({.shape = Box{}, .kinematic = true}));
    EXPECT_FALSE(place.level.move(gate, {Vec3(NAN)}, 1));
    EXPECT_FALSE(place.level.move(gate, {Vec3(100)}, 0.01F));
    EXPECT_FALSE(place.level.move(gate, {}, 0));
}

TEST(Track, AModelAloneGivesACarOnItsRoad) {
    const TrackFolder folder;
    const Scene scene = or_fail(read_scene(folder / "Oval.GLB", stock_folder()));
    ASSERT_EQ(scene.props.size(), 4) << "three materials, the barrier's back, and no ground";
    EXPECT_NEAR(scene.props[3].colour.r, 0.7, 1e-3);
    const auto simulation = or_fail(Simulation::create(scene));
    World& world = simulation->world();
    const CarId car = simulation->cars().at(0);
    while (world.time_s() < 5) {
        simulation->step();
        ASSERT_TRUE(world.events().empty());
        const CarView view = *world.view(car);
        for (const WheelView& wheel : view.wheels) ASSERT_TRUE(wheel.on_ground && wheel.surface == SurfaceId::tarmac);
    }
    EXPECT_GT(glm::distance(world.view(car)->pose.position_m, scene.cars[0].def.state.pose.position_m), 10);
}

TEST(Track, AMarkedStartAimsACarAtTheBackOfASheet) {
    Model model = oval_track();
    Mat4 marker = glm::mat4_cast(glm::angleAxis(pi, Vec3(0, 1, 0)));
    marker[3] = {300, 7, -24, 1};
    model.nodes.push_back({"Start.001", -1, marker});
    const Scene scene = or_fail(TrackFolder(model).read(R"(car = {speed_kmh = 50}
        track = {file = "Oval.GLB", material = [{name = "Asphalt_01", surface = "ice"}]})"));
    const auto simulation = or_fail(Simulation::create(scene));
    World& world = simulation->world();
    const CarId car = simulation->cars().at(0);
    world.step();
    EXPECT_EQ(world.view(car)->wheels[0].surface, SurfaceId::ice);
    run_for(world, 1);
    EXPECT_LT(world.status(car)->health.overall, 0.9);
    EXPECT_GT(world.status(car)->state.pose.position_m.z, -29.5);
}

TEST(Track, KeysScaleAndTrimItAndFaultsAreNamed) {
    const TrackFolder folder;
    const Scene scene =
        or_fail(folder.read(R"(track = {file = "Oval.GLB", scale = 2, ignore = ["Barrier", "field"]})"));
    EXPECT_EQ(scene.props.size(), 1);
    EXPECT_NEAR(scene.cars.at(0).def.state.pose.position_m.y, 14, 1e-3);
    const std::map<std::string, std::string> faults = {
        {R"(track = "absent.glb")", "absent.glb"},
        {R"(track = {file = "Oval.GLB", scale = 0.001})", "no level place"},
        {R"(track = {file = "Oval.GLB", scale = 1000})", "100 km"},
        {R"(track = {file = "Oval.GLB", ignore = ["sky"]})", "\"sky\""},
        {R"(track = {file = "Oval.GLB", ignore = ["road", "field", "barrier"]})", "no triangles"},
        {R"(track = {file = "Oval.GLB", material = {name = "Barrier", surface = "oil"}})", "only as a patch"},
        {R"(track = {file = "Oval.GLB", material = {name = "Mud", surface = "mud"}})", "no material"}};
    for (const auto& [toml, words] : faults) {
        const Result<Scene> refused = folder.read(toml);
        ASSERT_FALSE(refused) << toml;
        EXPECT_NE(refused.error().message.find(words), std::string::npos) << refused.error().message;
    }
}

TEST(Track, SimTakesAModelForAScene) {
    const TrackFolder folder;
    const Ran ran = run_crumple({"sim", "Oval.GLB", "--out", "out", "--no-images"}, folder.path());
    EXPECT_EQ(ran.status, 0) << ran.errors;
    EXPECT_TRUE(ran.out.starts_with("Oval")) << ran.out;
    const std::string trace = file_content(folder / "out/trace.csv");
    EXPECT_NE(trace.find(",7.1", trace.rfind('\n', trace.size() - 2)), std::string::npos) << "it ends on the road";
}

} // namespace
} // namespace crumple::test

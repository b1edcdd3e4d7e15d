#include "core/random.hpp"
#include "ring.hpp"
#include "support/program.hpp"

#include <crumple/files.hpp>
#include <crumple/paint.hpp>
#include <crumple/paint_map.hpp>

namespace crumple::test {
namespace {

// What something takes up on the plan of the arena, whichever way it faces.
struct Footprint {
    Vec2 centre_m;
    float radius_m;
};

std::vector<Footprint> footprints_of(const Scene& scene) {
    std::vector<Footprint> all;
    const auto add = [&](Vec3 at_m, Vec3 size_m) {
        all.push_back({{at_m.x, at_m.z}, glm::length(Vec2(size_m.x, size_m.z)) / 2});
    };
    for (const SceneCar& car : scene.cars) add(car.def.state.pose.position_m, car.def.model->bounds_m.size());
    for (const SceneProp& prop : scene.props) {
        if (prop.body.motion != Motion::dynamic) continue;
        const Box* box = std::get_if<Box>(&prop.body.shape);
        add(prop.body.state.pose.position_m,
            box != nullptr ? box->size_m : Vec3(2 * std::get<Cylinder>(prop.body.shape).radius_m, 0, 0));
    }
    return all;
}

void expect_room_for_all(const DerbyDef& def) {
    SCOPED_TRACE(testing::Message() << def.cars << " cars of " << def.area_per_car_m2 << " m2, seed " << def.seed);
    const Scene scene = or_fail(derby_scene(def));
    const auto cars = static_cast<float>(def.cars);
    const auto pedestrians = std::ranges::count(scene.props, BodyKind::pedestrian, &SceneProp::kind);
    const std::vector<Footprint> all = footprints_of(scene);
    EXPECT_EQ(std::ssize(scene.cars), def.cars);
    EXPECT_EQ(pedestrians, std::lround(def.pedestrians_per_car * cars));
    EXPECT_EQ(std::ssize(all) - def.cars - pedestrians, std::lround(def.props_per_car * cars));
    const float arena_m = arena_radius_m(def);
    for (std::size_t one = 0; one < all.size(); ++one) {
        ASSERT_LT(glm::length(all[one].centre_m) + all[one].radius_m, arena_m);
        const auto overlaps = [&](const Footprint& other) {
            return glm::distance(all[one].centre_m, other.centre_m) < all[one].radius_m + other.radius_m;
        };
        ASSERT_TRUE(std::ranges::none_of(std::span(all).first(one), overlaps)) << "thing " << one;
    }
}

TEST(DerbyArena, HasRoomForAnyNumberOfCarsPropsAndPedestrians) {
    const std::vector models{stock_car("hatchback"), stock_car("pickup")};
    for (const int cars : {1, 2, 3, 24, 200, most_derby_cars}) expect_room_for_all({.cars = cars, .models = models});
    Random random(11);
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        expect_room_for_all({.cars = 1 + random.below(90),
                             .models = models,
                             .area_per_car_m2 = seed % 2 == 0 ? 60 : random.between(60, 1000),
                             .props_per_car = random.between(0, 2),
                             .pedestrians_per_car = random.between(0, 2),
                             .seed = seed});
    }
}

TEST(DerbyArena, HundredsOfCarsStartUntouched) {
    Ring ring(DerbyDef{.cars = 300, .models = {stock_car()}});
    ring.run(0.1F);
    EXPECT_EQ(ring.state().running, 300);
    EXPECT_TRUE(ring.events.empty());
}

TEST(DerbyArena, TheWallHoldsACarAtSpeedAndGivesNoPoints) {
    const DerbyDef def = bare_derby(1);
    Ring ring(def);
    ring.place(0, {0, 0, arena_radius_m(def) - 4}, 0, 70 / kmh_per_mps);
    ring.run(1);
    EXPECT_LT(ring.status(0).health.overall, 0.9F);
    EXPECT_LT(glm::length(ring.position_m(0)), arena_radius_m(def));
    EXPECT_EQ(ring.entrant(0).score, 0);
    EXPECT_EQ(ring.state().denting_impacts, 0);
}

// Drives the only car at the scene's last prop, which is moved to the middle. Returns where that prop ends up.
Pose run_down(Ring& ring, float aside_m, float speed_kmh) {
    const BodyId body = ring.simulation->props().back();
    JoltHost& host = ring.simulation->host();
    host.set_state(body, {{{aside_m, host.state(body).pose.position_m.y, 0}}});
    ring.place(0, {0, 0, -3.5F}, 0, speed_kmh / kmh_per_mps);
    ring.run(0.7F);
    set_controls(ring.world(), ring.entrant(0).car, {.brake = 1});
    ring.run(2.3F);
    return host.state(body).pose;
}

TEST(DerbyArena, PropsAreKnockedAway) {
    for (const float props : {1.0F, 2.0F}) { // the last is a drum, and then a crate
        DerbyDef def = bare_derby(1);
        def.props_per_car = props;
        Ring ring(def);
        EXPECT_GT(run_down(ring, 0, 30).position_m.z, 3);
        EXPECT_GT(ring.position_m(0).z, 3);
        EXPECT_EQ(ring.entrant(0).score, 0);
        EXPECT_NE(ring.world().view(ring.entrant(0).car)->paint, nullptr);
    }
}

TEST(DerbyArena, PedestriansAreKnockedOverAndNeverMarkPaint) {
    DerbyDef def = bare_derby(1);
    def.pedestrians_per_car = 1;
    for (const auto& [aside_m, speed_kmh] : {std::pair(0.0F, 15.0F), {0.3F, 45.0F}, {0.95F, 35.0F}}) {
        SCOPED_TRACE(testing::Message() << speed_kmh << " km/h");
        Ring ring(def);
        const Pose pose = run_down(ring, aside_m, speed_kmh);
        EXPECT_LT(std::abs((pose.rotation * Vec3(0, 1, 0)).y), 0.5F);
        EXPECT_GT(ring.position_m(0).z, -1);
        EXPECT_EQ(std::ranges::count(ring.events, EventType::scrape, &Event::type), 0);
        EXPECT_EQ(ring.world().view(ring.entrant(0).car)->paint, nullptr);
        EXPECT_EQ(ring.entrant(0).score, 0);
    }
}

TEST(DerbyArena, PedestriansStandUntilTheyAreHit) {
    DerbyDef def = bare_derby(1);
    def.pedestrians_per_car = 2;
    def.countdown_s = 5;
    Ring ring(def);
    ring.run(2);
    const Pose pose = ring.simulation->host().state(ring.simulation->props().back()).pose;
    EXPECT_GT((pose.rotation * Vec3(0, 1, 0)).y, 0.999F);
}

TEST(DerbySettings, BadOnesAreRefusedByName) {
    const auto complaint = [](const auto& change) {
        DerbyDef def = bare_derby(2);
        change(def);
        const Result<Scene> scene = derby_scene(def);
        return scene ? "" : scene.error().message;
    };
    for (const int cars : {-1, 0, most_derby_cars + 1})
        EXPECT_TRUE(complaint([&](DerbyDef& def) { def.cars = cars; }).starts_with("a derby's number of cars"));
    EXPECT_TRUE(complaint([](DerbyDef& def) { def.models.clear(); }).starts_with("a derby needs"));
    EXPECT_TRUE(complaint([](DerbyDef& def) { def.models.emplace_back(); }).starts_with("a derby needs"));
    for (const auto& [name, member] : {std::pair("area_per_car_m2", &DerbyDef::area_per_car_m2),
                                       {"props_per_car", &DerbyDef::props_per_car},
                                       {"pedestrians_per_car", &DerbyDef::pedestrians_per_car},
                                       {"countdown_s", &DerbyDef::countdown_s},
                                       {"time_limit_s", &DerbyDef::time_limit_s},
                                       {"stalled_s", &DerbyDef::stalled_s},
                                       {"rejoin_after_s", &DerbyDef::rejoin_after_s}}) {
        for (const float value : {-1.0F, std::nanf("")})
            EXPECT_NE(complaint([&](DerbyDef& def) { def.*member = value; }).find(name), std::string::npos) << name;
    }
}

TEST(DerbySettings, AFileGivesThemAndIsCheckedByLine) {
    const ScratchFolder folder;
    const auto read = [&](std::string_view text, std::optional<int> cars = {}) {
        EXPECT_TRUE(write_file(folder / "scene.toml", text));
        return read_scene(folder / "scene.toml", stock_folder(), cars);
    };
    const Scene scene =
        or_fail(read("[derby]\ncars = 3\ntime_limit_s = 20\ntoughness = 2\n[[car]]\n[[pedestrian]]", 5));
    EXPECT_EQ(scene.derby->time_limit_s, 20);
    ASSERT_EQ(scene.cars.size(), 6);
    EXPECT_EQ(scene.cars[4].def.damage.toughness, 2);
    EXPECT_EQ(std::ranges::count(scene.props, BodyKind::pedestrian, &SceneProp::kind), 2);
    EXPECT_EQ(Ring(scene).state().entrants.size(), 5);

    for (const std::string key :
         {"cars = 0", "cars = 2.5", "models = []", "models = ['tank']", "stalled_s = 0", "laps = 3"}) {
        const Result<Scene> refused = read("[derby]\n" + key);
        ASSERT_FALSE(refused) << key;
        EXPECT_NE(refused.error().message.find(key.substr(0, key.find(' '))), std::string::npos)
            << refused.error().message;
    }
    EXPECT_FALSE(read("[derby]", 0));
    EXPECT_FALSE(read("[[car]]", 4));
}

TEST(DerbySettings, TheStockSceneHas24CarsOrAsManyAsSimIsAsked) {
    const std::string file = (source_folder() / "scenes/derby.toml").string();
    EXPECT_EQ(or_fail(read_scene(file, stock_folder())).cars.size(), 24);
    const ScratchFolder folder;
    const Ran ran =
        run_crumple({"sim", file, "--cars", "3", "--duration", "0.2", "--no-images", "--out", "out"}, folder.path());
    EXPECT_EQ(ran.status, 0) << ran.errors;
    EXPECT_NE(ran.out.find("3 of 3"), std::string::npos) << ran.out;
    EXPECT_NE(file_content(folder / "out/report.json").find("\"standings\""), std::string::npos);
    EXPECT_NE(run_crumple({"sim", file, "--cars", "0", "--out", "none"}, folder.path()).status, 0);
}

} // namespace
} // namespace crumple::test

#include "core/random.hpp"
#include "playing.hpp"

#include <set>
#include <thread>

namespace crumple::sandbox {
namespace {

void finish_loading(Game& game) {
    while (game.garage().progress()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        game.update({}, 0);
    }
}

Handling handling_in(const Game& game) {
    return handling_of(game.world(), game.player().id);
}

class SandboxGame : public testing::Test {
protected:
    PlayOptions options_for(std::string_view scene) const {
        return {.scene_file = written(folder / "scene.toml", scene), .stock_folder = test::stock_folder()};
    }
    Game start(std::string_view scene = "") const { return or_fail(Game::create(options_for(scene))); }
    Game crashing() const { return start("[[car]]\nspeed_kmh = 56\nposition_m = [0, 0, 8]" + wall()); }
    static std::string wall() { return std::string(wall_scene.substr(wall_scene.find("\n[[prop]]"))); }

    test::ScratchFolder folder;
};

TEST_F(SandboxGame, ACrashIsTheSameAtAnyFrameRate) {
    std::set<std::uint64_t> hashes;
    for (const int rate_hz : {30, 60, 144}) {
        Game game = start("[[car]]\nspeed_kmh = 40" + wall());
        hold(game, {.arrows = {.up = true, .left = true}}, 1.0 / 6, rate_hz);
        hold(game, throttle, 1, rate_hz);
        EXPECT_LT(health_of(game).overall, 0.98F);
        hashes.insert(game.world().state_hash());
    }
    EXPECT_EQ(hashes.size(), 1);
}

TEST_F(SandboxGame, TheCarIsDrawnMovingEvenlyBetweenTicks) {
    Game game = start("[[car]]\nspeed_kmh = 72");
    hold(game, {}, 0.1);
    Random random(3);
    for (int frame = 0; frame < 60; ++frame) {
        const float elapsed_s = random.between(0.002F, 0.03F);
        const float before_m = game.player().pose.position_m.z;
        game.update({}, elapsed_s);
        EXPECT_NEAR((game.player().pose.position_m.z - before_m) / elapsed_s, game.player().velocity_mps.z, 0.1F);
    }
}

TEST_F(SandboxGame, PausesStepsAndSlowsDown) {
    Game game = start("[[car]]\nspeed_kmh = 50");
    press(game, Action::pause);
    hold(game, throttle, 1);
    EXPECT_EQ(game.world().time_s(), 0);
    press(game, Action::single_step);
    EXPECT_NEAR(game.world().time_s(), frame_s, 1e-6);
    EXPECT_EQ(game.player().pose.position_m, game.world().view(game.player().id)->pose.position_m);
    press(game, Action::pause);
    press(game, Action::slow_motion);
    hold(game, {}, 1);
    EXPECT_NEAR(game.frame().time_s, frame_s + 0.25, 1e-4);
}

TEST_F(SandboxGame, TheBrakeReversesAndManualGearsStayPut) {
    Game game = start();
    hold(game, brake, 1);
    EXPECT_LT(dashboard_of(game).speed_mps, -1);
    hold(game, throttle, 2);
    press(game, Action::gear_up);
    hold(game, throttle, 0.1);
    EXPECT_EQ(dashboard_of(game).gear, 2);
    hold(game, brake, 2);
    EXPECT_EQ(dashboard_of(game).gear, 2);
    for (int shift = 0; shift < 9; ++shift) press(game, Action::gear_down);
    hold(game, throttle, 1);
    EXPECT_LT(dashboard_of(game).speed_mps, -1);
    press(game, Action::gear_up);
    hold(game, {}, 0.1);
    EXPECT_EQ(dashboard_of(game).gear, 0);
}

TEST_F(SandboxGame, UprightKeepsTheDentsAndRestartKeepsTheSettings) {
    Game game = crashing();
    game.settings.paint_colour = Vec3(0, 1, 0);
    game.settings.damage.toughness = 0.5F;
    hold(game, {}, 1);
    const float health = health_of(game).overall;
    EXPECT_LT(health, 0.9F);
    EXPECT_EQ(lines_with(game.feed(), "Impact at 5"), 1);
    press(game, Action::set_upright);
    hold(game, {}, 0.5);
    EXPECT_NEAR(health_of(game).overall, health, 0.01F);
    EXPECT_GT(game.player().pose.position_m.z, 9);

    press(game, Action::restart);
    EXPECT_EQ(health_of(game).overall, 1);
    EXPECT_EQ(game.player().pose.position_m.z, 8);
    EXPECT_EQ(game.player().paint_colour, Vec3(0, 1, 0));
    EXPECT_EQ(game.world().status(game.player().id)->damage.toughness, 0.5F);
}

TEST_F(SandboxGame, UprightStandsACarOnSlopesAndBesideWalls) {
    const std::string slope = "\n[[prop]]\nshape = 'ramp'\nsize_m = [40, 8, 40]";
    for (const std::string& scene : {std::string("[[car]]\nroll_deg = 180\nposition_m = [0, 1.6, 0]"),
                                     std::string("[[car]]\npitch_deg = 90\nposition_m = [0, 2.6, 0]"),
                                     "[[car]]\nroll_deg = 180\nyaw_deg = 70\nposition_m = [0, 6, 0]" + slope,
                                     "[[car]]\nroll_deg = 90\nyaw_deg = 90\nposition_m = [0, 1.1, 10.9]" + wall()}) {
        SCOPED_TRACE(scene);
        Game game = start(scene);
        const Vec3 before_m = game.player().pose.position_m;
        press(game, Action::set_upright);
        hold(game, {.handbrake = true}, 1);
        EXPECT_TRUE(std::ranges::all_of(game.player().wheels, &WheelView::on_ground));
        EXPECT_LT(glm::distance(game.player().pose.position_m, before_m), 3);
        EXPECT_LT(glm::length(game.player().velocity_mps), 0.3F);
        EXPECT_EQ(health_of(game).overall, 1);
    }
}

TEST_F(SandboxGame, ACarThatFallsOffTheEdgeComesBack) {
    Game game = start("[ground]\nsize_m = 12\n[[car]]\nspeed_kmh = 80");
    hold(game, {}, 3);
    EXPECT_LT(game.player().pose.position_m.y, -10);
    hold(game, {}, 9);
    EXPECT_LT(glm::length(game.player().pose.position_m), 6);
}

TEST_F(SandboxGame, TheCameraStaysOnTheCarsSideOfAWallAndIgnoresPoles) {
    EXPECT_LT(start("[[car]]\nyaw_deg = 180\nposition_m = [0, 0, 9]" + wall()).cameras.camera().position_m.z, 12.4F);
    const Game pole = start("[[prop]]\nshape = 'cylinder'\nradius_m = 0.2\nheight_m = 9\nposition_m = [0, 0, -4]");
    EXPECT_EQ(pole.cameras.camera().position_m, start().cameras.camera().position_m);
}

TEST_F(SandboxGame, DesignerSettingsTakeEffectInPlay) {
    const auto after_crash = [&](const std::function<void(Settings&)>& change) {
        Game game = crashing();
        change(game.settings);
        hold(game, {}, 0.4);
        return std::pair(health_of(game).overall, lines_with(game.feed(), "Headlamp"));
    };
    const auto [usual_health, usual_lamps] = after_crash([](Settings&) {});
    EXPECT_EQ(usual_lamps, 1);
    EXPECT_GT(after_crash([](Settings& settings) { settings.damage.toughness = 5; }).first, usual_health);
    EXPECT_GT(after_crash([](Settings& settings) { settings.damage.crush_cap_m = 0.1F; }).first, usual_health);
    EXPECT_EQ(after_crash([](Settings& settings) { settings.damage.mode = DamageMode::invulnerable; }).first, 1);
    EXPECT_EQ(after_crash([](Settings& settings) { settings.failures.broken_lamps = false; }).second, 0);
}

TEST_F(SandboxGame, TheFeedSaysWhoHitWhom) {
    Game game = start("[[car]]\n[[car]]\nmodel = 'van'\nposition_m = [0, 0, -6]\nspeed_kmh = 30");
    hold(game, {}, 0.4);
    EXPECT_EQ(lines_with(game.feed(), "The van hit you"), 1);
}

TEST_F(SandboxGame, TheLatticeViewColoursTheCrush) {
    Game game = crashing();
    EXPECT_TRUE(game.overlays().empty());
    press(game, Action::lattice_view);
    std::set<std::array<float, 3>> colours;
    for (int frame = 0; frame < 20; ++frame) {
        game.update({}, frame_s);
        for (const DebugLine& line : game.overlays()) colours.insert({line.colour.r, line.colour.g, line.colour.b});
    }
    EXPECT_EQ(colours.size(), 5);
}

TEST_F(SandboxGame, HandlingIsReadOnSavingAndAMistakeKeepsTheLastGoodOne) {
    PlayOptions options = options_for("");
    options.handling_file = written(folder / "mine.toml", "[engine]\nboost = 2");
    Game game = or_fail(Game::create(options));
    EXPECT_EQ(handling_in(game).engine.boost, 2);

    written(options.handling_file, "[engine]\nbost = 3");
    hold(game, {}, 0.5);
    EXPECT_NE(game.handling_error().find("bost"), std::string::npos);
    press(game, Action::restart);
    EXPECT_EQ(handling_in(game).engine.boost, 2);

    written(options.handling_file, "[engine]\nboost = 3");
    hold(game, {}, 0.5);
    EXPECT_EQ(game.handling_error(), "");
    EXPECT_EQ(handling_in(game).engine.boost, 3);

    for (const HandlingPreset preset : {HandlingPreset::street, HandlingPreset::arcade, HandlingPreset::drift}) {
        press(game, Action::next_handling);
        EXPECT_EQ(handling_in(game), handling_for(*game.player().model, preset));
    }
    press(game, Action::next_handling);
    EXPECT_EQ(handling_in(game).engine.boost, 3);
}

TEST_F(SandboxGame, NextCarGoesRoundTheStockCars) {
    Game game = start();
    press(game, Action::next_handling);
    for (const char* name : {"van", "hatchback", "pickup", "sedan"}) {
        press(game, Action::next_car);
        finish_loading(game);
        EXPECT_EQ(game.player().model->name, name);
        EXPECT_EQ(handling_in(game), handling_for(*game.player().model, HandlingPreset::arcade));
    }
}

TEST_F(SandboxGame, ABadDropIsExplainedAndLosesNothing) {
    Game game = start();
    hold(game, throttle, 0.5);
    const std::uint64_t hash = game.world().state_hash();
    for (const char* name : {"broken.glb", "notes.txt", "old.crumple", "wrong.toml"}) {
        game.update({.dropped_files = {written(folder / name, "not a car")}}, 0);
        finish_loading(game);
        EXPECT_NE(game.error.find(name), std::string::npos) << game.error;
        EXPECT_EQ(game.world().state_hash(), hash);
        EXPECT_EQ(game.garage().cars().size(), 4);
    }
}

TEST_F(SandboxGame, BadOptionsAreNamed) {
    const auto complaint = [](const PlayOptions& options) { return Game::create(options).error().message; };
    PlayOptions options = options_for("");
    options.handling_file = folder / "absent.toml";
    EXPECT_NE(complaint(options).find("absent.toml"), std::string::npos);
    options.car = "sedam";
    EXPECT_NE(complaint(options).find("did you mean \"sedan\""), std::string::npos);
    options.scene_file = folder / "nowhere.toml";
    EXPECT_NE(complaint(options).find("nowhere.toml"), std::string::npos);
}

TEST(SandboxScenes, BothHaveEverySurfaceAndACar) {
    for (const char* name : {"proving_ground.toml", "surfaces.toml"}) {
        const Scene scene = or_fail(read_scene(test::source_folder() / "scenes" / name, test::stock_folder()));
        std::set<SurfaceId> surfaces;
        for (const SceneProp& prop : scene.props) surfaces.insert(prop.surface.value_or(SurfaceId::tarmac));
        for (const PatchDef& patch : scene.patches) surfaces.insert(patch.surface);
        EXPECT_EQ(surfaces.size(), builtin_surfaces().size()) << name;
        EXPECT_FALSE(scene.cars.empty()) << name;
    }
}

TEST(SandboxScenes, TheProvingGroundStandsStillUntilANewcomerHitsSomething) {
    Game game = or_fail(Game::create({.stock_folder = test::stock_folder()}));
    const Frame start = game.frame();
    hold(game, {}, 2);
    for (std::size_t index = 0; index < start.props.size(); ++index)
        EXPECT_LT(glm::distance(game.frame().props[index].pose.position_m, start.props[index].pose.position_m), 0.05F);
    for (std::size_t index = 0; index < start.cars.size(); ++index) {
        EXPECT_LT(glm::distance(game.frame().cars[index].pose.position_m, start.cars[index].pose.position_m), 0.05F);
        EXPECT_TRUE(game.frame().cars[index].nodes_m.empty());
    }
    hold(game, throttle, 7);
    EXPECT_LT(health_of(game).overall, 0.9F);
}

} // namespace
} // namespace crumple::sandbox

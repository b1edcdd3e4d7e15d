// The derby, instant replay and sound, as the player meets them.
#include "game/frame_bytes.hpp"
#include "playing.hpp"
#include "support/program.hpp"

#include <crumple/paint_map.hpp>

#include <set>

namespace crumple::sandbox {
namespace {

class SandboxWatching : public testing::Test {
protected:
    Result<Game> create(std::string_view scene, std::optional<int> cars = {}) const {
        return Game::create({.scene_file = written(folder / "scene.toml", scene),
                             .stock_folder = test::stock_folder(),
                             .derby_cars = cars});
    }
    // The car meets the wall after about 1.9 s.
    Game nearing_a_wall() const {
        return or_fail(create("[[car]]\nspeed_kmh = 50\nposition_m = [0, 0, -15]" +
                              std::string(wall_scene.substr(wall_scene.find("\n[[prop]]")))));
    }
    static DerbyBoard board_of(const Game& game) { return derby_board(game.scene(), *game.derby()); }
    static std::vector<float> impacts_heard_j(Game& game, double duration_s) {
        std::vector<float> energies_j;
        for (long frame = 0; frame < std::lround(duration_s / frame_s); ++frame) {
            game.update({}, frame_s);
            for (const Event& event : game.heard().events) {
                if (event.type == EventType::impact) energies_j.push_back(event.energy_j);
            }
        }
        return energies_j;
    }

    test::ScratchFolder folder;
};

TEST_F(SandboxWatching, ADerbyWaitsForAPedalCountsDownEndsAndStartsAgain) {
    Game game = or_fail(create("[derby]\ncountdown_s = 2\ntime_limit_s = 2", 3));
    hold(game, {}, 0.5);
    EXPECT_TRUE(game.awaits_start());
    EXPECT_EQ(game.world().time_s(), 0);
    const Vec3 start_m = game.player().pose.position_m;
    hold(game, throttle, 0.5);
    EXPECT_FALSE(game.settings.show_help);
    EXPECT_EQ(board_of(game).headline, "2");
    EXPECT_EQ(board_of(game).clock, "0:02   3 of 3 running");
    hold(game, throttle, 1);
    EXPECT_EQ(board_of(game).headline, "1");
    EXPECT_LT(glm::distance(game.player().pose.position_m, start_m), 0.05F);
    hold(game, throttle, 1);
    EXPECT_EQ(board_of(game).headline, "Go!");
    hold(game, throttle, 1.6);
    EXPECT_GT(game.player().pose.position_m.z, start_m.z + 2);
    EXPECT_EQ(board_of(game).headline, "You win!"); // a tie goes to the lower number
    EXPECT_EQ(board_of(game).detail, "Place 1 of 3, with 0 points");

    press(game, Action::restart);
    hold(game, {}, 0.5);
    EXPECT_EQ(board_of(game).headline, "2");
    EXPECT_EQ(game.frame().cars.size(), 3);
    EXPECT_GT(game.world().time_s(), 0.4);
}

TEST_F(SandboxWatching, TheStartIsTheSameAtAnyFrameRate) {
    std::set<std::uint64_t> hashes;
    for (const int rate_hz : {10, 60}) {
        Game game = or_fail(create("[derby]\ncars = 2\ncountdown_s = 0.25"));
        hold(game, throttle, 1, rate_hz);
        hashes.insert(game.world().state_hash());
    }
    EXPECT_EQ(hashes.size(), 1);
}

TEST_F(SandboxWatching, APlayerWhoStandsIsWarnedPutOutAndCanWatchTheRest) {
    Game game = or_fail(create("[derby]\ncars = 3\ncountdown_s = 0\nstalled_s = 4"));
    game.update(throttle, 0);
    hold(game, {}, 2.5);
    EXPECT_EQ(board_of(game).headline, "Move!");
    EXPECT_EQ(board_of(game).detail, "Out in 2 s");
    hold(game, {}, 1.6);
    ASSERT_TRUE(game.is_out());
    EXPECT_EQ(board_of(game).detail, "Stood still too long");
    EXPECT_EQ(board_of(game).rows.back().name, "You");

    std::set<CarId> seen;
    for (int turn = 0; turn < 3; ++turn) {
        press(game, Action::watch_next);
        game.update(throttle, 0);
        EXPECT_LT(glm::distance(game.cameras.camera().target_m, game.watched().pose.position_m), 3);
        seen.insert(game.watched().id);
    }
    EXPECT_EQ(seen.size(), 3);
    EXPECT_EQ(game.watched().id, game.player().id);
}

TEST_F(SandboxWatching, TheBoardShowsTheLeadersAndThePlayerAndTheFeedTellsOfChanges) {
    const Scene scene = or_fail(derby_scene({.cars = 9, .models = {test::stock_car()}}));
    DerbyState before{DerbyPhase::running, 61, std::vector<DerbyEntrant>(9), 9};
    for (int car = 0; car < 9; ++car) before.entrants[car].score = 10.0F * static_cast<float>(car);
    DerbyState now = before;
    now.entrants[0].score = 12.4F;
    now.entrants[8].fate = DerbyFate::engine_dead;
    now.running = 8;
    const DerbyBoard board = derby_board(scene, now);
    EXPECT_EQ(board.clock, "1:59   8 of 9 running");
    EXPECT_EQ(board.headline, "");
    ASSERT_EQ(board.rows.size(), 6);
    EXPECT_EQ(board.rows.front().name, "#8 sedan");
    EXPECT_EQ(board.rows.back().place, 7);
    Feed feed;
    report_derby(scene, before, now, feed);
    EXPECT_EQ(lines_with(feed, "+12 points") + lines_with(feed, "#9 sedan is out: engine dead"), 2);
    now.phase = DerbyPhase::over;
    EXPECT_EQ(derby_board(scene, now).headline, "#8 sedan wins");
}

TEST_F(SandboxWatching, BadNumbersOfCarsAndVolumesAreRefused) {
    EXPECT_NE(create(wall_scene, 4).error().message.find("derby"), std::string::npos);
    for (const auto& [option, value] : {std::pair("--cars", "0"), {"--volume", "2"}, {"--volume", "nan"}}) {
        const test::Ran ran = test::run_crumple({"play", "missing.toml", option, value}, folder.path());
        EXPECT_GT(ran.status, 0);
        EXPECT_NE(ran.errors.find(option), std::string::npos) << ran.errors;
    }
}

TEST_F(SandboxWatching, AReplayShowsAndSoundsAsTheCrashDidAndLeavesTheRunAlone) {
    Game game = nearing_a_wall();
    press(game, Action::replay);
    EXPECT_EQ(game.replay(), nullptr);
    std::vector<float> live_j = impacts_heard_j(game, 2);
    game.update({}, frame_s / 2);
    const Frame mid_crash = game.frame();
    ASSERT_TRUE(mid_crash.cars[0].lattice_live);
    for (const float energy_j : impacts_heard_j(game, 1)) live_j.push_back(energy_j);
    ASSERT_FALSE(live_j.empty());
    const std::uint64_t hash = game.world().state_hash();

    press(game, Action::replay);
    ASSERT_NE(game.replay(), nullptr);
    EXPECT_NEAR(game.replay()->time_s(), game.replay()->impacts_s().front() - 1.5, 0.05);
    EXPECT_TRUE(game.frame().cars[0].nodes_m.empty());
    EXPECT_EQ(game.frame().cars[0].paint, nullptr);
    EXPECT_EQ(game.heard().readings.engines.size(), 1);
    EXPECT_EQ(impacts_heard_j(game, 3), live_j);
    EXPECT_TRUE(game.replay()->is_paused());
    EXPECT_EQ(game.heard().time_scale, 0);

    game.replay()->seek(mid_crash.time_s);
    game.settings.tools.chosen = Tool::hit;
    game.update({.arrows = {.up = true}, .clicks = {{0, -0.1F}}}, frame_s);
    const CarView& shown = game.frame().cars[0];
    EXPECT_LT(glm::distance(shown.pose.position_m, mid_crash.cars[0].pose.position_m), 1e-4F);
    ASSERT_EQ(shown.nodes_m.size(), mid_crash.cars[0].nodes_m.size());
    for (std::size_t node = 0; node < shown.nodes_m.size(); ++node)
        ASSERT_LT(glm::distance(shown.nodes_m[node], mid_crash.cars[0].nodes_m[node]), 1e-4F);

    press(game, Action::back);
    EXPECT_EQ(game.replay(), nullptr);
    EXPECT_FALSE(game.settings.show_settings);
    EXPECT_EQ(game.world().state_hash(), hash);
}

TEST_F(SandboxWatching, AReplaySlowsStepsAndWinds) {
    Game game = nearing_a_wall();
    hold(game, {}, 1);
    const Input left{.arrows = {.left = true}};
    game.update(left, frame_s);
    game.update({.arrows = {.left = true}, .actions = {Action::replay, Action::slow_motion}}, 0);
    hold(game, left, 1); // still held from the driving
    const Playback& replay = *game.replay();
    EXPECT_NEAR(replay.time_s(), 0.25, 1e-6);
    EXPECT_EQ(game.heard().time_scale, 0.25F);
    const float z_m = game.frame().cars[0].pose.position_m.z;
    game.update({}, frame_s);
    EXPECT_NEAR(game.frame().cars[0].pose.position_m.z - z_m, 50 / kmh_per_mps * frame_s / 4, 0.005);

    hold(game, left, 1);
    EXPECT_EQ(replay.time_s(), 0);
    press(game, Action::single_step);
    hold(game, {}, 0.1);
    EXPECT_NEAR(replay.time_s(), frame_s, 1e-6);
    hold(game, {.handbrake = true}, 0.1);
    EXPECT_FALSE(replay.is_paused());
    game.replay()->seek(1e9);
    press(game, Action::pause);
    EXPECT_EQ(replay.time_s(), 0);
    press(game, Action::restart);
    EXPECT_EQ(game.replay(), nullptr);
    EXPECT_EQ(game.settings.slow_motion, 0);
}

TEST_F(SandboxWatching, TheSoundOfARunFollowsItsEngineItsCrashAndItsPauses) {
    Game game = nearing_a_wall();
    sound::Sound sound = sound::Sound::open_loopback();
    const auto peak_over = [&](int frames) {
        float peak = 0;
        for (int frame = 0; frame < frames; ++frame) {
            game.update({}, frame_s);
            const Heard& heard = game.heard();
            sound.update(game.frame(), heard.events, heard.readings, heard.listener, frame_s, heard.time_scale);
            for (const Vec2 sample : sound.render(sound::sample_rate_hz / 60))
                peak = std::max(peak, std::abs(sample.x));
        }
        return peak;
    };
    const float engine = peak_over(100);
    EXPECT_GT(engine, 0.01F);
    EXPECT_GT(peak_over(30), 2 * engine);
    press(game, Action::pause);
    peak_over(20);
    EXPECT_LT(peak_over(5), 1e-3F);
}

// One car, with nodes and a tile of paint that change only when it is told.
struct Filming {
    void tick(bool changes) {
        frame.time_s += frame_s;
        if (changes) {
            frame.cars[0].nodes_m.assign(1000, Vec3(static_cast<float>(frame.time_s)));
            const auto tile = std::make_shared<const PaintTile>();
            frame.cars[0].paint = std::make_shared<const PaintMap>(PaintMap{paint_tile_size, {tile}});
            tiles.emplace_back(tile);
        }
        tape.record(frame, {}, {});
    }

    Tape tape;
    Frame frame{.cars = std::vector<CarView>(1)};
    std::vector<std::weak_ptr<const PaintTile>> tiles;
};

TEST(SandboxTape, KeepsItsLengthAndStoresAShapeOnceWhileItStands) {
    Filming film{Tape({.length_s = 2})};
    for (int tick = 0; tick < 300; ++tick) film.tick(tick == 0);
    EXPECT_NEAR(film.tape.end_s() - film.tape.start_s(), 2, 1.1 * frame_s);
    EXPECT_LT(film.tape.bytes(), 12 * bytes_in(film.frame.cars[0].nodes_m));
    EXPECT_EQ(film.tape.frame_at(0).cars[0].nodes_m, film.frame.cars[0].nodes_m);
}

TEST(SandboxTape, FreesOldShapesAndPaintToStayWithinItsBytes) {
    constexpr std::size_t limit = 500'000;
    Filming film{Tape({.bytes = limit})};
    for (int tick = 0; tick < 300; ++tick) {
        film.tick(true);
        ASSERT_LE(film.tape.bytes(), limit);
    }
    const auto alive = std::ranges::count_if(film.tiles, [](const auto& tile) { return !tile.expired(); });
    const std::size_t replaced = (alive - 1) * (sizeof(PaintTile) + bytes_in(film.frame.cars[0].nodes_m));
    EXPECT_LE(replaced, limit);
    EXPECT_GT(replaced, 0.85 * limit);
}

} // namespace
} // namespace crumple::sandbox

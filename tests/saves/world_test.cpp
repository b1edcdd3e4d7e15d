// Snapshots and replays.
#include "saves/scenes.hpp"
#include "support/program.hpp"

#include <crumple/dent.hpp>

#include <cstdlib>

namespace crumple::test {
namespace {

void step(Simulation& simulation, int ticks) {
    for (; ticks > 0; --ticks) simulation.step();
}

// What a game might do between ticks, always at the same ones.
void meddle(Simulation& simulation) {
    World& world = simulation.world();
    const std::vector<CarId>& cars = simulation.cars();
    const auto tick = std::lround(world.time_s() / world.tick_s()) % 1200;
    const auto apply = [&](const WorldInput& input) { std::ignore = apply_input(world, input); };
    if (tick == 3) apply(CarInput{cars[0], CarAction::open_part, 1});
    if (tick == 9) or_fail(apply_hit(world, cars[2], {world.view(cars[2])->pose.to_world({1, 0.7F, 0}), {}, 9000}));
    if (tick >= 20 && tick < 30) or_fail(world.add_force(cars[1], {3000, 0, 0}, {0, 1, 0}));
    if (tick == 39) apply(StraightenInput{cars[2], {.duration_s = 0.5F}});
    if (tick == 49) apply(CarInput{cars[1], CarAction::detach_part, 2});
    if (tick == 59) apply(DamageInput{cars[0], {.toughness = 2}});
    if (tick == 69) apply(CarInput{cars[0], CarAction::puncture_tyre, 2});
    if (tick >= 600 && tick < 600 + std::ssize(cars)) {
        const float x_m = 4.0F * static_cast<float>(tick - 600) - 14;
        apply(CarInput{cars[tick - 600], CarAction::repair_all});
        apply(TeleportInput{cars[tick - 600], {{{x_m, 0.3F, -12}}, {-0.6F * x_m, 0, 12}}});
    }
}

void play(Simulation& simulation, int ticks) {
    for (; ticks > 0; --ticks) {
        meddle(simulation);
        simulation.step();
    }
}

int live_cars(const World& world) {
    return static_cast<int>(
        std::ranges::count_if(world.cars(), [&](CarId car) { return world.view(car)->lattice_live; }));
}

TEST(Snapshot, ContinuesToTheSameStateFromAnyMomentOfAPileUp) {
    constexpr int last_tick = 80;
    const Scene scene = derby(2);
    Trial plain(scene);
    play(plain.simulation(), last_tick);
    const Bytes end = snapshot_of(plain.simulation());
    ASSERT_GT(craters(plain.world()).size(), 1U);
    ASSERT_TRUE(dented_prop_shape(plain.world(), plain.simulation().props().back()));

    Trial saving(scene);
    Trial loading(scene, {.threads = 2});
    int tick = 0;
    int most_live = 0;
    for (const int moment : {24, 55, 72}) {
        play(saving.simulation(), moment - std::exchange(tick, moment));
        most_live = std::max(most_live, live_cars(saving.world()));
        const Bytes snapshot = snapshot_of(saving.simulation());
        or_fail(restore_snapshot(loading.world(), loading.simulation().host(), snapshot));
        EXPECT_EQ(loading.world().state_hash(), saving.world().state_hash()) << moment;
        EXPECT_TRUE(snapshot_of(loading.simulation()) == snapshot) << moment;
        play(loading.simulation(), last_tick - moment);
        EXPECT_EQ(loading.world().state_hash(), plain.world().state_hash()) << moment;
        EXPECT_TRUE(snapshot_of(loading.simulation()) == end) << moment;
        std::printf("snapshot at tick %d: %zu bytes\n", moment, snapshot.size());
    }
    EXPECT_GE(most_live, 4);
    play(saving.simulation(), last_tick - tick);
    EXPECT_TRUE(snapshot_of(saving.simulation()) == end) << "taking snapshots changed the run";
}

// Each tick is taken in a world that has only just been restored, so whatever a snapshot leaves out shows at once.
TEST(Snapshot, LeavesOutNothingAtAnyTick) {
    const bool is_long = std::getenv("CRUMPLE_LONG_TESTS") != nullptr;
    Scene scene = is_long ? derby(20) : toy_scene();
    scene.props.push_back({.body = {Cylinder{0.15F, 0.4F}, {{{3, 0.6F, 2.2F}}}, Motion::dynamic, 20},
                           .dent_toughness = 0.3F,
                           .collider_follows_dents = true});
    Trial plain(scene);
    Trial restored(scene);
    for (int tick = 0; tick < (is_long ? 900 : 120); ++tick) {
        or_fail(restore_snapshot(restored.world(), restored.simulation().host(), snapshot_of(plain.simulation())));
        play(plain.simulation(), 1);
        play(restored.simulation(), 1);
        ASSERT_EQ(restored.world().state_hash(), plain.world().state_hash()) << tick;
        ASSERT_TRUE(snapshot_of(restored.simulation()) == snapshot_of(plain.simulation())) << tick;
        ASSERT_EQ(restored.world().events().size(), plain.world().events().size()) << tick;
    }
    EXPECT_TRUE(is_long || dented_prop_shape(restored.world(), restored.simulation().props().back()));
}

TEST(Snapshot, ContinuesInANewProcess) {
    const char* handed = std::getenv("CRUMPLE_TEST_SNAPSHOT");
    Trial trial(derby(2));
    const ScratchFolder folder;
    if (handed != nullptr) {
        or_fail(load_snapshot(handed, trial.world(), trial.simulation().host()));
    } else {
        step(trial.simulation(), 28);
        ASSERT_GT(live_cars(trial.world()), 0);
        or_fail(save_snapshot(folder / "mid.snapshot", trial.world(), trial.simulation().host()));
    }
    step(trial.simulation(), 20);
    const std::string line = "hash " + std::to_string(trial.world().state_hash()) + "\n";
    std::fputs(line.c_str(), stdout);
    if (handed != nullptr) return;
    const Ran ran =
        run_program({"env", "CRUMPLE_TEST_SNAPSHOT=mid.snapshot", (build_folder() / "bin/saves_tests").string(),
                     "--gtest_filter=Snapshot.ContinuesInANewProcess"},
                    folder.path());
    EXPECT_NE(ran.out.find(line), std::string::npos) << ran.out << ran.errors;
}

TEST(Snapshot, FillsAnEmptyWorldThatIsGivenTheModels) {
    Trial trial(toy_scene());
    step(trial.simulation(), 20);
    const Bytes snapshot = snapshot_of(trial.simulation());
    Blank blank;
    EXPECT_TRUE(is_refused(restore_snapshot(blank.world, *blank.host, snapshot), "\"Toy\", whose model"));
    or_fail(restore_snapshot(blank.world, *blank.host, snapshot, std::array{trial.view().model}));
    for (int tick = 0; tick < 30; ++tick) {
        trial.world().step();
        blank.world.step();
    }
    EXPECT_EQ(blank.world.state_hash(), trial.world().state_hash());
    EXPECT_EQ(blank.world.frame().terrain->rubble.at(0)->pieces.at(0).pose.position_m,
              trial.world().frame().terrain->rubble.at(0)->pieces.at(0).pose.position_m);
    EXPECT_EQ(or_fail(hit_tally(blank.world, trial.car())).hits, or_fail(hit_tally(trial.world(), trial.car())).hits);
}

TEST(Snapshot, RefusesADamagedOneANewerOneAndAnotherKindOfWorlds) {
    Trial trial(toy_scene());
    const Bytes file = snapshot_of(trial.simulation());
    step(trial.simulation(), 10);
    const Bytes before = snapshot_of(trial.simulation());
    const auto load = [&](const Bytes& bytes) {
        return restore_snapshot(trial.world(), trial.simulation().host(), bytes);
    };
    EXPECT_TRUE(is_refused(load(with_byte(file, 8, snapshot_file_version + 1)), "newer"));
    EXPECT_TRUE(is_refused(load(with_byte(file, 999, ~file[999])), "checksum"));
    EXPECT_TRUE(is_refused(load({1, 2, 3}), "not a snapshot"));
    Trial faster(toy_scene(), {.world = {.tick_s = 0.01F}});
    EXPECT_TRUE(is_refused(load(snapshot_of(faster.simulation())), "another tick"));
    EXPECT_TRUE(snapshot_of(trial.simulation()) == before);
}

ReplayOutcome replayed(const Bytes& file, int threads) {
    const Replay replay = or_fail(Replay::decode(file));
    Blank blank(replay.world_def(), threads);
    return or_fail(replay.play(blank.world, *blank.host));
}

TEST(Replay, OfEightCarsReproducesItsHashOnOneAndTwoThreads) {
    const int ticks = std::getenv("CRUMPLE_LONG_TESTS") != nullptr ? 5 * 60 * 60 : 75;
    Trial trial(derby(300));
    const std::size_t start_size = snapshot_of(trial.simulation()).size();
    or_fail(start_recording(trial.world(), trial.simulation().host()));
    const std::size_t empty_size = or_fail(encode_replay(trial.world())).size();
    int impacts = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        play(trial.simulation(), 1);
        impacts += static_cast<int>(std::ranges::count(trial.world().events(), EventType::impact, &Event::type));
    }
    const Bytes file = or_fail(encode_replay(trial.world()));
    std::printf("%d ticks and %d impacts: %zu bytes, after %zu of models and the start\n", ticks, impacts,
                file.size() - empty_size, empty_size);
    EXPECT_GT(impacts, 8);
    EXPECT_LT(file.size() - empty_size, start_size) << "some input was recorded as a snapshot";
    for (const int threads : {1, 2}) {
        const ReplayOutcome outcome = replayed(file, threads);
        EXPECT_EQ(outcome.first_differing_tick, std::nullopt);
        EXPECT_EQ(outcome.ticks, static_cast<std::uint64_t>(ticks));
        EXPECT_EQ(outcome.hash, trial.world().state_hash());
    }
}

TEST(Replay, NoticesChangesThatWereNoInputs) {
    Trial trial(toy_scene());
    World& world = trial.world();
    JoltHost& host = trial.simulation().host();
    or_fail(start_recording(world, host));
    Handling handling = handling_of(world, trial.car(1));
    handling.brakes.strength_g = 0.1F;
    const std::vector<std::function<void()>> changes = {
        [&] { or_fail(set_handling(world, trial.car(1), handling)); },
        [&] { or_fail(host.add_body({Box{}, {{{0, 3, 0}}}, Motion::dynamic})); },
        [&] { or_fail(world.add_car({stock_car(), {{{0, 0, -5}}, {0, 0, 9}}})); },
        [&] { or_fail(add_patch(world, {.surface = SurfaceId::ice, .size_m = Vec3(30)})); },
        [&] { or_fail(repair_all(world, trial.car(0))); },
        [&] { or_fail(blast(world, {{5, 0, -3}, 1.5F})); },
        [&] { world.remove_car(trial.car(2)); }};
    for (const auto& change : changes) {
        change();
        world.advance(0.11);
    }
    const ReplayOutcome outcome = replayed(or_fail(encode_replay(world)), 1);
    EXPECT_EQ(outcome.first_differing_tick, std::nullopt);
    EXPECT_EQ(outcome.hash, world.state_hash());
    stop_recording(world);
    EXPECT_TRUE(is_refused(encode_replay(world), "not being recorded"));
}

TEST(Replay, ReportsTheFirstTickThatDiffers) {
    Trial trial(toy_scene());
    or_fail(start_recording(trial.world(), trial.simulation().host()));
    step(trial.simulation(), 40);
    const Bytes file = or_fail(encode_replay(trial.world()));

    const Replay replay = or_fail(Replay::decode(file));
    Blank blank(replay.world_def());
    or_fail(replay.rewind(blank.world, *blank.host));
    for (std::uint64_t tick = 0; tick < 17; ++tick)
        ASSERT_EQ(or_fail(replay.play_tick(blank.world, *blank.host, tick)).first_differing_tick, std::nullopt);
    or_fail(blank.world.add_force(trial.car(1), {500, 0, 0}, Vec3(0)));
    EXPECT_EQ(or_fail(replay.play_tick(blank.world, *blank.host, 17)).first_differing_tick, 17U);

    // The last three ticks have no input, so each is a flag and a hash.
    Bytes altered = with_byte(file, file.size() - 19, ~file[file.size() - 19]);
    EXPECT_TRUE(is_refused(Replay::decode(altered), "checksum"));
    Envelope{"CRUMPRPL", "", replay_file_version}.seal(altered);
    const ReplayOutcome outcome = replayed(altered, 1);
    EXPECT_EQ(outcome.first_differing_tick, 37U);
    EXPECT_NE(outcome.hash, outcome.recorded_hash);
    EXPECT_TRUE(is_refused(Replay::decode(with_byte(file, 8, replay_file_version + 1)), "newer"));
}

} // namespace
} // namespace crumple::test

// Files of earlier builds, and files that have been tampered with.
#include "saves/scenes.hpp"
#include "world/saves/sections.hpp"
#include "world/world_state.hpp"

#include <crumple/dent.hpp>
#include <crumple/swap.hpp>

#include <cstdlib>

namespace crumple::test {
namespace {

constexpr int sample_ticks = 30;

int mutations(int usual) {
    return std::getenv("CRUMPLE_LONG_TESTS") != nullptr ? 20 * usual : usual;
}

// The first toy ends with damage of every kind.
Trial recorded_toys() {
    Trial trial(toy_scene(), {.world = {.detail = DetailTier::low}});
    World& world = trial.world();
    or_fail(start_recording(world, trial.simulation().host()));
    or_fail(apply_input(world, CarInput{trial.car(), CarAction::detach_part, 2}));
    or_fail(apply_input(world, CarInput{trial.car(), CarAction::break_pane, 0}));
    or_fail(apply_input(world, CarInput{trial.car(), CarAction::puncture_tyre, 3}));
    for (int tick = 0; tick < sample_ticks; ++tick) {
        if (tick == 15) or_fail(apply_input(world, CarInput{trial.car(), CarAction::open_part, 1}));
        if (tick == 20 || tick == 24) {
            or_fail(apply_input(
                world, DamageInput{trial.car(), {.model = tick == 20 ? DamageModel::swap : DamageModel::dent}}));
            or_fail(apply_hit(world, trial.car(), {trial.view().pose.to_world({0, 0.8F, 1.7F}), {}, 9000}));
        }
        trial.simulation().step();
    }
    return trial;
}

std::filesystem::path sample(const std::string& extension) {
    return source_folder() / "tests/saves" / ("version_1." + extension);
}

// Run it only to add the samples of a new version, under new names.
TEST(Samples, DISABLED_Write) {
    Trial trial = recorded_toys();
    or_fail(save_replay(sample("replay"), trial.world()));
    or_fail(save_snapshot(sample("snapshot"), trial.world(), trial.simulation().host()));
    or_fail(save_damage(sample("damage"), trial.world(), trial.car()));
}

// The replay holds the model that the other two are for. Nothing here depends on how the physics is tuned.
void expect_sample_damage(const World& world, CarId car, PartState bumper) {
    const CarView view = world.view(car).value();
    EXPECT_LT(view.nodes_m.at(29).z, 1.75F);
    EXPECT_EQ(view.parts.at(1).state, PartState::open);
    EXPECT_EQ(view.parts.at(2).state, bumper);
    EXPECT_EQ(view.panes.at(0).state, PaneState::shattered);
    EXPECT_TRUE(view.wheels.at(3).punctured);
    EXPECT_TRUE(view.paint && view.paint->tile_count() > 0);
    EXPECT_TRUE(view.dents && view.dents->mesh.is_dented());
    EXPECT_LT(swap_panels(world, car).at(0).health, 1);
}

TEST(Samples, OfVersionOneStillLoad) {
    const Replay replay = or_fail(Replay::load(sample("replay")));
    EXPECT_EQ(replay.tick_count(), static_cast<std::uint64_t>(sample_ticks));
    Blank blank(replay.world_def());
    or_fail(replay.rewind(blank.world, *blank.host));
    for (std::uint64_t tick = 0; tick < 3; ++tick) or_fail(replay.play_tick(blank.world, *blank.host, tick));
    EXPECT_TRUE(blank.world.view(CarId{1})->wheels.at(3).punctured);

    or_fail(load_snapshot(sample("snapshot"), blank.world, *blank.host));
    EXPECT_NEAR(blank.world.time_s(), sample_ticks / 60.0, 1e-6);
    EXPECT_EQ(craters(blank.world).size(), 1U);
    EXPECT_EQ(zones_of(blank.world, CarId{1}).size(), 2U);
    expect_sample_damage(blank.world, CarId{1}, PartState::loose);

    const CarId car = or_fail(blank.world.add_car({replay.models()[0], {{{0, 5, -5}}}}));
    or_fail(load_damage(sample("damage"), blank.world, car));
    expect_sample_damage(blank.world, car, PartState::gone);
}

void expect_finite(const World& world) {
    for (const CarId car : world.cars()) ASSERT_TRUE(std::isfinite(glm::length(world.view(car)->pose.position_m)));
}

// Whatever is accepted must be safe to step and to draw, and whatever is refused must leave no trace.
template <class Load>
void try_mutations(Trial& trial, int count, const Load& load) {
    const Bytes before = snapshot_of(trial.simulation());
    Random random(11);
    int refused = 0;
    for (int round = 0; round < count; ++round) {
        SCOPED_TRACE(round);
        if (!load(random)) {
            ++refused;
            ASSERT_TRUE(snapshot_of(trial.simulation()) == before);
            continue;
        }
        for (int tick = 0; tick < 2; ++tick) trial.world().step();
        for (const CarView& car : trial.world().frame().cars) skin_car(car);
        or_fail(restore_snapshot(trial.world(), trial.simulation().host(), before));
    }
    EXPECT_GT(refused, count / 10);
}

TEST(Mutations, OfSections) {
    Trial trial = recorded_toys();
    stop_recording(trial.world());
    WorldState& state = WorldState::of(trial.world());
    try_mutations(trial, mutations(500), [&](Random& random) {
        const auto section = static_cast<Section>(random.below(section_count));
        const Bytes bytes = write_section(*state.cars[0], section, static_cast<Precision>(random.below(2)));
        const Result<SectionChange> change = read_section(state, *state.cars[1], section, mutated(bytes, random));
        if (!change) return false;
        (*change)();
        for (int tick = 0; tick < 3; ++tick) trial.world().step();
        expect_finite(trial.world());
        return true;
    });
}

TEST(Mutations, OfADamageFile) {
    Trial trial = recorded_toys();
    stop_recording(trial.world());
    const Bytes file = or_fail(encode_damage(trial.world(), trial.car()));
    try_mutations(trial, mutations(200), [&](Random& random) {
        return static_cast<bool>(restore_damage(trial.world(), trial.car(2), mutated_file(file, random)));
    });
}

TEST(Mutations, OfASnapshot) {
    Trial trial = recorded_toys();
    stop_recording(trial.world());
    const Bytes file = snapshot_of(trial.simulation());
    try_mutations(trial, mutations(400), [&](Random& random) {
        return static_cast<bool>(
            restore_snapshot(trial.world(), trial.simulation().host(), mutated_file(file, random)));
    });
}

TEST(Mutations, OfAReplaysTicks) {
    Trial trial = recorded_toys();
    const Bytes file = or_fail(encode_replay(trial.world()));
    Blank blank({.detail = DetailTier::low});
    Random random(13);
    int refused = 0;
    for (int round = 0; round < mutations(100); ++round) {
        // The rest is a car file and a snapshot, each with a checksum of its own.
        constexpr std::size_t tick_bytes = 1000;
        Bytes changed = mutated(file, random, round % 4 == 0 ? Envelope::header_bytes : file.size() - tick_bytes);
        Envelope{"CRUMPRPL", "", replay_file_version}.seal(changed);
        const Result<Replay> replay = Replay::decode(changed);
        refused += replay && replay->play(blank.world, *blank.host) ? 0 : 1;
    }
    EXPECT_GT(refused, 10);
}

} // namespace
} // namespace crumple::test

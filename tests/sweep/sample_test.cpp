// The start of the long sweep, and the kinds of failure that it found.
#include "core/trig.hpp"
#include "scene/sweep/referee.hpp"
#include "stock_sweep.hpp"

namespace crumple::test {
namespace {

class SeededSample : public testing::TestWithParam<int> {};

TEST_P(SeededSample, IsSound) {
    SweepDef def = stock_sweep();
    def.random_crashes = scenario_names.size();
    const sweep::Crash crash = sweep::crash_at(def, GetParam() + 1);
    sweep::KnownKinds kinds;
    const sweep::Outcome outcome = or_fail(sweep::run_trial(def, crash, kinds));
    SCOPED_TRACE("crumple sweep --random 11 --out out --only " + std::to_string(crash.number));
    EXPECT_EQ(outcome.failures(), "");
}

INSTANTIATE_TEST_SUITE_P(Sweep, SeededSample, testing::Range(0, static_cast<int>(scenario_names.size())),
                         [](const auto& test) { return std::string(scenario_names[test.param]); });

sweep::Staging hatchback_in(const sweep::Crash& crash) {
    return sweep::stage_crash(stock_sweep({"hatchback"}), crash);
}

sweep::Outcome outcome_of(const sweep::Staging& staging) {
    sweep::KnownKinds kinds;
    const auto simulation = or_fail(sweep::set_up(staging, kinds));
    sweep::Outcome outcome;
    sweep::Referee referee(staging, *simulation, outcome);
    while (!referee.is_over()) {
        sweep::play_tick(staging, *simulation);
        referee.observe();
    }
    referee.conclude();
    return outcome;
}

TEST(SweepFindings, ACarBearsAHundredTonnesAndSleepsUnderThem) {
    sweep::Staging staging = hatchback_in({.scenario = Scenario::load});
    staging.props.back().body.mass_kg = 100'000;
    const sweep::Outcome outcome = outcome_of(staging);
    EXPECT_EQ(outcome.failures(), "");
    EXPECT_GT(outcome.crush_m, 0.3F);
}

TEST(SweepFindings, ACarSleepsUnderAPressThatStaysDown) {
    const sweep::Outcome outcome = outcome_of(hatchback_in({.scenario = Scenario::press}));
    EXPECT_EQ(outcome.failures(), "");
    EXPECT_LT(outcome.duration_s, 6);
}

TEST(SweepFindings, AHeavySlabThatSlidesOffACarDoesNotPressItIntoTheRoad) {
    for (const float aside_m : {0.7F, 1.0F}) {
        sweep::Staging staging = hatchback_in({.scenario = Scenario::load});
        staging.props.back().body.mass_kg = 80'000;
        staging.props.back().body.state.pose.position_m.x += aside_m;
        EXPECT_EQ(outcome_of(staging).failures(), "") << aside_m;
    }
}

TEST(SweepFindings, ACarThatTipsOntoItsWheelsGainsNoEnergy) {
    for (const float roll_rad : {0.5F, 0.8F, 1.0F}) {
        sweep::Staging staging = hatchback_in({.scenario = Scenario::rollover});
        staging.cars[0].state = {{{0, 0.9F, 0}, trig::rotation({0, 0, 1}, roll_rad)}};
        EXPECT_EQ(outcome_of(staging).failures(), "") << roll_rad;
    }
}

TEST(SweepFindings, CarsStackedAskewStopCreeping) {
    for (const std::uint64_t seed : {1, 2, 3}) {
        const sweep::Outcome outcome = outcome_of(hatchback_in({.scenario = Scenario::stack, .seed = seed}));
        EXPECT_EQ(outcome.failures(), "") << seed;
    }
}

// Its wheels land on a car that is a tenth of its weight.
TEST(SweepFindings, ALorryDroppedOnAHatchbackGainsNoEnergyAndComesToRest) {
    SweepDef def = stock_sweep({"hatchback"});
    BakeSettings heavy;
    heavy.mass_kg = 12'000;
    def.cars.push_back(
        {"lorry", std::make_shared<const CarModel>(or_fail(bake_car(stock_folder() / "van.glb", heavy)).car)});
    for (const std::uint64_t seed : {1, 2, 3, 4})
        EXPECT_EQ(outcome_of(sweep::stage_crash(def, {.scenario = Scenario::drop, .seed = seed})).failures(), "")
            << seed;
}

TEST(SweepFindings, ACarThatWasLeftUnderAPressIsNotJoltedWhenItWakes) {
    const sweep::Staging staging = hatchback_in({.scenario = Scenario::press});
    sweep::KnownKinds kinds;
    const auto simulation = or_fail(sweep::set_up(staging, kinds));
    World& world = simulation->world();
    while (world.time_s() < 6) sweep::play_tick(staging, *simulation);
    const CarId car = world.cars()[0];
    const CarStatus before = *world.status(car);
    ASSERT_TRUE(before.asleep);
    sweep::EnergyWatch energy(*simulation);
    or_fail(world.add_force(car, {100, 0, 0}, before.mass.centre_m));
    for (int tick = 0; tick < 20; ++tick) {
        simulation->step();
        energy.observe();
        EXPECT_TRUE(world.status(car)->lattice_live || world.status(car)->asleep);
    }
    EXPECT_LT(energy.gain(), 0.01);
    EXPECT_NEAR(world.status(car)->state.pose.position_m.y, before.state.pose.position_m.y, 0.005F);
}

TEST(SweepFindings, APoleAtTopSpeedDrawsNoSpikes) {
    for (const float angle_deg : {0.0F, 90.0F}) {
        const sweep::Outcome outcome =
            outcome_of(hatchback_in({.scenario = Scenario::pole, .speed_kmh = 250, .angle_deg = angle_deg}));
        EXPECT_EQ(outcome.failures(), "") << angle_deg;
        EXPECT_GT(outcome.crush_m, 0.8F);
    }
}

TEST(SweepFindings, AWheelThatIsTornOffStaysOnItsSideOfTheWallAndStops) {
    int pieces_lost = 0;
    for (const float angle_deg : {0.0F, 50.0F, 90.0F}) {
        SCOPED_TRACE(angle_deg);
        const sweep::Outcome outcome = outcome_of(hatchback_in({.speed_kmh = 150, .angle_deg = angle_deg}));
        EXPECT_EQ(outcome.failures(), "");
        pieces_lost += outcome.pieces_lost;
    }
    EXPECT_GT(pieces_lost, 0);
}

} // namespace
} // namespace crumple::test

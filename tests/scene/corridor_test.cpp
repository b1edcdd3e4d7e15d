// The crash rigs against the figures of real cars, in docs/real-cars.md.
#include "yard.hpp"

namespace crumple::test {
namespace {

struct Range {
    float low;
    float high;
};

testing::AssertionResult within(float value, Range range) {
    if (value >= range.low && value <= range.high) return testing::AssertionSuccess();
    return testing::AssertionFailure() << value << " is outside " << range.low << " to " << range.high;
}

struct WallCorridor {
    float speed_kmh;
    Range dynamic_crush_m, residual_crush_m, peak_g, time_to_stop_ms, restitution;
};

constexpr std::array<WallCorridor, 4> wall_corridors = {{
    {8, {0.05F, 0.13F}, {0, 0.02F}, {3, 9}, {35, 80}, {0.20F, 0.50F}},
    {20, {0.16F, 0.28F}, {0.05F, 0.16F}, {10, 26}, {45, 80}, {0.15F, 0.35F}},
    {40, {0.35F, 0.55F}, {0.20F, 0.42F}, {21, 38}, {55, 85}, {0.08F, 0.22F}},
    {56, {0.55F, 0.76F}, {0.33F, 0.60F}, {32, 59}, {60, 85}, {0.06F, 0.19F}},
}};

CarRecord crash(const SharedCarModel& car, CrashTest test, float speed_kmh) {
    return or_fail(record_crash({test, mps(speed_kmh), car})).cars[0];
}

void expect_wall_corridor(const SharedCarModel& car, const WallCorridor& corridor) {
    SCOPED_TRACE(corridor.speed_kmh);
    const CarRecord record = crash(car, CrashTest::wall, corridor.speed_kmh);
    EXPECT_TRUE(within(record.figures.dynamic_crush_m, corridor.dynamic_crush_m));
    EXPECT_TRUE(within(record.residual_crush_m, corridor.residual_crush_m));
    EXPECT_TRUE(within(record.figures.peak_g, corridor.peak_g));
    EXPECT_TRUE(within(record.figures.time_to_stop_s * 1000, corridor.time_to_stop_ms));
    EXPECT_TRUE(within(record.figures.restitution, corridor.restitution));
}

void expect_all_corridors(const SharedCarModel& car) {
    for (const WallCorridor& corridor : wall_corridors) expect_wall_corridor(car, corridor);
    const CarRecord side = crash(car, CrashTest::side, 50);
    EXPECT_TRUE(within(side.figures.delta_v_mps * kmh_per_mps, {25, 31}));
    EXPECT_TRUE(within(side.residual_crush_m, {0.15F, 0.35F}));
    EXPECT_TRUE(within(crash(car, CrashTest::pole, 32).residual_crush_m, {0.30F, 0.45F}));
    const CarRecord shunt = crash(car, CrashTest::rear, 20);
    EXPECT_TRUE(within(shunt.figures.delta_v_mps * kmh_per_mps, {11.5F, 14}));
    EXPECT_TRUE(within(shunt.residual_crush_m, {0, 0.06F}));
    const CarRecord rear = crash(car, CrashTest::rear, 56);
    EXPECT_TRUE(within(rear.figures.delta_v_mps * kmh_per_mps, {29, 34}));
    EXPECT_TRUE(within(rear.residual_crush_m, {0.15F, 0.35F}));
}

SharedCarModel shared_car(const std::string& file) {
    return or_fail(load_car((shared_folder() / "cars" / file).string(), stock_folder()));
}

TEST(Corridors, StockSedan) {
    expect_all_corridors(stock_car());
}

TEST(Corridors, AnArtistsSedan) {
    SKIP_WITHOUT_SHARED_FILES();
    expect_all_corridors(std::make_shared<const CarModel>(with_mass(*shared_car("generic_sedan/sedan.glb"), 1400)));
}

TEST(Corridors, AConceptCarAt56) {
    SKIP_WITHOUT_SHARED_FILES();
    expect_wall_corridor(shared_car("khronos_concept/concept_plain.glb"), wall_corridors.back());
}

TEST(Corridors, SpeedsInBetweenGiveResultsInBetween) {
    for (std::size_t row = 1; row < wall_corridors.size(); ++row) {
        const Range speeds_kmh{wall_corridors[row - 1].speed_kmh, wall_corridors[row].speed_kmh};
        CarRecord slower = crash(stock_car(), CrashTest::wall, speeds_kmh.low);
        // The peak has a plateau where the bumper bottoms out, so it is held between the two ends and no more.
        const Range peaks_g{slower.figures.peak_g, crash(stock_car(), CrashTest::wall, speeds_kmh.high).figures.peak_g};
        for (const float share : {0.33F, 0.67F, 1.0F}) {
            const float speed_kmh = glm::mix(speeds_kmh.low, speeds_kmh.high, share);
            SCOPED_TRACE(speed_kmh);
            const CarRecord faster = crash(stock_car(), CrashTest::wall, speed_kmh);
            EXPECT_GT(faster.figures.dynamic_crush_m, slower.figures.dynamic_crush_m);
            EXPECT_GT(faster.residual_crush_m, slower.residual_crush_m);
            EXPECT_GT(faster.figures.delta_v_mps, slower.figures.delta_v_mps);
            EXPECT_TRUE(within(faster.figures.peak_g, peaks_g));
            slower = faster;
        }
    }
}

TEST(Corridors, ACarWrappedRoundAPoleIsMeasuredAcross) {
    float slower_m = 0;
    for (const float speed_kmh : {32, 50, 60, 80, 120}) {
        const float crush_m = crash(stock_car(), CrashTest::pole, speed_kmh).residual_crush_m;
        EXPECT_GT(crush_m, slower_m) << speed_kmh;
        EXPECT_LT(crush_m, stock_car()->bounds_m.size().x) << speed_kmh;
        slower_m = crush_m;
    }
}

TEST(Corridors, StrengthFollowsMass) {
    const auto heavy = std::make_shared<const CarModel>(with_mass(*stock_car(), 2800));
    EXPECT_NEAR(crash(heavy, CrashTest::wall, 40).residual_crush_m,
                crash(stock_car(), CrashTest::wall, 40).residual_crush_m, 0.01);
}

TEST(CrashFigures, OfAHalfSinePulse) {
    constexpr double speed_mps = 10;
    constexpr double rate_radps = 25;
    std::vector<FloorSample> floor;
    for (int step = 0; step < 700; ++step) {
        const double time_s = step * static_cast<double>(lattice_step_s);
        const double phase = std::min(rate_radps * time_s, 2.0 * pi / 3);
        floor.push_back(
            {time_s, {0, 0, speed_mps / rate_radps * std::sin(phase)}, Vec3(0, 0, speed_mps * std::cos(phase))});
    }
    const CrashFigures figures = scene::measure_impact(floor, {}, {0, 0, 1});
    EXPECT_NEAR(figures.dynamic_crush_m, 0.4, 0.001);
    EXPECT_NEAR(figures.time_to_stop_s, 0.0628, 0.001);
    EXPECT_NEAR(figures.peak_g, 250 / 9.81, 0.3);
    EXPECT_NEAR(figures.restitution, 0.5, 0.001);
    EXPECT_NEAR(figures.delta_v_mps, 15, 0.01);
}

} // namespace
} // namespace crumple::test

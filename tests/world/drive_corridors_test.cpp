// What real cars do on all-season tyres; docs/real-cars.md says which ranges are measured.
#include "test_drive.hpp"

#include <crumple/tools/drive_tests.hpp>

#include <gtest/gtest.h>

namespace crumple::test {
namespace {

using enum SurfaceId;

struct Corridor {
    SurfaceId surface;
    double low;
    double high;
};

double figure(const DriveTestDef& def, const std::string& name, const std::string& car = "sedan") {
    const std::vector<DriveFigure> figures = or_fail(run_drive_test(stock_car(car), def));
    return figures.at(std::ranges::find(figures, name, &DriveFigure::name) - figures.begin()).value;
}

void expect_within(DriveTestDef def, const std::string& name, const std::vector<Corridor>& corridors) {
    for (const Corridor& corridor : corridors) {
        def.surface = corridor.surface;
        const double value = figure(def, name);
        EXPECT_GE(value, corridor.low) << name << " on " << builtin_surface(corridor.surface).name;
        EXPECT_LE(value, corridor.high) << name << " on " << builtin_surface(corridor.surface).name;
    }
}

TEST(Corridors, Braking) {
    expect_within({}, "distance_m", {{tarmac, 36, 44}, {concrete, 36, 44}});
    expect_within({.abs = false}, "distance_m", {{tarmac, 45, 61}, {concrete, 45, 61}});
    expect_within({.speed_kmh = 80}, "distance_m", {{wet_tarmac, 28, 38}});
    for (const float speed_kmh : {30.0F, 100.0F}) {
        expect_within({.speed_kmh = speed_kmh}, "mean_g",
                      {{gravel, 0.45, 0.7},
                       {dirt, 0.45, 0.7},
                       {cobbles, 0.45, 0.7},
                       {grass, 0.25, 0.5},
                       {sand, 0.2, 0.5},
                       {mud, 0.15, 0.3},
                       {snow, 0.27, 0.38},
                       {ice, 0.06, 0.15},
                       {oil, 0.1, 0.3}});
    }
}

TEST(Corridors, Cornering) {
    for (const float speed_kmh : {5.0F, 100.0F, 300.0F}) {
        expect_within({.test = DriveTest::skidpad, .speed_kmh = speed_kmh}, "lateral_g", {{tarmac, 0.78, 0.95}});
    }
    expect_within({DriveTest::skidpad}, "lateral_g",
                  {{tarmac, 0.78, 0.95},
                   {concrete, 0.78, 0.95},
                   {wet_tarmac, 0.6, 0.8},
                   {gravel, 0.4, 0.65},
                   {dirt, 0.4, 0.65},
                   {cobbles, 0.4, 0.65},
                   {grass, 0.2, 0.45},
                   {sand, 0.2, 0.45},
                   {mud, 0.1, 0.3},
                   {snow, 0.25, 0.35},
                   {ice, 0.05, 0.14}});
}

// From 20 km/h the air adds almost nothing.
TEST(Corridors, RollingResistance) {
    expect_within({.test = DriveTest::coast, .speed_kmh = 20}, "mean_g",
                  {{tarmac, 0.01, 0.02},
                   {concrete, 0.01, 0.02},
                   {gravel, 0.02, 0.08},
                   {dirt, 0.02, 0.08},
                   {cobbles, 0.02, 0.08},
                   {grass, 0.05, 0.1},
                   {sand, 0.04, 0.4},
                   {mud, 0.1, 0.3},
                   {snow, 0.02, 0.05},
                   {ice, 0.01, 0.02}});
}

TEST(Corridors, ACoastingCarSlowsGentlyAndStops) {
    for (const float speed_kmh : {10.0F, 50.0F, 120.0F}) {
        expect_within({.test = DriveTest::coast, .speed_kmh = speed_kmh}, "mean_g", {{tarmac, 0.015, 0.035}});
    }
}

TEST(Corridors, EveryStockCarHoldsOnASlopeStopsAndCorners) {
    for (const std::string& name : stock_names) {
        EXPECT_LT(figure({DriveTest::slope}, "drift_m", name), 0.01) << name;
        EXPECT_LT(figure({DriveTest::brake}, "distance_m", name), 46) << name;
        EXPECT_GT(figure({DriveTest::skidpad}, "lateral_g", name), 0.7) << name;
    }
    EXPECT_GT(figure({DriveTest::slope, ice}, "drift_m"), 100);
}

TEST(Corridors, SpeedsOutOfRangeAreRefused) {
    for (const float speed_kmh : {0.0F, -20.0F, 301.0F, std::nanf("")}) {
        EXPECT_FALSE(run_drive_test(stock_car(), {.speed_kmh = speed_kmh}));
    }
}

} // namespace
} // namespace crumple::test

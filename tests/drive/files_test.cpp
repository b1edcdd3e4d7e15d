// Tyre and handling files, and the Magic Formula that they feed.
#include "core/random.hpp"
#include "drive/units.hpp"
#include "flat_road.hpp"
#include "support/folders.hpp"

#include <crumple/files.hpp>

#include <gtest/gtest.h>

namespace crumple::drive {
namespace {

constexpr std::string_view small_tyre = R"([UNITS]
LENGTH = 'meter'
FORCE = 'newton'
[DIMENSION]
UNLOADED_RADIUS = 0.3 $ free
[VERTICAL]
FNOMIN = 4000
[SCALING_COEFFICIENTS]
LMUX = 0.5
[LONGITUDINAL_COEFFICIENTS]
PCX1 = 1.6
PDX1 = 2.2
PKX1 = 20
PTX1 = 2
[LATERAL_COEFFICIENTS]
PCY1 = 1.3
PDY1 = 0.9
PKY1 = -15
PKY2 = 1
)";

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result(text);
    return result.replace(result.find(from), from.size(), to);
}

class Files : public testing::Test {
protected:
    Result<Tyre> tyre(std::string_view text) {
        EXPECT_TRUE(write_file(folder / "a.tir", text));
        return read_tyre(folder / "a.tir");
    }
    Result<Handling> handling(std::string_view text) {
        EXPECT_TRUE(write_file(folder / "a.toml", text));
        return read_handling(folder / "a.toml", car);
    }
    template <class T>
    static void expect_error(const Result<T>& result, const std::string& words) {
        ASSERT_FALSE(result) << words;
        EXPECT_NE(result.error().message.find(words), std::string::npos) << result.error().message;
    }

    test::ScratchFolder folder;
    CarModel car = FlatRoad().model;
};

struct Figures {
    float peak_along, peak_across, locked, peak_slip, cornering_n_per_deg;
};

// Along the wheel in braking; across it, the mean of left and right.
Figures measure(const Tyre& tyre) {
    const float load_n = tyre.nominal_load_n;
    const auto across_n = [&](float angle_rad) { return tyre_force_n(tyre, {load_n, 0, angle_rad}).y; };
    Figures figures{.locked = -tyre_force_n(tyre, {load_n, -1}).x / load_n,
                    .cornering_n_per_deg = (across_n(-0.1F * rad_per_deg) - across_n(0.1F * rad_per_deg)) / 0.2F};
    for (int step = 0; step < 1000; ++step) {
        const float slip = 0.0005F * static_cast<float>(step);
        if (const float along = -tyre_force_n(tyre, {load_n, -slip}).x / load_n; along > figures.peak_along) {
            figures.peak_along = along;
            figures.peak_slip = slip;
        }
        figures.peak_across = std::max(figures.peak_across, (across_n(-slip) - across_n(slip)) / (2 * load_n));
    }
    return figures;
}

TEST(MagicFormula, MatchesMeasuredTyresWithinTwoPerCent) {
    SKIP_WITHOUT_SHARED_FILES();
    for (const auto& [name, expected] : {std::pair{"Sedan_Pac02Tire.tir", Figures{1.17F, 1.05F, 0.84F, 0.15F, 1200}},
                                         std::pair{"mf_185_80R14.tir", Figures{1.09F, 0.94F, 0.83F, 0.15F, 790}},
                                         std::pair{"suv_Pac02Tire.tir", Figures{1.14F, 1.01F, 0.71F, 0.16F, 2070}}}) {
        SCOPED_TRACE(name);
        const Result<Tyre> tyre = read_tyre(test::shared_folder() / "tyres" / name);
        ASSERT_TRUE(tyre) << tyre.error().message;
        const Figures found = measure(*tyre);
        for (const auto figure : {&Figures::peak_along, &Figures::peak_across, &Figures::locked, &Figures::peak_slip,
                                  &Figures::cornering_n_per_deg}) {
            EXPECT_NEAR(found.*figure, expected.*figure, 0.02F * expected.*figure);
        }

        FlatRoad road({}, 100);
        Handling handling = road.vehicle.handling();
        handling.tyres.tyre = *tyre;
        road.vehicle.set_handling(handling);
        road.drive({.steer = 0.5F}, 2);
        EXPECT_LT(road.position_m().x, -4);
        road.drive({.brake = 1}, 5);
        EXPECT_LT(road.speed_kmh(), 0.05F);
    }
}

TEST(MagicFormula, FeelsLoadCamberAndCombinedSlip) {
    const Tyre tyre = stock_tyre(TyreKind::all_season);
    const float side_n = -tyre_force_n(tyre, {4000, 0, 0.12F}).y;
    const float heavy_n = -tyre_force_n(tyre, {8000, 0, 0.12F}).y;
    EXPECT_GT(heavy_n, 1.4F * side_n);
    EXPECT_LT(heavy_n, 1.85F * side_n);
    EXPECT_LT(tyre_force_n(tyre, {4000, 0, 0, 0.05F}).y, -100) << "it pushes the way that it leans";
    EXPECT_LT(-tyre_force_n(tyre, {4000, -1, 0.12F}).y, 0.15F * side_n);
    EXPECT_EQ(tyre_force_n(tyre, {0, 1, 1}), Vec2(0));
}

TEST(MagicFormula, ForceOpposesSlipAndStaysWithinGrip) {
    Random random(3);
    for (int trial = 0; trial < 4000; ++trial) {
        const TyreSlip slip{random.between(1, 20000), random.between(-2, 2), random.between(-2, 2)};
        const Vec2 force_n = tyre_force_n(stock_tyre(static_cast<TyreKind>(trial % 4)), slip);
        ASSERT_GE(force_n.x * slip.ratio, 0);
        ASSERT_LE(force_n.y * slip.angle_rad, 0);
        ASSERT_LT(glm::length(force_n), 1.15F * slip.load_n);
    }
}

TEST_F(Files, ATyreIsScaledAndConvertedFromItsUnits) {
    const Tyre plain = *tyre(small_tyre);
    const Figures figures = measure(plain);
    EXPECT_NEAR(figures.peak_along, 1.1F, 1e-3F);
    EXPECT_NEAR(figures.peak_across, 0.9F, 1e-3F);
    EXPECT_NEAR(figures.cornering_n_per_deg, 15 * 4000 * rad_per_deg, 2);
    EXPECT_FLOAT_EQ(plain.relaxation_along_m, 0.6F);
    EXPECT_EQ(*tyre(replaced(replaced(small_tyre, "'newton'", "\"kN\""), "FNOMIN = 4000", "\tfnomin=+0.4D+01 ! kN\r")),
              plain);
    EXPECT_FLOAT_EQ(tyre(replaced(replaced(small_tyre, "meter", "mm"), "0.3 $", "300 $"))->relaxation_along_m, 0.6F);
}

TEST_F(Files, ABadTyreNamesItsFault) {
    expect_error(tyre(""), "FNOMIN is missing");
    expect_error(tyre(replaced(small_tyre, "PKY2 = 1", "")), "PKY2 is missing");
    expect_error(tyre(replaced(small_tyre, "1.6", "1,6")), "line 11: PCX1");
    expect_error(tyre(replaced(small_tyre, "1.6", "nan")), "not a number");
    expect_error(tyre(replaced(small_tyre, "2.2", "0")), "PDX1 must be from");
    expect_error(tyre(replaced(small_tyre, "newton", "stone")), "unit of force");
    expect_error(tyre(std::string(small_tyre).append("PKY2 = 2")), "another value on line 19");
    expect_error(read_tyre(folder / "absent.tir"), "absent.tir");
}

TEST_F(Files, ThePresetFilesAgreeWithThePresetsForEveryCar) {
    for (const auto& [name, preset] :
         {std::pair{"street.toml", HandlingPreset::street}, std::pair{"arcade.toml", HandlingPreset::arcade},
          std::pair{"drift.toml", HandlingPreset::drift}}) {
        for (const CarPlan& plan : every_plan()) {
            const CarModel model = FlatRoad(plan).model;
            const Result<Handling> loaded = read_handling(test::source_folder() / "handling" / name, model);
            ASSERT_TRUE(loaded) << loaded.error().message;
            EXPECT_TRUE(*loaded == handling_for(model, preset)) << name;
        }
    }
}

TEST_F(Files, HandlingLiesOverAPreset) {
    ASSERT_TRUE(tyre(small_tyre));
    const Result<Handling> loaded = handling(R"(preset = "drift"
        transmission = {driven = "front", ratios = [3, 1]}
        tyres = {kind = "winter", file = "a.tir", affinity.wet = 2})");
    ASSERT_TRUE(loaded) << loaded.error().message;
    EXPECT_FALSE(loaded->assists.traction_control);
    EXPECT_EQ(loaded->transmission.driven, DrivenWheels::front);
    EXPECT_EQ(loaded->transmission.ratios, (std::vector<float>{3, 1}));
    EXPECT_EQ(loaded->tyres.tyre.nominal_load_n, 4000);
    EXPECT_EQ(loaded->tyres.tyre.affinity[1], 2);
    EXPECT_GT(loaded->tyres.tyre.affinity[4], 1.2F);
    EXPECT_TRUE(*handling("") == handling_for(car));
}

TEST_F(Files, BadHandlingNamesItsFault) {
    expect_error(handling("[engine]\nbost = 2"), "did you mean boost?");
    expect_error(handling("[tires]\nkind = 'sport'"), "did you mean tyres?");
    expect_error(handling("[brakes]\nfront_share = 70"), "line 2: brakes.front_share is 70");
    expect_error(handling("[transmission]\nratios = [1, 2]"), "must fall");
    expect_error(handling("[transmission]\nratios = []"), "ratios");
    expect_error(handling("[engine]\nidle_rpm = 4000"), "three times idle_rpm");
    expect_error(handling("[tyres]\nfile = 'absent.tir'"), "absent.tir");
}

} // namespace
} // namespace crumple::drive

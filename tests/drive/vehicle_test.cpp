#include "core/random.hpp"
#include "drive/handling_fields.hpp"
#include "drive/units.hpp"
#include "flat_road.hpp"

#include <gtest/gtest.h>

namespace crumple::drive {
namespace {

constexpr int front_left = 0, front_right = 1, rear_left = 2, rear_right = 3;

void tune(FlatRoad& road, const std::function<void(Handling&)>& change) {
    Handling handling = road.vehicle.handling();
    change(handling);
    road.vehicle.set_handling(handling);
}

void use_preset(FlatRoad& road, HandlingPreset preset) {
    road.vehicle.set_handling(handling_for(road.model, preset));
}

void lay(FlatRoad& road, SurfaceId surface) {
    road.left_surface = road.right_surface = &builtin_surface(surface);
}

void lift_off_the_road(FlatRoad& road) {
    road.gravity_mps2 = Vec3(0);
    road.state.pose.position_m.y = 5;
}

float steer_of(const Corner& corner) {
    const Vec3 ahead = corner.hub_rotation * Vec3(0, 0, 1);
    return ahead.x / ahead.z;
}

TEST(Standing, EveryCarStartsAtItsRideHeightAndStaysThere) {
    for (const CarPlan& plan : every_plan()) {
        FlatRoad road(plan);
        road.run(3, [&] { ASSERT_LT(glm::length(road.position_m()), 1e-4F); });
        EXPECT_TRUE(road.vehicle.is_idle());
        road.drive({.steer = 1}, 1);
        road.drive({.steer = -1}, 1);
        EXPECT_GT(std::abs(steer_of(road.corner(front_left))), 0.5F);
        EXPECT_LT(glm::length(road.position_m()), 1e-4F) << "steering at rest moved it";
    }
}

TEST(Standing, BrakesHoldOnASlopeWhicheverWayItFacesEvenAwake) {
    for (const Vec2 downhill : {Vec2(0, 1), Vec2(0, -1), Vec2(1, 0), Vec2(0.6F, 0.8F)}) {
        FlatRoad road;
        const float sine = 0.2588F;
        road.gravity_mps2 = standard_gravity_mps2 * Vec3(sine * downhill.x, -0.9659F, sine * downhill.y);
        road.drive({.brake = 1}, 2);
        const Vec3 settled_m = road.position_m();
        road.run(60);
        EXPECT_LT(glm::distance(road.position_m(), settled_m), 1e-3F);
    }
}

TEST(Standing, TheHandbrakeHoldsAndWithoutItTheCarRollsAway) {
    FlatRoad road;
    road.gravity_mps2 = {0, -9.476F, 2.539F};
    road.drive({.handbrake = 1, .gear = 0}, 10);
    EXPECT_LT(road.position_m().z, 0.03F);
    road.drive({.gear = 0}, 2);
    EXPECT_GT(road.position_m().z, 4);
}

TEST(Standing, EveryCarButTheBusPullsAwayUpTwentyDegrees) {
    for (const CarPlan& plan : every_plan()) {
        if (plan.vehicle_class == VehicleClass::bus) continue;
        FlatRoad road(plan);
        road.gravity_mps2 = {0, -9.218F, -3.355F};
        road.drive({.brake = 1}, 1);
        road.drive({.throttle = 1}, 5);
        EXPECT_GT(road.vehicle.dashboard().speed_mps, 3);
    }
}

TEST(InTheAir, AWheelObeysTheThrottle) {
    FlatRoad road;
    lift_off_the_road(road);
    road.drive({.throttle = 1}, 1.5F);
    EXPECT_GT(road.corner(rear_left).spin_radps, 30);
    EXPECT_EQ(road.corner(front_left).spin_radps, 0);
    EXPECT_EQ(road.speed_kmh(), 0);
    road.drive({.brake = 1}, 0.25F);
    EXPECT_EQ(road.corner(rear_left).spin_radps, 0);
}

TEST(InTheAir, ThreeThousandNewtonMetresStopAWheelWithinTwoTicks) {
    FlatRoad road({}, 100);
    lift_off_the_road(road);
    road.tick();
    tune(road, [&](Handling& h) { h.brakes.strength_g *= 3000 / road.corner(front_left).setup.brake_nm; });
    ASSERT_GT(road.corner(front_left).spin_radps, 85);
    road.drive({.brake = 1}, 2 * tick_s);
    EXPECT_EQ(road.corner(front_left).spin_radps, 0);
    road.run(0.2F, [&] { ASSERT_EQ(road.corner(front_left).spin_radps, 0); });
}

TEST(Suspension, ADroppedCarDoesNotBounce) {
    for (const CarPlan& plan : every_plan()) {
        for (const float height_m : {0.3F, 1.0F, 2.0F}) {
            FlatRoad road(plan);
            road.state.pose.position_m.y = height_m;
            while (road.position_m().y > 0) road.tick();
            road.run(3, [&] { ASSERT_LT(road.position_m().y, 0.04F); });
            EXPECT_LT(std::abs(road.position_m().y), 1e-3F);
        }
    }
}

TEST(Suspension, AnUpsideDownCarGetsNoWheelForces) {
    FlatRoad road;
    road.state.pose = {{0, 1.45F, 0}, Quat(0, 0, 0, 1)};
    road.drive({.throttle = 1}, tick_s);
    for (const Corner& corner : road.vehicle.corners()) EXPECT_EQ(corner.force_n, Vec3(0));
}

TEST(Suspension, AntiRollBarsFlattenACorner) {
    const auto lean_m = [](float stiffness) {
        FlatRoad road({}, 60);
        tune(road, [&](Handling& h) { h.suspension.front_anti_roll = h.suspension.rear_anti_roll = stiffness; });
        road.drive({.steer = 0.5F}, 2);
        return road.corner(front_left).travel_m - road.corner(front_right).travel_m;
    };
    EXPECT_GT(lean_m(1), 0.01F);
    EXPECT_GT(lean_m(0), 2 * lean_m(1));
}

TEST(Suspension, RoughGroundIsFelt) {
    const auto shaking_n = [](SurfaceId surface) {
        FlatRoad road({}, 50);
        lay(road, surface);
        road.run(1);
        Bounds loads_n;
        road.run(1, [&] { loads_n.add(Vec3(road.corner(front_left).load_n)); });
        return loads_n.size().x;
    };
    EXPECT_LT(shaking_n(SurfaceId::tarmac), 20);
    EXPECT_GT(shaking_n(SurfaceId::cobbles), 800);
}

TEST(Steering, BothFrontWheelsTurnAboutOneCentre) {
    FlatRoad road;
    road.drive({.steer = -1}, 1);
    const CornerSetup& setup = road.corner(front_left).setup;
    const float from_left_m = setup.centre_m.x + setup.ahead_of_pivot_m / steer_of(road.corner(front_left));
    const float from_right_m = -setup.centre_m.x + setup.ahead_of_pivot_m / steer_of(road.corner(front_right));
    EXPECT_GT(from_left_m, 3);
    EXPECT_NEAR(from_left_m, from_right_m, 0.01F);
}

TEST(Steering, NoStreetCarSpinsOrTipsUnderAKeyboard) {
    for (const CarPlan& plan : every_plan()) {
        for (const float speed_kmh : {70.0F, 115.0F}) {
            FlatRoad road(plan, speed_kmh);
            Random random(static_cast<std::uint64_t>(speed_kmh + plan.mass_kg));
            for (int press = 0; press < 25 && road.speed_kmh() > 40; ++press) {
                const int pedal = random.below(6);
                const Controls keys{.throttle = pedal > 1 ? 1.0F : 0.0F,
                                    .brake = pedal == 0 ? 1.0F : 0.0F,
                                    .steer = static_cast<float>(random.below(3) - 1)};
                road.drive(keys, random.between(0.2F, 1.2F), [&] {
                    ASSERT_GT(road.uprightness(), 0.99F);
                    ASSERT_LT(road.speed_kmh() > 45 ? std::abs(road.slide_deg()) : 0, 20);
                });
            }
        }
    }
}

TEST(Presets, DriftHoldsASlideThatStreetPrevents) {
    const auto slides_deg = [](HandlingPreset preset) {
        FlatRoad road({}, 50);
        use_preset(road, preset);
        road.drive({.throttle = 1, .steer = 0.6F}, 3);
        Bounds slides;
        road.run(6, [&] { slides.add(Vec3(road.slide_deg())); });
        EXPECT_GT(road.speed_kmh(), 15);
        return slides;
    };
    EXPECT_LT(slides_deg(HandlingPreset::street).high.x, 8);
    const Bounds drift = slides_deg(HandlingPreset::drift);
    EXPECT_GT(drift.low.x, 15);
    EXPECT_LT(drift.high.x, 60);
}

TEST(Presets, AllAreValidForEveryCar) {
    for (const CarPlan& plan : every_plan()) {
        for (const auto preset : {HandlingPreset::street, HandlingPreset::arcade, HandlingPreset::drift}) {
            EXPECT_FALSE(find_complaint(handling_for(FlatRoad(plan).model, preset)));
        }
    }
}

TEST(Gears, TheAutomaticClimbsThroughEachOnceAndComesBackDown) {
    FlatRoad road;
    std::vector<int> gears{0};
    float seconds_to_100 = 0;
    road.drive({.throttle = 1}, 70, [&] {
        const Dashboard dashboard = road.vehicle.dashboard();
        if (dashboard.gear != gears.back()) gears.push_back(dashboard.gear);
        if (road.speed_kmh() < 100) seconds_to_100 += tick_s;
        ASSERT_LT(dashboard.engine_rpm, 6501);
    });
    EXPECT_EQ(gears, (std::vector{0, 1, 2, 3, 4, 5, 6}));
    EXPECT_NEAR(seconds_to_100, 8, 1.5F);
    EXPECT_NEAR(road.speed_kmh(), 235, 15) << "drag sets the top speed";
    road.drive({.brake = 1}, 12);
    EXPECT_EQ(road.vehicle.dashboard().gear, 1);
    EXPECT_NEAR(road.vehicle.dashboard().engine_rpm, 800, 5);
    EXPECT_LT(road.speed_kmh(), 0.01F);
}

TEST(Gears, AManualStaysInGearAndItsClutchFreesTheEngine) {
    FlatRoad road;
    road.drive({.throttle = 1, .clutch = 1, .gear = 2, .manual = true}, 2);
    EXPECT_NEAR(road.vehicle.dashboard().engine_rpm, 6500, 5);
    EXPECT_LT(road.speed_kmh(), 0.01F);
    road.drive({.throttle = 1, .gear = 2, .manual = true}, 15);
    EXPECT_EQ(road.vehicle.dashboard().gear, 2);
    const float ratio = Gearbox::ratio(road.vehicle.handling().transmission, 2);
    EXPECT_NEAR(road.corner(rear_left).spin_radps * ratio / radps_per_rpm, 6500, 20);
}

TEST(Gears, HoldingTheBrakeStopsAndThenReverses) {
    FlatRoad road({}, 40);
    road.drive({.brake = 1, .brake_reverses = true}, 4);
    EXPECT_EQ(road.vehicle.dashboard().gear, -1);
    EXPECT_LT(road.vehicle.dashboard().speed_mps, -5);
    road.drive({.throttle = 1, .brake_reverses = true}, 4);
    EXPECT_GT(road.vehicle.dashboard().speed_mps, 5);
}

TEST(Driveline, OnlyTheDrivenWheelsSpinOnIce) {
    for (const auto driven : {DrivenWheels::front, DrivenWheels::rear, DrivenWheels::all}) {
        FlatRoad road;
        lay(road, SurfaceId::ice);
        tune(road, [&](Handling& h) {
            h.transmission.driven = driven;
            h.assists.traction_control = false;
        });
        road.drive({.throttle = 1}, 2);
        EXPECT_EQ(road.corner(front_left).skid > 0.9F, driven != DrivenWheels::rear);
        EXPECT_EQ(road.corner(rear_right).skid > 0.9F, driven != DrivenWheels::front);
    }
}

TEST(Driveline, ALimitedSlipDifferentialPullsAwayWithOneSideOnIce) {
    const auto speed_kmh = [](float lock) {
        FlatRoad road;
        road.left_surface = &builtin_surface(SurfaceId::ice);
        tune(road, [&](Handling& h) { h.transmission.rear_lock = lock; });
        road.drive({.throttle = 1}, 3);
        return road.speed_kmh();
    };
    EXPECT_GT(speed_kmh(0), 2);
    EXPECT_GT(speed_kmh(0.6F), 2 * speed_kmh(0));
}

TEST(Assists, TractionControlStopsWheelspin) {
    FlatRoad road;
    lay(road, SurfaceId::wet_tarmac);
    tune(road, [](Handling& h) { h.engine.boost = 3; });
    road.drive({.throttle = 1}, 2);
    EXPECT_TRUE(road.vehicle.dashboard().traction_control_active);
    EXPECT_LT(road.corner(rear_left).slip.x, 0.2F);
}

TEST(Assists, AbsKeepsTheSteeringThatLockedWheelsLose) {
    const auto swerve_m = [](bool abs) {
        FlatRoad road({}, 80);
        tune(road, [&](Handling& h) { h.assists.abs = abs; });
        road.drive({.brake = 1}, 0.5F);
        road.drive({.brake = 1, .steer = -1}, 1);
        EXPECT_EQ(road.vehicle.dashboard().abs_active, abs);
        EXPECT_EQ(road.corner(front_left).spin_radps == 0, !abs);
        return std::abs(road.position_m().x);
    };
    EXPECT_GT(swerve_m(true), 0.6F);
    EXPECT_LT(swerve_m(false), 0.2F);
}

TEST(Tyres, EachKindIsBestOnItsOwnGround) {
    const auto best_on = [](SurfaceId surface) {
        std::vector<float> distances_m;
        for (int kind = 0; kind < 4; ++kind) {
            FlatRoad road({}, 40);
            lay(road, surface);
            tune(road, [&](Handling& h) { h.tyres.tyre = stock_tyre(static_cast<TyreKind>(kind)); });
            road.drive({.brake = 1}, 8);
            distances_m.push_back(road.position_m().z);
        }
        return static_cast<TyreKind>(std::ranges::min_element(distances_m) - distances_m.begin());
    };
    EXPECT_EQ(best_on(SurfaceId::tarmac), TyreKind::sport);
    EXPECT_EQ(best_on(SurfaceId::mud), TyreKind::off_road);
    EXPECT_EQ(best_on(SurfaceId::snow), TyreKind::winter);
}

TEST(Tyres, SideForceBuildsUpOverTheRelaxationLength) {
    const auto first_tick_n = [](float relaxation_m) {
        FlatRoad road({}, 36);
        tune(road, [&](Handling& h) { h.tyres.tyre.relaxation_across_m = relaxation_m; });
        road.state.velocity_mps.x = 0.2F;
        road.tick();
        return -road.corner(front_left).force_n.x;
    };
    EXPECT_GT(first_tick_n(2), 0);
    EXPECT_GT(first_tick_n(0.3F), 2.5F * first_tick_n(2));
}

TEST(Properties, WithoutThrottleNoControlOrSurfaceAddsEnergy) {
    Random random(11);
    const std::vector<CarPlan> plans = every_plan();
    for (int trial = 0; trial < 60; ++trial) {
        FlatRoad road(plans[random.below(static_cast<int>(plans.size()))], random.between(-30, 120));
        road.left_surface = &builtin_surfaces()[random.below(14)];
        road.right_surface = &builtin_surfaces()[random.below(14)];
        road.state.velocity_mps.x = random.between(-10, 10);
        const float start_kmh = road.speed_kmh();
        for (int change = 0; change < 6; ++change) {
            const Controls controls{.brake = random.between(-1, 1),
                                    .steer = random.between(-2, 2),
                                    .handbrake = random.between(-2, 1),
                                    .gear = random.below(3) - 1};
            road.drive(controls, 0.7F, [&] { ASSERT_LT(road.speed_kmh(), start_kmh + 0.5F); });
        }
    }
}

TEST(Properties, AnyValidHandlingAndAnyControlsStayFinite) {
    Random random(12);
    for (int trial = 0; trial < 150; ++trial) {
        FlatRoad road({}, random.between(0, 150));
        Handling handling = road.vehicle.handling();
        for (const HandlingField& field : fields_of(handling)) {
            if (random.below(4) == 0) *field.value = random.below(2) == 0 ? field.low : field.high;
        }
        handling.transmission.driven = static_cast<DrivenWheels>(random.below(3));
        if (find_complaint(handling)) continue;
        road.vehicle.set_handling(handling);
        for (int change = 0; change < 4; ++change) {
            road.drive({.throttle = random.between(-1, 2),
                        .brake = change == 1 ? std::nanf("") : random.between(-2, 1),
                        .steer = random.between(-1, 1),
                        .gear = random.below(12) - 3,
                        .manual = random.below(2) == 0},
                       0.6F);
        }
        ASSERT_LT(road.speed_kmh(), 500) << "trial " << trial;
        ASSERT_LT(glm::length(road.state.spin_radps), 20) << "trial " << trial;
    }
}

} // namespace
} // namespace crumple::drive

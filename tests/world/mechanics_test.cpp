#include "test_drive.hpp"

#include <gtest/gtest.h>

namespace crumple::test {
namespace {

using enum EventType;

// Into a wall that covers the car's left from `from_x_m` outward, and then takes the wall away.
void crash(TestDrive& test, float speed_kmh, float from_x_m = -5, const std::function<void()>& prepare = {}) {
    test.pad();
    const BodyId wall = test.box({from_x_m + 5, 2, 5}, {10, 4, 4});
    test.start(speed_kmh);
    if (prepare) prepare();
    test.run(1.5F);
    test.host->remove_body(wall);
}

// Parts, glass and paint have events of their own, and are damaged in a cosmetic crash too.
long failures(const TestDrive& test) {
    return std::ranges::count_if(
        test.events, [](const Event& event) { return event.type >= steering_bent && event.type <= lamp_broken; });
}

TEST(Mechanics, AParkingKnockBreaksNothing) {
    TestDrive test;
    crash(test, 8);
    EXPECT_GT(test.count(impact), 0);
    EXPECT_EQ(failures(test), 0);
}

TEST(Mechanics, ABentCornerMovesItsWheelAndPullsToThatSide) {
    TestDrive test;
    crash(test, 50, 0.25F,
          [&] { set_mechanical_damage(test.world, test.car, {.punctures = false, .jammed_wheels = false}); });
    ASSERT_GT(test.count(steering_bent), 0);

    EXPECT_LT(test.view().wheels[0].hub.position_m.z, stock_car()->wheels[0].centre_m.z - 0.01F);
    ASSERT_TRUE(test.world.teleport(test.car, {{}, {0, 0, 15}}));
    test.drive({.throttle = 0.3F}, 4);
    EXPECT_GT(test.position_m().x, 1);
    EXPECT_GT(test.position_m().z, 35);
}

TEST(Mechanics, ACrushedRadiatorLeaksAndThenTheEngineOverheatsFadesAndDies) {
    TestDrive test;
    crash(test, 50);
    ASSERT_EQ(test.count(radiator_leaking), 1);
    EXPECT_EQ(test.count(engine_overheating), 0);
    float last_power = 1;
    test.drive({.throttle = 1, .brake = 1, .gear = 0}, 70, [&] {
        const Dashboard now = dashboard(test.world, test.car);
        ASSERT_LE(now.engine_power, last_power);
        ASSERT_EQ(now.engine_power < 1, test.count(engine_overheating) == 1);
        if (!now.engine_running && last_power > 0) {
            EXPECT_LT(last_power, 0.4F);
        }
        last_power = now.engine_power;
    });
    EXPECT_EQ(test.count(engine_died), 1);
    test.drive({.throttle = 1}, 3);
    EXPECT_EQ(dashboard(test.world, test.car).engine_rpm, 0);
    EXPECT_LT(test.speed_kmh(), 0.5F);
}

TEST(Mechanics, OnlyTheLampsThatAreHitBreak) {
    TestDrive test;
    crash(test, 35);
    const CarView view = test.view();
    ASSERT_GE(test.count(lamp_broken), 2);
    EXPECT_EQ(test.count(lamp_broken), std::ranges::count(view.lamps_broken, true));
    for (std::size_t lamp = 0; lamp < view.lamps_broken.size(); ++lamp) {
        EXPECT_EQ(view.lamps_broken[lamp], view.model->lamps[lamp].centre_m.z > 1.5F) << view.model->lamps[lamp].name;
    }
}

TEST(Mechanics, APuncturedTyreSinksAndDrags) {
    const auto coast = [](bool punctured) {
        TestDrive test;
        test.pad();
        test.start(60);
        if (punctured) puncture_tyre(test.world, test.car, 1);
        test.run(6);
        EXPECT_EQ(test.count(tyre_punctured), punctured ? 1 : 0);
        const CarView view = test.view();
        return Vec3(view.pose.position_m.x, view.pose.to_world(view.wheels[1].hub.position_m).y, test.speed_kmh());
    };
    const Vec3 change = coast(true) - coast(false);
    EXPECT_LT(change.x, -0.2F) << "it pulls towards the flat tyre";
    EXPECT_LT(change.y, -0.03F);
    EXPECT_LT(change.z, -2);
}

TEST(Mechanics, AHardHitJamsAWheelAndAHarderOneTearsItOff) {
    TestDrive jammed;
    crash(jammed, 110, 0.25F, [&] { set_mechanical_damage(jammed.world, jammed.car, {.lost_wheels = false}); });
    ASSERT_TRUE(jammed.view().wheels[0].jammed);
    EXPECT_GT(jammed.count(wheel_jammed), 0);
    EXPECT_GT(jammed.count(tyre_punctured), 0);
    ASSERT_TRUE(jammed.world.teleport(jammed.car, {{{0, 0.05F, 0}}, {0, 0, 10}}));
    jammed.run(0.5F);
    EXPECT_EQ(jammed.view().wheels[0].spin_radps, 0);

    TestDrive torn;
    crash(torn, 110, 0.25F);
    ASSERT_GT(torn.count(wheel_lost), 0);
    ASSERT_TRUE(torn.world.teleport(torn.car, {{{-100, 0.05F, 0}}}));
    torn.run(3);
    const CarView view = torn.view();
    ASSERT_TRUE(view.wheels[0].lost);
    EXPECT_EQ(view.wheels[0].load_n, 0);
    const Vec3 loose_m = view.pose.to_world(view.wheels[0].hub.position_m);
    EXPECT_LT(glm::length(loose_m), 60) << "the wheel stays near the crash";
    EXPECT_NEAR(loose_m.y, 0.25F, 0.2F);
}

TEST(Mechanics, ALongFallBurstsTyresAndAShortOneDoesNot) {
    for (const float height_m : {1.0F, 5.0F}) {
        TestDrive test;
        test.pad();
        test.start(0, {{0, height_m, 0}});
        test.run(2);
        EXPECT_EQ(test.count(tyre_punctured) > 0, height_m > 3);
    }
}

TEST(Mechanics, EachEffectCanBeTurnedOff) {
    const auto wreck = [](const MechanicalDamage& allowed, bool engine_runs_on) {
        TestDrive test;
        crash(test, 110, 0.1F, [&] { set_mechanical_damage(test.world, test.car, allowed); });
        if (engine_runs_on) test.drive({.throttle = 1, .gear = 0}, 38);
        return test.events;
    };
    const std::vector<Event> everything = wreck({}, true);
    for (const auto& [effect, type] : {std::pair{&MechanicalDamage::bent_steering, steering_bent},
                                       std::pair{&MechanicalDamage::punctures, tyre_punctured},
                                       std::pair{&MechanicalDamage::jammed_wheels, wheel_jammed},
                                       std::pair{&MechanicalDamage::lost_wheels, wheel_lost},
                                       std::pair{&MechanicalDamage::radiator_leaks, radiator_leaking},
                                       std::pair{&MechanicalDamage::overheating, engine_overheating},
                                       std::pair{&MechanicalDamage::engine_death, engine_died},
                                       std::pair{&MechanicalDamage::broken_lamps, lamp_broken}}) {
        MechanicalDamage allowed;
        allowed.*effect = false;
        EXPECT_GT(std::ranges::count(everything, type, &Event::type), 0) << name_of(type);
        EXPECT_EQ(
            std::ranges::count(wreck(allowed, type == engine_overheating || type == engine_died), type, &Event::type),
            0)
            << name_of(type);
    }
}

TEST(Mechanics, ACosmeticWreckDrivesAsNew) {
    TestDrive test;
    crash(test, 70, 0.25F, [&] { or_fail(test.world.set_damage(test.car, {.mode = DamageMode::cosmetic})); });
    EXPECT_GT(test.dent_m(), 0.2F);
    EXPECT_EQ(failures(test), 0);
    ASSERT_TRUE(test.world.teleport(test.car, {}));
    test.drive({.throttle = 1}, 5);
    EXPECT_GT(test.speed_kmh(), 60);
    const Pose hub = test.view().wheels[0].hub;
    EXPECT_EQ(hub.position_m.z, stock_car()->wheels[0].centre_m.z);
    EXPECT_EQ(hub.rotation, Quat(1, 0, 0, 0));
}

} // namespace
} // namespace crumple::test

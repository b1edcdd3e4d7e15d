#include "parts/joints.hpp"
#include "core/random.hpp"
#include "part_trial.hpp"

#include <crumple/part_profiles.hpp>

namespace crumple::test {
namespace {

const PartProfile plain{"plain", {1e5F, 2000, 100}, {1e5F, 1000, 100}, {1e5F, 1000, 100}};

TEST(Joints, HealthFallsWithTheLoadAboveStrengthSummedOverTime) {
    for (const float dt_s : {1.0F / 30, 1.0F / 120}) {
        std::vector<parts::JointState> mount = {{.gap_m = 0.01F}};
        parts::wear_joints(mount, plain, 1, 100);
        EXPECT_FLOAT_EQ(mount[0].load_n, 1000);
        EXPECT_NEAR(mount[0].health, 100, 0.01);
        mount[0].gap_m = 0.015F;
        for (long tick = 0; tick < std::lround(0.1F / dt_s); ++tick) parts::wear_joints(mount, plain, 1, dt_s);
        EXPECT_NEAR(mount[0].health, 50, 0.1);
        parts::wear_joints(mount, plain, 1, 0.11F);
        EXPECT_FALSE(mount[0].holds);
    }
}

TEST(Joints, AShutPanelsHingesCountAFifthUntilTheTickThatTheLatchGoes) {
    std::vector<parts::JointState> door = {{.kind = JointKind::hinge, .gap_m = 0.01F}, {.kind = JointKind::latch}};
    parts::wear_joints(door, plain, 1, 0.01F);
    EXPECT_FLOAT_EQ(door[0].load_n, 200);
    door[1].gap_m = 1;
    parts::wear_joints(door, plain, 1, 0.01F);
    EXPECT_FALSE(door[1].holds);
    EXPECT_FLOAT_EQ(door[0].load_n, 1000);
}

TEST(Joints, ALatchAlwaysGoesBeforeItsHinges) {
    Random random(5);
    for (int trial = 0; trial < 200; ++trial) {
        std::vector<parts::JointState> door = {{JointKind::hinge}, {JointKind::hinge}, {JointKind::latch}};
        const float latch_m = random.between(0, 0.03F);
        while (parts::is_latched(door)) {
            ASSERT_EQ(parts::bearing_count(door), 2);
            for (parts::JointState& joint : door)
                joint.gap_m = joint.kind == JointKind::latch ? latch_m : random.between(0, 0.4F);
            parts::wear_joints(door, plain, 1, 1.0F / 60);
        }
        EXPECT_EQ(door[2].health, 0);
    }
}

// The same pull on a short part and on a long one.
TEST(Joints, ToughnessDoesNotDependOnTheirLength) {
    const auto health_after_pull = [](float half_span_m) {
        CarModel model = *stock_car();
        const int bumper = find_part(model, "bumper_front");
        for (Joint& joint : model.parts[bumper].joints)
            joint.position_m.x = std::copysign(half_span_m, joint.position_m.x);
        Scene scene = yard({car_at({0, 0, 0}, Vec3(0), yawed(0), std::make_shared<const CarModel>(model))});
        PartProfile weak = stock_part_profile(PartKind::bumper);
        weak.mount = {1e5F, 10, 200};
        scene.part_profiles = {weak};
        PartTrial trial(scene);
        or_fail(mend_joint(trial.world(), trial.car(), bumper, 0));
        trial.play(0.02F);
        const JointStatus joint = trial.part(bumper).joints[0];
        EXPECT_NEAR(joint.load_n, 1e5F * joint.gap_m, 0.01);
        return joint.health;
    };
    EXPECT_LT(health_after_pull(0.1F), 100);
    EXPECT_NEAR(health_after_pull(0.1F), health_after_pull(0.8F), 0.001);
}

TEST(Joints, AWrapAroundPartsOutwardAxisIsLevel) {
    EXPECT_LT(glm::distance(parts::outward_axis({0, 0.4F, 0.6F}), Vec3(0, 0, 1)), 1e-6);
    EXPECT_LT(glm::distance(parts::outward_axis({0, 0.54F, 0.72F}), Vec3(0, 0.6F, 0.8F)), 1e-6);
    for (const std::string& name : stock_names) {
        const CarModel& car = *stock_car(name);
        EXPECT_GT(parts::Geometry(car, find_part(car, "bumper_front")).outward.z, 0.95) << name;
        EXPECT_GT(parts::Geometry(car, find_part(car, "bonnet")).outward.y, 0.8) << name;
        EXPECT_LT(parts::Geometry(car, find_part(car, "door_front_right")).outward.x, -0.9) << name;
    }
}

TEST(Joints, NoneBreaksInABumpOrWearsInHardDriving) {
    for (const std::string& name : stock_names) {
        for (const CrashTest test :
             {CrashTest::wall, CrashTest::offset, CrashTest::front_pole, CrashTest::side, CrashTest::rear}) {
            PartTrial bump(crash_of(test, 8, name));
            bump.play(0.6F);
            EXPECT_TRUE(bump.view().parts.empty()) << name;
            EXPECT_GT(bump.least_health(), test == CrashTest::wall ? 95 : 0)
                << name << " " << crash_test_names[static_cast<int>(test)];
        }
        SceneCar car = car_at({0, 0.3F, 0}, {0, 0, mps(130)}, yawed(0), stock_car(name));
        car.script = {{1.5F, {.brake = 1}}, {3, {.throttle = 1, .steer = 0.3F}}, {4, {.throttle = 1, .steer = -0.3F}}};
        PartTrial drive(yard({car}, {fixed(Box{{8, 0.06F, 0.4F}}, {0, 0.03F, 40})}));
        drive.play(6);
        EXPECT_EQ(drive.least_health(), 100) << name;
    }
}

TEST(Joints, SpeedAloneBreaksNothing) {
    PartTrial trial(yard({car_at({0, 500, 0}, {0, 0, mps(400)})}));
    or_fail(mend_joint(trial.world(), trial.car(), 1, 0));
    trial.play(2);
    EXPECT_EQ(trial.least_health(), 100);
}

TEST(Joints, ProfilesRetuneABakedCar) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder / "profiles.toml";
    const auto load = [&](std::string_view text) {
        or_fail(write_file(file, Bytes(text.begin(), text.end())));
        return read_part_profiles(file);
    };
    Scene scene = crash_of(CrashTest::wall, 56);
    scene.part_profiles = or_fail(
        load("[[profile]]\nname = 'bumper'\nmount = { strength_n = 1e6 }\n"
             "[[profile]]\nname = 'taped'\nbased_on = 'door'\nlatch.strength_n = 400\nlatch.break_impulse_ns = 5\n"));
    PartTrial trial(scene);
    or_fail(set_part_profile(trial.world(), trial.car(), trial.index("door_rear_left"), "taped"));
    EXPECT_FALSE(set_part_profile(trial.world(), trial.car(), 1, "glued"));
    trial.play(1);
    EXPECT_EQ(trial.part("bumper_front").state, PartState::seated);
    EXPECT_EQ(trial.part("door_rear_left").state, PartState::open);
    EXPECT_EQ(trial.part("door_rear_right").state, PartState::seated);

    EXPECT_NE(load("[[profile]]\nname = 'door'\nlatch.strength_n = 1e6\n").error().message.find("no stronger"),
              std::string::npos);
    EXPECT_NE(load("[[profile]]\nname = 'flap'\n").error().message.find("based_on"), std::string::npos);
    EXPECT_NE(load("[[profile]]\nname = 'door'\nkik_ns = 3\n").error().message.find("kik_ns"), std::string::npos);
}

TEST(Joints, BadRequestsAreRefused) {
    PartTrial trial(yard({car_at({0, 0, 0})}));
    World& world = trial.world();
    const int bumper = trial.index("bumper_rear");
    EXPECT_FALSE(open_part(world, CarId{99}, 1));
    EXPECT_FALSE(open_part(world, trial.car(), 0));
    EXPECT_FALSE(open_part(world, trial.car(), 99));
    EXPECT_FALSE(open_part(world, trial.car(), bumper));
    EXPECT_FALSE(mend_joint(world, trial.car(), bumper, 2));
    EXPECT_FALSE(limit_loose_parts(world, {.lifetime_s = std::nanf("")}));
    EXPECT_TRUE(detach_part(world, trial.car(), bumper));
    EXPECT_FALSE(detach_part(world, trial.car(), bumper));
    EXPECT_FALSE(mend_joint(world, trial.car(), bumper, 0));
}

} // namespace
} // namespace crumple::test

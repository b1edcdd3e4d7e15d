#include "core/random.hpp"
#include "core/trig.hpp"
#include "test_drive.hpp"

#include <gtest/gtest.h>

namespace crumple::test {
namespace {

constexpr Vec3 up{0, 1, 0};

// Quads of `step_m` along Z, from behind the origin.
TriangleMesh mesh_road(float step_m, int steps) {
    TriangleMesh mesh;
    for (int step = 0; step <= steps; ++step) {
        const float z_m = step_m * static_cast<float>(step) - 10;
        mesh.vertices_m.insert(mesh.vertices_m.end(), {{-4, 0, z_m}, {4, 0, z_m}});
        const auto first = static_cast<std::uint32_t>(2 * step);
        if (step < steps)
            mesh.indices.insert(mesh.indices.end(), {first, first + 2, first + 1, first + 1, first + 2, first + 3});
    }
    return mesh;
}

TEST(Parked, EveryStockCarStandsStillAtItsRideHeightAndFallsAsleep) {
    for (const std::string& name : stock_names) {
        TestDrive test;
        test.pad();
        const Pose place{{310, 0, -270}, trig::rotation(up, 0.7F)};
        test.start(0, place, name);
        test.run(2, [&] { ASSERT_LT(glm::distance(test.position_m(), place.position_m), 3e-4F) << name; });
        EXPECT_TRUE(test.status().asleep) << name;
        float load_n = 0;
        for (const WheelView& wheel : test.view().wheels) load_n += wheel.load_n;
        EXPECT_NEAR(load_n / standard_gravity_mps2, stock_car(name)->mass_kg, 2);

        test.drive({.steer = 1}, 1);
        EXPECT_GT(dashboard(test.world, test.car).steer_rad, 0.6F);
        test.drive({.steer = -1}, 2);
        EXPECT_LT(glm::distance(test.position_m(), place.position_m), 3e-4F) << name;
        EXPECT_TRUE(test.status().asleep) << name;
        test.drive({.throttle = 1}, 1);
        EXPECT_GT(test.speed_kmh(), 5) << name;
    }
}

TEST(Parked, ASleepingCarFallsWhenItsGroundGoes) {
    TestDrive test;
    const BodyId ground = test.pad();
    test.start();
    test.run(2);
    test.host->remove_body(ground);
    test.run(1);
    EXPECT_LT(test.position_m().y, -3);
}

TEST(Parked, ABrakedCarRidesOnAMovingPlatformWithItsPatch) {
    TestDrive test;
    const BodyId ferry = or_fail(test.host->add_body({Box{{20, 1, 20}}, {{{0, -0.5F, 0}}}, Motion::kinematic}));
    ASSERT_TRUE(add_patch(test.world, {SurfaceId::concrete, {{0, 0.5F, 0}}, {6, 0.1F, 8}, ferry}));
    test.start();
    test.drive({.brake = 1}, 2);
    ASSERT_TRUE(test.status().asleep);
    test.host->set_state(ferry, {test.host->state(ferry).pose, {2, 0, 1}});
    test.run(10);
    EXPECT_LT(glm::distance(test.position_m(), Vec3(20, 0, 10)), 0.7F);
    EXPECT_EQ(test.view().wheels[0].surface, SurfaceId::concrete);
    EXPECT_EQ(surface_at(test.world, ferry, Vec3(0)), SurfaceId::tarmac);
    test.host->remove_body(ferry);
    test.world.step();
    EXPECT_TRUE(test.world.patches().empty());
}

TEST(Roads, SeamsGiveNoKickAt150) {
    for (const std::string_view kind : {"boxes", "mesh", "height field"}) {
        TestDrive test;
        if (kind == "boxes") {
            for (int slab = -3; slab < 60; ++slab)
                test.pad({.pose = {{0, 0, 3.1F * static_cast<float>(slab)}}, .size_m = {8, 0.5F, 3.1F}});
        } else if (kind == "mesh") {
            or_fail(test.host->add_body({mesh_road(1.3F, 150)}));
        } else {
            or_fail(test.host->add_body({HeightField{128, 1.5F, std::vector<float>(128 * 128)}, {{{-90, 0, -10}}}}));
        }
        test.start(150);
        test.run(1);
        const float load_n = test.view().wheels[0].load_n;
        test.run(3, [&] {
            ASSERT_LT(std::abs(test.status().state.velocity_mps.y), 0.003F) << kind;
            ASSERT_NEAR(test.view().wheels[0].load_n, load_n, 0.04F * load_n) << kind;
        });
        EXPECT_LT(std::abs(test.position_m().x), 0.05F) << kind;
    }
}

TEST(Roads, SandAt100OnlySlowsTheCar) {
    TestDrive test;
    test.pad({.size_m = {50, 1, 40}});
    test.pad({SurfaceId::sand, {{0, 0, 220}}, {50, 1, 400}});
    test.start(100);
    float last_kmh = test.speed_kmh();
    test.run(5, [&] {
        ASSERT_LT(test.speed_kmh(), last_kmh);
        ASSERT_LT((last_kmh - test.speed_kmh()) / kmh_per_mps / test.world.tick_s(), 0.7F * standard_gravity_mps2);
        ASSERT_GT((test.status().state.pose.rotation * Vec3(0, 0, 1)).z, 0.998F);
        ASSERT_LT(std::abs(test.position_m().y), 0.03F);
        last_kmh = test.speed_kmh();
    });
    EXPECT_LT(last_kmh, 50);
    EXPECT_EQ(test.view().wheels[3].surface, SurfaceId::sand);
    EXPECT_TRUE(test.events.empty());
    EXPECT_EQ(test.dent_m(), 0);
}

TEST(Roads, EachWheelReportsItsOwnGround) {
    TestDrive test;
    test.pad();
    ASSERT_TRUE(add_patch(test.world, {SurfaceId::ice, {{5, 0, 0}}, {10, 0.1F, 200}}));
    test.start(50);
    test.drive({.handbrake = 1}, 0.3F);
    const std::vector<WheelView> wheels = test.view().wheels;
    EXPECT_EQ(wheels[0].surface, SurfaceId::ice);
    EXPECT_EQ(wheels[1].surface, SurfaceId::tarmac);
    EXPECT_NEAR(wheels[0].contact_m.y, patch_height_m(SurfaceId::ice), 1e-3F);
    EXPECT_EQ(wheels[1].skid, 0);
    EXPECT_EQ(wheels[3].skid, 1);
    EXPECT_NEAR(wheels[3].slip_ratio, -1, 0.01F);
}

TEST(Roads, OrdinaryDrivingNeverDents) {
    for (const std::string& name : stock_names) {
        TestDrive test;
        test.pad();
        test.start(60, {}, name);
        Random random(5);
        for (int change = 0; change < 25; ++change) {
            test.drive({.throttle = random.between(-0.5F, 2),
                        .brake = random.between(-5, 2),
                        .steer = random.between(-1.5F, 1.5F),
                        .handbrake = random.between(-8, 2),
                        .brake_reverses = true},
                       1, [&] { ASSERT_GT((test.status().state.pose.rotation * up).y, 0.98F) << name; });
        }
        EXPECT_EQ(test.dent_m(), 0) << name;
        EXPECT_TRUE(test.events.empty()) << name;
    }
}

TEST(Roads, KerbsNeverDentOrLaunch) {
    constexpr float kerb_m = 0.12F;
    for (const std::string& name : stock_names) {
        for (const float speed_kmh : {12.0F, 30.0F, 60.0F}) {
            for (const float heading_rad : {0.0F, 0.6F, 1.3F}) {
                SCOPED_TRACE(name + " at " + std::to_string(speed_kmh) + " km/h, heading " +
                             std::to_string(heading_rad));
                TestDrive test;
                test.pad();
                test.box({0, kerb_m / 2, 7}, {400, kerb_m, 6});
                test.start(speed_kmh, {Vec3(0), trig::rotation(up, heading_rad)}, name);
                for (int tick = 0; tick < 1500 && test.position_m().z < 15; ++tick) {
                    test.drive({.throttle = test.speed_kmh() < speed_kmh ? 0.5F : 0}, test.world.tick_s());
                    ASSERT_LT(test.position_m().y, kerb_m + 0.1F);
                }
                EXPECT_GE(test.position_m().z, 15);
                EXPECT_LT(test.dent_m(), 0.002F);
                EXPECT_EQ(std::ssize(test.events), 0);
            }
        }
    }
}

TEST(Roads, SmallJumpsNeverDent) {
    constexpr float ramp_rad = 0.12F;
    for (const std::string& name : stock_names) {
        // Ramps of 30 and 48 cm.
        for (const auto& [ramp_m, speed_kmh] :
             {std::pair{2.5F, 30.0F}, {2.5F, 60.0F}, {4.0F, 30.0F}, {4.0F, 50.0F}, {4.0F, 70.0F}}) {
            SCOPED_TRACE(name + " at " + std::to_string(speed_kmh) + " km/h");
            TestDrive test;
            test.pad();
            const Quat tilt = trig::rotation({1, 0, 0}, -ramp_rad);
            test.pad({.pose = {Vec3(0, 0, 6) + tilt * Vec3(0, 0, ramp_m / 2), tilt}, .size_m = {6, 0.5F, ramp_m}});
            test.start(speed_kmh, {}, name);
            float highest_m = 0;
            test.run(4, [&] { highest_m = std::max(highest_m, test.position_m().y); });
            EXPECT_GT(highest_m, 0.15F);
            EXPECT_GT(test.speed_kmh(), 0.7F * speed_kmh);
            EXPECT_LT(test.dent_m(), 0.002F);
            // A low car that only drops off the higher ramp touches down on its bumper, which scrapes and springs back.
            const int touches = ramp_m > 3 && speed_kmh < 40 ? 1 : 0;
            EXPECT_LE(test.count(EventType::impact), touches);
            EXPECT_LE(test.count(EventType::scrape), touches);
            EXPECT_EQ(std::ssize(test.events), test.count(EventType::impact) + test.count(EventType::scrape));
        }
    }
}

TEST(Roads, AWheelThatStartsInsideAWallStillStandsOnTheRoad) {
    TestDrive test;
    test.pad();
    test.box({1.1F, 2, 0}, {2, 4, 10});
    const WheelCast cast{{}, {{0.05F, 0.5F, 0}}, {0, -0.4F, 0}, 0.3F, 0.2F};
    const std::optional<WheelHit> hit = test.host->cast_wheel(cast);
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->fraction, 0.5F, 1e-4F);
    EXPECT_EQ(hit->normal, up);
}

TEST(Roads, AWheelIsWideEnoughToBridgeAGap) {
    TestDrive test;
    test.pad({.pose = {{0, 0, -5.1F}}, .size_m = {10, 1, 10}});
    test.pad({.pose = {{0, 0, 5.1F}}, .size_m = {10, 1, 10}});
    const std::optional<WheelHit> hit = test.host->cast_wheel({{}, {{0, 0.5F, 0}}, {0, -0.4F, 0}, 0.3F, 0.2F});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(0.5F - 0.4F * hit->fraction, std::sqrt(0.3F * 0.3F - 0.1F * 0.1F), 2e-3F);
}

TEST(Frames, ResultsAreTheSameAtAnyFrameRate) {
    const auto hash_at = [](int frames_per_s) {
        TestDrive test;
        test.pad({SurfaceId::gravel, {}, {1000, 2, 1000}});
        test.start();
        for (const Controls& controls : {Controls{.throttle = 1}, Controls{.throttle = 1, .steer = 1},
                                         Controls{.steer = -1, .handbrake = 1}, Controls{.brake = 0.3F}}) {
            set_controls(test.world, test.car, controls);
            for (int frame = 0; frame < 2 * frames_per_s; ++frame) test.world.advance(1.0 / frames_per_s);
        }
        EXPECT_GT(glm::length(test.position_m()), 10);
        return test.world.state_hash();
    };
    EXPECT_EQ(hash_at(30), hash_at(60));
    EXPECT_EQ(hash_at(144), hash_at(60));
}

TEST(Frames, TheShortestAndLongestTicksDriveAlike) {
    const auto end_of_run_m = [](float tick_s) {
        TestDrive test{.def = {.tick_s = tick_s}};
        test.pad();
        test.start();
        test.drive({.throttle = 1}, 5);
        test.drive({.throttle = 0.3F, .steer = 0.6F}, 2);
        test.drive({.brake = 1}, 6);
        EXPECT_TRUE(test.status().asleep);
        return test.position_m();
    };
    const Vec3 usual_m = end_of_run_m(1.0F / 60);
    EXPECT_LT(glm::distance(end_of_run_m(1.0F / 30), usual_m), 0.05F * glm::length(usual_m));
    EXPECT_LT(glm::distance(end_of_run_m(1.0F / 240), usual_m), 0.05F * glm::length(usual_m));
}

TEST(Roads, ACarWeighsOnALooseBody) {
    TestDrive test;
    test.pad();
    or_fail(test.host->add_body({Box{{4, 0.4F, 0.4F}}, {{{0, 0.2F, 0}}}}));
    const BodyId plank = or_fail(test.host->add_body({Box{{3, 0.1F, 14}}, {{{0, 0.45F, 0}}}, Motion::dynamic, 400, 1}));
    test.start(0, {{0, 0.5F, 3}});
    test.drive({.brake = 1}, 4, [&] { ASSERT_LT(test.position_m().y, 0.55F); });
    EXPECT_LT(test.host->state(plank).pose.to_world({0, 0, 7}).y, 0.1F) << "the see-saw has tipped";
    EXPECT_LT(test.speed_kmh(), 0.2F);
    EXPECT_EQ(test.dent_m(), 0);
}

TEST(Handling, ChangesWhileDrivingAndABadOneIsRefused) {
    TestDrive test;
    test.pad();
    test.start(120);
    test.drive({.throttle = 0.2F}, 2);
    ASSERT_GT(dashboard(test.world, test.car).gear, 2);
    Handling handling = handling_for(*stock_car(), HandlingPreset::arcade);
    handling.transmission.ratios = {2, 1};
    ASSERT_TRUE(set_handling(test.world, test.car, handling));
    test.run(1, [&] { ASSERT_LT(std::abs(test.position_m().y), 0.01F); });
    EXPECT_EQ(dashboard(test.world, test.car).gear, 2);

    Handling wrong = handling;
    wrong.suspension.frequency_hz = std::nanf("");
    EXPECT_EQ(set_handling(test.world, test.car, wrong).error().message,
              "suspension.frequency_hz must be from 0.8 to 4");
    EXPECT_TRUE(handling_of(test.world, test.car) == handling);
    EXPECT_FALSE(set_handling(test.world, CarId{99}, handling));
}

} // namespace
} // namespace crumple::test

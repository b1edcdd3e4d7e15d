#include "core/random.hpp"
#include "game/interpolation.hpp"
#include "game/quality.hpp"
#include "playing.hpp"

namespace crumple::sandbox {
namespace {

Controls pad_controls(const PadState& pad) {
    return pedals_and_steering({.pads = {pad}}, false);
}

TEST(SandboxInput, AWornPadAtRestDoesNothing) {
    const PadState worn{{0.1F, -0.08F}, {-0.09F, 0.09F}, 0.03F, 0.04F};
    EXPECT_EQ(pad_controls(worn), Controls{});
    const CameraInput camera = camera_input({.pads = {worn}}, true, 1);
    EXPECT_EQ(camera.turn_rad, Vec2(0));
    EXPECT_EQ(camera.fly, Vec3(0));
}

TEST(SandboxInput, SticksAndTriggersRiseSmoothlyToFull) {
    Controls last;
    for (int step = 1; step <= 98; ++step) {
        const float travel = static_cast<float>(step) / 100;
        const Controls now = pad_controls({.left_stick = {travel, 0}, .right_trigger = travel});
        EXPECT_NEAR(now.steer - last.steer, 0.01F, 0.0101F);
        EXPECT_NEAR(now.throttle - last.throttle, 0.01F, 0.0101F);
        EXPECT_EQ(pad_controls({.left_stick = {-travel, 0}}).steer, -now.steer);
        last = now;
    }
    EXPECT_EQ(last.steer, 1);
    EXPECT_EQ(last.throttle, 1);
}

TEST(SandboxInput, AFlyingCameraTakesTheLettersAndLeavesTheArrows) {
    const Input input{.arrows = {.left = true}, .letters = {.up = true}, .pads = {PadState{}}};
    EXPECT_EQ(pedals_and_steering(input, false), (Controls{.throttle = 1, .steer = -1}));
    EXPECT_EQ(pedals_and_steering(input, true), Controls{.steer = -1});
    EXPECT_EQ(camera_input(input, true, 1).fly, Vec3(0, 0, 1));
}

Frame frame_with(double time_s, const CarView& car) {
    return {time_s, {car}};
}

TEST(SandboxBlend, MovesPosesAndFirstDentsPartOfTheWay) {
    const CarView before{.id = {1}, .model = test::stock_car()};
    CarView after = before;
    after.pose = {{0, 0, 2}, glm::angleAxis(0.4F, Vec3(0, 1, 0))};
    after.shape_revision = 1;
    for (const LatticeNode& node : before.model->lattice.nodes) after.nodes_m.push_back(0.6F * node.position_m);

    const CarView car = blend(frame_with(0, before), frame_with(frame_s, after), 0.25F).cars[0];
    EXPECT_NEAR(car.pose.position_m.z, 0.5F, 1e-6F);
    EXPECT_NEAR(glm::angle(car.pose.rotation), 0.1F, 1e-4F);
    EXPECT_LT(glm::distance(car.nodes_m.back(), 0.9F * before.model->lattice.nodes.back().position_m), 1e-5F);
    // Bit for bit, or the renderer would skin a standing wreck again in every frame.
    EXPECT_EQ(blend(frame_with(0, after), frame_with(frame_s, after), 0.3F).cars[0].nodes_m, after.nodes_m);
}

TEST(SandboxBlend, WheelsTurnTheRightWayAtAnySpeed) {
    Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
        const float start_rad = random.between(0, 2 * pi);
        const float spin_radps = random.between(-400, 400);
        const auto at = [&](float ticks) {
            const float spin_rad = glm::mod(start_rad + spin_radps * ticks / 60, 2 * pi);
            return frame_with(ticks / 60, {.id = {1}, .wheels = {{.spin_rad = spin_rad, .spin_radps = spin_radps}}});
        };
        const float share = random.unit();
        const float error_rad =
            blend(at(0), at(1), share).cars[0].wheels[0].spin_rad - at(share).cars[0].wheels[0].spin_rad;
        EXPECT_NEAR(std::remainder(error_rad, 2 * pi), 0, 1e-3F);
    }
}

TEST(SandboxBlend, ALostWheelLiesStillWhileTheCarSpins) {
    const Vec3 lying_m(20, 0, 0);
    const auto at = [&](double time_s, float heading_rad) {
        const Pose pose{Vec3(0), glm::angleAxis(heading_rad, Vec3(0, 1, 0))};
        return frame_with(time_s,
                          {.id = {1}, .pose = pose, .wheels = {{.hub = {pose.to_local(lying_m)}, .lost = true}}});
    };
    const CarView car = blend(at(0, 0), at(frame_s, 0.5F), 0.5F).cars[0];
    EXPECT_LT(glm::distance(car.pose.to_world(car.wheels[0].hub.position_m), lying_m), 1e-3F);
}

void watch(CameraRig& rig, const CarView& car, int frames, const CameraInput& input = {}, bool driving = false,
           float rate_hz = 60) {
    for (int frame = 0; frame < frames; ++frame)
        rig.update(car, input, driving, 1 / rate_hz, [](Vec3, Vec3) { return 1.0F; });
}

TEST(SandboxCameras, TheChaseCameraKeepsAnyCarInView) {
    Random random(2);
    for (const char* name : {"hatchback", "van"}) {
        CameraRig rig;
        for (int trial = 0; trial < 50; ++trial) {
            const auto any = [&] { return random.between(-1, 1); };
            const CarView car{
                .model = test::stock_car(name),
                .pose = {100.0F * Vec3{any(), any(), any()}, glm::normalize(Quat{any(), any(), any(), any()})},
                .velocity_mps = 30.0F * Vec3{any(), any(), any()}};
            watch(rig, car, 1 + random.below(30));
            const Vec4 clip =
                view_projection(rig.camera(), 1.5F) * Vec4(car.pose.to_world(car.model->bounds_m.centre()), 1);
            EXPECT_LT(glm::length(Vec2(clip)), 0.7F * clip.w);
            EXPECT_FALSE(car.model->bounds_m.contains(car.pose.to_local(rig.camera().position_m)));
        }
    }
}

TEST(SandboxCameras, TheChaseCameraSwingsAlikeAtAnyFrameRate) {
    const auto position_m = [](int rate_hz) {
        CameraRig rig;
        CarView car{.model = test::stock_car()};
        watch(rig, car, 1);
        car.pose.rotation = glm::angleAxis(1.0F, Vec3(0, 1, 0));
        watch(rig, car, rate_hz / 6, {}, false, static_cast<float>(rate_hz));
        return rig.camera().position_m;
    };
    EXPECT_LT(position_m(30).x, -1);
    EXPECT_LT(glm::distance(position_m(30), position_m(144)), 1e-3F);
}

TEST(SandboxCameras, TheChaseCameraShowsADentAndReturnsForDriving) {
    CameraRig rig;
    const CarView car{.model = test::stock_car()};
    watch(rig, car, 1);
    rig.show_dent({0.6F, 0.5F, 2});
    watch(rig, car, 240);
    EXPECT_GT(rig.camera().position_m.x, 4);
    watch(rig, car, 120, {}, true);
    EXPECT_NEAR(rig.camera().position_m.x, 0, 0.05F);
}

TEST(SandboxCameras, TheBonnetCameraRidesAndTheFreeOneFlies) {
    CameraRig rig;
    CarView car{.model = test::stock_car(), .pose = {{5, 0, 0}}};
    rig.set_mode(CameraMode::bonnet);
    watch(rig, car, 1);
    const Vec3 eye_m = car.pose.to_local(rig.camera().position_m);
    EXPECT_NEAR(eye_m.z, car.model->cabin_front_m, 0.5F);
    EXPECT_NEAR(eye_m.y, car.model->bounds_m.high.y, 0.3F);

    rig.set_mode(CameraMode::free);
    const Vec3 start_m = rig.camera().position_m;
    car.pose.position_m.z = 50;
    watch(rig, car, 30, {.fly = {1, 0, 0}});
    EXPECT_LT(rig.camera().position_m.x, start_m.x - 2); // the right is -X
    EXPECT_NEAR(rig.camera().position_m.z, start_m.z, 1e-3F);
}

TEST(SandboxQuality, DropsUntilTheRendererKeepsUp) {
    constexpr std::array drawing_s = {0.09F, 0.04F, 0.016F, 0.01F, 0.005F};
    QualityControl quality(std::nullopt, false);
    for (int frame = 0; frame < 1000; ++frame) quality.count_frame(drawing_s[quality.level], frame_s);
    EXPECT_EQ(quality.level, 2);
    for (int frame = 0; frame < 1000; ++frame) quality.count_frame(1, frame_s);
    EXPECT_EQ(quality.current().resolution_scale, 0.5F);
    EXPECT_EQ(QualityControl(std::nullopt, true).current().quality, RenderQuality::low);
}

TEST(SandboxQuality, StaysThroughHitchesOnASlowDisplayAndWhenChosen) {
    QualityControl hitching(std::nullopt, false);
    QualityControl slow_display(std::nullopt, false);
    QualityControl chosen(RenderQuality::high, true);
    for (int frame = 0; frame < 1000; ++frame) {
        hitching.count_frame(frame % 20 == 0 ? 2 : 0.016F, frame_s);
        slow_display.count_frame(1.0F / 30, 1.0F / 30);
        chosen.count_frame(1, frame_s);
    }
    EXPECT_EQ(hitching.level + slow_display.level + chosen.level, 0);
}

TEST(SandboxFileWatch, WaitsOutAHalfWrittenFileAndReportsOnce) {
    const test::ScratchFolder folder;
    FileWatch watch(written(folder / "a.toml", "a = 1"));
    EXPECT_FALSE(watch.poll(1));
    written(watch.file(), "");
    EXPECT_FALSE(watch.poll(1));
    written(watch.file(), "a = 2");
    EXPECT_FALSE(watch.poll(1));
    EXPECT_TRUE(watch.poll(1));
    EXPECT_FALSE(watch.poll(1));
}

} // namespace
} // namespace crumple::sandbox

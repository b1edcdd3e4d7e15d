#include "../scene/yard.hpp"
#include "core/random.hpp"

#include <crumple/converted_host.hpp>
#include <crumple/debris.hpp>
#include <crumple/origin.hpp>
#include <crumple/paint.hpp>
#include <crumple/parts.hpp>
#include <crumple/terrain.hpp>

namespace crumple::test {
namespace {

testing::AssertionResult near(Vec3 value, Vec3 wanted, float within) {
    if (glm::distance(value, wanted) <= within) return testing::AssertionSuccess();
    return testing::AssertionFailure() << glm::distance(value, wanted) << " apart";
}

TEST(Conventions, EveryValidOneKeepsGeometryAndComesBack) {
    Random random(5);
    int valid = 0;
    for (int code = 0; code < 6 * 6 * 2; ++code) {
        const Conventions conventions{static_cast<SignedAxis>(code % 6), static_cast<SignedAxis>(code / 6 % 6),
                                      code >= 36, code % 5 < 2, random.between(0.5F, 100)};
        if (!validate_conventions(conventions)) continue;
        ++valid;
        const Conversion out = Conversion::to_game(conventions);
        const Conversion in = Conversion::from_game(conventions);
        const auto any = [&] { return Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)}; };
        const Vec3 point = any();
        const Vec3 spin = any();
        const Quat turn = trig::rotation(glm::normalize(any()), 1);
        const Pose pose{any(), turn};
        EXPECT_TRUE(near(in.point(out.point(point)), point, 1e-5F));
        EXPECT_TRUE(near(in.point(out.pose(pose).to_world(out.point(point))), pose.to_world(point), 1e-5F));
        EXPECT_TRUE(near(in.point(glm::cross(out.spin(spin), out.point(point))), glm::cross(spin, point), 1e-5F));
        const MassProperties mass{2, point, glm::mat3_cast(turn)};
        EXPECT_TRUE(near(in.torque(out.mass(mass).inertia_kgm2 * out.spin(spin)), mass.inertia_kgm2 * spin, 1e-5F));
        const Vec4 tangent = out.tangent({point, 1});
        EXPECT_TRUE(near(in.direction(glm::cross(out.direction(spin), Vec3(tangent)) * tangent.w),
                         glm::cross(spin, point), 1e-5F));
        EXPECT_EQ(out.mirrors(), conventions.left_handed);
    }
    EXPECT_EQ(valid, 48);
}

TEST(Conventions, MatchTheEngines) {
    const Conversion unity = Conversion::to_game(Conventions::unity());
    EXPECT_EQ(unity.point({1, 2, 3}), Vec3(-1, 2, 3));
    EXPECT_EQ(Conversion::to_game(Conventions::unreal()).point({1, 2, 3}), Vec3(300, -100, 200));
    std::array<std::uint32_t, 3> triangle{0, 1, 2};
    unity.rewind(triangle);
    EXPECT_EQ(triangle, (std::array<std::uint32_t, 3>{0, 2, 1}));

    Trial trial(yard({}));
    or_fail(set_conventions(trial.world(), Conventions::unreal()));
    EXPECT_FALSE(set_conventions(trial.world(), {.units_per_m = 0}));
    EXPECT_EQ(conventions_of(trial.world()), Conventions::unreal());
}

// Jolt stands in for an engine with other axes, wherever its wheels' axles can stay along X.
TEST(Conventions, AHostWithOtherAxesGivesTheSameCrash) {
    const auto crash = [](const Conventions& conventions, Vec3 up, Vec3 forward, Vec3 left) {
        const auto engine = JoltHost::create({.gravity_mps2 = -standard_gravity_mps2 * up});
        const auto add_box = [&](Vec3 size_m, Vec3 at_m) {
            const Mat3 axes(left, up, forward);
            or_fail(engine->add_body({Box{glm::abs(axes * size_m)}, {{axes * at_m}}}));
        };
        add_box({100, 2, 100}, {0, -1, 0});
        add_box({2, 3, 1}, {1.2F, 1.5F, 6});
        const std::unique_ptr<Host> host = or_fail(convert_host(*engine, conventions));
        World world(*host);
        const CarId car = or_fail(world.add_car({stock_car(), {{}, {0, 0, mps(56)}}}));
        for (int tick = 0; tick < 60; ++tick) world.step();
        return *world.status(car);
    };
    const CarStatus own = crash({}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0});
    for (const CarStatus& other : {crash(Conventions::unity(), {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}),
                                   crash({SignedAxis::plus_z, SignedAxis::plus_y}, {0, 0, 1}, {0, 1, 0}, {-1, 0, 0})}) {
        EXPECT_LT(other.health.overall, 0.95F);
        for (int side = 0; side < side_count; ++side)
            EXPECT_NEAR(other.health.sides[side], own.health.sides[side], 0.05F);
        EXPECT_TRUE(near(other.state.pose.position_m, own.state.pose.position_m, 0.3F));
    }
}

// Two adapters back to back try every call in Unreal's terms: the inner one's conventions undo the outer one's.
TEST(Conventions, AHostInCentimetresGivesTheSameCrash) {
    const auto crash = [](bool is_converted) {
        const auto engine = JoltHost::create();
        const auto undone =
            or_fail(convert_host(*engine, {SignedAxis::minus_x, SignedAxis::plus_y, true, false, 0.01F}));
        const auto unreal = or_fail(convert_host(*undone, Conventions::unreal()));
        Host& host = is_converted ? *unreal : *engine;
        host.add_fixed_body(Box{{100, 2, 100}}, {{0, -1, 0}}, 0.5F);
        host.add_fixed_body(TriangleMesh{{{0.2F, -1, 5}, {0.2F, 9, 5}, {9, -1, 5}}, {0, 1, 2}}, {}, 0.4F);
        World world(host);
        const CarId car = or_fail(world.add_car({stock_car(), {{}, {0, 0, mps(56)}}}));
        for (int tick = 0; tick < 60; ++tick) world.step();
        return *world.status(car);
    };
    const CarStatus own = crash(false);
    const CarStatus other = crash(true);
    EXPECT_LT(own.health.overall, 0.95F);
    for (int side = 0; side < side_count; ++side) EXPECT_NEAR(other.health.sides[side], own.health.sides[side], 0.05F);
    EXPECT_TRUE(near(other.state.pose.position_m, own.state.pose.position_m, 0.3F));
}

class TickRate : public testing::TestWithParam<int> {
protected:
    static SimulationDef def() { return {.world = {.tick_s = 1 / static_cast<float>(GetParam())}}; }
};

TEST_P(TickRate, DrivingHolds) {
    const auto drive = [](const SimulationDef& with) {
        Trial trial(yard({car_at(Vec3(0))}), with);
        set_controls(trial.world(), trial.car(), {.throttle = 1});
        trial.play(6);
        const float top_mps = glm::length(trial.status().state.velocity_mps);
        set_controls(trial.world(), trial.car(), {.throttle = 0.3F, .steer = 0.3F});
        trial.play(2);
        const float yaw_radps = trial.status().state.spin_radps.y;
        const Vec3 from_m = trial.view().pose.position_m;
        set_controls(trial.world(), trial.car(), {.brake = 1});
        trial.play(6);
        EXPECT_LT(glm::length(trial.status().state.velocity_mps), 0.01F);
        return Vec3(top_mps, yaw_radps, glm::distance(from_m, trial.view().pose.position_m));
    };
    const Vec3 ratios = drive(def()) / drive({});
    std::cout << "speed, yaw rate and stopping distance against 60 Hz: " << ratios.x << ' ' << ratios.y << ' '
              << ratios.z << '\n';
    for (int figure = 0; figure < 3; ++figure) EXPECT_NEAR(ratios[figure], 1, 0.08F) << figure;
}

TEST_P(TickRate, TheWallCrashHolds) {
    Trial trial(yard({car_at(Vec3(0), {0, 0, mps(56)})}, {wall_at(3)}), def());
    trial.play(2);
    std::cout << "crush " << trial.crush().residual_m << " m\n";
    EXPECT_GT(trial.crush().residual_m, 0.33F);
    EXPECT_LT(trial.crush().residual_m, 0.6F);
    EXPECT_EQ(trial.status().inverted_cells, 0);
    EXPECT_EQ(count_spikes(trial.view()), 0);
    EXPECT_NE(trial.view().paint, nullptr);
}

TEST_P(TickRate, PartsComeOffAndSettle) {
    Trial trial(yard({car_at(Vec3(0), {0, 0, mps(100)})}, {wall_at(3)}), def());
    set_controls(trial.world(), trial.car(), {.brake = 1});
    trial.play(8);
    EXPECT_GT(std::ranges::count(trial.events, EventType::part_detached, &Event::type), 0);
    EXPECT_TRUE(are_parts_at_rest(trial.world()));
}

TEST_P(TickRate, AScrapeMarksAsMuch) {
    const auto tiles = [](const SimulationDef& with) {
        Trial trial(
            yard({car_at(Vec3(0), yawed(5) * Vec3(0, 0, 15), yawed(5))}, {fixed(Box{{1, 1, 200}}, {1.8F, 0.5F, 0})}),
            with);
        set_controls(trial.world(), trial.car(), {.throttle = 0.4F, .steer = -0.1F});
        trial.play(2);
        EXPECT_GT(std::ranges::count(trial.events, EventType::scrape, &Event::type), 0);
        return static_cast<float>(paint_counts(trial.world()).tiles);
    };
    const float ratio = tiles(def()) / tiles({});
    std::cout << "paint tiles against 60 Hz: " << ratio << '\n';
    EXPECT_GT(ratio, 0.5F);
    EXPECT_LT(ratio, 2);
}

INSTANTIATE_TEST_SUITE_P(Hertz, TickRate, testing::Values(30, 120));

TEST(Origin, AShiftInMidCrashChangesNoDamage) {
    const Scene scene = yard({car_at(Vec3(0), {0, 0, mps(56)})}, {wall_at(3)});
    Trial plain(scene);
    plain.play(1);
    Trial shifted(scene);
    Vec3 origin_m(0);
    int shifts_while_live = 0;
    shifted.play(1, [&] {
        const Vec3 to_m = origin_m == Vec3(0) ? Vec3(100.3F, -7.1F, 250) : -origin_m;
        shifts_while_live += shifted.status().lattice_live ? 1 : 0;
        or_fail(shift_origin(shifted.world(), to_m));
        origin_m += to_m;
    });
    EXPECT_GT(shifts_while_live, 5);
    EXPECT_NEAR(shifted.crush().residual_m, plain.crush().residual_m, 0.01F);
    EXPECT_TRUE(near(shifted.view().pose.position_m + origin_m, plain.view().pose.position_m, 0.1F));
    EXPECT_FALSE(shift_origin(shifted.world(), Vec3(infinity)));
}

TEST(Origin, EverythingAtRestFollowsAndStaysAtRest) {
    Trial trial({"terrain", 5, {car_at(Vec3(0), {0, 0, mps(60)})}, {wall_at(3)}});
    World& world = trial.world();
    or_fail(add_terrain(world, {.corner_m = {-16, 0, -16}, .tiles = {2, 2}, .streets = {{{{0, -16}, {0, 16}, 8}}}}));
    or_fail(dig_crater(world, {{0, -12}, 1.5F}));
    or_fail(add_patch(world, {.surface = SurfaceId::oil, .pose = {{10, 0, 10}}}));
    set_controls(world, trial.car(), {.brake = 1});
    trial.play(1);
    or_fail(detach_part(world, trial.car(), 1));
    trial.play(8);
    ASSERT_TRUE(trial.status().asleep);
    const Frame before = world.frame();
    const float depth_m = *terrain_height_m(world, {0, -12});

    const Vec3 origin_m(512, 16, -256);
    or_fail(shift_origin(world, origin_m));
    trial.events.clear();
    trial.play(1, [&] { EXPECT_TRUE(trial.status().asleep); });
    const Frame after = world.frame();
    const auto followed = [&](Vec3 was_m, Vec3 now_m) { return near(now_m + origin_m, was_m, 1e-3F); };
    EXPECT_TRUE(trial.events.empty());
    EXPECT_TRUE(followed(before.cars[0].pose.position_m, after.cars[0].pose.position_m));
    EXPECT_TRUE(near(after.cars[0].parts[1].pose.position_m, before.cars[0].parts[1].pose.position_m, 1e-3F));
    EXPECT_TRUE(followed(before.patches[0].pose.position_m, after.patches[0].pose.position_m));
    EXPECT_EQ(surface_at(world, {}, Vec3(10, 0, 10) - origin_m), SurfaceId::oil);
    EXPECT_TRUE(followed(before.terrain->rubble[0]->pieces[0].pose.position_m,
                         after.terrain->rubble[0]->pieces[0].pose.position_m));
    ASSERT_EQ(after.debris->settled->size(), before.debris->settled->size());
    EXPECT_TRUE(followed(before.debris->settled->at(0).position_m, after.debris->settled->at(0).position_m));
    EXPECT_NEAR(*terrain_height_m(world, {-512, 244}), depth_m - 16, 1e-3F);

    // A new crater rebuilds its tile where the tile now is.
    or_fail(dig_crater(world, {{-502, 266}, 2}));
    const auto hit = trial.simulation().host().cast_ray({-502, -10, 266}, {0, -10, 0}, [](BodyId) { return true; });
    ASSERT_TRUE(hit);
    EXPECT_NEAR(-10 - 10 * hit->fraction, *terrain_height_m(world, {-502, 266}), 0.05F);
}

} // namespace
} // namespace crumple::test

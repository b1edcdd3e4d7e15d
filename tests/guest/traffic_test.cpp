#include "../scene/yard.hpp"

#include <crumple/hits.hpp>
#include <crumple/saves.hpp>
#include <crumple/traffic.hpp>

#include <cstdlib>

namespace {
thread_local int allocations = 0;
} // namespace

[[gnu::noinline]] void* operator new(std::size_t bytes) {
    ++allocations;
    if (void* memory = std::malloc(std::max<std::size_t>(bytes, 1))) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(std::max<std::size_t>(bytes, 1));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
    std::free(memory);
}

namespace crumple::test {
namespace {

TEST(Traffic, FollowsItsPathKeepsItsDamageAndDrivesOn) {
    Trial trial(yard({car_at(Vec3(0))}));
    World& world = trial.world();
    or_fail(apply_hit(world, trial.car(), {.point_m = {0.9F, 0.6F, -1}, .energy_j = 15'000}));
    trial.play(1);
    const CarView dented = trial.view();
    ASSERT_FALSE(dented.nodes_m.empty());
    EXPECT_FALSE(move_car(world, trial.car(), {}, 1));

    for (const CarMotion motion : {CarMotion::traffic, CarMotion::kinematic}) {
        or_fail(world.teleport(trial.car(), {}));
        or_fail(set_car_motion(world, trial.car(), motion));
        for (int tick = 1; tick <= 60; ++tick) {
            const Quat heading = yawed(0.25F * static_cast<float>(tick));
            const Pose pose{Vec3(40, 0, 0) - heading * Vec3(40, 0, 0), heading};
            or_fail(move_car(world, trial.car(), pose, world.tick_s()));
            world.step();
            ASSERT_LT(glm::distance(trial.view().pose.position_m, pose.position_m), 1e-3F);
            ASSERT_LT(
                glm::distance(trial.simulation().host().state(trial.status().body).pose.position_m, pose.position_m),
                1e-3F);
        }
        const float speed_mps = glm::length(trial.status().state.velocity_mps);
        EXPECT_NEAR(trial.view().wheels[0].spin_radps * stock_car()->wheels[0].radius_m, speed_mps, 0.5F);
        or_fail(set_car_motion(world, trial.car(), CarMotion::simulated));
        EXPECT_NEAR(trial.simulation().host().mass_of(trial.status().body).mass_kg, trial.status().mass.mass_kg, 1);
        trial.play(0.5F, [&] { EXPECT_NEAR(trial.view().pose.position_m.y, 0, 0.05F); });
        EXPECT_NEAR(glm::length(trial.status().state.velocity_mps), speed_mps, 1);
        EXPECT_EQ(trial.view().nodes_m, dented.nodes_m);
        EXPECT_NE(trial.view().paint, nullptr);
    }
    EXPECT_FALSE(set_car_motion(world, trial.car(), CarMotion::mirrored));
}

Scene side_impact(DamageModel target_model = DamageModel::lattice) {
    Scene scene = yard({car_at({0, 0, 6}, Vec3(0), yawed(90)), car_at(Vec3(0), {0, 0, mps(50)})});
    scene.cars[0].def.damage.model = target_model;
    return scene;
}

TEST(Traffic, CrashesAsASimulatedCarDoes) {
    for (const DamageModel model : {DamageModel::lattice, DamageModel::dent}) {
        Trial simulated(side_impact(model));
        simulated.play(0.6F);
        Trial trial(side_impact(model));
        or_fail(set_car_motion(trial.world(), trial.car(), CarMotion::traffic));
        trial.play(0.6F);
        EXPECT_EQ(car_motion(trial.world(), trial.car()), CarMotion::simulated);
        EXPECT_NEAR(trial.status().health.overall, simulated.status().health.overall, 0.05F);
        EXPECT_NEAR(trial.view().pose.position_m.z, simulated.view().pose.position_m.z, 0.2F);
    }
}

TEST(Traffic, AKinematicCarIsAsAWall) {
    Trial trial(side_impact());
    or_fail(set_car_motion(trial.world(), trial.car(), CarMotion::kinematic));
    trial.play(1);
    EXPECT_EQ(trial.view().pose.position_m, Vec3(0, 0, 6));
    EXPECT_GT(trial.crush(1).residual_m, 0.25F);
    EXPECT_LT(trial.status(1).state.velocity_mps.z, 0.1F);
    EXPECT_NE(trial.view().paint, nullptr);
}

TEST(Traffic, KnocksLightThingsAsideAndIgnoresTheLevel) {
    const SceneProp cone{{Box{Vec3(0.5F)}, {{{0, 0.25F, 5}}}, Motion::dynamic, 8}};
    Trial trial(yard({car_at(Vec3(0), {0, 0, 10})}, {cone, fixed(Cylinder{0.1F, 3}, {0.8F, 1.5F, 12})}));
    or_fail(set_car_motion(trial.world(), trial.car(), CarMotion::traffic));
    trial.play(2);
    EXPECT_EQ(car_motion(trial.world(), trial.car()), CarMotion::traffic);
    EXPECT_NEAR(trial.view().pose.position_m.z, 20, 0.01F);
    EXPECT_TRUE(trial.view().nodes_m.empty());
    EXPECT_GT(trial.simulation().host().state(trial.simulation().props()[1]).pose.position_m.z, 7);
}

TEST(Pool, ReuseAllocatesNothingAndGivesANewCar) {
    const CarDef def{stock_car(), {{}, {0, 0, mps(80)}}};
    Trial fresh(yard({{def}}, {wall_at(3)}));
    fresh.play(0.5F);

    Trial trial(yard({}, {wall_at(3)}));
    World& world = trial.world();
    or_fail(fill_pool(world, stock_car(), 2));
    EXPECT_TRUE(world.frame().cars.empty());
    EXPECT_FALSE(take_from_pool(world, {stock_car(), {{Vec3(infinity)}}}));
    for (int round = 0; round < 2; ++round) {
        ASSERT_EQ(pooled_count(world, stock_car()), 2);
        const int before = allocations;
        const Result<CarId> car = take_from_pool(world, def);
        EXPECT_EQ(allocations, before);
        ASSERT_TRUE(car);
        EXPECT_TRUE(world.view(*car)->nodes_m.empty() && world.view(*car)->parts.empty() && !world.view(*car)->paint);
        trial.play(0.5F);
        EXPECT_NEAR(scene::measure_crush(stock_car()->lattice, world.view(*car)->nodes_m).residual_m,
                    fresh.crush().residual_m, 0.005F);
        or_fail(return_to_pool(world, *car));
        EXPECT_FALSE(world.view(*car));
        EXPECT_FALSE(return_to_pool(world, *car));
        trial.play(0.1F);
    }
    std::vector<BodyId> bodies;
    trial.simulation().host().find_bodies({Vec3(-1e6F), Vec3(1e6F)}, bodies);
    EXPECT_EQ(bodies.size(), 2U); // the ground and the wall
    empty_pool(world);
    EXPECT_EQ(pooled_count(world, stock_car()), 0);
    EXPECT_TRUE(take_from_pool(world, def));
}

TEST(Pool, SparesAndTrafficSurviveASnapshot) {
    Trial trial(side_impact());
    World& world = trial.world();
    or_fail(set_car_motion(world, trial.car(), CarMotion::kinematic));
    or_fail(fill_pool(world, stock_car(), 1));
    const Bytes snapshot = or_fail(encode_snapshot(world, trial.simulation().host()));
    const auto play_on = [&] {
        EXPECT_EQ(pooled_count(world, stock_car()), 1);
        or_fail(take_from_pool(world, {stock_car(), {{{10, 0, 0}}, {0, 0, 5}}}));
        trial.play(0.5F);
        return world.state_hash();
    };
    const std::uint64_t first = play_on();
    or_fail(restore_snapshot(world, trial.simulation().host(), snapshot));
    EXPECT_EQ(play_on(), first);
}

} // namespace
} // namespace crumple::test

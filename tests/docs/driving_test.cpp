// The manual's samples of driving, and of what is driven on.
#include "stage.hpp"

#include <crumple/converted_host.hpp>
#include <crumple/driving.hpp>
#include <crumple/level.hpp>
#include <crumple/model_file.hpp>
#include <crumple/pad.hpp>
#include <crumple/terrain.hpp>
#include <crumple/traffic.hpp>

namespace crumple::test {
namespace {

TEST_F(Samples, Driving) {
    for (int frame = 0; frame < 60; ++frame) {
        set_controls(world, car, {.throttle = 1, .steer = -0.3F, .brake_reverses = true});
        world.advance(frame_s);
        Dashboard dials = dashboard(world, car);

        EXPECT_TRUE(frame < 50 || (dials.speed_mps > 1 && dials.steer_rad < 0));
    }
}

TEST_F(SamplesWithNoWorld, Conventions) {
    const std::unique_ptr<JoltHost> engine = JoltHost::create({.gravity_mps2 = {0, 0, -981}});
    Host& engine_host = *engine;

    const std::unique_ptr<Host> host = *convert_host(engine_host, Conventions::unreal());
    World world(*host);

    world.step();
    EXPECT_NEAR(host->gravity_mps2().y, -9.81, 1e-4);
}

TEST_F(SamplesWithNoWorld, Levels) {
    std::filesystem::copy(source_folder() / "tests/docs/files", ".");
    const Pose shut{{0, 1, 20}};
    const Pose open{{0.1F, 1, 20}};

    const std::unique_ptr<JoltHost> host = JoltHost::create();
    World world(*host);
    Level level(*host, world);

    const auto track = level.add(*read_model("track.obj"));
    const auto gate = level.add({.shape = Box{{6, 2, 0.3F}}, .material = "steel", .pose = shut, .kinematic = true});

    Status moved = level.move(*gate, open, world.tick_s());
    world.step();
    EXPECT_NEAR(host->state(*gate).pose.position_m.x, open.position_m.x, 1e-4);
    level.remove(*gate);

    EXPECT_TRUE(track && moved);
    EXPECT_FALSE(level.move(*gate, shut, world.tick_s()));
}

TEST_F(Samples, SurfacesOfBodies) {
    const BodyId hillside = ground;
    const BodyId boulder = or_fail(host->add_body({Box{}, {{{50, 0, 0}}}}));

    Result<BodyId> pad = lay_pad(world, *host, {.surface = SurfaceId::gravel, .size_m = {30, 0.5F, 30}});
    Status painted = paint_body(world, hillside, SurfaceId::snow);
    Status adopted = set_parent_body(world, boulder, hillside);

    ASSERT_TRUE(pad && painted && adopted);
    EXPECT_EQ(surface_at(world, *pad, Vec3(0)), SurfaceId::gravel);
    EXPECT_EQ(surface_at(world, boulder, {50, 0.5F, 0}), SurfaceId::snow);
}

TEST_F(Samples, Patches) {
    Result<PatchId> oil = add_patch(world, {.surface = SurfaceId::oil, .pose = {{4, 0, 60}}, .size_m = {3, 0.1F, 5}});
    EXPECT_EQ(surface_at(world, ground, {4, 0, 60}), SurfaceId::oil);
    remove_patch(world, *oil);
    EXPECT_EQ(surface_at(world, ground, {4, 0, 60}), SurfaceId::tarmac);
}

TEST_F(Samples, OwnSurfaces) {
    SurfaceDef slime = builtin_surface(SurfaceId::oil);
    slime.id = SurfaceId::first_custom;
    slime.name = "slime";
    slime.bogging_per_s = 1.5F;
    Status defined = define_surface(world, slime);

    EXPECT_TRUE(defined);
    EXPECT_EQ(surface_def(world, slime.id).name, "slime");
}

TEST_F(Samples, Terrain) {
    world.remove_car(car);
    host->remove_body(ground);

    TerrainDef def;
    def.streets.push_back({.road = {{0, -60}, {0, 60}, 11}, .crosswalks_m = {60}});
    Status added = add_terrain(world, def);

    Result<CraterOutcome> outcome = blast(world, {.point_m = {2, 0, 0}, .radius_m = 3});

    ASSERT_TRUE(added && outcome);
    EXPECT_GT(outcome->slabs, 0);
}

TEST_F(Samples, Traffic) {
    Status switched = set_car_motion(world, car, CarMotion::traffic);
    ASSERT_TRUE(switched);
    for (int frame = 1; frame <= 10; ++frame) {
        const Pose next_in_lane{{0, 0, 0.2F * frame}};
        bool is_in_traffic = static_cast<bool>(move_car(world, car, next_in_lane, frame_s));
        EXPECT_TRUE(is_in_traffic);
        world.step();
    }
    EXPECT_NEAR(world.status(car)->state.pose.position_m.z, 2, 0.01);
}

TEST_F(Samples, Pools) {
    const BodyState state{{{10, 0, 0}}};

    Status filled = fill_pool(world, model, 40);
    const CarId taxi = *take_from_pool(world, {model, state});
    Status returned = return_to_pool(world, taxi);

    EXPECT_TRUE(filled && returned);
    EXPECT_EQ(pooled_count(world, model), 40);
}

} // namespace
} // namespace crumple::test

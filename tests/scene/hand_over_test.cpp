// Rigid until hit: when the lattice wakes, when it sleeps, and what stays afterwards.
#include "yard.hpp"

#include <crumple/parts.hpp>

namespace crumple::test {
namespace {

Scene wall_crash(float speed_kmh, const DamageSettings& damage = {}, Vec3 place_m = Vec3(0)) {
    Scene scene = crash_scene({CrashTest::wall, mps(speed_kmh), stock_car(), nullptr, damage});
    scene.cars[0].def.state.pose.position_m += place_m;
    for (SceneProp& prop : scene.props) prop.body.state.pose.position_m += place_m;
    return scene;
}

float crush_after_wall_m(float speed_kmh, const DamageSettings& damage = {}, Vec3 place_m = Vec3(0)) {
    Trial run(wall_crash(speed_kmh, damage, place_m));
    run.play(1.5F);
    return run.crush().residual_m;
}

TEST(HandOver, SpawningAtSpeedAndTeleportingDoNoDamage) {
    Trial run(yard({car_at({0, 0, -500}, {0, 0, mps(200)})}, {wall_at(100)}));
    run.play(1);
    or_fail(run.world().teleport(run.car(), {{{0, 0, 200}, yawed(120)}}));
    run.play(1);
    EXPECT_TRUE(run.view().nodes_m.empty());
    EXPECT_TRUE(run.events.empty());
}

TEST(HandOver, TeleportingInMidCrashAddsNoDent) {
    Trial run(wall_crash(56));
    run.play(0.05F);
    ASSERT_TRUE(run.status().lattice_live);
    const float crush_m = run.crush().residual_m;
    or_fail(run.world().teleport(run.car(), {{{0, 0.1F, -50}}}));
    run.play(2);
    EXPECT_LE(run.crush().residual_m, crush_m + 0.001F);
    EXPECT_NEAR(run.status().state.pose.position_m.z, -50, 0.5);
}

TEST(HandOver, AKnockThatLeavesNoMarkLeavesAnUndamagedCar) {
    Trial run(wall_crash(4));
    run.play(2);
    EXPECT_EQ(run.events.size(), 1U);
    EXPECT_TRUE(run.view().nodes_m.empty());
}

TEST(HandOver, GoingToSleepDoesNotPop) {
    Scene scene = wall_crash(40);
    scene.cars[0].script.clear();
    Trial run(scene);
    run.play(0.2F);
    CarStatus before = run.status();
    ASSERT_TRUE(before.lattice_live);
    run.play(2, [&] {
        const CarStatus now = run.status();
        const auto centre_m = [](const CarStatus& car) { return car.state.pose.to_world(car.mass.centre_m); };
        // A part that falls off moves the centre of mass, but not the car.
        const Vec3 same_point_m =
            now.mass.mass_kg == before.mass.mass_kg ? centre_m(now) : now.state.pose.to_world(before.mass.centre_m);
        EXPECT_LT(glm::distance(same_point_m, centre_m(before) + now.state.velocity_mps * run.world().tick_s()),
                  0.002F);
        EXPECT_LT(glm::distance(now.state.velocity_mps, before.state.velocity_mps), 0.15F);
        EXPECT_LT(glm::distance(now.state.spin_radps, before.state.spin_radps), 0.15F);
        before = now;
    });
    EXPECT_FALSE(before.lattice_live);
}

TEST(HandOver, ColliderAndInertiaFollowTheNewShape) {
    Trial run(wall_crash(80));
    const MassProperties undamaged = run.status().mass;
    run.play(3);
    EXPECT_LT(run.status().mass.inertia_kgm2[1][1], 0.9F * undamaged.inertia_kgm2[1][1]);
    const std::uint32_t revision = run.view().shape_revision;
    // Too gentle to wake the lattice, so it is the rigid collider that meets the wall.
    const float gap_m = -run.bounds_m().high.z;
    const BodyState parked = run.status().state;
    or_fail(
        run.world().teleport(run.car(), {{parked.pose.position_m + Vec3(0, 0, gap_m - 0.04F), parked.pose.rotation}}));
    const BodyId body = run.status().body;
    run.play(0.5F, [&] {
        run.simulation().host().apply_impulse(
            body, {0, 0, (0.3F - run.status().state.velocity_mps.z) * undamaged.mass_kg}, Vec3(0));
    });
    EXPECT_NEAR(run.bounds_m().high.z, 0, 0.03);
    EXPECT_LT(run.view().shape_revision, revision + 30);
}

TEST(Dents, StayAndASecondHitDeepensThem) {
    Trial run(wall_crash(35));
    run.play(3);
    const std::vector<Vec3> dented_m = run.view().nodes_m;
    const float first_m = run.crush().residual_m;
    run.play(10);
    EXPECT_EQ(run.view().nodes_m, dented_m);

    // The car must not run over what it has lost.
    or_fail(limit_loose_parts(run.world(), {.most = 0}));
    run.play(0.1F);

    // A knock on the tail wakes the lattice, in which the nose is free to spring back or creep.
    or_fail(run.world().teleport(run.car(), {{{0, 0, -2.5F}, yawed(180)}, {0, 0, 1.5F}}));
    set_controls(run.world(), run.car(), {.gear = 0});
    const std::uint32_t revision = run.view().shape_revision;
    run.play(2);
    EXPECT_GT(run.view().shape_revision, revision);
    EXPECT_NEAR(run.crush().residual_m, first_m, 0.003);

    or_fail(run.world().teleport(run.car(), {{{0, 0, -2.5F}}, {0, 0, mps(35)}}));
    run.play(2);
    EXPECT_GT(run.crush().residual_m, first_m + 0.08F);
}

TEST(Dents, AreTheSameFarFromTheOrigin) {
    EXPECT_NEAR(crush_after_wall_m(30, {}, {4000, 0, -4000}), crush_after_wall_m(30), 0.005);
}

TEST(LastingLoad, ASlowPressCrushesTheCar) {
    SceneProp press = wall_at(2.5F);
    press.body.motion = Motion::kinematic;
    press.body.state.velocity_mps = {0, 0, -0.3F};
    Trial run(yard({car_at(Vec3(0))}, {press, wall_at(-3.5F)}));
    run.play(4);
    EXPECT_NEAR(run.bounds_m().size().z, 5 - 4 * 0.3, 0.08);
    EXPECT_EQ(run.status().inverted_cells, 0);
}

TEST(LastingLoad, TheRoofCarriesThreeTimesTheCarsWeight) {
    const auto roof_crush_m = [](float weights) {
        const CarModel& car = *stock_car();
        const BodyDef slab{
            Box{{2, 0.2F, 1.5F}}, {{{0, car.bounds_m.high.y + 0.1F, -0.3F}}}, Motion::dynamic, weights * car.mass_kg};
        // The sills stand on a block, as in FMVSS 216a.
        Trial run(yard({car_at(Vec3(0))}, {{slab}, fixed(Box{{2, 0.3F, 2}}, {0, 0, 0})}));
        run.play(2);
        EXPECT_GT(run.view().shape_revision, 0U);
        return run.crush().deepest_m;
    };
    EXPECT_LT(roof_crush_m(3), 0.127F);
    EXPECT_GT(roof_crush_m(25), 0.127F);
}

TEST(Determinism, OneHashAtAnyThreadCountAndWidth) {
    // Three separate crashes, so that there is work to share out.
    const Scene scene =
        yard({car_at({0, 0, -3}, {0, 0, 30}), car_at({20, 0, -3}, {0, 0, 25}, yawed(70)),
              car_at({40, 0, -4}, {0, 0, 20}), car_at({40.3F, 0, 0}, Vec3(0), yawed(80), stock_car("van"))},
             {wall_at(0), fixed(Cylinder{0.1F, 5}, {20, 2, 0})});
    const auto hash = [&](const SimulationDef& def, float duration_s = 1.2F) {
        Trial run(scene, def);
        run.play(duration_s);
        return run.world().state_hash();
    };
    const std::uint64_t reference = hash({});
    EXPECT_EQ(hash({}), reference);
    EXPECT_EQ(hash({.threads = 2}), reference);
    EXPECT_EQ(hash({.world = {.simd = false}}), reference);
    EXPECT_NE(hash({}, 1.1F), reference);
}

TEST(Designers, ToughnessLessensTheCrush) {
    float weaker_m = infinity;
    for (const float toughness : {0.5F, 1.0F, 3.0F, 10.0F}) {
        const float crush_m = crush_after_wall_m(56, {toughness});
        EXPECT_LT(crush_m, 0.8F * weaker_m) << toughness;
        weaker_m = crush_m;
    }
}

TEST(Designers, AToughCarDoesNotBounceLikeABall) {
    for (const float toughness : {3.0F, 6.0F, greatest_toughness}) {
        const Recording recording =
            or_fail(record_crash({CrashTest::wall, mps(56), stock_car(), nullptr, {toughness}}));
        EXPECT_LT(recording.cars[0].figures.restitution, 0.4F) << toughness;
    }
}

TEST(Designers, TheCapLimitsCrushAndNotDamageElsewhere) {
    for (const float cap_m : {0.15F, 0.3F}) {
        Trial run(wall_crash(100, {.crush_cap_m = cap_m}));
        run.play(2);
        EXPECT_LE(run.crush().deepest_m, cap_m + 0.02F);
        EXPECT_GT(run.crush().deepest_m, 0.3F * cap_m);
        or_fail(run.world().teleport(run.car(), {{{0, 0, -2.6F}, yawed(180)}, {0, 0, mps(50)}}));
        run.play(2);
        EXPECT_LT(run.status().health.sides[static_cast<int>(Side::rear)], 0.97F);
    }
}

TEST(Designers, AnInvulnerableCarKeepsItsShapeAndStillDentsOthers) {
    Scene scene = yard({car_at({0, 0, -4}, {0, 0, mps(60)}), car_at(Vec3(0), Vec3(0), yawed(90))});
    scene.cars[0].def.damage.mode = DamageMode::invulnerable;
    Trial run(scene);
    run.play(2);
    EXPECT_TRUE(run.view(0).nodes_m.empty());
    EXPECT_EQ(run.status(0).health.overall, 1);
    EXPECT_GT(run.crush(1).deepest_m, 0.2F);
    EXPECT_EQ(run.status(1).last_hit_by, run.car(0));
    EXPECT_TRUE(std::ranges::any_of(run.events, [&](const Event& event) { return event.car == run.car(0); }));
}

TEST(Designers, CosmeticDamageBreaksNothingMechanical) {
    Trial run(wall_crash(100, {.mode = DamageMode::cosmetic}));
    run.play(3);
    EXPECT_GT(run.crush().residual_m, 0.6F);
    for (const Event& event : run.events) {
        const bool is_mechanical = event.type >= EventType::steering_bent && event.type <= EventType::lamp_broken;
        EXPECT_FALSE(is_mechanical) << name_of(event.type);
    }
}

TEST(Designers, HealthFallsOnTheSideThatWasHit) {
    Trial run(wall_crash(56));
    run.play(2);
    const Health health = run.status().health;
    EXPECT_LT(health.sides[static_cast<int>(Side::front)], 0.5F);
    for (const Side side : {Side::rear, Side::left, Side::right, Side::roof})
        EXPECT_GT(health.sides[static_cast<int>(side)], 0.9F);
    EXPECT_NEAR(health.overall, 0.65, 0.15);
}

TEST(WorldInput, BadValuesAndStaleIdsAreErrors) {
    Trial run(yard({car_at(Vec3(0))}));
    World& world = run.world();
    EXPECT_FALSE(world.add_car({}));
    EXPECT_FALSE(world.add_car({std::make_shared<const CarModel>()}));
    EXPECT_FALSE(world.add_car({stock_car(), {{Vec3(std::nanf(""))}}}));
    EXPECT_FALSE(world.set_damage(run.car(), {.toughness = 0}));
    EXPECT_FALSE(world.add_force(run.car(), Vec3(infinity), Vec3(0)));
    world.remove_car(run.car());
    const CarId replacement = or_fail(world.add_car({stock_car()}));
    EXPECT_NE(replacement, run.car());
    EXPECT_FALSE(world.view(run.car()));
    EXPECT_FALSE(world.teleport(run.car(), {}));
}

} // namespace
} // namespace crumple::test

// Cars against each other, and against every kind of body.
#include "yard.hpp"

#include <crumple/parts.hpp>

namespace crumple::test {
namespace {

// In the air, so that no tyre takes a share.
Scene mid_air(std::vector<SceneCar> cars, std::vector<SceneProp> props = {}) {
    return {"air", 1, std::move(cars), std::move(props)};
}

void remove_drag(Trial& run) {
    // A lid that flew open would catch the wind.
    for (const PartKind kind : {PartKind::door, PartKind::bonnet, PartKind::boot}) {
        PartProfile profile = stock_part_profile(kind);
        profile.hinge.strength_n = profile.latch.strength_n = 1e8F;
        or_fail(define_part_profile(run.world(), profile));
    }
    for (const CarId car : run.world().cars()) {
        Handling handling = handling_of(run.world(), car);
        handling.aero.drag_area_m2 = 0;
        or_fail(set_handling(run.world(), car, handling));
    }
}

Vec2 level_momentum(Trial& run) {
    Vec3 momentum(0);
    for (const CarId car : run.world().cars()) {
        const CarStatus status = *run.world().status(car);
        momentum += status.mass.mass_kg * status.state.velocity_mps;
        for (int index = 1; const auto part = part_status(run.world(), car, index); ++index) {
            const Host& host = run.simulation().host();
            if (part->state == PartState::loose)
                momentum += host.mass_of(part->body).mass_kg * host.state(part->body).velocity_mps;
        }
    }
    return {momentum.x, momentum.z};
}

TEST(TwoCars, KeepTheirMomentumAndPart) {
    for (const float heading_deg : {0.0F, 40.0F, 90.0F, 180.0F}) {
        for (const float speed_kmh : {15.0F, 60.0F, 120.0F}) {
            SCOPED_TRACE(testing::Message() << heading_deg << " degrees, " << speed_kmh << " km/h");
            Trial run(mid_air({car_at({0.2F, 0, -5.2F}, {0, 0, mps(speed_kmh)}),
                               car_at(Vec3(0), Vec3(0), yawed(heading_deg), stock_car("pickup"))}));
            remove_drag(run);
            // Nor does a wheel that is torn off.
            for (const CarId car : run.world().cars()) set_mechanical_damage(run.world(), car, {.lost_wheels = false});
            const Vec2 before = level_momentum(run);
            run.play(3);
            EXPECT_LT(glm::distance(level_momentum(run), before), 0.01F * glm::length(before));
            EXPECT_GT(run.status(1).state.velocity_mps.z, 0.2F * mps(speed_kmh));
            // Hooked cars would leave together.
            EXPECT_GT(glm::distance(run.status(0).state.velocity_mps, run.status(1).state.velocity_mps), 0.2F);
            EXPECT_FALSE(run.status(0).lattice_live);
        }
    }
}

TEST(TwoCars, SayWhoHitWhom) {
    Trial run(yard({car_at(Vec3(0), Vec3(0), yawed(90)), car_at({0, 0, -4}, {0, 0, mps(50)})}));
    run.play(1);
    std::erase_if(run.events, [](const Event& event) { return !event.other_car || event.time_s > 0.25; });
    ASSERT_EQ(run.events.size(), 2U);
    for (const Event& impact : run.events) {
        EXPECT_EQ(impact.striker, run.car(1));
        EXPECT_NE(impact.car, impact.other_car);
        EXPECT_NEAR(impact.closing_speed_mps, mps(50), 1.5);
    }
    EXPECT_EQ(run.status(0).last_hit_by, run.car(1));
    EXPECT_FALSE(run.status(1).last_hit_by);
}

TEST(TwoCars, AStackDoesNotCaveIn) {
    Trial run(yard({car_at(Vec3(0)), car_at({0, 1.6F, 0}), car_at({0, 3.2F, 0})}));
    run.play(1.5F);
    for (int car = 0; car < 3; ++car) EXPECT_LT(run.crush(car).deepest_m, 0.2F) << car;
}

TEST(Pole, ACarWrappedRoundOneCanBePulledOff) {
    Trial run(yard({car_at({-0.2F, 0, -1.5F}, {0, 0, mps(90)}, yawed(90))}, {fixed(Cylinder{0.127F, 6}, {0, 2, 0})}));
    run.play(3);
    ASSERT_GT(run.crush().deepest_m, 0.6F);
    ASSERT_LT(glm::length(run.status().state.pose.to_local({0, 0.5F, 0}) * Vec3(1, 0, 0)), 0.8F);
    // The pole is in the car's right flank, so the tow is to its left.
    const Vec3 tow = glm::normalize(run.status().state.pose.rotation * Vec3(1, 0, 0) * Vec3(1, 0, 1));
    run.play(2, [&] {
        const MassProperties mass = run.status().mass;
        or_fail(run.world().add_force(run.car(), 2 * mass.mass_kg * standard_gravity_mps2 * tow, mass.centre_m));
    });
    EXPECT_GT(glm::length(run.status().state.pose.position_m), 5);
}

TEST(Props, ShareMomentumWithTheCarAndDentItByTheirMass) {
    float lighter_dent_m = 0;
    for (const Shape& shape : {Shape(Sphere{0.15F}), Shape(Cylinder{0.4F, 0.6F}), Shape(Box{Vec3(1.2F)})}) {
        const float mass_kg = std::holds_alternative<Sphere>(shape) ? 40
                              : std::holds_alternative<Box>(shape)  ? 2000
                                                                    : 200;
        SCOPED_TRACE(mass_kg);
        Trial run(
            mid_air({car_at({0, 0, -3.5F}, {0, 0, 20})}, {{{shape, {{{0, 0.5F, 0}}}, Motion::dynamic, mass_kg}}}));
        remove_drag(run);
        const float before = level_momentum(run).y;
        run.play(0.25F);
        const float prop_mps = run.simulation().host().state(run.simulation().props()[0]).velocity_mps.z;
        EXPECT_NEAR(level_momentum(run).y + mass_kg * prop_mps, before, 0.01 * before);
        EXPECT_GT(prop_mps, 0.9F * run.status().state.velocity_mps.z);
        EXPECT_GT(run.crush().deepest_m, lighter_dent_m);
        lighter_dent_m = run.crush().deepest_m;
    }
}

TEST(Props, ABallFiredAtAParkedCarDentsItAndStaysOutside) {
    Trial run(yard({car_at(Vec3(0))}, {{{Sphere{0.1F}, {{{60, 0.6F, 0.1F}}}, Motion::dynamic, 30}}}));
    run.play(2);
    ASSERT_TRUE(run.status().asleep);
    const BodyId ball = run.simulation().props()[1];
    run.simulation().host().set_state(ball, {{{3, 0.7F, 0.1F}}, {-30, 0, 0}});
    run.play(0.5F);
    EXPECT_GT(run.crush().deepest_m, 0.1F);
    EXPECT_GT(run.simulation().host().state(ball).pose.position_m.x, 0.3F);
}

TEST(Ground, EveryKindCatchesACarDroppedOnItsRoof) {
    const TriangleMesh slab{{{-20, 0, -20}, {-20, 0, 20}, {20, 0, 20}, {20, 0, -20}}, {0, 1, 2, 0, 2, 3}};
    const HeightField field{64, 0.5F, std::vector<float>(4096, 0.0F)};
    std::vector<float> dents_m;
    for (const SceneProp& ground : {flat_ground(), fixed(slab, Vec3(0)), fixed(field, {-16, 0, -16})}) {
        Trial run(mid_air({car_at({0, 4, 0}, {1, 0, 2}, trig::rotation({0, 0, 1}, pi))}, {ground}));
        float lowest_m = infinity;
        run.play(12, [&] { lowest_m = std::min(lowest_m, run.bounds_m().low.y); });
        EXPECT_GT(lowest_m, -0.035F);
        EXPECT_TRUE(run.status().asleep);
        EXPECT_LT(run.status().health.sides[static_cast<int>(Side::roof)], 0.9F);
        dents_m.push_back(run.crush().deepest_m);
    }
    EXPECT_NEAR(dents_m[1], dents_m[0], 0.02);
    EXPECT_NEAR(dents_m[2], dents_m[0], 0.02);
}

TEST(Ground, AWreckSlidesOverTheJoinsBetweenBoxes) {
    const SceneCar sliding = car_at({0, 1.7F, 0}, {0, 0, 25}, trig::rotation({0, 0, 1}, pi));
    std::vector<SceneProp> tiles;
    for (int tile = -3; tile < 20; ++tile) tiles.push_back(fixed(Box{{20, 2, 2}}, {0, -1, 2 * tile}));
    Trial tiled(mid_air({sliding}, tiles));
    Trial seamless(mid_air({sliding}, {fixed(Box{{20, 2, 100}}, {0, -1, 0})}));
    tiled.play(0.8F);
    seamless.play(0.8F);
    EXPECT_NEAR(tiled.status().state.velocity_mps.z, seamless.status().state.velocity_mps.z, 0.3);
    EXPECT_NEAR(tiled.crush().deepest_m, seamless.crush().deepest_m, 0.02);
}

} // namespace
} // namespace crumple::test

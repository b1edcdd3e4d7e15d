#include "core/random.hpp"
#include "part_trial.hpp"

namespace crumple::test {
namespace {

const char* const loose_door_name = "door_front_left";

TEST(LooseParts, AreKickedAwayHoweverTheCarLies) {
    Random random(11);
    for (int round = 0; round < 12; ++round) {
        const Quat yaw = yawed(random.between(0, 360));
        const Quat rotation = yaw * trig::rotation({0, 0, 1}, random.between(0, 2 * pi));
        PartTrial trial(yard({car_at({0, 300, 0}, {3, 0, -2}, rotation)}));
        const int part = 1 + round % (trial.part_count() - 1);
        const CarStatus before = trial.status();
        or_fail(detach_part(trial.world(), trial.car(), part));
        const CarStatus after = trial.status();
        const float part_kg = stock_car()->parts[part].mass_kg;
        const Vec3 part_mps = trial.host().state(trial.part(part).body).velocity_mps;
        const Vec3 kick_ns = part_kg * (part_mps - before.state.velocity_mps);
        const Vec3 outward = rotation * parts::Geometry(*stock_car(), part).outward;
        EXPECT_NEAR(glm::length(kick_ns), std::min(20.0F, 5 * part_kg), 0.01);
        EXPECT_GT(glm::dot(glm::normalize(kick_ns), outward), 0.85);
        EXPECT_GE(glm::normalize(kick_ns).y, outward.y - 1e-4);
        EXPECT_NEAR(after.mass.mass_kg, before.mass.mass_kg - part_kg, 0.02);
        EXPECT_LT(glm::distance(after.mass.mass_kg * after.state.velocity_mps + part_kg * part_mps,
                                before.mass.mass_kg * before.state.velocity_mps),
                  0.1);
        trial.play(1.2F);
        EXPECT_TRUE(trial.part(part).collides_with_car) << part;
        EXPECT_LT(sunk_m(trial.view(), part), 0.005) << part;
    }
}

TEST(LooseParts, AFreedDoorPushedAtItsCarGoesLittleWayInAndComesOutGently) {
    for (const float tick_s : {1.0F / 30, 1.0F / 60, 1.0F / 120}) {
        for (const int delay : {0, 1, 3, 8, 14}) {
            // In mid-air, so that the door does not fall away.
            PartTrial trial(yard({car_at({0, 300, 0})}), {.world = {.tick_s = tick_s}});
            const int door = trial.index(loose_door_name);
            or_fail(detach_part(trial.world(), trial.car(), door));
            const auto out_m = [&] { return trial.status().state.pose.to_local(trial.centre_m(door)).x; };
            const float seated_m = out_m();
            trial.play(static_cast<float>(delay) * tick_s);
            const BodyId body = trial.part(door).body;
            trial.host().set_state(body,
                                   {trial.host().state(body).pose, trial.status().state.velocity_mps - Vec3(5, 0, 0)});
            trial.play(1, [&] {
                ASSERT_GT(out_m(), seated_m - 0.1F) << tick_s << " " << delay;
                ASSERT_LT(trial.host().state(body).velocity_mps.x - trial.status().state.velocity_mps.x, 2.5F)
                    << tick_s << " " << delay;
            });
            EXPECT_TRUE(trial.part(door).collides_with_car) << tick_s << " " << delay;
        }
    }
}

TEST(LooseParts, ADroppedBonnetRestsOnTheCar) {
    PartTrial trial(yard({car_at({0, 0, 0})}));
    const int bonnet = trial.index("bonnet");
    or_fail(detach_part(trial.world(), trial.car(), bonnet));
    trial.play(1);
    const BodyId body = trial.part(bonnet).body;
    trial.host().set_state(body, {{{0, 1.0F, -1.9F}}});
    trial.play(4);
    EXPECT_TRUE(trial.host().is_asleep(body));
    EXPECT_GT(trial.centre_m(bonnet).y, stock_car()->bounds_m.high.y - 0.1F);
    EXPECT_LT(trial.centre_m(bonnet).y, stock_car()->bounds_m.high.y + 0.2F);
}

TEST(LooseParts, KeepTheirDentsWhileTheCarTakesMore) {
    PartTrial trial(crash_of(CrashTest::offset, 64));
    trial.play(3);
    const int bumper = trial.index("bumper_front");
    ASSERT_EQ(trial.part(bumper).state, PartState::loose);
    trial.play(3);
    EXPECT_TRUE(are_parts_at_rest(trial.world()));
    const CarView first = trial.view();
    const parts::Geometry geometry(*first.model, bumper);
    EXPECT_GT(glm::distance(geometry.probes[1].under(first.parts[bumper].nodes_m), geometry.probes[1].undamaged_m),
              0.2);
    const Vec3 lies_m = trial.centre_m(bumper);
    or_fail(trial.host().add_body(wall_at(-95).body));
    or_fail(trial.world().teleport(trial.car(), {{{0, 0, -100}}, {0, 0, mps(70)}}));
    trial.play(1);
    EXPECT_NE(trial.view().nodes_m, first.nodes_m);
    EXPECT_EQ(trial.view().parts[bumper].nodes_m, first.parts[bumper].nodes_m);
    EXPECT_LT(glm::distance(trial.centre_m(bumper), lies_m), 0.05);
    EXPECT_EQ(count_spikes(trial.view()), 0);
    EXPECT_EQ(trial.status().inverted_cells, 0);
}

TEST(LooseParts, StayUnlessTheGameSetsALifetimeOrACap) {
    PartTrial trial(yard({car_at({0, 0, 0})}));
    for (int part = 1; part <= 3; ++part) {
        or_fail(detach_part(trial.world(), trial.car(), part));
        trial.play(4);
    }
    EXPECT_EQ(trial.count(EventType::part_removed), 0);
    const BodyId oldest = trial.part(1).body;
    or_fail(limit_loose_parts(trial.world(), {.most = 2}));
    trial.play(0.1F);
    EXPECT_EQ(trial.part(1).state, PartState::gone);
    EXPECT_FALSE(trial.host().has_body(oldest));
    or_fail(limit_loose_parts(trial.world(), {.lifetime_s = 6}));
    trial.play(0.1F);
    EXPECT_EQ(trial.part(2).state, PartState::gone);
    EXPECT_EQ(trial.part(3).state, PartState::loose);

    for (int part = 1; part <= 3; ++part) or_fail(refit_part(trial.world(), trial.car(), part));
    EXPECT_TRUE(trial.view().parts.empty());
    EXPECT_NEAR(trial.status().mass.mass_kg, stock_car()->mass_kg, 0.01);
}

TEST(LooseParts, ACarWithNoneLeftStillCrashesSoundly) {
    for (const std::string& name : stock_names) {
        PartTrial trial(crash_of(CrashTest::wall, 100, name));
        or_fail(limit_loose_parts(trial.world(), {.most = 0}));
        for (int part = 1; part < trial.part_count(); ++part) or_fail(detach_part(trial.world(), trial.car(), part));
        trial.play(3);
        EXPECT_EQ(trial.status().inverted_cells, 0) << name;
        EXPECT_FALSE(trial.status().lattice_live) << name;
    }
}

} // namespace
} // namespace crumple::test

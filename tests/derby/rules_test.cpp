#include "ring.hpp"

#include <crumple/repair.hpp>

#include <numeric>

namespace crumple::test {
namespace {

float sides_lost(const Health& health) {
    return side_count - std::accumulate(health.sides.begin(), health.sides.end(), 0.0F);
}

// The first car drives into the side of the second.
void ram(Ring& ring, float speed_kmh, float duration_s = 1.2F) {
    ring.place(0, {0, 0, -3.8F}, 0, speed_kmh / kmh_per_mps);
    ring.place(1, {0, 0, 0}, pi / 2);
    ring.run(duration_s);
}

// Of three cars, only the second stalls.
Ring with_a_wreck(DerbyDef def) {
    def.stalled_s = 2;
    Ring ring(def);
    ring.place(0, {-12, 0, -10}, 0, 5);
    ring.place(1, {0, 0, 0}, pi / 2);
    ring.place(2, {12, 0, -12}, 0, 6);
    ring.run(2.1F);
    return ring;
}

TEST(DerbyRules, EveryCarIsHeldUntilTheCountdownEnds) {
    DerbyDef def = bare_derby(2);
    def.countdown_s = 1;
    Ring ring(def);
    const std::array start_m{ring.position_m(0), ring.position_m(1)};
    ring.simulation->release(ring.entrant(0).car);
    EXPECT_EQ(ring.state().clock_s, -1);
    for (int tick = 0; tick < 60; ++tick) {
        EXPECT_EQ(ring.state().phase, DerbyPhase::countdown);
        set_controls(ring.world(), ring.entrant(0).car, {.throttle = 1});
        ring.simulation->step();
    }
    EXPECT_EQ(ring.state().phase, DerbyPhase::running);
    for (const int car : {0, 1}) EXPECT_LT(glm::distance(ring.position_m(car), start_m[car]), 0.05F);
    set_controls(ring.world(), ring.entrant(0).car, {.throttle = 1});
    ring.run(2.8F);
    for (const int car : {0, 1}) EXPECT_GT(glm::distance(ring.position_m(car), start_m[car]), 1);
}

TEST(DerbyRules, TheScoreIsTheDamageDealtUnderEveryDamageModel) {
    for (const DamageModel model : {DamageModel::lattice, DamageModel::dent, DamageModel::swap}) {
        SCOPED_TRACE(static_cast<int>(model));
        DerbyDef def = bare_derby(2);
        def.damage.model = model;
        float gentler = 0;
        for (const float speed_kmh : {35.0F, 65.0F}) {
            Ring ring(def);
            ram(ring, speed_kmh);
            EXPECT_GT(ring.entrant(0).score, gentler);
            EXPECT_NEAR(ring.entrant(0).score, 100 * sides_lost(ring.status(1).health), 2);
            EXPECT_EQ(ring.entrant(1).score, 0); // the dented nose is the rammer's own doing
            EXPECT_EQ(ring.state().denting_impacts, 1);
            EXPECT_EQ(standings(ring.state()), std::vector({0, 1}));
            gentler = ring.entrant(0).score;
        }
    }
}

TEST(DerbyRules, BothScoreHeadOn) {
    Ring ring(bare_derby(2));
    ring.place(0, {0, 0, -3}, 0, 10);
    ring.place(1, {0, 0, 3}, pi, 10);
    ring.run(1);
    EXPECT_GT(ring.entrant(0).score, 10);
    EXPECT_NEAR(ring.entrant(0).score, ring.entrant(1).score, 0.25F * ring.entrant(0).score);
    EXPECT_EQ(ring.state().denting_impacts, 1);
}

TEST(DerbyRules, AMendedCarIsWorthAsMuchAsANewOne) {
    Ring ring(bare_derby(2));
    ram(ring, 50);
    const float first = ring.entrant(0).score;
    for (const int car : {0, 1}) or_fail(repair_all(ring.world(), ring.entrant(car).car));
    ram(ring, 50);
    EXPECT_NEAR(ring.entrant(0).score, 2 * first, 0.25F * first);
}

TEST(DerbyRules, AHitJustBeforeTheEndCountsAndNoneAfterIt) {
    DerbyDef def = bare_derby(2);
    def.time_limit_s = 1;
    Ring ring(def);
    for (const int car : {0, 1}) ring.place(car, {8 * car, 0, 0});
    ring.run(0.7F);
    ram(ring, 50, 0.3F);
    EXPECT_EQ(ring.state().phase, DerbyPhase::over);
    const float score = ring.entrant(0).score;
    EXPECT_GT(score, 5);
    ram(ring, 50, 0.7F);
    EXPECT_EQ(ring.entrant(0).score, score);
    EXPECT_NEAR(ring.state().clock_s, 1, 1e-3F);
}

TEST(DerbyRules, AWreckStaysInTheWayAndIsWorthNothing) {
    Ring ring = with_a_wreck(bare_derby(3));
    const CarId wreck = ring.entrant(1).car;
    EXPECT_EQ(ring.entrant(1).fate, DerbyFate::stalled);
    EXPECT_NEAR(ring.entrant(1).out_at_s, 2, 0.05F);
    EXPECT_EQ(ring.state().running, 2);
    set_controls(ring.world(), wreck, {.throttle = 1});
    ring.run(0.5F);
    EXPECT_LT(glm::length(ring.position_m(1)), 0.1F);

    ring.place(0, {0, 0, -3.8F}, 0, 14);
    ring.run(1);
    EXPECT_LT(ring.status(1).health.overall, 0.95F);
    EXPECT_LT(ring.position_m(0).z, ring.position_m(1).z);
    EXPECT_EQ(ring.entrant(0).score, 0);
    EXPECT_EQ(ring.state().phase, DerbyPhase::running);
    EXPECT_EQ(standings(ring.state()).back(), 1);
    EXPECT_EQ(ring.simulation->frame().cars.size(), 3);
}

TEST(DerbyRules, AWreckRejoinsIfThatIsAskedFor) {
    DerbyDef def = bare_derby(3);
    def.rejoin_after_s = 0.5F;
    Ring ring = with_a_wreck(def);
    EXPECT_EQ(ring.state().running, 2);
    ring.run(0.6F);
    EXPECT_EQ(ring.entrant(1).fate, DerbyFate::running);
    EXPECT_EQ(ring.state().running, 3);
}

TEST(DerbyRules, ADeadEngineIsOut) {
    DerbyDef def = bare_derby(1);
    def.stalled_s = def.time_limit_s;
    Ring ring(def);
    ring.place(0, {0, 0, arena_radius_m(def) - 4}, 0, 80 / kmh_per_mps);
    set_controls(ring.world(), ring.entrant(0).car, {.throttle = 1, .brake = 1});
    while (ring.state().phase != DerbyPhase::over) ring.simulation->step();
    EXPECT_EQ(ring.entrant(0).fate, DerbyFate::engine_dead);
    EXPECT_FALSE(dashboard(ring.world(), ring.entrant(0).car).engine_running);
}

TEST(DerbyRules, TheLastCarLeftWinsWhateverItsScore) {
    const DerbyDef def = bare_derby(3);
    Ring ring(def);
    ring.place(2, {15, 0, 0});
    ram(ring, 40, 0.8F);
    ring.place(0, {0, 0, arena_radius_m(def) + 8});
    ring.world().remove_car(ring.entrant(1).car);
    ring.run(0.1F);
    EXPECT_GT(ring.entrant(0).score, ring.entrant(2).score);
    for (const int car : {0, 1}) EXPECT_EQ(ring.entrant(car).fate, DerbyFate::left_arena);
    EXPECT_EQ(ring.state().phase, DerbyPhase::over);
    EXPECT_EQ(standings(ring.state()), std::vector({2, 0, 1}));
}

DerbyDef crowded_derby(std::uint64_t seed) {
    return {.cars = 8,
            .models = {stock_car(), stock_car("hatchback")},
            .area_per_car_m2 = 60,
            .countdown_s = 0,
            .seed = seed};
}

TEST(DerbyDrivers, FightTheSameFightOnAnyNumberOfThreads) {
    const Scene scene = or_fail(derby_scene(crowded_derby(1)));
    Ring one(scene);
    Ring two(scene, {.threads = 2});
    Ring reseeded(crowded_derby(2));
    for (Ring* ring : {&one, &two, &reseeded}) ring->run(1.5F);
    EXPECT_NE(one.position_m(0), reseeded.position_m(0));
    for (Ring* ring : {&one, &two}) ring->run(6.5F);
    EXPECT_EQ(one.world().state_hash(), two.world().state_hash());
    for (int car = 0; car < 8; ++car) EXPECT_EQ(one.entrant(car).score, two.entrant(car).score);
    EXPECT_GT(one.entrant(standings(one.state()).front()).score, 5);
}

// The dent model keeps this quick. A tenth of an impact a second for each car is 20 a second with 200.
TEST(DerbyDrivers, KeepOnHittingEachOther) {
    DerbyDef def{.cars = 24, .models = {stock_car()}, .damage = {.model = DamageModel::dent}, .countdown_s = 0};
    Ring ring(def);
    ring.run(8);
    const int early = ring.state().denting_impacts;
    ring.run(12);
    EXPECT_GE(ring.state().denting_impacts - early, 0.1F * 24 * 12);
    EXPECT_GE(std::ranges::count_if(ring.state().entrants, [](const DerbyEntrant& car) { return car.score > 0; }), 16);
    EXPECT_GE(ring.state().running, 22);
}

} // namespace
} // namespace crumple::test

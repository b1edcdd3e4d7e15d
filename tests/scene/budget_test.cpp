#include "core/random.hpp"
#include "yard.hpp"

#include <crumple/budget.hpp>

namespace crumple::test {
namespace {

// Each meets the wall in the same tick.
Scene three_at_a_wall() {
    return yard({car_at({-4, 0, -3}, {0, 0, 14}), car_at({0, 0, -3}, {0, 0, 14}), car_at({4, 0, -3}, {0, 0, 14})},
                {wall_at(0)});
}

Scene converging_crowd(std::uint64_t seed, int count) {
    Random random(seed);
    std::vector<SceneCar> cars;
    for (int index = 0; index < count; ++index) {
        const Quat heading =
            yawed(360.0F * static_cast<float>(index) / static_cast<float>(count) + random.between(-3, 3));
        const Vec3 ahead = heading * Vec3(0, 0, 1);
        cars.push_back(car_at(-random.between(7.5F, 9) * ahead, random.between(10, 16) * ahead, heading));
        cars.back().def.damage.importance = static_cast<float>(random.below(3));
    }
    return yard(std::move(cars));
}

TEST(LatticeBudget, WithNoneEveryCarCrumples) {
    Trial run(three_at_a_wall());
    int most_live = 0;
    run.play(0.3F, [&] { most_live = std::max(most_live, lattice_counts(run.world()).live); });
    EXPECT_EQ(most_live, 3);
    EXPECT_EQ(lattice_counts(run.world()).fallback_hits, 0U);
    for (int car = 0; car < 3; ++car) EXPECT_FALSE(run.view(car).dents) << car;
}

TEST(LatticeBudget, TheLeastImportantCarsAreDentedAndCounted) {
    Scene scene = three_at_a_wall();
    scene.cars[2].def.damage.importance = 1;
    Trial run(scene, {.world = {.lattice_budget = 1}});
    int most_over = 0;
    run.play(0.3F, [&] { most_over = std::max(most_over, lattice_counts(run.world()).over_budget); });
    EXPECT_EQ(most_over, 2);
    EXPECT_EQ(lattice_counts(run.world()).fallback_hits, 2U);
    EXPECT_GT(run.crush(2).residual_m, 0.25F);
    EXPECT_FALSE(run.view(2).dents);
    for (const int car : {0, 1}) {
        EXPECT_TRUE(run.view(car).dents) << car;
        EXPECT_LT(run.status(car).health.sides[static_cast<int>(Side::front)], 0.8F) << car;
        EXPECT_LT(run.bounds_m(car).high.z, 0.05F) << "it stays out of the wall";
    }
}

TEST(LatticeBudget, ARunningLatticeYieldsOnlyToAMoreImportantCar) {
    for (const float importance : {0.0F, 1.0F}) {
        Scene scene = yard({car_at({-4, 0, -3.8F}, {0, 0, 14}), car_at({0, 0, -3}, {0, 0, 14})}, {wall_at(0)});
        scene.cars[0].def.damage.importance = importance;
        Trial run(scene, {.world = {.lattice_budget = 1}});
        run.play(0.3F);
        EXPECT_EQ(run.view(0).dents != nullptr, importance == 0);
        EXPECT_GT(run.crush(1).residual_m, 0.2F) << "what was crushed before stays crushed";
    }
}

TEST(LatticeBudget, APileUpKeepsToItAndIsTheSameOnAnyThreads) {
    for (const int budget : {0, 1, 4}) {
        const Scene scene = converging_crowd(budget, 10);
        Trial alone(scene, {.world = {.lattice_budget = budget}});
        Trial shared(scene, {.threads = 3, .world = {.lattice_budget = budget}});
        int most_live = 0;
        alone.play(1, [&] { most_live = std::max(most_live, lattice_counts(alone.world()).live); });
        shared.play(1);
        EXPECT_EQ(alone.world().state_hash(), shared.world().state_hash()) << budget;
        EXPECT_EQ(alone.events.size(), shared.events.size());
        EXPECT_EQ(lattice_counts(alone.world()).fallback_hits > 0, budget > 0);
        EXPECT_TRUE(budget > 0 ? most_live == budget : most_live > 4) << most_live;
        for (int car = 0; car < 10; ++car)
            EXPECT_LT(glm::length(alone.status(car).state.velocity_mps), 16) << "flung, with a budget of " << budget;
    }
}

} // namespace
} // namespace crumple::test

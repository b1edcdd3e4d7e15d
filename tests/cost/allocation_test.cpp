// A tick without new damage allocates nothing.
#include "../scene/yard.hpp"
#include "allocations.hpp"

#include <crumple/debris.hpp>
#include <crumple/glass.hpp>
#include <crumple/paint.hpp>
#include <crumple/parts.hpp>
#include <crumple/traffic.hpp>

namespace crumple::test {
namespace {

std::int64_t allocations_in(Trial& trial, float duration_s) {
    const std::int64_t before = allocation_count();
    for (long ticks = std::lround(duration_s / trial.world().tick_s()); ticks > 0; --ticks) trial.simulation().step();
    return allocation_count() - before;
}

class Allocations : public testing::TestWithParam<DamageModel> {
protected:
    static SceneCar car(Vec3 position_m, float speed_kmh = 0) {
        SceneCar made = car_at(position_m, {0, 0, mps(speed_kmh)});
        made.def.damage.model = GetParam();
        return made;
    }

    static int part_of_kind(PartKind kind) {
        const std::vector<Part>& parts = stock_car()->parts;
        return static_cast<int>(std::ranges::find(parts, kind, &Part::kind) - parts.begin());
    }
};

TEST_P(Allocations, NoneWhileCarsDriveSkidAndPark) {
    Scene scene = yard({car({0, 0, 0}), car({60, 0, 0}, 80), car({-60, 0, 0}, 50), car({0, 0, -20})});
    scene.cars[0].script = {{0, {.throttle = 1}}, {3, {.throttle = 0.4F, .steer = 0.2F}}};
    scene.cars[1].script = {{0.5F, {.brake = 1}}, {3.5F, {.throttle = 0.5F, .gear = -1}}};
    scene.cars[2].script = {{0.5F, {.steer = 1, .handbrake = 1}}};
    for (const int threads : {1, 2}) {
        Trial trial(scene, {.threads = threads});
        trial.play(0.1F);
        EXPECT_EQ(allocations_in(trial, 5), 0) << threads << " threads";
        EXPECT_GT(dashboard(trial.world(), trial.car()).gear, 1);
        EXPECT_TRUE(trial.status(3).asleep);
    }
}

TEST_P(Allocations, NoneInTraffic) {
    Trial trial(yard({car({0, 0, 0}), car({10, 0, 0})}));
    for (const int index : {0, 1}) {
        const CarMotion motion = index == 0 ? CarMotion::traffic : CarMotion::kinematic;
        or_fail(set_car_motion(trial.world(), trial.car(index), motion));
        or_fail(move_car(trial.world(), trial.car(index), {{10 * index, 0, 10}}, 1));
    }
    trial.play(0.1F);
    EXPECT_EQ(allocations_in(trial, 0.9F), 0);
    EXPECT_NEAR(trial.status(1).state.pose.position_m.z, 10, 0.1F);
}

TEST_P(Allocations, NoneWhileAWreckRestsAmongItsPartsAndDebris) {
    Trial trial(yard({car({0, 0, 0}, 70)}, {wall_at(3)}));
    World& world = trial.world();
    const int door = part_of_kind(PartKind::door);
    const std::int64_t before_crash = allocation_count();
    trial.play(0.5F);
    ASSERT_GT(allocation_count(), before_crash) << "nothing is being counted";
    or_fail(detach_part(world, trial.car(), door));
    set_controls(world, trial.car(), {.brake = 1, .handbrake = 1});
    trial.play(5);
    ASSERT_LT(trial.status().health.overall, 1);
    ASSERT_EQ(part_status(world, trial.car(), door)->state, PartState::loose);
    const Frame frame = world.frame();
    ASSERT_TRUE(frame.debris && !frame.debris->settled->empty() && frame.cars[0].paint);
    EXPECT_EQ(allocations_in(trial, 3), 0);
}

TEST_P(Allocations, NoneWhileDebrisFliesAndLands) {
    Trial trial(yard({car({0, 0, 0})}));
    for (int pane = 0; pane < std::ssize(stock_car()->panes); ++pane)
        or_fail(break_pane(trial.world(), trial.car(), pane));
    trial.play(0.05F);
    ASSERT_GT(trial.world().frame().debris->flying.size(), 100U);
    EXPECT_EQ(allocations_in(trial, 2), 0);
    EXPECT_GT(trial.world().frame().debris->settled->size(), 100U);
}

TEST_P(Allocations, NoneWhileADentedCarDrivesAwayWithADoorOpen) {
    Trial trial(yard({car({0, 0, 0}, 30)}, {wall_at(3)}));
    World& world = trial.world();
    trial.play(1.5F);
    ASSERT_LT(trial.status().health.overall, 1);
    const int door = part_of_kind(PartKind::door);
    or_fail(open_part(world, trial.car(), door));
    set_controls(world, trial.car(), {.throttle = 0.3F, .gear = -1});
    trial.play(2);
    const float from_m = trial.status().state.pose.position_m.z;
    EXPECT_EQ(allocations_in(trial, 2), 0);
    EXPECT_LT(trial.status().state.pose.position_m.z, from_m - 2);
    EXPECT_EQ(part_status(world, trial.car(), door)->state, PartState::open);
}

TEST_P(Allocations, NoneWhileOneCarPushesAnother) {
    const float length_m = stock_car()->bounds_m.size().z;
    Trial trial(yard({car({0, 0, 0}), car({0, 0, length_m + 0.02F})}));
    set_controls(trial.world(), trial.car(), {.throttle = 0.4F});
    trial.play(2);
    const float from_m = trial.status(1).state.pose.position_m.z;
    EXPECT_EQ(allocations_in(trial, 2), 0);
    EXPECT_GT(trial.status(1).state.pose.position_m.z, from_m + 0.5F);
}

INSTANTIATE_TEST_SUITE_P(EachModel, Allocations,
                         testing::Values(DamageModel::lattice, DamageModel::dent, DamageModel::swap),
                         [](const testing::TestParamInfo<DamageModel>& info) {
                             return info.param == DamageModel::lattice ? "lattice"
                                    : info.param == DamageModel::dent  ? "dent"
                                                                       : "swap";
                         });

} // namespace
} // namespace crumple::test

#include "pieces.hpp"
#include "scene/yard.hpp"

#include <crumple/glass.hpp>
#include <crumple/hits.hpp>
#include <crumple/parts.hpp>
#include <crumple/tools/crash.hpp>

namespace crumple::test {
namespace {

int first_pane(PaneKind kind, const SharedCarModel& model = stock_car()) {
    return static_cast<int>(std::ranges::find(model->panes, kind, &Pane::kind) - model->panes.begin());
}

PaneView pane(Trial& trial, int index) {
    return or_fail(pane_status(trial.world(), trial.car(), index));
}

int count_panes(Trial& trial, PaneState state) {
    return static_cast<int>(std::ranges::count(trial.view().panes, state, &PaneView::state));
}

std::vector<Event> glass_events(const Trial& trial) {
    std::vector<Event> events = trial.events;
    std::erase_if(events, [&](const Event& event) {
        return event.car != trial.car() ||
               (event.type != EventType::glass_cracked && event.type != EventType::glass_broken);
    });
    return events;
}

void shoot(Trial& trial, int index, float energy_j) {
    const Pane& target = stock_car()->panes[index];
    const Vec3 point_m = trial.view().pose.to_world(target.centre_m);
    or_fail(apply_hit(trial.world(), trial.car(), {point_m, -target.normal, energy_j, 0, 0.005F}));
    trial.play(trial.world().tick_s());
}

TEST(Glass, ASideHitAt70BreaksTheStruckSideOfEveryCarUnderEveryModel) {
    for (const char* name : {"sedan", "hatchback", "pickup", "van"}) {
        for (const DamageModel model : {DamageModel::lattice, DamageModel::dent, DamageModel::swap}) {
            SCOPED_TRACE(testing::Message() << name << ' ' << static_cast<int>(model));
            Trial trial(crash_scene({CrashTest::side, mps(70), stock_car(name), {}, {.model = model}}));
            const Quat stance = trial.view().pose.rotation;
            trial.play(0.25F);
            int on_struck_side = 0;
            for (const Event& event : glass_events(trial)) {
                const bool faces_it = (stance * stock_car(name)->panes[event.index].normal).z < -0.7F;
                on_struck_side += event.type == EventType::glass_broken && faces_it ? 1 : 0;
            }
            EXPECT_GT(on_struck_side, 0);
            EXPECT_GE(pieces_of(trial.world(), DebrisKind::shard).size(), 18U);
        }
    }
}

TEST(Glass, ARolloverBreaksItByBendingTheRoof) {
    Trial trial(crash_scene({CrashTest::rollover, mps(60), stock_car()}));
    trial.play(2.5F);
    EXPECT_GT(count_panes(trial, PaneState::shattered), 0);
    EXPECT_NE(pane(trial, first_pane(PaneKind::windscreen)).state, PaneState::intact);
}

TEST(Glass, SurvivesASideswipeAndAHardLanding) {
    const float half_width_m = stock_car()->bounds_m.high.x;
    Trial swipe(yard({car_at({-half_width_m - 0.4F, 0, 0}, yawed(5) * Vec3(0, 0, mps(90)), yawed(5))},
                     {fixed(Box{{1, 3, 200}}, {0.5F, 1.5F, 90})}));
    Trial landing(yard({car_at({0, 5, 0}, {0, 0, 15})}));
    for (Trial* trial : {&swipe, &landing}) {
        trial->play(1.5F);
        EXPECT_GT(std::ranges::count(trial->events, EventType::impact, &Event::type), 0);
        EXPECT_TRUE(trial->view().panes.empty());
    }
}

TEST(Glass, AThrownBrickBreaksOnlyThePaneThatItHits) {
    const int side = first_pane(PaneKind::side);
    const Pane& target = stock_car()->panes[side];
    const SceneProp brick{
        {Box{Vec3(0.1F)}, {{target.centre_m + 0.3F * target.normal}, -8.0F * target.normal}, Motion::dynamic, 2}};
    Trial trial(yard({car_at(Vec3(0))}, {brick}));
    trial.play(0.2F);
    EXPECT_EQ(pane(trial, side).state, PaneState::shattered);
    EXPECT_EQ(glass_events(trial).size(), 1U);
}

TEST(Glass, AWindscreenCracksFirstAndCrazesWithEachBlow) {
    const int windscreen = first_pane(PaneKind::windscreen);
    Trial trial(yard({car_at(Vec3(0))}));
    shoot(trial, windscreen, 500);
    const PaneView first = pane(trial, windscreen);
    EXPECT_EQ(first.state, PaneState::cracked);
    EXPECT_LT(glm::distance(first.crack_m, stock_car()->panes[windscreen].centre_m), 0.15F);
    EXPECT_TRUE(pieces_of(trial.world(), DebrisKind::shard).empty());
    shoot(trial, windscreen, 500);
    EXPECT_GT(pane(trial, windscreen).crazing, first.crazing);
    shoot(trial, windscreen, 20'000);
    trial.play(0.05F);
    EXPECT_EQ(pane(trial, windscreen).state, PaneState::shattered);
    std::vector<EventType> story;
    for (const Event& event : glass_events(trial)) {
        if (event.index == windscreen) story.push_back(event.type);
    }
    EXPECT_EQ(story, (std::vector{EventType::glass_cracked, EventType::glass_broken}));
}

TEST(Glass, ShardsStartJustOutsideThePaneHoweverTheCarIsTurned) {
    const int side = first_pane(PaneKind::side);
    const Pane& built = stock_car()->panes[side];
    Trial trial(yard({car_at({40, 20, -7}, Vec3(0), yawed(130) * trig::rotation({0, 0, 1}, 2))}),
                {.world = {.tick_s = 1.0F / 240}});
    or_fail(break_pane(trial.world(), trial.car(), side));
    trial.play(1.0F / 240);
    const auto shards = pieces_of(trial.world(), DebrisKind::shard);
    EXPECT_EQ(std::ssize(shards), std::clamp(std::lround(180 * built.area_m2), 18L, 72L));
    Vec3 mean_m(0);
    for (const DebrisPiece& shard : shards)
        mean_m += trial.view().pose.to_local(shard.position_m) / static_cast<float>(shards.size());
    EXPECT_NEAR(glm::dot(mean_m - built.centre_m, built.normal), 0.035F, 0.01F);
    EXPECT_LT(glm::distance(mean_m, built.centre_m), 0.12F);
}

TEST(Glass, APaneInAnOpenDoorBreaksWhereItIs) {
    const int side = first_pane(PaneKind::side);
    const Pane& built = stock_car()->panes[side];
    Trial trial(yard({car_at(Vec3(0))}));
    or_fail(open_part(trial.world(), trial.car(), built.part));
    trial.play(1.5F);
    const Pose door = trial.view().pose * trial.view().parts.at(built.part).pose;
    const Vec3 centre_m = door.to_world(built.centre_m);
    ASSERT_GT(glm::distance(centre_m, built.centre_m), 0.3F);
    or_fail(apply_hit(trial.world(), trial.car(), {centre_m, door.rotation * -built.normal, 500, 0, 0.005F}));
    trial.play(trial.world().tick_s());
    ASSERT_EQ(pane(trial, side).state, PaneState::shattered);
    for (const DebrisPiece& shard : pieces_of(trial.world(), DebrisKind::shard))
        EXPECT_NEAR(glm::dot(door.to_local(shard.position_m) - built.centre_m, built.normal), 0.05F, 0.07F);
}

TEST(Glass, ANewPaneMakesTheCarAsNew) {
    Trial broken(yard({car_at(Vec3(0))}));
    Trial untouched(yard({car_at(Vec3(0))}));
    or_fail(break_pane(broken.world(), broken.car(), 0));
    for (Trial* trial : {&broken, &untouched}) trial->play(0.1F);
    EXPECT_EQ(count_panes(broken, PaneState::shattered), 1);
    EXPECT_NE(broken.world().state_hash(), untouched.world().state_hash());
    or_fail(replace_pane(broken.world(), broken.car(), 0));
    EXPECT_TRUE(broken.view().panes.empty());
    EXPECT_EQ(broken.world().state_hash(), untouched.world().state_hash());
}

TEST(Glass, ANewPaneLastsInABentFrame) {
    Trial trial(crash_scene({CrashTest::pole, mps(50), stock_car()}));
    trial.play(1);
    ASSERT_GT(count_panes(trial, PaneState::shattered), 0);
    for (int index = 0; index < std::ssize(stock_car()->panes); ++index)
        or_fail(replace_pane(trial.world(), trial.car(), index));
    const std::uint32_t revision = trial.view().shape_revision;
    or_fail(apply_hit(trial.world(), trial.car(), {trial.view().pose.to_world({0, 0.5F, 2.3F}), {}, 5000}));
    trial.play(0.3F);
    EXPECT_NE(trial.view().shape_revision, revision);
    EXPECT_TRUE(trial.view().panes.empty());
}

TEST(Glass, AnInvulnerableCarKeepsIt) {
    Trial trial(crash_scene({CrashTest::side, mps(70), stock_car(), {}, {.mode = DamageMode::invulnerable}}));
    or_fail(break_pane(trial.world(), trial.car(), 0));
    trial.play(0.3F);
    EXPECT_TRUE(glass_events(trial).empty());
}

TEST(Glass, RefusesAStaleCarAndAMissingPane) {
    Trial trial(yard({car_at(Vec3(0))}));
    EXPECT_FALSE(pane_status(trial.world(), {99}, 0));
    EXPECT_FALSE(replace_pane(trial.world(), trial.car(), -1));
    const Status refused = break_pane(trial.world(), trial.car(), 99);
    ASSERT_FALSE(refused);
    EXPECT_TRUE(refused.error().message.starts_with("there is no pane 99"));
}

} // namespace
} // namespace crumple::test

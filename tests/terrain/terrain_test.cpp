#include "core/random.hpp"
#include "support/folders.hpp"
#include "support/stock_car.hpp"
#include "town.hpp"

#include <crumple/tools/crash.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace crumple::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

Vec2 somewhere(Random& random, float reach_m) {
    const float x_m = random.between(-reach_m, reach_m);
    return {x_m, random.between(-reach_m, reach_m)};
}

template <class Outcome>
void expect_refusal(const Outcome& outcome, const std::string& words) {
    ASSERT_FALSE(outcome) << words;
    EXPECT_NE(outcome.error().message.find(words), std::string::npos) << outcome.error().message;
}

TEST(Streets, HaveARoadSolidCurbsAndRaisedSidewalks) {
    const Town town(one_street());
    for (const auto& [x_m, height_m, surface] :
         {std::tuple(3.9F, 0.0F, SurfaceId::tarmac), std::tuple(4.05F, 0.13F, SurfaceId::concrete),
          std::tuple(-6.0F, 0.12F, SurfaceId::concrete), std::tuple(12.0F, 0.0F, SurfaceId::grass)}) {
        EXPECT_NEAR(town.probe({x_m, 5.2F}).height_m, height_m, 0.003F) << x_m;
        EXPECT_EQ(town.probe({x_m, 5.2F}).surface, surface) << x_m;
    }
}

TEST(Streets, LeaveACrossroadsClear) {
    TerrainDef def = one_street();
    def.streets.push_back({.road = {{-30, 4}, {30, 16}, 8}});
    const Town town(def);
    for (int step = -100; step <= 100; ++step) {
        const float x_m = 0.1F * static_cast<float>(step);
        EXPECT_NEAR(town.probe({x_m, 10 + 0.2F * x_m}).height_m, 0, 0.003F) << x_m;
        EXPECT_NEAR(town.probe({2, 10 + x_m}).height_m, 0, 0.003F) << x_m;
    }
}

TEST(Craters, CollideAsTheyAreViewedAtOnceAndAcrossTiles) {
    Random random(1);
    TerrainDef def = square_of(SurfaceId::tarmac);
    for (int sample = 0; sample < 129 * 129; ++sample) def.heights_m.push_back(random.between(0, 0.1F));
    Town town(def);
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        const Vec2 centre_m = seed == 0 ? Vec2(0) : somewhere(random, 7);
        town.dig({centre_m, random.between(0.5F, 5), 0, seed}, Digging::replayed);
        const auto ground = town.world.frame().terrain->ground;
        for (int probe = 0; probe < 400; ++probe) {
            Vec2 at_m = somewhere(random, 12);
            if (probe % 2 == 0) at_m[probe / 2 % 2] *= 0.05F;
            ASSERT_NEAR(town.probe(at_m).height_m, ground->height_at_m(at_m), 0.012F)
                << seed << " " << at_m.x << " " << at_m.y;
        }
    }
}

TEST(Craters, AddUpAndGripLikeDirtFromTenCentimetres) {
    Town town(one_street());
    const Crater shallow{{0, 10}, 3, 0.05F, 1};
    town.dig(shallow, Digging::replayed);
    EXPECT_FLOAT_EQ(*terrain_height_m(town.world, {0, 10}), -0.05F);
    EXPECT_EQ(town.probe({0.2F, 10.2F}).surface, SurfaceId::tarmac);
    town.dig(shallow, Digging::replayed);
    EXPECT_FLOAT_EQ(*terrain_height_m(town.world, {0, 10}), -0.1F);
    EXPECT_EQ(town.probe({0.2F, 10.2F}).surface, SurfaceId::dirt);
    const auto plan = town.world.frame().terrain->ground->plan;
    EXPECT_EQ(plan->look(plan->cell_at({0.2F, 10.2F})), SurfaceId::tarmac);
    for (int again = 0; again < 3; ++again) town.dig({{0, 10}, 3, 6}, Digging::replayed);
    EXPECT_FLOAT_EQ(*terrain_height_m(town.world, {0, 10}), -greatest_depth_m);
}

// On one unbroken height field such a box loses up to 0.7 m/s in a tick. An open border takes 10 m/s.
TEST(Craters, LeaveNoEdgeBetweenTilesForASlidingBodyToCatchOn) {
    Town town(square_of(SurfaceId::tarmac));
    town.dig({{0, 5}, 3}, Digging::replayed);
    for (int trial = 0; trial < 20; ++trial) {
        const Vec3 start_m(-4 - 0.0125F * static_cast<float>(trial), 0.24F, -1);
        const BodyId box = town.host->add_loose_body(Box{{1, 0.5F, 1}}, 100, {{start_m}, {14, 0, 0}});
        town.play(0.1F);
        for (int tick = 0; tick < 25; ++tick) {
            const float before_mps = town.host->state(box).velocity_mps.x;
            town.world.step();
            const BodyState state = town.host->state(box);
            ASSERT_GT(state.velocity_mps.x, before_mps - 1) << trial << " at " << state.pose.position_m.x;
            ASSERT_LT(state.velocity_mps.y, 0.4F);
        }
        EXPECT_GT(town.host->state(box).pose.position_m.x, 1.5F);
        town.host->remove_body(box);
    }
}

TEST(Craters, DropWhatSleepsAboveThemAndWakeNothingElse) {
    Town town(square_of(SurfaceId::tarmac));
    town.dig({{-9, 0}, 2, 0, 3});
    const CarId car = or_fail(town.world.add_car({stock_car(), {{{6, 0, 3}}}}));
    const BodyId bystander = town.host->add_loose_body(Box{}, 50, {{{14, 0.5F, 14}}});
    town.play(8);
    ASSERT_TRUE(town.world.status(car)->asleep && is_rubble_at_rest(town.world));
    const RubblePiece slab = town.rubble().front();
    town.dig({{6, 3}, 5, 2}, Digging::replayed);
    town.dig({{slab.pose.position_m.x, slab.pose.position_m.z}, 3, 1.5F}, Digging::replayed);
    EXPECT_TRUE(town.host->is_asleep(bystander));
    town.play(1);
    EXPECT_LT(town.world.status(car)->state.pose.position_m.y, -1);
    EXPECT_LT(town.rubble().front().pose.position_m.y, slab.pose.position_m.y - 1);
}

TEST(Craters, RefuseBadInputAndChangeNothing) {
    Town town(one_street());
    const std::uint64_t hash = town.world.state_hash();
    for (const float radius_m : {0.0F, -3.0F, 21.0F, 1e30F, infinity, not_a_number}) {
        expect_refusal(dig_crater(town.world, {{0, 0}, radius_m}), "radius");
        expect_refusal(blast(town.world, {{0, 0, 0}, radius_m}), "radius");
    }
    for (const float x_m : {33.0F, -1e30F, infinity, not_a_number})
        expect_refusal(dig_crater(town.world, {{x_m, 0}}), "on the terrain");
    for (const float depth_m : {-1.0F, 13.0F, not_a_number})
        expect_refusal(dig_crater(town.world, {{0, 0}, 3, depth_m}), "depth");
    expect_refusal(blast(town.world, {{not_a_number, 0, 0}}), "point");
    expect_refusal(blast(town.world, {{0, 0, 0}, 3, not_a_number}), "strength");
    EXPECT_FALSE(or_fail(blast(town.world, {{50, 0, 0}})).dug);
    EXPECT_FALSE(or_fail(blast(town.world, {{0, 4, 0}})).dug);
    EXPECT_EQ(town.world.state_hash(), hash);
    EXPECT_TRUE(town.dig({{32, -32}, 20}).dug);
}

TEST(Terrain, RefusesBadDefinitionsAndLeavesTheHostEmpty) {
    const auto host = JoltHost::create({.body_limit = 64});
    World world(*host);
    expect_refusal(dig_crater(world, {}), "no terrain");
    expect_refusal(add_terrain(world, {.tiles = {65, 1}}), "64 tiles");
    expect_refusal(add_terrain(world, {.surface = SurfaceId::oil}), "patch");
    expect_refusal(add_terrain(world, {.heights_m = {0}}), "66049 samples");
    expect_refusal(add_terrain(world, {.streets = {StreetDef{.road = {{0, 0}, {not_a_number, 0}}}}}),
                   "street 1: its ends");
    expect_refusal(add_terrain(world, {.markings = std::vector<Marking>(33)}), "more than 32");
    expect_refusal(add_terrain(world, {.tiles = {9, 9}}), "no room");
    std::vector<BodyId> left;
    host->find_bodies({Vec3(-1000), Vec3(1000)}, left);
    EXPECT_TRUE(left.empty());
    ASSERT_TRUE(add_terrain(world, one_street()));
    expect_refusal(add_terrain(world, one_street()), "already");
}

TEST(Slabs, AreThePavementOfTheRingAndFlyOutwardAndUpward) {
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        Town town(one_street());
        const Crater crater{{4.5F, 0.3F * static_cast<float>(seed)}, 3, 0, seed};
        const CraterOutcome outcome = town.dig(crater);
        EXPECT_TRUE(outcome.slabs >= 15 && outcome.slabs <= 40) << outcome.slabs;
        const std::vector<RubblePiece> before = town.rubble();
        town.play(0.1F);
        const std::vector<RubblePiece> after = town.rubble();
        ASSERT_EQ(std::ssize(after), outcome.slabs + outcome.curb_pieces);
        for (std::size_t index = 0; index < after.size(); ++index) {
            const RubblePiece& piece = after[index];
            const Vec3 at_m = piece.pose.position_m;
            const float out_m = glm::distance(piece.home_m, crater.centre_m);
            EXPECT_GT(at_m.y, before[index].pose.position_m.y);
            EXPECT_GT(glm::distance(Vec2(at_m.x, at_m.z), crater.centre_m), out_m);
            float width_m = 0;
            for (int pair = 0; pair < piece.corners * piece.corners; ++pair)
                width_m = std::max(width_m, glm::distance(piece.outline_m[pair / piece.corners],
                                                          piece.outline_m[pair % piece.corners]));
            EXPECT_TRUE(width_m >= (piece.paving == Paving::none ? 0.9F : 0.2999F) && width_m <= 1.2001F) << width_m;
            if (piece.paving == Paving::none) continue;
            EXPECT_TRUE(out_m >= 1.199F && out_m <= 3.601F && piece.home_m.x < 7);
            EXPECT_EQ(piece.thickness_m, piece.home_m.x < 4 ? 0.13F : 0.1F);
        }
    }
}

TEST(Slabs, FollowTheTierAndStopAtTheWorldsLimit) {
    EXPECT_EQ(Town(square_of(SurfaceId::grass)).dig({}).slabs, 0);
    EXPECT_EQ(Town(square_of(SurfaceId::tarmac)).dig({{0, 0}, 6}).slabs, 40);
    EXPECT_EQ(Town(square_of(SurfaceId::tarmac), DetailTier::medium).dig({{0, 0}, 6}).slabs, 24);
    for (const auto& [tier, limit] : {std::pair(DetailTier::low, 480U), std::pair(DetailTier::high, 3000U)}) {
        Town town({{0, 0, 0}, {6, 6}, SurfaceId::concrete}, tier);
        for (int plot = 0; plot < 100; ++plot) town.dig({5.0F + 9.0F * Vec2(glm::ivec2(plot % 10, plot / 10))});
        EXPECT_EQ(town.rubble().size(), limit);
        EXPECT_EQ(town.world.frame().terrain->rubble.front()->crater, craters(town.world).front());
    }
}

TEST(Slabs, AreTheSameForOneSeedAndComeToRestOnTheGround) {
    Town first(one_street());
    Town second(one_street());
    Town other(one_street());
    for (Town* town : {&first, &second, &other}) {
        town->dig({{2, 0}, 3, 0, town == &other ? 8U : 7U});
        // Looking changes nothing.
        for (int tick = 0; tick < 600; ++tick) {
            town->world.step();
            if (town == &first) town->world.frame();
        }
    }
    EXPECT_EQ(first.world.state_hash(), second.world.state_hash());
    EXPECT_NE(first.rubble().back().home_m, other.rubble().back().home_m);
    ASSERT_TRUE(is_rubble_at_rest(first.world));
    EXPECT_EQ(first.world.frame().terrain, first.world.frame().terrain);
    for (const RubblePiece& piece : first.rubble()) {
        const Vec3 at_m = piece.pose.position_m;
        EXPECT_GT(at_m.y, *terrain_height_m(first.world, {at_m.x, at_m.z}));
    }
}

TEST(Slabs, CanBeDrivenOverFromTheLargestToTheSmallest) {
    for (const std::size_t index : {0, 39}) {
        Town town(square_of(SurfaceId::tarmac));
        town.dig({{0, 0}, 6, 0, 2});
        town.play(0.3F);
        town.move_slab(index, {{{25 + stock_car()->wheels[0].centre_m.x, 0.065F, 4}}});
        const CarId car = or_fail(town.world.add_car({stock_car(), {{{25, 0, 0}}, {0, 0, 5}}}));
        float highest_m = 0;
        for (int tick = 0; tick < 120; ++tick) {
            town.world.step();
            const WheelView wheel = town.world.view(car)->wheels[0];
            if (wheel.on_ground) highest_m = std::max(highest_m, wheel.contact_m.y);
        }
        EXPECT_GT(highest_m, 0.1F) << index;
        EXPECT_GT(town.world.status(car)->state.pose.position_m.z, 6.5F) << index;
    }
}

TEST(Slabs, DentACarThatTheyFallOn) {
    Town town(square_of(SurfaceId::tarmac));
    town.dig({{0, 0}, 8, 0, 4});
    town.play(0.3F);
    town.move_slab(0, {{{28, 6, 29.5F}}, {0, -5, 0}});
    const CarId car = or_fail(town.world.add_car({stock_car(), {{{28, 0, 28}}}}));
    town.play(1.2F);
    EXPECT_LT(town.world.status(car)->health.overall, 1);
}

TEST(Curbs, BreakOnlyInsideTheCraterAndPiecesGoOneByOne) {
    TerrainDef def = one_street();
    for (const float z_m : {2.3F, 2.5F, 6.0F}) def.pieces.push_back({Cylinder{0.05F, 1}, {{4.2F, 0.6F, z_m}}});
    Town town(def);
    const CraterOutcome outcome = town.dig({{4.2F, 0}, 3, 0, 5});
    EXPECT_TRUE(outcome.curb_pieces >= 5 && outcome.curb_pieces <= 8) << outcome.curb_pieces;
    EXPECT_LT(town.probe({4.1F, -1.5F}).height_m, -0.3F);
    for (const Vec2 at_m : {Vec2(4.1F, 4.3F), Vec2(4.1F, -4.3F), Vec2(-4.1F, 0.3F)})
        EXPECT_NEAR(town.probe(at_m).height_m, 0.13F, 0.003F);
    const std::vector<PropView> props = town.world.frame().props;
    ASSERT_EQ(props.size(), 2U);
    EXPECT_LT(props[0].pose.position_m.y, 0.45F);
    EXPECT_EQ(props[1].pose.position_m.y, 0.6F);
    EXPECT_LT(town.probe({4.2F, 2.3F}).height_m, 0);
}

TEST(Craters, RaiseAnEventAndReplayToTheSameGround) {
    Town live(one_street());
    Town replayed(one_street());
    const CraterOutcome outcome = or_fail(blast(live.world, {{3, 0, 1}}));
    live.world.step();
    ASSERT_EQ(live.world.events().size(), 1U);
    const Event event = live.world.events().front();
    EXPECT_TRUE(event.type == EventType::crater && event.slabs == outcome.slabs &&
                event.curb_pieces == outcome.curb_pieces && !event.is_old);
    or_fail(blast(live.world, {{0, 1, 3}, 4}));
    for (const Crater& crater : craters(live.world)) replayed.dig(crater, Digging::replayed);
    replayed.world.step();
    EXPECT_TRUE(replayed.world.events().size() == 2 && replayed.world.events().front().is_old);
    EXPECT_TRUE(replayed.rubble().empty());
    Random random(2);
    for (int probe = 0; probe < 500; ++probe) {
        const Vec2 at_m = somewhere(random, 8);
        ASSERT_EQ(live.probe(at_m).height_m, replayed.probe(at_m).height_m);
    }
}

TEST(Blasts, ShoveAndDamageWhatIsNearWithOrWithoutTerrain) {
    Scene scene{.props = {flat_ground(), {{Box{}, {{{-3, 0.5F, 0}}}, Motion::dynamic, 50}}}};
    for (const float x_m : {2.5F, 12.0F}) scene.cars.push_back({{stock_car(), {{{x_m, 0, 0}}}}});
    const auto simulation = or_fail(Simulation::create(scene));
    World& world = simulation->world();
    const auto status = [&](int car) { return *world.status(simulation->cars()[car]); };
    EXPECT_FALSE(or_fail(blast(world, {})).dug);
    world.step();
    EXPECT_GT(status(0).state.velocity_mps.x, 2);
    EXPECT_GT(status(0).state.velocity_mps.y, 1);
    EXPECT_LT(simulation->host().state(simulation->props()[1]).velocity_mps.x, -2);
    for (int tick = 0; tick < 5; ++tick) world.step();
    EXPECT_LT(status(0).health.sides[static_cast<int>(Side::right)], 0.95F);
    EXPECT_EQ(status(1).health.overall, 1);
    EXPECT_NEAR(status(1).state.velocity_mps.x, 0, 0.01F);
}

TEST(Blasts, ShoveACarInTheMiddleOfACrash) {
    Town town(square_of(SurfaceId::grass));
    town.host->add_fixed_body(Box{{6, 4, 1}}, {{0, 1, 3.5F}}, 0);
    const CarId car = or_fail(town.world.add_car({stock_car(), {{}, {0, 0, 10}}}));
    for (int tick = 0; tick < 30 && !town.world.status(car)->lattice_live; ++tick) town.world.step();
    ASSERT_TRUE(town.world.status(car)->lattice_live);
    or_fail(blast(town.world, {{-2.5F, 0, 0}}));
    town.world.step();
    EXPECT_GT(town.world.status(car)->state.velocity_mps.x, 2);
}

TEST(CraterScene, DigsTwoCratersAndDrivesACarIntoOne) {
    const Recording recording =
        or_fail(record_scene(or_fail(read_scene(source_folder() / "scenes/craters.toml", stock_folder()))));
    std::vector<Event> dug;
    std::ranges::copy_if(recording.events, std::back_inserter(dug),
                         [](const Event& event) { return event.type == EventType::crater; });
    ASSERT_EQ(dug.size(), 2U);
    EXPECT_GT(dug[0].slabs, 10);
    EXPECT_GT(dug[1].curb_pieces, 3);
    const Vec3 end_m = recording.cars[0].after.pose.position_m;
    EXPECT_LT(glm::distance(end_m, dug[0].point_m), 3);
    EXPECT_LT(end_m.y, -0.1F);
    EXPECT_EQ(recording.cars[0].status.inverted_cells, 0);
}

} // namespace
} // namespace crumple::test

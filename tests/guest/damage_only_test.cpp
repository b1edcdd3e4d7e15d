#include "../scene/yard.hpp"
#include "core/geometry.hpp"
#include "support/program.hpp"

#include <crumple/car_file.hpp>
#include <crumple/damage_only.hpp>
#include <crumple/hits.hpp>
#include <crumple/paint.hpp>
#include <crumple/parts.hpp>
#include <crumple/repair.hpp>
#include <crumple/saves.hpp>
#include <crumple/traffic.hpp>

namespace crumple::test {
namespace {

// A game with one car, whose rigid body stops dead at whatever it meets.
struct Game {
    explicit Game(const DamageOnlyDef& def = {}, DamageModel model = DamageModel::lattice, const Pose& start = {})
        : damage(or_fail(DamageOnly::create(def))),
          car(or_fail(damage->add_car({stock_car(), {start}, {}, {.model = model}}))),
          pose(start) {}

    void tick(Vec3 velocity_mps = Vec3(0)) {
        pose.position_m += velocity_mps * damage->world().tick_s();
        or_fail(damage->report_state(car, {pose, velocity_mps}));
        damage->step();
        events.insert(events.end(), damage->events().begin(), damage->events().end());
    }
    void wait(int ticks) {
        for (; ticks > 0; --ticks) tick();
    }
    // The point is in the car's frame.
    void crash(Vec3 velocity_mps, ContactReport contact) {
        for (int run_up = 0; run_up < 3; ++run_up) tick(velocity_mps);
        contact.point_m = pose.to_world(contact.point_m);
        or_fail(damage->report_contact(car, contact));
        wait(3);
    }
    void hit_wall(float kmh) { crash({0, 0, mps(kmh)}, {nose_m(), {0, 0, -1}, 7}); }
    static Vec3 nose_m() { return {0, 0.55F, stock_car()->bounds_m.high.z}; }

    CarView view() const { return *damage->world().view(car); }
    float crush_m() const { return scene::measure_crush(stock_car()->lattice, view().nodes_m).residual_m; }
    int count(EventType type) const { return static_cast<int>(std::ranges::count(events, type, &Event::type)); }

    std::unique_ptr<DamageOnly> damage;
    CarId car;
    Pose pose;
    std::vector<Event> events;
};

int part_of(PartKind kind) {
    const std::vector<Part>& parts = stock_car()->parts;
    return static_cast<int>(std::ranges::find(parts, kind, &Part::kind) - parts.begin());
}

TEST(DamageOnly, AWallLeavesTheCorridorsCrush) {
    for (const auto& [kmh, low_m, high_m] : {std::array{8.0F, 0.0F, 0.02F}, std::array{20.0F, 0.05F, 0.16F},
                                             std::array{40.0F, 0.2F, 0.42F}, std::array{56.0F, 0.33F, 0.6F}}) {
        Game game;
        game.hit_wall(kmh);
        std::cout << kmh << " km/h: " << game.crush_m() << " m\n";
        EXPECT_GE(game.crush_m(), low_m) << kmh;
        EXPECT_LE(game.crush_m(), high_m) << kmh;
        ASSERT_EQ(game.count(EventType::impact), 1);
        EXPECT_EQ(game.events.front().other_body.value, 7U);
        EXPECT_EQ(game.view().pose.position_m, game.pose.position_m);
    }
}

TEST(DamageOnly, ACrashMarksPaintBendsWheelsShedsDebrisAndCanBeRepaired) {
    Game game;
    game.hit_wall(90);
    game.wait(240);
    EXPECT_NE(game.view().paint, nullptr);
    EXPECT_EQ(count_spikes(game.view()), 0);
    EXPECT_GT(game.count(EventType::part_detached), 0);
    EXPECT_GT(game.count(EventType::lamp_broken), 0);
    EXPECT_LT(game.damage->wheel(game.car, 0)->shift_m.z, -0.02F);
    const std::vector<DebrisPiece> debris = game.damage->debris();
    EXPECT_GT(debris.size(), 20U);
    for (const DebrisPiece& piece : debris) EXPECT_NEAR(piece.position_m.y, 0, 0.05F);

    or_fail(repair_all(game.damage->world(), game.car));
    game.wait(2);
    EXPECT_TRUE(game.view().nodes_m.empty());
    EXPECT_EQ(game.damage->wheel(game.car, 0)->shift_m, Vec3(0));
}

TEST(DamageOnly, ASavedWreckGoesOntoAPooledCar) {
    Game game;
    game.hit_wall(56);
    World& world = game.damage->world();
    const float crush_m = game.crush_m();
    const Bytes saved = or_fail(encode_damage(world, game.car));
    or_fail(return_to_pool(world, game.car));
    game.car = or_fail(game.damage->add_car({stock_car(), {game.pose}}));
    EXPECT_EQ(pooled_count(world, stock_car()), 0);
    EXPECT_EQ(car_motion(world, game.car), CarMotion::mirrored);
    EXPECT_EQ(game.crush_m(), 0);
    or_fail(restore_damage(world, game.car, saved));
    game.wait(10);
    EXPECT_NEAR(game.crush_m(), crush_m, 0.005F);
}

TEST(DamageOnly, ABlowIsCountedOnceHoweverManyStepsAndPointsItTakes) {
    Game at_once;
    at_once.hit_wall(56);
    Game slowly;
    slowly.tick({0, 0, mps(56)});
    for (const float kmh : {56.0F, 52.0F, 20.0F, 0.0F, 0.0F}) {
        for (const float x_m : {-0.8F, 0.8F}) {
            const Vec3 point_m = slowly.pose.to_world(Game::nose_m() + Vec3(x_m, 0, 0));
            or_fail(slowly.damage->report_contact(slowly.car, {point_m, {0, 0, -1}}));
        }
        slowly.tick({0, 0, mps(kmh)});
    }
    EXPECT_EQ(slowly.count(EventType::impact), 1);
    EXPECT_NEAR(slowly.crush_m(), at_once.crush_m(), 0.2F * at_once.crush_m());

    Game told;
    told.crash(Vec3(0), {.point_m = Game::nose_m(), .normal = {0, 0, -1}, .energy_j = at_once.events[0].energy_j});
    EXPECT_NEAR(told.crush_m(), at_once.crush_m(), 0.01F);
}

TEST(DamageOnly, TwoCarsHeadOnAreEachOthersWall) {
    Game wall;
    wall.hit_wall(56);
    Game game;
    const Vec3 velocity_mps(0, 0, mps(56));
    game.tick(velocity_mps);
    const Vec3 point_m = game.pose.to_world(Game::nose_m());
    const Pose facing{{0, 0, point_m.z + Game::nose_m().z}, yawed(180)};
    const CarId other = or_fail(game.damage->add_car({stock_car(), {facing, -velocity_mps}}));
    or_fail(game.damage->report_contact(game.car, {point_m, {0, 0, -1}, 0, other, {}, 0, {}, flat_hit_radius_m}));
    or_fail(game.damage->report_contact(other, {point_m, {0, 0, 1}, 0, game.car, {}, 0, {}, flat_hit_radius_m}));
    or_fail(game.damage->report_state(other, {facing}));
    game.wait(2);
    EXPECT_EQ(game.count(EventType::impact), 2);
    EXPECT_EQ(game.events[0].other_car, other);
    EXPECT_NEAR(game.crush_m(), wall.crush_m(), 0.02F);
}

TEST(DamageOnly, DentsAndSwapsAsWell) {
    for (const DamageModel model : {DamageModel::dent, DamageModel::swap}) {
        Game game({}, model);
        game.hit_wall(56);
        const Health health = game.damage->world().status(game.car)->health;
        EXPECT_LT(health.sides[static_cast<int>(Side::front)], 0.9F);
        EXPECT_GT(health.sides[static_cast<int>(Side::rear)], 0.95F);
        EXPECT_EQ(game.view().dents != nullptr, model == DamageModel::dent);
    }
}

TEST(DamageOnly, SlidingAlongAWallScrapes) {
    Game game;
    for (int tick = 0; tick < 30; ++tick) {
        const Vec3 side_m = game.pose.to_world({stock_car()->bounds_m.high.x, 0.6F, 0});
        or_fail(game.damage->report_contact(game.car, {side_m, {-1, 0, 0}}));
        game.tick({0, 0, 15});
    }
    EXPECT_GT(game.count(EventType::scrape), 0);
    EXPECT_NE(game.view().paint, nullptr);
    EXPECT_TRUE(game.view().nodes_m.empty());
}

TEST(DamageOnly, LostPartsComeToRestOnTheGamesGround) {
    const auto slope_m = [](Vec3 point_m) { return 3 + 0.05F * point_m.x; };
    Game game({.ground_under = slope_m}, DamageModel::lattice, {{0, 3, 0}});
    for (int part = 1; part < std::ssize(stock_car()->parts); ++part)
        or_fail(detach_part(game.damage->world(), game.car, part));
    game.wait(360);
    EXPECT_TRUE(are_parts_at_rest(game.damage->world()));
    for (int part = 1; part < std::ssize(stock_car()->parts); ++part) {
        const LoosePart loose = or_fail(game.damage->take_part(game.car, part));
        float lowest_m = infinity;
        for (const Vec3 point_m : loose.hull_m) {
            const Vec3 at_m = loose.state.pose.to_world(point_m);
            lowest_m = std::min(lowest_m, at_m.y - slope_m(at_m));
        }
        EXPECT_NEAR(lowest_m, 0, 0.06F) << part;
    }
}

TEST(DamageOnly, TheGameCanTakeALostPart) {
    Game game;
    const int door = part_of(PartKind::door);
    EXPECT_FALSE(game.damage->take_part(game.car, door));
    or_fail(detach_part(game.damage->world(), game.car, door));
    game.wait(3);
    const BodyState held{{{4, 5, 6}, yawed(30)}};
    EXPECT_FALSE(game.damage->report_part(game.car, door, held));
    const LoosePart loose = or_fail(game.damage->take_part(game.car, door));
    EXPECT_GE(loose.hull_m.size(), 4U);
    EXPECT_NEAR(loose.mass.mass_kg, stock_car()->parts[door].mass_kg, 1);
    or_fail(game.damage->report_part(game.car, door, held));
    game.wait(10);
    EXPECT_EQ(game.damage->part(game.car, door)->state, PartState::loose);
    EXPECT_EQ(game.damage->part(game.car, door)->pose.position_m, held.pose.position_m);
}

// Each engine's numbers are written out, so that the test does not rest on the conversion that it checks.
TEST(DamageOnly, TheSameCrashInUnityAndUnrealDamagesTheSameSide) {
    const float half = std::sqrt(0.5F);
    // Turned a quarter to its left, the car slides to its left into a post, which meets its left front door.
    Game own({.ground_height_m = 2}, DamageModel::lattice, {{10, 2, 20}, {half, 0, half, 0}});
    own.crash({0, 0, -12}, {.point_m = {0.9F, 0.6F, 0.5F}, .normal = {0, 0, 1}, .radius_m = 0.25F});
    Game unity({.conventions = Conventions::unity(), .ground_height_m = 2}, DamageModel::lattice,
               {{-10, 2, 20}, {half, 0, -half, 0}});
    unity.crash({0, 0, -12}, {.point_m = {-0.9F, 0.6F, 0.5F}, .normal = {0, 0, 1}, .radius_m = 0.25F});
    Game unreal({.conventions = Conventions::unreal(), .ground_height_m = 200}, DamageModel::lattice,
                {{2000, -1000, 200}, {half, 0, 0, -half}});
    unreal.crash({-1200, 0, 0}, {.point_m = {50, -90, 60}, .normal = {1, 0, 0}, .radius_m = 25});

    const std::vector<Vec3> nodes_m = own.view().nodes_m;
    for (Game* game : {&own, &unity, &unreal}) {
        const Health health = game->damage->world().status(game->car)->health;
        EXPECT_LT(health.sides[static_cast<int>(Side::left)], health.sides[static_cast<int>(Side::right)] - 0.2F);
        const std::vector<Vec3> its_m = game->view().nodes_m;
        ASSERT_EQ(its_m.size(), nodes_m.size());
        float apart_m = 0;
        for (std::size_t node = 0; node < its_m.size(); ++node)
            apart_m = std::max(apart_m, glm::distance(its_m[node], nodes_m[node]));
        EXPECT_LT(apart_m, 0.01F);
        game->wait(180);
    }
    const Vec3 point_m = own.events[0].point_m;
    EXPECT_LT(glm::distance(unity.events[0].point_m, Vec3(-point_m.x, point_m.y, point_m.z)), 1e-4F);
    EXPECT_LT(glm::distance(unreal.events[0].point_m, 100.0F * Vec3(point_m.z, -point_m.x, point_m.y)), 0.01F);
    EXPECT_NEAR(unreal.events[0].closing_speed_mps, 1200, 1);
    ASSERT_FALSE(unreal.damage->debris().empty());
    for (const DebrisPiece& piece : unreal.damage->debris()) EXPECT_NEAR(piece.position_m.z, 200, 5);
}

TEST(DamageOnly, TheOriginShiftsBetweenAReportAndItsStep) {
    Game plain;
    plain.hit_wall(56);
    Game game;
    game.tick({0, 0, mps(56)});
    or_fail(game.damage->report_contact(game.car, {game.pose.to_world(Game::nose_m()), {0, 0, -1}}));
    or_fail(game.damage->shift_origin({64, 8, 128}));
    game.pose.position_m -= Vec3(64, 8, 128);
    game.wait(240);
    EXPECT_NEAR(game.crush_m(), plain.crush_m(), 0.005F);
    ASSERT_FALSE(game.damage->debris().empty());
    for (const DebrisPiece& piece : game.damage->debris()) EXPECT_NEAR(piece.position_m.y, -8, 0.05F);
}

TEST(DamageOnly, RefusesBadInput) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_FALSE(DamageOnly::create({.conventions = {.up = SignedAxis::minus_z}}));
    EXPECT_FALSE(DamageOnly::create({.ground_height_m = nan}));
    Game game;
    const Vec3 back(0, 0, -1);
    for (const ContactReport& contact : std::initializer_list<ContactReport>{
             {Vec3(nan), back},
             {Vec3(500), back},
             {Game::nose_m(), Vec3(0)},
             {Game::nose_m(), back, 1U << 31U},
             {Game::nose_m(), back, 0, game.car},
             {Game::nose_m(), back, 0, CarId{99}},
             {Game::nose_m(), back, 0, {}, Vec3(nan)},
             {Game::nose_m(), back, 0, {}, Vec3(0), -1},
             {Game::nose_m(), back, 0, {}, Vec3(0), 0, nan},
             {Game::nose_m(), back, 0, {}, Vec3(0), 0, {}, 0.0F},
         })
        EXPECT_FALSE(game.damage->report_contact(game.car, contact));
    EXPECT_FALSE(game.damage->report_state(game.car, {{Vec3(nan)}}));
    EXPECT_FALSE(game.damage->report_state({99}, {}));
    EXPECT_FALSE(game.damage->wheel(game.car, 4));
    EXPECT_FALSE(game.damage->part(game.car, -1));
    // A car that goes between a report and its step takes the report with it.
    or_fail(game.damage->report_contact(game.car, {.point_m = Game::nose_m(), .normal = back, .energy_j = 5e4F}));
    game.damage->world().remove_car(game.car);
    game.damage->step();
    EXPECT_TRUE(game.damage->events().empty());
}

#ifdef DAMAGE_ONLY_EXAMPLE
TEST(DamageOnly, TheExampleCrashesJoltsOwnVehicle) {
    const ScratchFolder folder;
    or_fail(save_car(folder.path() / "sedan.crumple", *stock_car()));
    const Ran ran = run_program({DAMAGE_ONLY_EXAMPLE, "sedan.crumple"}, folder.path());
    ASSERT_EQ(ran.status, 0) << ran.errors;
    EXPECT_EQ(ran.errors, "");
    const auto figure = [&](const std::string& name) {
        return std::stof(ran.out.substr(ran.out.find(name) + name.size()));
    };
    std::cout << ran.out;
    EXPECT_NEAR(figure("speed_kmh"), 56, 1);
    EXPECT_GT(figure("crush_m"), 0.33F);
    EXPECT_LT(figure("crush_m"), 0.6F);
    EXPECT_GT(figure("debris"), 10);
}
#endif

} // namespace
} // namespace crumple::test

// Debris in a world.
#include "pieces.hpp"
#include "scene/yard.hpp"
#include "world/debris.hpp"
#include "world/debris_crumbs.hpp"
#include "world/debris_field.hpp"
#include "world/world_state.hpp"

#include <crumple/terrain.hpp>
#include <crumple/tools/crash.hpp>

namespace crumple::test {
namespace {

constexpr std::array every_model = {DamageModel::lattice, DamageModel::dent, DamageModel::swap};

std::size_t crumbs_after(CrashTest test, float kmh, const DamageSettings& damage = {}) {
    Trial trial(crash_scene({test, mps(kmh), stock_car(), {}, damage}));
    trial.play(0.2F);
    return pieces_of(trial.world(), DebrisKind::crumb).size();
}

// Drops them on to the square of 1 m under `over_m`.
void sprinkle(World& world, Vec3 over_m) {
    Random random(1);
    for (int piece = 0; piece < 50; ++piece) {
        const Vec3 position_m = over_m + Vec3{random.between(-0.5F, 0.5F), 0, random.between(-0.5F, 0.5F)};
        debris_field(WorldState::of(world)).add({DebrisKind::shard, position_m, position_m});
    }
}

void expect_settled_at(const World& world, float height_m) {
    const Frame frame = world.frame();
    EXPECT_EQ(frame.debris->settled->size(), 50U);
    for (const DebrisPiece& piece : *frame.debris->settled) EXPECT_NEAR(piece.position_m.y, height_m, 0.02F);
}

TEST(Crumbs, ASoftNoseBeginsToShedAt18KilojoulesAndTheCabinNever) {
    EXPECT_LT(breaking_energy_j(Region::bumper, 17'500), 10'000);
    EXPECT_GT(breaking_energy_j(Region::bumper, 18'500), 10'000);
    EXPECT_LT(breaking_energy_j(Region::cabin, 1e7F), 10'000);
    EXPECT_EQ(crumbs_after(CrashTest::wall, 15), 0U);
    EXPECT_GT(crumbs_after(CrashTest::wall, 22), 0U);
    EXPECT_EQ(crumbs_after(CrashTest::pole, 50), 0U);
}

TEST(Crumbs, AWallAt56ShedsThemUnderEveryDamageModel) {
    for (const DamageModel model : every_model) EXPECT_GT(crumbs_after(CrashTest::wall, 56, {.model = model}), 50U);
    EXPECT_EQ(crumbs_after(CrashTest::wall, 56, {.mode = DamageMode::invulnerable}), 0U);
}

TEST(Crumbs, LieOnTheRoadBeforeTheWall) {
    Trial trial(yard({car_at({0, 0, -3}, {0, 0, mps(56)})}, {wall_at(0, 0.02F)}));
    trial.play(0.3F);
    const std::size_t thrown = pieces_of(trial.world(), DebrisKind::crumb).size();
    trial.play(3.5F);
    const auto crumbs = pieces_of(trial.world(), DebrisKind::crumb);
    EXPECT_GE(crumbs.size(), thrown * 95 / 100);
    for (const DebrisPiece& crumb : crumbs) {
        EXPECT_NEAR(crumb.position_m.y, 0, 0.02F);
        EXPECT_TRUE(crumb.position_m.z < 0 || std::abs(crumb.position_m.x) > 6);
    }
}

TEST(Crumbs, ALandingOnTheNoseShedsNone) {
    Trial trial(yard({car_at({0, 3, 0}, {0, -12, 0}, trig::rotation({1, 0, 0}, pi / 2))}));
    trial.play(0.3F);
    EXPECT_TRUE(std::ranges::any_of(trial.events, [](const Event& event) { return event.energy_j > 50'000; }));
    EXPECT_TRUE(pieces_of(trial.world(), DebrisKind::crumb).empty());
}

TEST(Debris, NothingBreaksOrShedsInABump) {
    for (const char* name : {"sedan", "hatchback", "pickup", "van"}) {
        for (const CrashTest test : {CrashTest::wall, CrashTest::rear, CrashTest::side, CrashTest::pole}) {
            for (const DamageModel model : every_model) {
                SCOPED_TRACE(testing::Message() << name << ' ' << crash_test_names[static_cast<int>(test)] << ' '
                                                << static_cast<int>(model));
                Trial trial(crash_scene({test, mps(8), stock_car(name), {}, {.model = model}}));
                trial.play(0.3F);
                EXPECT_GT(std::ranges::count(trial.events, EventType::impact, &Event::type), 0);
                for (const CarView& car : trial.world().frame().cars) EXPECT_TRUE(car.panes.empty());
                for (const DebrisKind kind : {DebrisKind::shard, DebrisKind::crumb, DebrisKind::fastener})
                    EXPECT_TRUE(pieces_of(trial.world(), kind).empty());
            }
        }
    }
}

TEST(Debris, HardDrivingOverAKerbMakesNone) {
    SceneCar car = car_at({0, 0, 0}, {0, 0, mps(50)});
    car.script = {{0, {.throttle = 1}}, {1.5F, {.steer = 1, .handbrake = 1}}, {3, {.brake = 1}}};
    Trial trial(yard({car}, {fixed(Box{{20, 0.16F, 0.5F}}, {0, 0, 10})}));
    trial.play(5);
    EXPECT_TRUE(trial.view().panes.empty());
    EXPECT_EQ(trial.world().frame().debris, nullptr);
}

TEST(Debris, LandsOnPropsAndPassesThroughVehiclesAndPedestrians) {
    for (const BodyKind kind : {BodyKind::scenery, BodyKind::pedestrian, BodyKind::vehicle}) {
        Trial trial(yard({}, {fixed(Box{{4, 1, 4}}, {0, 0.5F, 0})}));
        trial.world().set_body_kind(trial.simulation().props()[1], kind);
        sprinkle(trial.world(), {0, 1.3F, 0});
        trial.play(2);
        expect_settled_at(trial.world(), kind == BodyKind::scenery ? 1 : 0);
    }
}

TEST(Debris, RidesAPropUntilItTipsOrGoes) {
    for (const bool tips : {true, false}) {
        SceneProp table = fixed(Box{{4, 0.1F, 4}}, {0, 0.95F, 0});
        table.body.motion = Motion::kinematic;
        Trial trial(yard({}, {table}));
        Host& host = trial.simulation().host();
        const BodyId body = trial.simulation().props()[1];
        sprinkle(trial.world(), {0, 1.2F, 0});
        trial.play(1.5F);
        host.set_state(body, {host.state(body).pose, {1, 2, 0}});
        trial.play(1);
        expect_settled_at(trial.world(), 3);
        if (tips) {
            host.set_state(body, {{host.state(body).pose.position_m, trig::rotation({0, 0, 1}, pi / 2)}});
        } else {
            host.remove_body(body);
        }
        trial.play(3);
        expect_settled_at(trial.world(), 0);
    }
}

TEST(Debris, FallsIntoACraterThatOpensUnderIt) {
    Trial trial(Scene{});
    or_fail(add_terrain(trial.world(), {.corner_m = {-16, 0, -16}, .tiles = {2, 2}}));
    sprinkle(trial.world(), {5, 0.3F, 5});
    trial.play(1.5F);
    expect_settled_at(trial.world(), 0);
    or_fail(dig_crater(trial.world(), {{5, 5}, 4}));
    trial.play(3);
    const auto pieces = pieces_of(trial.world());
    EXPECT_EQ(pieces.size(), 50U);
    for (const DebrisPiece& piece : pieces) {
        const Vec3 at_m = piece.position_m;
        EXPECT_LT(at_m.y, -0.5F);
        EXPECT_NEAR(at_m.y, terrain_height_m(trial.world(), {at_m.x, at_m.z}).value_or(0), 0.05F);
    }
}

TEST(Debris, ARoofSlidingOnTarmacSparksAndOnGrassDoesNot) {
    for (const SurfaceId surface : {SurfaceId::tarmac, SurfaceId::grass}) {
        const Vec3 start_m{0, stock_car()->bounds_m.high.y + 0.01F, 0};
        Trial trial(Scene{"", 1, {car_at(start_m, {0, 0, 20}, trig::rotation({0, 0, 1}, pi))}, {flat_ground(surface)}});
        trial.play(0.5F);
        EXPECT_EQ(pieces_of(trial.world(), DebrisKind::spark).empty(), surface == SurfaceId::grass);
        EXPECT_FALSE(pieces_of(trial.world(), DebrisKind::flake).empty());
        EXPECT_TRUE(trial.view().panes.empty());
    }
}

TEST(Debris, NeverChangesTheStateHash) {
    const auto hash_with = [](DetailTier detail, bool more) {
        Trial trial(crash_scene({CrashTest::side, mps(70), stock_car()}), {.world = {.detail = detail}});
        trial.play(0.5F, [&] {
            if (more) emit_fasteners(WorldState::of(trial.world()), {{0, 2, 0}});
        });
        EXPECT_FALSE(pieces_of(trial.world()).empty());
        if (more) clear_debris(trial.world());
        EXPECT_EQ(pieces_of(trial.world()).empty(), more);
        return trial.world().state_hash();
    };
    EXPECT_EQ(hash_with(DetailTier::low, false), hash_with(DetailTier::high, true));
}

} // namespace
} // namespace crumple::test

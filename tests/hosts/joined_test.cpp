// Joining a game's Jolt system must take nothing from the game.
#include "own_jolt/game_physics.hpp"

#include "engines.hpp"

#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/SimShapeFilter.h>

#include <crumple/driving.hpp>
#include <crumple/join_jolt.hpp>
#include <crumple/parts.hpp>

namespace crumple::test {
namespace {

struct Game {
    JoinedJoltDef def() {
        return {&physics.system,
                &physics.jobs,
                game::vehicle_layer,
                game::prop_layer,
                game::level_layer,
                [this](float dt_s) {
                    ++updates;
                    physics.update(dt_s);
                }};
    }

    bool is_started = (game::start_jolt(), true);
    game::Physics physics;
    int updates = 0;
    std::unique_ptr<JoltHost> host = or_fail(join_jolt(def()));
};

// A road, and a car on its way to whatever stands at z = 5.
struct Street : Game {
    explicit Street(bool threaded = true) : world(*host, {.tasks = threaded ? host.get() : nullptr}) {}

    JPH::BodyID add_wall(JPH::ObjectLayer layer) { return physics.add_box({4, 1.5F, 0.5F}, {0, 1.5F, 5}, layer); }
    JPH::BodyID car_body() const { return to_jolt_id(world.status(car)->body); }
    float health() const { return world.status(car)->health.overall; }

    JPH::BodyInterface& bodies = physics.system.GetBodyInterface();
    JPH::BodyID road = physics.add_box({100, 1, 100}, {0, -1, 0}, game::level_layer);
    World world;
    CarId car = or_fail(world.add_car({stock_car(), {{}, {0, 0, 15}}}));
};

class CountingFilter final : public JPH::SimShapeFilter {
public:
    bool ShouldCollide(const JPH::Body& /*first*/, const JPH::Shape* /*first_shape*/,
                       const JPH::SubShapeID& /*first_id*/, const JPH::Body& /*second*/,
                       const JPH::Shape* /*second_shape*/, const JPH::SubShapeID& /*second_id*/) const override {
        ++calls;
        return true;
    }
    mutable std::atomic<int> calls = 0;
};

TEST(JoinedJolt, TheGameKeepsItsUpdateListenerAndFilter) {
    CountingFilter filter;
    Street street;
    street.physics.system.SetSimShapeFilter(&filter);
    street.add_wall(game::level_layer);
    // It is inside the wall, where only a live car, whose collider is not yet crushed, can reach.
    const JPH::BodyID trigger = street.physics.add_box({4, 1, 0.05F}, {0, 1, 4.55F}, game::trigger_layer);
    const JPH::BodyID crate = street.physics.add_box({0.3F, 0.3F, 0.3F}, {20, 0.4F, 0}, game::prop_layer);
    int ticks = 0;
    for (; !street.world.status(street.car)->lattice_live; ++ticks) street.world.step();
    filter.calls = 0;
    street.world.step();
    EXPECT_GT(filter.calls, 0);
    EXPECT_EQ(street.updates, ticks + 1);
    EXPECT_EQ(street.bodies.GetObjectLayer(street.car_body()), game::vehicle_layer);
    EXPECT_EQ(street.physics.system.GetSimShapeFilter(), &filter);
    EXPECT_EQ(street.physics.system.GetContactListener(), &street.physics.contacts);

    const int door = find_part(*stock_car(), "door_front_left");
    or_fail(detach_part(street.world, street.car, door));
    run_for(street.world, 2);
    const game::Contacts& contacts = street.physics.contacts;
    EXPECT_TRUE(contacts.have_met(crate, street.road));
    EXPECT_TRUE(contacts.have_met(trigger, street.car_body()));
    EXPECT_TRUE(contacts.have_met(to_jolt_id(part_status(street.world, street.car, door)->body), street.road));
    EXPECT_LT(street.health(), 0.8);
}

TEST(JoinedJolt, CarsPassThroughWhatTheirLayerIgnores) {
    for (const JPH::ObjectLayer layer : {game::foliage_layer, game::trigger_layer}) {
        Street street;
        street.add_wall(layer);
        street.physics.add_box({4, 0.1F, 4}, {0, 0.05F, 5}, layer);
        run_for(street.world, 0.4F);
        EXPECT_EQ(street.health(), 1);
        EXPECT_NEAR(street.world.status(street.car)->state.pose.position_m.y, 0, 0.02);
        EXPECT_FALSE(street.host->cast_ray({3, 1, 0}, {0, 0, 9}, {}));
    }
}

TEST(JoinedJolt, TheGamesGroupsHoldThroughACrash) {
    // The gate is met before the wall, both by the rigid car and by the lattice that the wall wakes.
    const auto farthest_m = [](std::optional<JPH::CollisionGroup::GroupID> gate_group) {
        Street street;
        const JPH::Ref<JPH::GroupFilterTable> table = new JPH::GroupFilterTable(2);
        table->DisableCollision(0, 1);
        street.bodies.SetCollisionGroup(street.car_body(), {table, 7, 0});
        or_fail(open_part(street.world, street.car, find_part(*stock_car(), "door_front_left")));
        street.add_wall(game::level_layer);
        if (gate_group) {
            const JPH::BodyID gate = street.physics.add_box({4, 1.5F, 0.5F}, {0, 1.5F, 4.4F}, game::level_layer);
            street.bodies.SetCollisionGroup(gate, {table, *gate_group, 1});
        }
        float reached_m = 0;
        while (street.world.time_s() < 0.3) {
            street.world.step();
            reached_m = std::max(reached_m, street.world.status(street.car)->state.pose.position_m.z);
        }
        EXPECT_EQ(street.bodies.GetCollisionGroup(street.car_body()).GetGroupFilter(), table.GetPtr());
        EXPECT_EQ(street.bodies.GetCollisionGroup(street.car_body()).GetGroupID(), 7);
        return reached_m;
    };
    const float without_gate_m = farthest_m({});
    EXPECT_NEAR(farthest_m(7), without_gate_m, 0.001);
    EXPECT_NEAR(farthest_m(8), without_gate_m - 0.6, 0.05);
}

TEST(JoinedJolt, ACrashPushesTheGamesBodiesTheSameOnAnyThreads) {
    const auto crash = [](bool threaded) {
        Street street(threaded);
        const JPH::BodyID block = street.physics.add_box({0.6F, 0.5F, 0.5F}, {0, 0.5F, 5}, game::prop_layer);
        run_for(street.world, 0.4F);
        EXPECT_GT(street.bodies.GetLinearVelocity(block).GetZ(), 5);
        EXPECT_LT(street.health(), 1);
        return street.world.state_hash();
    };
    EXPECT_EQ(crash(true), crash(false));
}

TEST(JoinedJolt, LeavingTakesOnlyWhatCrumpleMade) {
    Game game;
    const JPH::BodyID road = game.physics.add_box({100, 1, 100}, {0, -1, 0}, game::level_layer);
    or_fail(game.host->add_body({}));
    {
        World world(*game.host);
        or_fail(detach_part(world, or_fail(world.add_car({stock_car()})), 1));
        world.step();
    }
    game.host->remove_body(from_jolt_id(road));
    EXPECT_FALSE(game.host->save_bodies());
    game.physics.system.GetBodyInterface().RemoveBody(road);
    EXPECT_FALSE(game.host->has_body(from_jolt_id(road)));
    game.host.reset();
    EXPECT_EQ(game.physics.system.GetNumBodies(), 1);
}

TEST(JoinedJolt, RefusesWhatCannotWork) {
    Game game;
    const auto error_of = [&](const std::function<void(JoinedJoltDef&)>& change) {
        JoinedJoltDef def = game.def();
        change(def);
        const auto host = join_jolt(def);
        return host ? "" : host.error().message;
    };
    JPH::PhysicsSystem unready;
    EXPECT_TRUE(error_of([](auto& def) { def.system = nullptr; }).find("Init") != std::string::npos);
    EXPECT_TRUE(error_of([&](auto& def) { def.system = &unready; }).find("Init") != std::string::npos);
    EXPECT_TRUE(error_of([](auto& def) { def.update = {}; }).find("update") != std::string::npos);
    EXPECT_TRUE(error_of([](auto& def) { def.car_layer = UINT32_MAX; }).find("too large") != std::string::npos);
    EXPECT_TRUE(error_of([](auto& def) { def.car_layer = game::level_layer; }).find("must collide") !=
                std::string::npos);
    EXPECT_EQ(error_of([](auto& def) { def.jobs = nullptr; }), "");
}

} // namespace

std::shared_ptr<Host> joined_host() {
    const auto game = std::make_shared<Game>();
    return {game, game->host.get()};
}

} // namespace crumple::test

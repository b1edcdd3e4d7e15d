// The contract of docs/own-engine.md, on every host.
#include "core/random.hpp"
#include "engines.hpp"
#include "scene/crash_figures.hpp"

#include <crumple/origin.hpp>
#include <crumple/parts.hpp>
#include <crumple/terrain.hpp>
#include <crumple/traffic.hpp>

#ifdef CRUMPLE_HAS_BULLET
#include "bullet/bullet_host.hpp"
#include "bullet/game_physics.hpp"
#endif

namespace crumple::test {
namespace {

std::shared_ptr<Host> host_named(const std::string& name) {
    if (name == "OwnedJolt") return JoltHost::create();
    if (name == "JoinedJolt") return joined_host();
#ifdef CRUMPLE_HAS_BULLET
    struct OnBullet {
        example::GamePhysics physics;
        example::BulletHost host{physics.world};
    };
    const auto both = std::make_shared<OnBullet>();
    return {both, &both->host};
#else
    return nullptr;
#endif
}

#define EXPECT_WITHIN(value, low, high) EXPECT_NEAR(value, ((low) + (high)) / 2.0, ((high) - (low)) / 2.0)

class Contract : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        host = host_named(GetParam());
        if (!host) GTEST_SKIP() << "Bullet is not installed";
        world = std::make_unique<World>(*host, WorldDef{.record_floors = true});
        ground = host->add_fixed_body(Box{{2000, 4, 2000}}, {{0, -2, 0}}, 0.5F);
    }

    CarId add_car(Vec3 position_m = Vec3(0), float speed_kmh = 0) {
        return or_fail(world->add_car({stock_car(), {{position_m}, {0, 0, speed_kmh / kmh_per_mps}}}));
    }

    // Its face is a little ahead of a car at the origin.
    BodyId add_wall() {
        return host->add_fixed_body(Box{{8, 3, 2}}, {{0, 1.5F, stock_car()->bounds_m.high.z + 1.3F}}, 0.4F);
    }

    std::shared_ptr<Host> host;
    std::unique_ptr<World> world;
    BodyId ground;
};

TEST_P(Contract, ACarParksDrivesSteersAndBrakes) {
    const CarId car = add_car();
    set_controls(*world, car, {.brake = 1, .gear = 0});
    run_for(*world, 4);
    EXPECT_TRUE(world->status(car)->asleep);
    EXPECT_LT(glm::length(world->status(car)->state.pose.position_m), 0.02);

    std::vector<Event> events;
    set_controls(*world, car, {.throttle = 1});
    run_for(*world, 5, &events);
    EXPECT_WITHIN(dashboard(*world, car).speed_mps, 14, 24);
    EXPECT_NEAR(world->status(car)->state.pose.position_m.x, 0, 0.1);
    set_controls(*world, car, {.steer = 0.5F});
    run_for(*world, 1.5F, &events);
    EXPECT_LT(world->status(car)->state.pose.position_m.x, -2);
    set_controls(*world, car, {.brake = 1});
    run_for(*world, 4, &events);
    EXPECT_NEAR(dashboard(*world, car).speed_mps, 0, 0.01);
    EXPECT_TRUE(events.empty());
}

TEST_P(Contract, MeetsTheWallCorridorAt56) {
    add_wall();
    const CarId car = add_car({}, 56);
    std::vector<FloorSample> trace;
    std::vector<Event> events;
    while (world->time_s() < 1.5) {
        run_for(*world, world->tick_s() / 2, &events);
        trace.insert(trace.end(), world->floor_trace(car).begin(), world->floor_trace(car).end());
    }
    const auto impact = std::ranges::find(events, EventType::impact, &Event::type);
    ASSERT_NE(impact, events.end());
    const CrashFigures figures = scene::measure_impact(scene::crash_window(trace, impact->time_s), {}, {0, 0, 1});
    const float residual_m = scene::measure_crush(stock_car()->lattice, world->view(car)->nodes_m).residual_m;
    EXPECT_WITHIN(figures.dynamic_crush_m, 0.55, 0.76);
    EXPECT_WITHIN(residual_m, 0.33, 0.60);
    EXPECT_WITHIN(figures.peak_g, 32, 59);
    EXPECT_WITHIN(figures.time_to_stop_s, 0.060, 0.085);
    EXPECT_WITHIN(figures.restitution, 0.06, 0.19);
    EXPECT_EQ(world->status(car)->inverted_cells, 0);
    EXPECT_FALSE(world->status(car)->lattice_live);
    RecordProperty("figures", testing::PrintToString(std::vector{figures.dynamic_crush_m, residual_m, figures.peak_g,
                                                                 figures.time_to_stop_s, figures.restitution}));
}

TEST_P(Contract, ShedPartsComeToRestOnTheGround) {
    add_wall();
    const CarId car = add_car({}, 90);
    set_controls(*world, car, {.handbrake = 1, .gear = 0});
    std::vector<Event> events;
    run_for(*world, 1, &events);
    EXPECT_GT(count_of(events, EventType::part_detached), 0);
    or_fail(detach_part(*world, car, find_part(*stock_car(), "door_front_left")));
    run_for(*world, 7, &events);
    for (const Event& event : events) {
        if (event.type != EventType::part_detached) continue;
        const BodyId body = part_status(*world, car, event.part)->body;
        const BodyState state = host->state(body);
        EXPECT_WITHIN(state.pose.to_world(host->mass_of(body).centre_m).y, 0, 1.2) << event.part;
        EXPECT_LT(glm::length(state.velocity_mps), 0.05) << event.part;
    }
}

TEST_P(Contract, AParkedCarIsWokenAndShunted) {
    const CarId parked = add_car({0, 0, 8});
    run_for(*world, 4);
    const CarId striker = add_car({}, 50);
    run_for(*world, 0.7F);
    EXPECT_EQ(world->status(parked)->last_hit_by, striker);
    EXPECT_WITHIN(world->status(parked)->state.velocity_mps.z, 5.5, 9);
    EXPECT_LT(world->status(parked)->health.overall, 1);
}

TEST_P(Contract, EveryKindOfShapeStopsACar) {
    const float z_m = stock_car()->bounds_m.high.z + 1;
    const std::vector<Shape> shapes = {
        Cylinder{0.2F, 4}, Sphere{0.7F}, ConvexHull{{{-2, -1, 0}, {2, -1, 0}, {-2, 2, 0}, {2, 2, 0}, {0, 0, 2}}},
        TriangleMesh{{{-2, -1, 0}, {2, -1, 0}, {-2, 2, 0}, {2, 2, 0}}, {0, 2, 1, 1, 2, 3}}};
    for (const Shape& shape : shapes) {
        const BodyId obstacle = host->add_fixed_body(shape, {{0, 0.6F, z_m}}, 0.4F);
        const CarId car = add_car({}, 40);
        run_for(*world, 0.4F);
        EXPECT_WITHIN(world->status(car)->state.velocity_mps.z, -3, 0.2) << shape.index();
        EXPECT_LT(world->status(car)->health.overall, 0.95) << shape.index();
        world->remove_car(car);
        host->remove_body(obstacle);
        EXPECT_FALSE(host->has_body(obstacle));
    }
}

TEST_P(Contract, ACrashGoesOnThroughAShiftOfTheOrigin) {
    add_wall();
    const CarId car = add_car({}, 56);
    set_controls(*world, car, {.brake = 1, .gear = 0});
    run_for(*world, 0.05F);
    ASSERT_TRUE(world->status(car)->lattice_live);
    or_fail(shift_origin(*world, {300, 20, -100}));
    run_for(*world, 1.5F);
    EXPECT_LT(glm::distance(world->status(car)->state.pose.position_m, Vec3(-300, -20, 100.5F)), 0.6);
    EXPECT_WITHIN(scene::measure_crush(stock_car()->lattice, world->view(car)->nodes_m).residual_m, 0.33, 0.60);
}

TEST_P(Contract, TrafficKeepsToItsPathUntilItIsHit) {
    const CarId traffic = add_car({0, 0, 10});
    or_fail(set_car_motion(*world, traffic, CarMotion::traffic));
    or_fail(move_car(*world, traffic, {{0, 0, 12}}, 1));
    run_for(*world, 1);
    EXPECT_LT(glm::distance(world->status(traffic)->state.pose.position_m, Vec3(0, 0, 12)), 0.05);
    add_car({0, 0, 4}, 60);
    run_for(*world, 0.6F);
    EXPECT_EQ(car_motion(*world, traffic), CarMotion::simulated);
    EXPECT_LT(world->status(traffic)->health.overall, 1);
}

TEST_P(Contract, ACarStandsOnBreakableGroundAndItsRubbleSettles) {
    host->remove_body(ground);
    or_fail(add_terrain(*world, {{-32, 0, -32}, {4, 4}, SurfaceId::tarmac}));
    const CarId car = add_car({20, 0, 20});
    EXPECT_GT(or_fail(blast(*world, {{0, 0, 0}, 1.5F, 1, 1})).slabs, 0);
    run_for(*world, 10);
    EXPECT_NEAR(world->status(car)->state.pose.position_m.y, 0, 0.02);
    EXPECT_TRUE(is_rubble_at_rest(*world));
    const Frame frame = world->frame();
    for (const RubblePiece& piece : frame.terrain->rubble.at(0)->pieces) EXPECT_GT(piece.pose.position_m.y, -1.5);
}

TEST_P(Contract, WheelsAndRaysFindASlopeExactly) {
    constexpr float slope = 0.25F;
    HeightField field{8, 2};
    for (int sample = 0; sample < 64; ++sample) field.heights_m.push_back(slope * 2 * static_cast<float>(sample % 8));
    const BodyId hill = host->add_fixed_body(field, {{0, 1, 0}}, 0.5F);
    const Vec3 normal = glm::normalize(Vec3(-slope, 1, 0));
    Random random(1);
    for (int trial = 0; trial < 50; ++trial) {
        const float x_m = random.between(1, 13);
        const Vec3 above_m(x_m, 2 + slope * x_m, random.between(1, 13));
        const auto ray = host->cast_ray(above_m, {0, -2, 0}, {});
        ASSERT_TRUE(ray);
        EXPECT_EQ(ray->body, hill);
        // Jolt stores heights in 8 bits a block.
        EXPECT_NEAR(ray->fraction, 0.5, 0.002);
        EXPECT_GT(glm::dot(ray->normal, normal), 0.9999);
        const auto wheel = host->cast_wheel({{}, {above_m}, {0, -2, 0}, 0.3F, 0.2F});
        ASSERT_TRUE(wheel);
        EXPECT_NEAR(wheel->fraction, (1 - 0.3 - 0.1 * slope) / 2, 0.002);
        EXPECT_EQ(host->cast_ray(above_m, {0, -9, 0}, [&](BodyId body) { return body != hill; })->body, ground);
    }
    EXPECT_FALSE(host->cast_ray({5, 0.5F, 5}, {0, 9, 0}, {})) << "the back of a surface";
    EXPECT_FALSE(host->cast_ray({-5, -1, 5}, {0, 2, 0}, {})) << "from inside a solid";
}

TEST_P(Contract, AWheelMeetsABoxAsItMeetsAHullOfTheSameShape) {
    const Vec3 half_m(2, 0.25F, 2);
    ConvexHull hull;
    for (int corner = 0; corner < 8; ++corner)
        hull.points_m.push_back(half_m * (2.0F * Vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 1.0F));
    const Quat slope = glm::normalize(Quat(1, 0.05F, 0.3F, -0.08F));
    const Vec3 apart_m(20, 0, 0);
    host->add_fixed_body(Box{2.0F * half_m}, {{0, 5, 0}, slope}, 0.5F);
    host->add_fixed_body(hull, {Vec3(0, 5, 0) + apart_m, slope}, 0.5F);
    Random random(2);
    int hits = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const Vec3 above_m = Vec3(0, 5, 0) + slope * Vec3(random.between(-1.8F, 1.8F), random.between(0.7F, 1.4F),
                                                          random.between(-1.8F, 1.8F));
        const Quat lean = glm::normalize(Quat(1, 0, random.between(-1, 1), random.between(-0.2F, 0.2F)));
        const Vec3 travel_m = slope * Vec3(0, -0.6F, 0);
        const auto on_box = host->cast_wheel({{}, {above_m, lean}, travel_m, 0.3F, 0.2F});
        const auto on_hull = host->cast_wheel({{}, {above_m + apart_m, lean}, travel_m, 0.3F, 0.2F});
        EXPECT_NEAR(on_box ? on_box->fraction : 1, on_hull ? on_hull->fraction : 1, 0.02) << trial;
        if (!on_box || !on_hull) continue;
        ++hits;
        EXPECT_GT(glm::dot(on_box->normal, on_hull->normal), 0.99) << trial;
        EXPECT_LT(glm::distance(on_box->point_m + apart_m, on_hull->point_m), 0.21) << trial;
    }
    EXPECT_GT(hits, 80);
    EXPECT_LT(hits, 200);
}

TEST_P(Contract, ANewColliderKeepsThePoseAndGivesItsMassBack) {
    Collider collider{{{{-1, 0, -1}, {1, 0, -1}, {0, 0, 2}, {0, 1, 0}}}, {500, {0, 0.3F, 0}, Mat3(200)}};
    const BodyState start{{{1, 5, 2}, glm::angleAxis(0.7F, glm::normalize(Vec3(1, 2, 3)))}, {1, 0, 0}};
    const BodyId body = host->add_car_body(collider, start);
    collider.mass = {400, {0.1F, 0.2F, 0.3F}, Mat3(300, 20, 10, 20, 250, -30, 10, -30, 120)};
    host->set_collider(body, collider);
    EXPECT_LT(glm::distance(host->state(body).pose.to_world({1, 1, 1}), start.pose.to_world({1, 1, 1})), 1e-4);
    const MassProperties mass = host->mass_of(body);
    EXPECT_NEAR(mass.mass_kg, 400, 0.01);
    EXPECT_LT(glm::distance(mass.centre_m, collider.mass.centre_m), 1e-5);
    for (int axis = 0; axis < 3; ++axis)
        EXPECT_LT(glm::distance(mass.inertia_kgm2[axis], collider.mass.inertia_kgm2[axis]), 0.1);
    host->apply_impulse_at(body, {400, 0, 0}, start.pose.to_world(mass.centre_m));
    EXPECT_NEAR(host->state(body).velocity_mps.x, 2, 1e-4);
    EXPECT_LT(glm::length(host->state(body).spin_radps), 1e-4);
}

TEST_P(Contract, ProxiesAndIgnoredCarsTouchNothing) {
    const std::vector<Vec3> slab_m = {{-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}, {1, 0, 1},
                                      {-1, 1, -1}, {1, 1, -1}, {-1, 1, 1}, {1, 1, 1}};
    const BodyId car = host->add_car_body({{slab_m}, {500, {0, 0.5F, 0}, Mat3(200)}}, {});
    const auto drop = [&](const std::function<void(BodyId)>& prepare) {
        const BodyId box = host->add_loose_body(Box{Vec3(0.4F)}, 5, {{{0, 1.25F, 0}}});
        for (int tick = 0; tick < 90; ++tick) {
            if (tick == 20) prepare(box);
            host->step(1.0F / 60);
        }
        const float height_m = host->state(box).pose.position_m.y;
        host->remove_body(box);
        return height_m;
    };
    EXPECT_NEAR(drop([](BodyId) {}), 1.2, 0.05);
    EXPECT_NEAR(drop([&](BodyId box) { host->ignore_car(box, car); }), 0.2, 0.05);
    EXPECT_NEAR(drop([&](BodyId) { host->set_proxy(car, true); }), 0.2, 0.05);

    std::vector<BodyId> bodies;
    host->find_bodies({Vec3(-2), Vec3(2)}, bodies);
    EXPECT_EQ(bodies, std::vector{ground});
    Obstacles obstacles;
    host->gather_obstacles({Vec3(-2), Vec3(2)}, {0, 1, 0}, 0.01F, obstacles);
    ASSERT_EQ(obstacles.bodies.size(), 1);
    EXPECT_NEAR(obstacles.bodies[0].friction, 0.5, 1e-3);
    EXPECT_NEAR(obstacles.bodies[0].centre_of_mass_m.y, -3, 1e-3);
    EXPECT_EQ(host->cast_ray({0, 2, 0}, {0, -3, 0}, {})->body, car);
    host->set_proxy(car, false);
    EXPECT_NEAR(drop([](BodyId) {}), 1.2, 0.05);
}

INSTANTIATE_TEST_SUITE_P(Hosts, Contract, testing::Values("OwnedJolt", "JoinedJolt", "Bullet"),
                         [](const auto& test) { return test.param; });

} // namespace
} // namespace crumple::test

// The manual's samples of damage and repair.
#include "stage.hpp"

#include <crumple/damage_only.hpp>
#include <crumple/dent.hpp>
#include <crumple/paint.hpp>
#include <crumple/parts.hpp>
#include <crumple/repair.hpp>
#include <crumple/swap.hpp>
#include <crumple/zones.hpp>

#include <algorithm>

namespace crumple::test {
namespace {

TEST_F(SamplesWithNoWorld, DamageOnly) {
    const SharedCarModel model = stock_car();
    const BodyState state{.velocity_mps = {1500, 0, 0}};
    const Vec3 point(230, 0, 50);
    const Vec3 normal(-1, 0, 0);
    const Pose pose;
    const Vec3 velocity(0);
    const Vec3 spin(0);
    const std::uint32_t wall_id = 7;
    std::vector<EventType> heard;
    const auto play_sound = [&](const Event& event) { heard.push_back(event.type); };

    auto damage = *DamageOnly::create({.conventions = Conventions::unreal()});
    const CarId car = *damage->add_car({model, state});

    Status touched = damage->report_contact(car, {.point_m = point, .normal = normal, .other = wall_id});
    Status moved = damage->report_state(car, {pose, velocity, spin});
    damage->step();
    for (const Event& event : damage->events()) play_sound(event);

    EXPECT_TRUE(touched && moved);
    EXPECT_EQ(std::ranges::count(heard, EventType::impact), 1);
    EXPECT_LT(damage->world().status(car)->health.overall, 0.9F);
}

TEST_F(SamplesWithNoWorld, DentAnyMesh) {
    std::vector<Vec3> normals;
    std::vector<Vec3> positions;
    for (int ring = 0; ring < 20; ++ring) {
        for (int step = 0; step < 40; ++step) {
            normals.emplace_back(std::cos(pi * step / 20), 0, std::sin(pi * step / 20));
            positions.push_back(0.3F * normals.back() + Vec3(0, 0.05F * ring, 0));
        }
    }
    const int struck = 10 * 40;
    const Vec3 point = positions[struck];
    const Vec3 contact_normal = normals[struck];

    DentPrimitive drum{positions, normals};
    DentableMesh mesh = *DentableMesh::create({&drum, 1});

    const std::uint32_t before = mesh.revision();
    Result<Dent> dent = mesh.hit({.point_m = point, .direction = -contact_normal, .strength = 0.6F});
    Status written = mesh.write(0, positions, normals, before);

    EXPECT_TRUE(dent && written);
    EXPECT_LT(positions[struck].x, point.x - 0.05F);
}

TEST_F(Samples, Joints) {
    const int door = find_part(*model, "door_front_left");
    Status opened = open_part(world, car, door);
    float health = part_status(world, car, door)->joints[0].health;
    Status limited = limit_loose_parts(world, {.lifetime_s = 60, .most = 200});

    run_for(0.2F);
    EXPECT_TRUE(opened && limited);
    EXPECT_EQ(health, 100);
    EXPECT_EQ(part_status(world, car, door)->state, PartState::open);
}

TEST_F(Samples, PaintSettings) {
    PaintSettings settings = paint_settings(world);
    settings.severities[1].radius_m = 0.25F;
    settings.pool_tiles = 4096;
    Status set = set_paint_settings(world, settings);

    EXPECT_TRUE(set);
    EXPECT_EQ(paint_settings(world).severities[1].radius_m, 0.25F);
}

TEST_F(Samples, HitByHand) {
    const Vec3 ray_hit_m(0.9F, 0.6F, 0.3F);
    const Vec3 aim(-1, 0, 0);

    Status hit = apply_hit(world, car, {.point_m = ray_hit_m, .direction = aim, .energy_j = 500, .radius_m = 0.005F});

    world.step();
    EXPECT_TRUE(hit);
    EXPECT_EQ(std::ranges::count(world.events(), EventType::impact, &Event::type), 1);
}

TEST_F(Samples, Repair) {
    hit_nose(car, 100e3);
    run_for(0.1F);
    ASSERT_LT(health(car), 0.9F);

    Status nose = straighten(world, car, {.centre_m = {0, 0.6F, 2.2F}, .radius_m = 1.4F, .duration_s = 3});
    Status bumper = fit_new_part(world, car, find_part(*model, "bumper_front"));
    Status radiator = replace_radiator(world, car);
    Status everything = repair_all(world, car);

    world.step();
    EXPECT_TRUE(nose && bumper && radiator && everything);
    EXPECT_EQ(health(car), 1);
}

TEST_F(Samples, Swap) {
    world.remove_car(car);
    std::vector<float> bars;
    const auto draw_bar = [&](float share) { bars.push_back(share); };

    const CarId taxi = *world.add_car({.model = model, .damage = {.model = DamageModel::swap}});
    hit_nose(taxi, 100e3);
    world.step();
    for (const PanelStatus& panel : swap_panels(world, taxi)) draw_bar(panel.health);

    ASSERT_EQ(bars.size(), model->swap_panels.size());
    EXPECT_LT(std::ranges::min(bars), 1);
}

TEST_F(Samples, Zones) {
    int steaming = 0;
    const auto start_steam = [&] { ++steaming; };

    const ZoneBox nose{{{0, 0.6F, 2}}, {1.8F, 0.8F, 0.8F}};
    const auto bull_bar = add_zone(world, car, DamageZone{nose, ZoneType::reinforced});
    const auto radiator = add_zone(world, car, HitZone{.box = nose, .name = "radiator", .threshold_j = 20000});

    ASSERT_TRUE(bull_bar && radiator);
    hit_nose(car, 30e3);
    world.step();

    for (const Event& event : world.events()) {
        if (event.type == EventType::zone_threshold && event.car == car && event.zone == *radiator) start_steam();
    }

    EXPECT_EQ(steaming, 1);
}

} // namespace
} // namespace crumple::test

#include "../scene/yard.hpp"

#include <crumple/car_meshes.hpp>
#include <crumple/dent.hpp>
#include <crumple/hits.hpp>
#include <crumple/parts.hpp>
#include <crumple/zones.hpp>

namespace crumple::test {
namespace {

Scene dent_crash(CrashTest test, float kmh, DamageSettings damage = {}) {
    damage.model = DamageModel::dent;
    return crash_scene({.test = test, .speed_mps = mps(kmh), .car = stock_car(), .damage = damage});
}

Scene parked() {
    SceneCar car = car_at(Vec3(0));
    car.def.damage.model = DamageModel::dent;
    return yard({car});
}

// How far the nose has been pushed back, at the most, between these two values of x.
float nose_crush_m(const CarView& car, float right_m = -9, float left_m = 9) {
    const std::vector<SkinnedMesh> bent = skin_car(car);
    float deepest_m = 0;
    for (std::size_t mesh = 0; mesh < bent.size(); ++mesh) {
        const std::vector<Vec3>& built_m = car.model->meshes[mesh].surface.positions;
        for (std::size_t at = 0; at < built_m.size(); ++at) {
            if (built_m[at].x >= right_m && built_m[at].x <= left_m && car.model->meshes[mesh].part == 0)
                deepest_m = std::max(deepest_m, built_m[at].z - bent[mesh].positions[at].z);
        }
    }
    return deepest_m;
}

float crush_after(const Scene& scene, float right_m = -9, float left_m = 9) {
    Trial trial(scene);
    trial.play(0.2F);
    return nose_crush_m(trial.view(), right_m, left_m);
}

std::vector<Vec3> all_positions_m(const CarView& car) {
    std::vector<Vec3> all_m;
    for (const SkinnedMesh& mesh : skin_car(car))
        all_m.insert(all_m.end(), mesh.positions.begin(), mesh.positions.end());
    return all_m;
}

bool has_event(const Trial& trial, EventType type) {
    return std::ranges::find(trial.events, type, &Event::type) != trial.events.end();
}

TEST(DentCars, GoThroughEveryRigRigidDentedAndWithoutSpikes) {
    for (std::size_t rig = 0; rig < crash_test_names.size(); ++rig) {
        SCOPED_TRACE(crash_test_names[rig]);
        Trial trial(dent_crash(static_cast<CrashTest>(rig), 64));
        trial.play(static_cast<CrashTest>(rig) >= CrashTest::rollover ? 3 : 0.3F,
                   [&] { ASSERT_FALSE(trial.status().lattice_live); });
        const CarView car = trial.view();
        // A scrape closes at under 1.5 m/s, so it only marks the paint.
        EXPECT_EQ(car.dents != nullptr, static_cast<CrashTest>(rig) != CrashTest::scrape);
        EXPECT_TRUE(car.nodes_m.empty());
        EXPECT_EQ(count_spikes(car), 0);
    }
}

TEST(DentCars, AWallCrushesTheWholeNoseAndAPoleOrAnOffsetBarrierOnlyItsShare) {
    const Scene wall = dent_crash(CrashTest::wall, 56);
    EXPECT_GT(crush_after(wall, 0.6F, 9), 0.25F);
    EXPECT_GT(crush_after(wall, -9, -0.6F), 0.25F);
    const Scene pole = dent_crash(CrashTest::front_pole, 40);
    EXPECT_GT(crush_after(pole), 0.3F);
    EXPECT_LT(crush_after(pole, 0.7F, 9), 0.03F);
    const Scene offset = dent_crash(CrashTest::offset, 56);
    EXPECT_GT(crush_after(offset, 0.6F, 9), 0.3F);
    EXPECT_LT(crush_after(offset, -9, -0.6F), 0.03F);
}

TEST(DentCars, AWallCostsWhatItCostsALatticeCar) {
    Trial dent(dent_crash(CrashTest::wall, 56));
    Trial lattice(crash_scene({.car = stock_car()}));
    dent.play(1);
    lattice.play(1);
    const auto front = static_cast<int>(Side::front);
    EXPECT_NEAR(dent.status().health.sides[front], lattice.status().health.sides[front], 0.15F);
    EXPECT_NEAR(scene::measure_crush(stock_car()->lattice, crushed_nodes_m(dent.view())).residual_m,
                lattice.crush().residual_m, 0.1F);
    for (const EventType type : {EventType::radiator_leaking, EventType::lamp_broken, EventType::joint_broken})
        EXPECT_TRUE(has_event(dent, type)) << name_of(type);
    const int bumper = find_part(*stock_car(), "bumper_front");
    EXPECT_TRUE(std::ranges::none_of(part_status(dent.world(), dent.car(), bumper)->joints, &JointStatus::holds));
    Trial gentler(dent_crash(CrashTest::wall, 30));
    gentler.play(0.3F);
    EXPECT_TRUE(std::ranges::all_of(part_status(gentler.world(), gentler.car(), bumper)->joints, &JointStatus::holds));
}

TEST(DentCars, AnswerToToughnessTheCrushCapAndInvulnerability) {
    const float usual_m = crush_after(dent_crash(CrashTest::wall, 56));
    EXPECT_NEAR(crush_after(dent_crash(CrashTest::wall, 56, {.toughness = 4})) / usual_m, 0.4F, 0.15F);
    const float capped_m = crush_after(dent_crash(CrashTest::wall, 56, {.crush_cap_m = 0.15F}));
    EXPECT_LE(capped_m, 0.1501F);
    EXPECT_GT(capped_m, 0.08F);
    EXPECT_EQ(crush_after(dent_crash(CrashTest::wall, 56, {.mode = DamageMode::invulnerable})), 0);
    EXPECT_EQ(crush_after(dent_crash(CrashTest::wall, 3)), 0);
}

TEST(DentCars, ZonesHardenAndProtect) {
    Trial trial(dent_crash(CrashTest::wall, 40));
    const ZoneBox right{{{-1, 1, 2}}, {1.4F, 3, 3}};
    const ZoneBox left{{{1, 1, 2}}, {1.4F, 3, 3}};
    ASSERT_TRUE(add_zone(trial.world(), trial.car(), ProtectionBox{right}));
    ASSERT_TRUE(add_zone(trial.world(), trial.car(), DamageZone{left, ZoneType::reinforced}));
    trial.play(0.2F);
    EXPECT_EQ(nose_crush_m(trial.view(), -9, -0.31F), 0);
    const float usual_m = crush_after(dent_crash(CrashTest::wall, 40), 0.31F, 9);
    EXPECT_NEAR(nose_crush_m(trial.view(), 0.31F, 9), usual_m / 4, 0.005F);
}

TEST(DentCars, APartThatIsOffItsSeatIsDentedApartFromTheBody) {
    const std::vector<Part>& parts = stock_car()->parts;
    const auto door = static_cast<int>(std::ranges::find(parts, PartKind::door, &Part::kind) - parts.begin());
    const Vec3 hinge_m = parts[door].joints[0].position_m;
    Trial trial(parked());
    ASSERT_TRUE(open_part(trial.world(), trial.car(), door));
    trial.play(1);
    ASSERT_TRUE(dent_car(trial.world(), trial.car(), {{.point_m = hinge_m, .direction = {1, 0, 0}}}));
    const std::vector<float> by_body = section_damage(trial.world(), trial.car());
    const std::vector<Vec3> nodes_m = crushed_nodes_m(trial.view());
    EXPECT_GT(by_body[0], 0.1F);
    EXPECT_EQ(by_body[door], 0);
    ASSERT_TRUE(dent_car(trial.world(), trial.car(), {{.point_m = hinge_m, .direction = {1, 0, 0}}, door}));
    EXPECT_EQ(section_damage(trial.world(), trial.car())[0], by_body[0]);
    EXPECT_GT(section_damage(trial.world(), trial.car())[door], 0.1F);
    EXPECT_EQ(crushed_nodes_m(trial.view()), nodes_m);
}

TEST(DentCars, RecordedHitsReplayToTheSameBitsAtAnyWidth) {
    Trial crashed(dent_crash(CrashTest::offset, 25));
    const CarView before = crashed.view();
    crashed.play(0.3F);
    ASSERT_TRUE(apply_hit(crashed.world(), crashed.car(), {.point_m = crashed.view().pose.to_world({0, 1.4F, -0.3F})}));
    crashed.play(0.05F);
    const std::vector<CarDentHit> hits = recent_dent_hits(crashed.world(), crashed.car());
    ASSERT_GE(hits.size(), 2U);
    EXPECT_FALSE(before.dents);

    Trial replay(parked(), {.world = {.simd = false}});
    for (const CarDentHit& hit : hits) ASSERT_TRUE(dent_car(replay.world(), replay.car(), hit));
    EXPECT_EQ(all_positions_m(replay.view()), all_positions_m(crashed.view()));
    EXPECT_EQ(section_damage(replay.world(), replay.car()), section_damage(crashed.world(), crashed.car()));
}

TEST(DentCars, TheColliderFollowsOnlyWhenAsked) {
    Trial trial(parked());
    const auto nose_z_m = [&] {
        trial.play(0.02F);
        const auto is_car = [&](BodyId body) { return body == trial.status().body; };
        return 5 - 5 * trial.simulation().host().cast_ray({0, 0.5F, 5}, {0, 0, -5}, is_car)->fraction;
    };
    const float built_m = nose_z_m();
    const DentHit hit{.point_m = {0, 0.5F, built_m}, .patch_low_m = Vec2(-1), .patch_high_m = Vec2(1)};
    ASSERT_TRUE(dent_car(trial.world(), trial.car(), {hit}));
    EXPECT_NEAR(nose_z_m(), built_m, 0.02F);
    ASSERT_TRUE(set_dent_settings(trial.world(), trial.car(), {.collider_follows = true}));
    EXPECT_NEAR(nose_z_m(), built_m - 0.25F, 0.05F);
    ASSERT_TRUE(set_dent_settings(trial.world(), trial.car(), {}));
    EXPECT_NEAR(nose_z_m(), built_m, 0.02F);
}

TEST(DentCars, KeepTheirDentsWhenTheyChangeModel) {
    Scene scene = dent_crash(CrashTest::wall, 40);
    scene.cars[0].def.damage.model = DamageModel::lattice;
    Trial trial(scene);
    ASSERT_TRUE(dent_car(trial.world(), trial.car(), {{.point_m = {0, 0.6F, stock_car()->bounds_m.low.z}}}));
    const CarView dented = trial.view();
    trial.play(0.6F);
    EXPECT_EQ(trial.view().dents, dented.dents);
    EXPECT_LT(trial.status().health.sides[static_cast<int>(Side::front)], 0.8F);
    EXPECT_LT(trial.status().health.sides[static_cast<int>(Side::rear)], 0.95F);
}

TEST(DentCars, StaleIdsAndBadSettingsAreRefused) {
    Trial trial(parked());
    EXPECT_FALSE(set_dent_settings(trial.world(), trial.car(), {.noise = 2}));
    EXPECT_EQ(dent_settings(trial.world(), trial.car()), DentSettings{});
    EXPECT_FALSE(set_dent_settings(trial.world(), {99}, {}));
    EXPECT_FALSE(dent_car(trial.world(), {99}, {}));
    EXPECT_FALSE(dent_car(trial.world(), trial.car(), {.loose_part = 999}));
    EXPECT_FALSE(make_dentable(trial.world(), trial.status().body, {}));
    EXPECT_FALSE(make_dentable(trial.world(), trial.simulation().props()[0], {HeightField{}}));
    EXPECT_FALSE(make_dentable(trial.world(), trial.simulation().props()[0], {TriangleMesh{{Vec3(0)}, {0, 1, 2}}}));
}

TEST(DentProps, ABarrelIsDentedWhereItIsHitAndDrawnSo) {
    SceneProp barrel{{Cylinder{0.3F, 0.9F}, {{{0, 0.45F, 3.5F}}}, Motion::dynamic, 20}};
    barrel.dent_toughness = 1;
    barrel.collider_follows_dents = true;
    Trial trial(yard({car_at(Vec3(0), {0, 0, mps(50)})}, {barrel}));
    EXPECT_TRUE(std::holds_alternative<Cylinder>(*trial.simulation().frame().props[1].shape));
    trial.play(0.3F);
    const Frame frame = trial.simulation().frame();
    Bounds waist_m;
    for (const Vec3 at_m : std::get<TriangleMesh>(*frame.props[1].shape).vertices_m) {
        if (std::abs(at_m.y) < 0.1F) waist_m.add(at_m);
    }
    EXPECT_GT(waist_m.low.z, -0.25F);
    EXPECT_NEAR(waist_m.high.z, 0.3F, 0.005F);
    EXPECT_NEAR(trial.simulation().host().mass_of(trial.simulation().props()[1]).mass_kg, 20, 0.01F);
}

TEST(DentProps, AGuardRailsColliderFollowsOnlyWhenAsked) {
    const TriangleMesh sheet{{{-4, -0.2F, 0}, {4, -0.2F, 0}, {4, 0.2F, 0}, {-4, 0.2F, 0}}, {0, 2, 1, 0, 3, 2}};
    for (const auto& [shape, follows] :
         {std::pair<Shape, bool>(Box{{8, 0.4F, 0.08F}}, true), {sheet, true}, {sheet, false}}) {
        SceneProp rail = fixed(shape, {0, 0.55F, 3});
        rail.dent_toughness = 20;
        rail.collider_follows_dents = follows;
        Trial trial(yard({car_at(Vec3(0), {0, 0, mps(40)})}, {rail}));
        trial.play(0.4F);
        const BodyId body = trial.simulation().props()[1];
        ASSERT_TRUE(dented_prop_shape(trial.world(), body));
        const auto face_z_m = [&](float x_m) {
            return 5 * trial.simulation()
                           .host()
                           .cast_ray({x_m, 0.55F, 0}, {0, 0, 5}, [&](BodyId other) { return other == body; })
                           .value()
                           .fraction;
        };
        EXPECT_NEAR(face_z_m(0) - face_z_m(3.5F), follows ? 0.22F : 0, follows ? 0.1F : 0.001F);
    }
}

} // namespace
} // namespace crumple::test

#include "scene/yard.hpp"

#include <crumple/car_meshes.hpp>
#include <crumple/hits.hpp>
#include <crumple/swap.hpp>
#include <crumple/zones.hpp>

namespace crumple::test {
namespace {

const ZoneBox nose{{{0, 0.7F, 1.9F}}, {3, 2, 1.6F}};
const ZoneBox left_door{{{0.9F, 0.6F, 0.3F}}, {0.5F, 0.6F, 0.6F}};

TEST(DamageZones, BlendAndLieOverEachOther) {
    const Zone soft{.def = DamageZone{{}, ZoneType::soft, {}, 0.2F}};
    const Zone strong{.def = DamageZone{{{{0.5F, 0, 0}, yawed(45)}, Vec3(0.2F)}, ZoneType::soft, 10, 0}};
    const Zone shield{.def = ProtectionBox{{{}, Vec3(0.1F)}}};
    const std::array zones = {shield, soft, strong};
    EXPECT_EQ(softness_at({}, Vec3(0)), 1);
    EXPECT_EQ(softness_at(zones, Vec3(0)), 0);
    EXPECT_EQ(softness_at(zones, {0, 0.4F, 0}), 2);
    EXPECT_NEAR(softness_at(zones, {0, 0.6F, 0}), 1.5F, 1e-5F);
    EXPECT_EQ(softness_at(zones, {0, 0.71F, 0}), 1);
    EXPECT_NEAR(softness_at(zones, {0.37F, 0, 0}), 0.1F, 1e-5F);
    EXPECT_EQ(softness_at(zones, {0.41F, 0, 0.09F}), 2);
}

class EveryModel : public testing::TestWithParam<DamageModel> {
protected:
    static Scene wall_crash() {
        return crash_scene({CrashTest::wall, mps(30), stock_car(), {}, {.model = GetParam()}});
    }

    // The farthest that any vertex of the shell in a box is moved by the crash.
    static float dent_m(const std::vector<ZoneDef>& zones, const Bounds& within_m = {Vec3(-9), Vec3(9)}) {
        Trial trial(wall_crash());
        for (const ZoneDef& zone : zones) or_fail(add_zone(trial.world(), trial.car(), zone));
        trial.play(0.6F);
        const std::vector<SkinnedMesh> bent = skin_car(trial.view());
        float deepest_m = 0;
        for (std::size_t index = 0; index < bent.size(); ++index) {
            const CarMesh& mesh = stock_car()->meshes[index];
            for (std::size_t vertex = 0; mesh.wheel < 0 && vertex < mesh.surface.positions.size(); ++vertex) {
                const Vec3 was_m = mesh.surface.positions[vertex];
                if (within_m.contains(was_m))
                    deepest_m = std::max(deepest_m, glm::distance(was_m, bent[index].positions[vertex]));
            }
        }
        return deepest_m;
    }
};

TEST_P(EveryModel, IsSofterOrStrongerInADamageZone) {
    const float plain_m = dent_m({});
    EXPECT_GT(dent_m({DamageZone{nose, ZoneType::soft}}), 1.2F * plain_m);
    EXPECT_LT(dent_m({DamageZone{nose, ZoneType::reinforced}}), 0.7F * plain_m);
    EXPECT_EQ(dent_m({DamageZone{nose}, HitZone{nose}}), plain_m);
}

TEST_P(EveryModel, KeepsDentsOutOfAProtectionBox) {
    const Bounds nose_m{nose.pose.position_m - 0.5F * nose.size_m, nose.pose.position_m + 0.5F * nose.size_m};
    const ProtectionBox whole_car{{{}, Vec3(9)}};
    EXPECT_GT(dent_m({}, nose_m), 0.08F);
    EXPECT_LT(dent_m({whole_car}, nose_m), 0.001F);
}

TEST_P(EveryModel, CountsACrashInAHitZone) {
    Trial trial(wall_crash());
    const ZoneId zone = *add_zone(trial.world(), trial.car(), HitZone{nose, "nose"});
    ASSERT_TRUE(add_zone(trial.world(), trial.car(), HitZone{left_door, "door"}));
    ASSERT_TRUE(add_zone(trial.world(), trial.car(), DamageZone{nose, ZoneType::structure}));
    trial.play(0.3F);
    const float energy_j = 0.5F * stock_car()->mass_kg * mps(30) * mps(30);
    EXPECT_NEAR(hit_tally(trial.world(), trial.car(), "nose")->energy_j, energy_j, 0.1F * energy_j);
    EXPECT_EQ(hit_tally(trial.world(), trial.car(), "door")->hits, 0);
    EXPECT_GE(std::ranges::count(trial.events, zone, &Event::zone), 1);
    EXPECT_EQ(softness_at(zones_of(trial.world(), trial.car()), nose.pose.position_m), 0.5F);
}

INSTANTIATE_TEST_SUITE_P(Zones, EveryModel, testing::Values(DamageModel::lattice, DamageModel::dent, DamageModel::swap),
                         [](const auto& model) { return std::string(damage_model_names[model.index]); });

TEST(DamageZones, AProtectedNoseKeepsItsShapeWhileTheLatticeBehindItFolds) {
    Trial trial(crash_scene({CrashTest::wall, mps(56), stock_car()}));
    ASSERT_TRUE(add_zone(trial.world(), trial.car(), ProtectionBox{{{{0, 0.7F, 2.2F}}, {3, 2, 0.6F}}}));
    trial.play(1);
    const auto at_m = [&](float z_m) {
        return follow_body(*stock_car(), trial.view().nodes_m, {{0, 0.5F, z_m}}).position_m;
    };
    EXPECT_NEAR(glm::distance(at_m(2.2F), at_m(1.9F)), 0.3F, 0.01F);
    EXPECT_GT(trial.crush().deepest_m, 0.1F);
    EXPECT_EQ(trial.status().inverted_cells, 0);
}

TEST(DamageZones, CanChangeInTheMiddleOfACrash) {
    const Scene scene = crash_scene({CrashTest::wall, mps(56), stock_car()});
    Trial plain(scene);
    Trial changed(scene);
    plain.play(0.5F);
    changed.play(2.0F / 60);
    const ZoneId zone = *add_zone(changed.world(), changed.car(), DamageZone{nose, ZoneType::soft});
    ASSERT_TRUE(set_zone(changed.world(), changed.car(), zone, ProtectionBox{nose}));
    ASSERT_TRUE(remove_zone(changed.world(), changed.car(), zone));
    changed.play(28.0F / 60);
    EXPECT_EQ(changed.world().state_hash(), plain.world().state_hash());
}

class HitZones : public testing::Test {
protected:
    ZoneId add(const ZoneDef& def) { return or_fail(add_zone(trial_.world(), trial_.car(), def)); }
    HitTally tally(std::string_view name) { return or_fail(hit_tally(trial_.world(), trial_.car(), name)); }
    void shoot(float energy_j, float z_m = 0.3F) {
        or_fail(apply_hit(trial_.world(), trial_.car(), {{0.9F, 0.6F, z_m}, Vec3(-1, 0, 0), energy_j, 0, 0.01F}));
        trial_.play(1.0F / 60);
    }
    int count(EventType type, ZoneId zone) const {
        return static_cast<int>(std::ranges::count_if(
            trial_.events, [&](const Event& event) { return event.type == type && event.zone == zone; }));
    }

    Trial trial_{yard({{{stock_car(), {}, {}, {.model = DamageModel::swap}}}})};
};

TEST_F(HitZones, RaiseTheThresholdOnceOrRepeatedly) {
    const ZoneId once = add(HitZone{left_door, "once", "doors", 500, 0, 2500});
    const ZoneId again = add(HitZone{left_door, "again", "doors", 500, 0, 2500, true});
    shoot(400);
    EXPECT_EQ(tally("doors").hits, 0);
    for (int shot = 0; shot < 8; ++shot) shoot(1000);
    EXPECT_EQ(count(EventType::zone_hit, once), 8);
    EXPECT_EQ(count(EventType::zone_threshold, once), 1);
    EXPECT_EQ(count(EventType::zone_threshold, again), 3);
    EXPECT_EQ(tally("once").energy_j, 8000);
    EXPECT_EQ(tally("doors").hits, 16);

    ASSERT_TRUE(reset_hit_zones(trial_.world(), trial_.car(), "once"));
    EXPECT_EQ(tally("doors").hits, 8);
    shoot(3000);
    EXPECT_EQ(count(EventType::zone_threshold, once), 2);
    ASSERT_TRUE(reset_hit_zones(trial_.world(), trial_.car(), "doors"));
    EXPECT_EQ(tally("").energy_j, 0);
}

TEST_F(HitZones, ASphereCatchesANearMiss) {
    add(HitZone{left_door, "point"});
    add(HitZone{left_door, "sphere", "", 0, 0.4F});
    shoot(1000, -0.25F);
    shoot(1000, -0.7F);
    EXPECT_EQ(tally("point").hits, 0);
    EXPECT_EQ(tally("sphere").hits, 1);
}

TEST_F(HitZones, BadInputIsRefused) {
    World& world = trial_.world();
    for (const ZoneDef& bad : std::vector<ZoneDef>{
             DamageZone{{{Vec3(NAN)}}}, DamageZone{{{}, {1, 0, 1}}}, DamageZone{{}, ZoneType{9}},
             DamageZone{.resistance = 0}, ProtectionBox{{}, -1}, ProtectionBox{{{Vec3(0), {0, 0, 0, 0}}}},
             HitZone{.least_energy_j = NAN}, HitZone{.sphere_radius_m = infinity}, HitZone{.threshold_j = 0}}) {
        EXPECT_FALSE(add_zone(world, trial_.car(), bad));
    }
    EXPECT_TRUE(zones_of(world, trial_.car()).empty());
    EXPECT_FALSE(add_zone(world, CarId{9}, HitZone{}));
    EXPECT_FALSE(reset_hit_zones(world, trial_.car(), "absent"));
    const ZoneId removed = add(HitZone{});
    ASSERT_TRUE(remove_zone(world, trial_.car(), removed));
    for (int zone = 0; zone < most_zones; ++zone) add(HitZone{});
    EXPECT_FALSE(add_zone(world, trial_.car(), HitZone{}));
    EXPECT_FALSE(set_zone(world, trial_.car(), removed, HitZone{}));
}

TEST(SceneZones, AreReadAndReported) {
    const ScratchFolder folder;
    const std::string text = R"(
        duration_s = 0.5
        prop = { shape = "box", size_m = [9, 4, 1], position_m = [0, 2, 3.5] }
        [[car]]
        speed_kmh = 40
        damage = "swap"
        damage_mode = "cosmetic"
        protection = { size_m = [1, 1, 1] }
        hit_zone = { name = "radiator", size_m = [2, 2, 1], position_m = [0, 0.5, 2.2], threshold_j = 5000 }
        [[car.damage_zone]]
        size_m = [1, 1, 1]
        type = )";
    ASSERT_TRUE(write_file(folder / "good.toml", text + "'reinforced'"));
    const Scene scene = or_fail(read_scene(folder / "good.toml", stock_folder()));
    EXPECT_EQ(scene.cars[0].def.damage.model, DamageModel::swap);
    EXPECT_EQ(scene.cars[0].def.damage.mode, DamageMode::cosmetic);
    EXPECT_EQ(std::get<DamageZone>(scene.cars[0].zones->defs.at(0)).type, ZoneType::reinforced);
    const std::string report = report_json(or_fail(record_scene(scene)));
    for (const char* words : {"zone_threshold", "\"zone\": 3", "panel_swapped", "\"damage\": \"swap\""})
        EXPECT_NE(report.find(words), std::string::npos) << words;

    ASSERT_TRUE(write_file(folder / "bad.toml", text + "'granite'"));
    EXPECT_NE(read_scene(folder / "bad.toml", stock_folder()).error().message.find("line 12"), std::string::npos);
}

} // namespace
} // namespace crumple::test

// Hits by hand, and the crush that they leave on a lattice.
#include "core/geometry.hpp"
#include "core/random.hpp"
#include "scene/yard.hpp"
#include "world/crush_by_energy.hpp"

#include <crumple/hits.hpp>

namespace crumple::test {
namespace {

constexpr float hit_tick_s = 1.0F / 60;

float shift_m(const CarView& car, std::size_t node) {
    return car.nodes_m.empty() ? 0 : glm::distance(car.nodes_m[node], car.model->lattice.nodes[node].position_m);
}

// Of the nodes whose undamaged distance from a point is in this range.
float deepest_m(const CarView& car, Vec3 point_m, float from_m, float to_m) {
    float deepest = 0;
    for (std::size_t node = 0; node < car.nodes_m.size(); ++node) {
        const float apart_m = glm::distance(car.model->lattice.nodes[node].position_m, point_m);
        if (apart_m >= from_m && apart_m <= to_m) deepest = std::max(deepest, shift_m(car, node));
    }
    return deepest;
}

Vec3 angular_momentum(const CarStatus& car) {
    const Quat rotation = car.state.pose.rotation;
    return rotation * (car.mass.inertia_kgm2 * (glm::conjugate(rotation) * car.state.spin_radps));
}

CarView after(const HitDef& hit, const DamageSettings& damage = {}) {
    SceneCar car = car_at(Vec3(0));
    car.def.damage = damage;
    Trial trial(yard({car}));
    EXPECT_TRUE(apply_hit(trial.world(), trial.car(), hit));
    trial.play(hit_tick_s);
    return trial.view();
}

const Vec3 left_door_m(0.9F, 0.6F, 0.2F);

TEST(HitsByHand, AFlatHitOnTheNoseCrushesAsTheWallDoes) {
    for (const float kmh : {8.0F, 20.0F, 40.0F, 56.0F}) {
        const float energy_j = 0.5F * stock_car()->mass_kg * mps(kmh) * mps(kmh);
        const CarView car = after({{0, 0.5F, stock_car()->bounds_m.high.z}, Vec3(0, 0, -1), energy_j, 0, 10});
        const float wall_m = or_fail(record_crash({CrashTest::wall, mps(kmh), stock_car()})).cars[0].residual_crush_m;
        const float crush_m = scene::measure_crush(car.model->lattice, car.nodes_m).residual_m;
        EXPECT_NEAR(crush_m, wall_m, 0.02F) << kmh;
    }
}

TEST(HitsByHand, TheDentIsWhereTheHitIsAndFollowsItsEnergyAndRadius) {
    const auto hit = [](float energy_j, float radius_m, const DamageSettings& damage = {}) {
        return after({left_door_m, Vec3(-1, 0, 0), energy_j, 0, radius_m}, damage);
    };
    const CarView light = hit(3000, 0.2F);
    const CarView heavy = hit(30000, 0.2F);
    const CarView broad = hit(30000, 3);
    const float heavy_m = deepest_m(heavy, left_door_m, 0, 0.4F);
    EXPECT_GT(deepest_m(light, left_door_m, 0, 0.4F), 0.02F);
    EXPECT_GT(heavy_m, 2.5F * deepest_m(light, left_door_m, 0, 0.4F));
    EXPECT_LT(deepest_m(light, left_door_m, 1.5F, infinity), 0.01F);
    EXPECT_LT(deepest_m(broad, left_door_m, 0, 0.4F), 0.8F * heavy_m);
    EXPECT_LT(deepest_m(hit(30000, 0.2F, {.toughness = 4}), left_door_m, 0, 0.4F), 0.6F * heavy_m);
    EXPECT_LT(deepest_m(hit(30000, 0.2F, {.crush_cap_m = 0.1F}), left_door_m, 0, infinity), 0.12F);
    EXPECT_TRUE(hit(30000, 0.2F, {.mode = DamageMode::invulnerable}).nodes_m.empty());
}

TEST(HitsByHand, TheLatticeAbsorbsTheEnergyAndNoCellInverts) {
    Random random(7);
    for (int round = 0; round < 12; ++round) {
        const SharedCarModel model = stock_car(round % 2 == 0 ? "sedan" : "van");
        const lattice::Structure structure(model->lattice);
        lattice::Lattice lattice(structure);
        std::vector<Vec3> shape_m;
        for (int blow = 0; blow < 3; ++blow) {
            const int node = structure.surface_nodes[random.below(static_cast<int>(structure.surface_nodes.size()))];
            const Vec3 point_m = shape_m.empty() ? model->lattice.nodes[node].position_m : shape_m[node];
            const float energy_j = blow == 2 && round % 4 < 2 ? greatest_hit_energy_j : random.between(5e3F, 1e5F);
            const float radius_m = std::array{0.01F, 0.3F, 1.5F, flat_hit_radius_m}[random.below(4)];
            const Vec3 inward = glm::normalize(structure.cabin_centre_m - point_m);
            const float absorbed_j = crush_by_energy(lattice, shape_m, {point_m, inward, energy_j, radius_m}, true);
            if (energy_j < greatest_hit_energy_j) {
                EXPECT_GT(absorbed_j, 0.7F * energy_j) << round << " " << blow;
            }
            EXPECT_LE(absorbed_j, 1.001F * energy_j);
            EXPECT_EQ(lattice.inverted_cell_count(), 0) << round << " " << blow;
        }
    }
}

TEST(HitsByHand, TheyLeaveMomentumAloneAndLandWhereTheyWereAimed) {
    SceneCar flying = car_at({0, 50, 0}, {5, 0, 40}, yawed(30));
    flying.def.state.spin_radps = {0.5F, 2, 0};
    Trial struck(yard({flying}));
    Trial spared(yard({flying}));
    const Pose pose = struck.view().pose;
    // The direction points out of the car, and is turned round.
    ASSERT_TRUE(
        apply_hit(struck.world(), struck.car(), {pose.to_world(left_door_m), pose.rotation * Vec3(1, 0, 0), 4e4F}));
    struck.play(hit_tick_s);
    spared.play(hit_tick_s);
    EXPECT_GT(deepest_m(struck.view(), left_door_m, 0, 0.4F), 0.2F);
    EXPECT_EQ(struck.status().state.velocity_mps, spared.status().state.velocity_mps);
    EXPECT_LT(glm::distance(angular_momentum(struck.status()), angular_momentum(spared.status())),
              1e-3F * glm::length(angular_momentum(spared.status())));

    const auto impact = std::ranges::find(struck.events, EventType::impact, &Event::type);
    ASSERT_NE(impact, struck.events.end());
    EXPECT_EQ(impact->energy_j, 4e4F);
    EXPECT_LT(glm::distance(struck.view().pose.to_local(impact->point_m), left_door_m), 0.1F);
    EXPECT_LT(glm::distance(impact->normal, struck.view().pose.rotation * Vec3(-1, 0, 0)), 1e-3F);
    EXPECT_EQ(stock_car()->parts[impact->part].kind, PartKind::door);
}

TEST(HitsByHand, OneInTheMiddleOfACrashAddsToIt) {
    Trial trial(yard({car_at(Vec3(0), {0, 0, mps(50)})}, {wall_at(stock_car()->bounds_m.high.z + 0.1F)}));
    trial.play(2 * hit_tick_s);
    ASSERT_TRUE(trial.status().lattice_live);
    const Vec3 tail_m(0, 0.6F, stock_car()->bounds_m.low.z);
    ASSERT_TRUE(apply_hit(trial.world(), trial.car(), {trial.view().pose.to_world(tail_m), std::nullopt, 4e4F}));
    trial.play(1);
    EXPECT_LT(trial.status().health.sides[static_cast<int>(Side::front)], 0.65F);
    EXPECT_LT(trial.status().health.sides[static_cast<int>(Side::rear)], 0.9F);
    EXPECT_EQ(trial.status().inverted_cells, 0);
    EXPECT_LT(glm::length(trial.status().state.velocity_mps), 3);
}

TEST(HitsByHand, BadOnesAreRefusedAndThoseOnARemovedCarAreDropped) {
    Trial trial(yard({car_at(Vec3(0))}));
    const float nan = std::numeric_limits<float>::quiet_NaN();
    for (const auto& [hit, word] : {std::pair(HitDef{.point_m = {0, nan, 0}}, "point"),
                                    {HitDef{.point_m = {0, 0, 40}}, "near the car"},
                                    {HitDef{.point_m = Vec3(3e38F)}, "near the car"},
                                    {HitDef{.direction = Vec3(0)}, "direction"},
                                    {HitDef{.direction = Vec3(infinity)}, "direction"},
                                    {HitDef{.energy_j = -1}, "energy"},
                                    {HitDef{.energy_j = nan}, "energy"},
                                    {HitDef{.shear = 2}, "shear"},
                                    {HitDef{.radius_m = 0}, "radius"}}) {
        const Status status = apply_hit(trial.world(), trial.car(), hit);
        ASSERT_FALSE(status) << word;
        EXPECT_NE(status.error().message.find(word), std::string::npos) << status.error().message;
    }
    ASSERT_TRUE(apply_hit(trial.world(), trial.car(), {left_door_m}));
    trial.world().remove_car(trial.car());
    EXPECT_FALSE(apply_hit(trial.world(), trial.car(), {left_door_m}));
    trial.world().step();
    EXPECT_TRUE(trial.world().events().empty());
}

} // namespace
} // namespace crumple::test

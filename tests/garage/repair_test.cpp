// Straightening, new pieces, and whether a repaired car is a new one.
#include "core/random.hpp"
#include "model/embedding.hpp"
#include "scene/yard.hpp"
#include "world/straighten.hpp"

#include <crumple/car_meshes.hpp>
#include <crumple/dent.hpp>
#include <crumple/glass.hpp>
#include <crumple/hits.hpp>
#include <crumple/paint.hpp>
#include <crumple/parts.hpp>
#include <crumple/repair.hpp>
#include <crumple/swap.hpp>

namespace crumple::test {
namespace {

constexpr float tick_s = 1.0F / 60;
constexpr float wall_m = 6;

Scene before_a_wall(DamageModel model, float kmh = 0) {
    SceneCar car = car_at({0, 0, kmh > 0 ? wall_m - 2.6F : -20}, {0, 0, mps(kmh)});
    car.def.damage.model = model;
    return yard({car}, {wall_at(wall_m)});
}

int count_of(const Trial& trial, EventType type) {
    return static_cast<int>(std::ranges::count(trial.events, type, &Event::type));
}

float side_health(Trial& trial, Side side) {
    return trial.status().health.sides[static_cast<int>(side)];
}

void strike(Trial& trial, Vec3 point_m, Vec3 direction, float energy_j, float radius_m) {
    const Pose pose = trial.view().pose;
    ASSERT_TRUE(apply_hit(trial.world(), trial.car(),
                          {pose.to_world(point_m), pose.rotation * direction, energy_j, 0, radius_m}));
    trial.play(0.2F);
}

void strike_end(Trial& trial, float z_sign, float energy_j) {
    strike(trial, {0, 0.5F, z_sign * stock_car()->bounds_m.high.z}, {0, 0, -z_sign}, energy_j, flat_hit_radius_m);
}

// A hard landing tears wheels off whatever the damage model.
void drop(Trial& trial) {
    const Quat tipped = trig::rotation({0, 0, 1}, 0.1F);
    ASSERT_TRUE(trial.world().teleport(trial.car(), {{{0, 0.5F, -20}, tipped}, {0, -16, 0}}));
    trial.play(1);
}

void wreck(Trial& trial) {
    ASSERT_TRUE(trial.world().teleport(trial.car(), {{{0, 0, wall_m - 3}, yawed(15)}, {0, 0, mps(85)}}));
    trial.play(1);
    strike(trial, {0.9F, 0.8F, 0.2F}, {-1, 0, 0}, 8e4F, 0.4F);
    ASSERT_TRUE(detach_part(trial.world(), trial.car(), find_part(*stock_car(), "door_rear_right")));
    puncture_tyre(trial.world(), trial.car(), 3);
    drop(trial);
}

void repair_piece_by_piece(Trial& trial) {
    World& world = trial.world();
    const CarId car = trial.car();
    const CarModel& model = *stock_car();
    ASSERT_TRUE(straighten(world, car, {{0, 0.5F, 2}, 1, 0.2F}));
    ASSERT_TRUE(straighten(world, car, {.duration_s = 0.3F}));
    for (int tick = 0; tick < 600 && is_straightening(world, car); ++tick) trial.play(tick_s);
    for (int part = 1; part < std::ssize(model.parts); ++part) ASSERT_TRUE(fit_new_part(world, car, part));
    for (int pane = 0; pane < std::ssize(model.panes); ++pane) ASSERT_TRUE(replace_pane(world, car, pane));
    for (int wheel = 0; wheel < std::ssize(model.wheels); ++wheel) ASSERT_TRUE(replace_wheel(world, car, wheel));
    for (int lamp = 0; lamp < std::ssize(model.lamps); ++lamp) ASSERT_TRUE(replace_lamp(world, car, lamp));
    ASSERT_TRUE(replace_radiator(world, car));
    ASSERT_TRUE(replace_engine(world, car));
    ASSERT_TRUE(respray(world, car));
}

void expect_same_looks(const CarView& car, const CarView& other) {
    EXPECT_EQ(car.pose.position_m, other.pose.position_m);
    EXPECT_TRUE(has_same_shape(car, other) || std::ranges::equal(skin_car(car), skin_car(other), {},
                                                                 &SkinnedMesh::positions, &SkinnedMesh::positions));
    EXPECT_EQ(car.nodes_m, other.nodes_m);
    EXPECT_EQ(car.lamps_broken, other.lamps_broken);
    EXPECT_EQ(car.parts.size(), other.parts.size());
    EXPECT_TRUE(std::ranges::equal(car.panes, other.panes, {}, &PaneView::state, &PaneView::state));
    EXPECT_EQ(car.dents == nullptr, other.dents == nullptr);
    ASSERT_EQ(car.paint == nullptr, other.paint == nullptr);
    EXPECT_TRUE(!car.paint || read_texels(*car.paint) == read_texels(*other.paint));
    for (const CarMesh& mesh : car.model->meshes) {
        ASSERT_EQ(is_shown(car, mesh), is_shown(other, mesh)) << mesh.surface.name;
        ASSERT_EQ(mesh_pose(car, mesh).position_m, mesh_pose(other, mesh).position_m) << mesh.surface.name;
        ASSERT_EQ(mesh_pose(car, mesh).rotation, mesh_pose(other, mesh).rotation) << mesh.surface.name;
    }
}

class Repair : public testing::TestWithParam<DamageModel> {
protected:
    // The new car is in a world of the same age, so that the two worlds' hashes can be compared.
    static void expect_as_new(Trial& repaired) {
        // The parts that were swinging in the last tick have yet to push back on the body.
        ASSERT_TRUE(repaired.world().teleport(repaired.car(), {{{0, 0, -20}}}));
        repaired.play(tick_s);
        Trial fresh(before_a_wall(GetParam()));
        while (fresh.world().time_s() < repaired.world().time_s()) fresh.play(tick_s);
        for (Trial* trial : {&repaired, &fresh}) {
            ASSERT_TRUE(trial->world().teleport(trial->car(), {{{0, 0, -8}}, {0, 0, mps(50)}}));
            set_controls(trial->world(), trial->car(), {.throttle = 1, .steer = 0.02F});
        }
        expect_same_looks(repaired.view(), fresh.view());
        EXPECT_EQ(repaired.status().mass.mass_kg, fresh.status().mass.mass_kg);
        EXPECT_EQ(repaired.world().state_hash(), fresh.world().state_hash());
        for (const float duration_s : {0.5F, 1.0F}) {
            repaired.play(duration_s);
            fresh.play(duration_s);
            expect_same_looks(repaired.view(), fresh.view());
            EXPECT_EQ(repaired.world().state_hash(), fresh.world().state_hash());
        }
        EXPECT_LT(side_health(fresh, Side::front), 0.9F);
    }

    void wreck_it() {
        wreck(trial);
        const CarView car = trial.view();
        ASSERT_LT(trial.status().health.overall, 0.8F);
        ASSERT_TRUE(std::ranges::any_of(car.wheels, &WheelView::lost));
        ASSERT_TRUE(car.paint && !car.panes.empty() && !car.parts.empty());
        ASSERT_TRUE(dashboard(trial.world(), trial.car()).radiator_leaking);
    }

    Trial trial{before_a_wall(GetParam())};
};

TEST_P(Repair, ACarThatIsResetEqualsANewOne) {
    wreck_it();
    ASSERT_TRUE(repair_all(trial.world(), trial.car()));
    expect_as_new(trial);
}

TEST_P(Repair, ACarThatIsMendedPieceByPieceEqualsANewOne) {
    wreck_it();
    repair_piece_by_piece(trial);
    expect_as_new(trial);
}

TEST_P(Repair, ARegionIsStraightenedAndTheRestStaysBent) {
    strike_end(trial, 1, 1e5F);
    strike_end(trial, -1, 1e5F);
    const float rear = side_health(trial, Side::rear);
    ASSERT_LT(std::max(side_health(trial, Side::front), rear), 0.97F);
    ASSERT_TRUE(straighten(trial.world(), trial.car(), {{0, 0.6F, 2.2F}, 1.4F}));
    trial.play(0.2F);
    EXPECT_EQ(side_health(trial, Side::front), 1);
    EXPECT_NEAR(side_health(trial, Side::rear), rear, 1e-3F);
}

TEST_P(Repair, GradualStraighteningIsEvenAndBreaksNothing) {
    strike_end(trial, 1, 1.2e5F);
    trial.play(1);
    trial.events.clear();
    const float damage = 1 - side_health(trial, Side::front);
    ASSERT_TRUE(straighten(trial.world(), trial.car(), {.duration_s = 1}));
    trial.play(0.5F);
    EXPECT_NEAR(1 - side_health(trial, Side::front), damage / 2, 0.1F * damage);
    EXPECT_TRUE(is_straightening(trial.world(), trial.car()));
    trial.play(0.5F);
    EXPECT_FALSE(is_straightening(trial.world(), trial.car()));
    EXPECT_EQ(trial.status().health.overall, 1);
    EXPECT_FALSE(dashboard(trial.world(), trial.car()).steering_bent);
    EXPECT_EQ(count_of(trial, EventType::repaired), 1);
    for (const Event& event : trial.events) EXPECT_EQ(name_of(event.type), "repaired");
}

TEST_P(Repair, HitsByHandMarkThePaintAndBulletsBreakGlass) {
    const CarModel& model = *stock_car();
    const auto pane = std::ranges::find(model.panes, PaneKind::side, &Pane::kind);
    strike(trial, pane->centre_m, -pane->normal, 60, 0.004F);
    EXPECT_EQ(count_of(trial, EventType::impact), 1);
    EXPECT_EQ(count_of(trial, EventType::glass_broken), 1);
    EXPECT_EQ(trial.status().health.overall, 1);

    const int door = find_part(model, "door_front_left");
    ASSERT_TRUE(open_part(trial.world(), trial.car(), door));
    trial.play(1.5F);
    strike(trial, trial.view().parts[door].pose.to_world({0.9F, 0.6F, 0}), {0, 0, -1}, 3000, 0.1F);
    const auto impact = std::ranges::find(trial.events.rbegin(), trial.events.rend(), EventType::impact, &Event::type);
    EXPECT_EQ(impact->part, door);
    EXPECT_TRUE(trial.view().paint);
    EXPECT_EQ(trial.status().health.overall, 1);
}

INSTANTIATE_TEST_SUITE_P(EachModel, Repair, testing::Values(DamageModel::lattice, DamageModel::dent, DamageModel::swap),
                         [](const auto& test) {
                             return std::string(damage_model_names[static_cast<int>(test.param)]);
                         });

TEST(Straightening, NoRegionAndNoShareInvertsACell) {
    const LatticeModel& lattice = stock_car()->lattice;
    Trial trial(before_a_wall(DamageModel::lattice, 120));
    trial.play(0.5F);
    strike(trial, {0.9F, 0.6F, 0}, {-1, 0, 0}, 2e5F, 0.15F);
    Random random(3);
    for (int round = 0; round < 60; ++round) {
        const Vec3 centre_m = lattice.nodes[random.below(static_cast<int>(lattice.nodes.size()))].position_m;
        const float radius_m = random.between(0.1F, 2);
        const float share = round % 2 == 0 ? 1 : random.unit();
        std::vector<float> shares;
        shares.reserve(lattice.nodes.size());
        for (const LatticeNode& node : lattice.nodes)
            shares.push_back(glm::distance(node.position_m, centre_m) < radius_m ? share : 0);
        const std::vector<Vec3> shape_m = straightened(lattice, trial.view().nodes_m, shares);
        int inverted = 0;
        for (int node = 0; node < std::ssize(shape_m); ++node) {
            if (!starts_cell(lattice, node)) continue;
            std::array<Vec3, 8> cell{};
            for (int corner = 0; corner < 8; ++corner)
                cell[corner] = shape_m[node + lattice.index(corner_step(corner))];
            for (int corner = 0; corner < 8; ++corner) inverted += corner_volume(cell, corner) > 0 ? 0 : 1;
        }
        EXPECT_EQ(inverted, 0) << round;
    }
}

TEST(Straightening, ANoseAgainstAWallPushesTheCarBack) {
    for (const float duration_s : {0.0F, 1.0F}) {
        Trial trial(before_a_wall(DamageModel::lattice, 70));
        trial.play(0.3F);
        ASSERT_TRUE(
            trial.world().teleport(trial.car(), {{{0, 0, wall_m - 0.03F - stock_car()->bounds_m.high.z + 0.4F}}}));
        ASSERT_TRUE(straighten(trial.world(), trial.car(), {.duration_s = duration_s}));
        trial.play(2.5F);
        EXPECT_EQ(trial.status().health.overall, 1);
        EXPECT_LT(trial.bounds_m().high.z, wall_m + 0.03F);
        EXPECT_LT(glm::length(trial.status().state.velocity_mps), 0.5F);
    }
}

TEST(NewPieces, LastOnABentBodyUntilItGetsWorse) {
    Trial trial(before_a_wall(DamageModel::lattice));
    World& world = trial.world();
    strike_end(trial, 1, 1.2e5F);
    const int lamps = count_of(trial, EventType::lamp_broken);
    ASSERT_GT(lamps, 0);
    ASSERT_TRUE(dashboard(world, trial.car()).radiator_leaking);
    for (int lamp = 0; lamp < std::ssize(stock_car()->lamps); ++lamp)
        ASSERT_TRUE(replace_lamp(world, trial.car(), lamp));
    ASSERT_TRUE(replace_radiator(world, trial.car()));
    strike(trial, {0.9F, 0.6F, -0.5F}, {-1, 0, 0}, 2000, 0.3F);
    EXPECT_EQ(count_of(trial, EventType::lamp_broken), lamps);
    EXPECT_FALSE(dashboard(world, trial.car()).radiator_leaking);
    strike_end(trial, 1, 2e5F);
    EXPECT_GT(count_of(trial, EventType::lamp_broken), lamps);
    EXPECT_TRUE(dashboard(world, trial.car()).radiator_leaking);
}

TEST(NewPieces, ADeadEngineNeedsMoreThanARadiator) {
    Trial trial(before_a_wall(DamageModel::lattice));
    World& world = trial.world();
    strike_end(trial, 1, 3e5F);
    set_controls(world, trial.car(), {.throttle = 1, .gear = 0});
    for (int second = 0; second < 120 && dashboard(world, trial.car()).engine_running; ++second) trial.play(1);
    ASSERT_TRUE(straighten(world, trial.car()));
    ASSERT_TRUE(replace_radiator(world, trial.car()));
    EXPECT_FALSE(dashboard(world, trial.car()).engine_running);
    ASSERT_TRUE(replace_engine(world, trial.car()));
    for (int wheel = 0; wheel < 4; ++wheel) ASSERT_TRUE(replace_wheel(world, trial.car(), wheel));
    set_controls(world, trial.car(), {.throttle = 1});
    trial.play(2);
    EXPECT_GT(dashboard(world, trial.car()).speed_mps, 4);
}

TEST(NewPieces, AWheelTakesItsMassWithItAndANewOneStandsTheCarUp) {
    Scene scene = before_a_wall(DamageModel::lattice);
    scene.cars[0].def.damage.toughness = greatest_toughness;
    Trial trial(scene);
    World& world = trial.world();
    drop(trial);
    ASSERT_TRUE(world.teleport(trial.car(), {{{20, 0.1F, -20}}}));
    trial.play(2);
    ASSERT_LT(trial.view().pose.position_m.y, -0.05F);
    for (int part = 1; part < std::ssize(stock_car()->parts); ++part)
        ASSERT_TRUE(fit_new_part(world, trial.car(), part));
    const int lost = count_of(trial, EventType::wheel_lost);
    ASSERT_GT(lost, 0);
    EXPECT_NEAR((stock_car()->mass_kg - trial.status().mass.mass_kg) / static_cast<float>(lost), 20, 5);
    trial.events.clear();
    for (int wheel = 0; wheel < 4; ++wheel) {
        EXPECT_EQ(static_cast<bool>(replace_tyre(world, trial.car(), wheel)), !trial.view().wheels[wheel].lost);
        if (trial.view().wheels[wheel].lost) {
            ASSERT_TRUE(replace_wheel(world, trial.car(), wheel));
        }
    }
    float highest_m = 0;
    trial.play(2, [&] { highest_m = std::max(highest_m, trial.view().pose.position_m.y); });
    EXPECT_NEAR(trial.status().mass.mass_kg, stock_car()->mass_kg, 0.01F);
    EXPECT_NEAR(trial.view().pose.position_m.y, 0, 0.03F);
    EXPECT_LT(highest_m, 0.15F);
    for (const WheelView& wheel : trial.view().wheels) EXPECT_TRUE(wheel.on_ground && !wheel.punctured && !wheel.lost);
}

TEST(NewPieces, BadRequestsAreRefused) {
    Trial trial(before_a_wall(DamageModel::lattice));
    World& world = trial.world();
    const CarId car = trial.car();
    const std::uint64_t hash = world.state_hash();
    const float nan = std::numeric_limits<float>::quiet_NaN();
    for (const auto& [status, word] : {std::pair(straighten(world, car, {Vec3(nan)}), "centre"),
                                       {straighten(world, car, {.radius_m = 0}), "radius"},
                                       {straighten(world, car, {.duration_s = nan}), "duration"},
                                       {replace_wheel(world, car, 4), "wheel 4"},
                                       {replace_tyre(world, car, -1), "wheel -1"},
                                       {replace_lamp(world, car, 99), "lamp 99"},
                                       {fit_new_part(world, car, 99), "part"},
                                       {straighten(world, {9}), "no such car"},
                                       {repair_all(world, {9}), "no such car"}}) {
        ASSERT_FALSE(status) << word;
        EXPECT_NE(status.error().message.find(word), std::string::npos) << status.error().message;
    }
    EXPECT_EQ(world.state_hash(), hash);
}

} // namespace
} // namespace crumple::test

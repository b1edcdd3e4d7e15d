#include "core/random.hpp"
#include "part_trial.hpp"

#include <cstdlib>
#include <set>

namespace crumple::test {
namespace {

// The length of the cut through a part's outer paint and glass at this distance from the centre line, before and after.
Vec2 lengths_along_m(const CarView& car, std::span<const SkinnedMesh> bent, int part, float x_m) {
    const Vec3 outward = parts::Geometry(*car.model, part).outward;
    Vec2 lengths_m(0);
    for (std::size_t index = 0; index < bent.size(); ++index) {
        const CarMesh& source = car.model->meshes[index];
        if (source.part != part || (source.role != MeshRole::paint && source.role != MeshRole::glass)) continue;
        const Mesh& mesh = source.surface;
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            if (glm::dot(mesh.normals[mesh.indices[first]], outward) < 0) continue;
            std::vector<std::array<Vec3, 2>> cuts_m;
            for (std::size_t edge = 0; edge < 3; ++edge) {
                const std::uint32_t a = mesh.indices[first + edge];
                const std::uint32_t b = mesh.indices[first + (edge + 1) % 3];
                if ((mesh.positions[a].x < x_m) == (mesh.positions[b].x < x_m)) continue;
                const float share = (x_m - mesh.positions[a].x) / (mesh.positions[b].x - mesh.positions[a].x);
                cuts_m.push_back({glm::mix(mesh.positions[a], mesh.positions[b], share),
                                  glm::mix(bent[index].positions[a], bent[index].positions[b], share)});
            }
            if (cuts_m.size() == 2)
                lengths_m += Vec2(glm::distance(cuts_m[0][0], cuts_m[1][0]), glm::distance(cuts_m[0][1], cuts_m[1][1]));
        }
    }
    return lengths_m;
}

TEST(PartsInCrashes, LidsKeepTheirLength) {
    for (const std::string& name : stock_names) {
        for (const auto& [test, kmh] : {std::pair(CrashTest::wall, 15),
                                        {CrashTest::wall, 25},
                                        {CrashTest::wall, 56},
                                        {CrashTest::wall, 80},
                                        {CrashTest::offset, 64},
                                        {CrashTest::rear, 80}}) {
            PartTrial trial(crash_of(test, static_cast<float>(kmh), name));
            trial.play(0.4F);
            const int lid = trial.index(test == CrashTest::rear ? "boot" : "bonnet");
            if (lid < 0) continue;
            const CarView car = trial.view();
            const std::vector<SkinnedMesh> bent = skin_car(car);
            for (const float x_m : {-0.41F, 0.013F, 0.41F}) {
                const Vec2 lengths_m = lengths_along_m(car, bent, lid, x_m);
                EXPECT_NEAR(lengths_m[1] / lengths_m[0], 1, 0.03)
                    << name << " " << crash_test_names[static_cast<int>(test)] << " " << kmh << " " << x_m;
            }
        }
    }
}

TEST(PartsInCrashes, TheBonnetTentsUpwardAndStaysOutOfTheCabin) {
    for (const std::string& name : stock_names) {
        PartTrial trial(crash_of(CrashTest::wall, 56, name));
        const int bonnet = trial.index("bonnet");
        const Bounds built_m = parts::Geometry(*stock_car(name), bonnet).bounds_m;
        float highest_m = 0;
        for (const float wait_s : {0.05F, 0.05F, 0.2F, 2.0F}) {
            trial.play(wait_s);
            const CarView car = trial.view();
            const std::vector<SkinnedMesh> bent = skin_car(car);
            float deepest_m = 0;
            for (std::size_t index = 0; index < bent.size(); ++index) {
                const CarMesh& mesh = car.model->meshes[index];
                if (mesh.part != bonnet || mesh.role != MeshRole::paint) continue;
                for (std::size_t vertex = 0; vertex < bent[index].positions.size(); vertex += 7) {
                    const Vec3 point_m = mesh_pose(car, mesh).to_world(bent[index].positions[vertex]);
                    if (wait_s < 0.1F) highest_m = std::max(highest_m, point_m.y);
                    const float built_depth_m = depth_in_body_m({.model = car.model}, mesh.surface.positions[vertex]);
                    const float sunk_by_m = depth_in_body_m(car, point_m) - built_depth_m;
                    deepest_m = std::max(deepest_m, sunk_by_m);
                    ASSERT_TRUE(point_m.z > car.model->cabin_front_m || sunk_by_m < 0.03) << name << " " << wait_s;
                }
            }
            // A crushed nose bulges up around the lid's front edge.
            EXPECT_LT(deepest_m, 0.1) << name << " " << wait_s;
        }
        EXPECT_GT(highest_m, built_m.high.y + 0.1F) << name;
        EXPECT_NE(trial.part(bonnet).state, PartState::loose) << name;
    }
}

// Into a post, aimed between the part's first joint and its middle. The car is then moved away, since a part that is
// wrapped round the post cannot fall.
void note_parts_lost(const SharedCarModel& model, int part, Random& random, std::set<int>& lost) {
    const float kmh = random.between(110, 190);
    const float share = random.between(0.2F, 0.9F);
    const Quat slant = yawed(random.between(-30, 30));
    const parts::Geometry geometry(*model, part);
    const Vec3 towards = slant * glm::normalize(Vec3(geometry.outward.x, 0, geometry.outward.z));
    const Vec3 aim_m = glm::mix(geometry.probes[0].undamaged_m, geometry.centre_m, share);
    PartTrial trial(yard({car_at({0, 0, 0}, towards * mps(kmh), yawed(0), model)},
                         {fixed(Cylinder{0.25F, 6}, Vec3(aim_m.x, 2, aim_m.z) + 1.9F * towards)}));
    trial.play(0.35F);
    or_fail(trial.world().teleport(trial.car(), {{{50, 0.2F, 0}}}));
    trial.play(0.15F);
    for (const Event& event : trial.events) {
        if (event.type == EventType::part_detached) lost.insert(event.part);
    }
}

TEST(PartsInCrashes, EveryPartOfEveryStockCarCanComeOff) {
    for (const std::string& name : stock_names) {
        const SharedCarModel model = stock_car(name);
        std::set<int> lost;
        Random random(3);
        for (int part = 1; part < std::ssize(model->parts); ++part) {
            for (int attempt = 0; attempt < 30 && !lost.contains(part); ++attempt)
                note_parts_lost(model, part, random, lost);
            EXPECT_TRUE(lost.contains(part)) << name << " " << model->parts[part].name;
        }
    }
}

float deepest_dent_m(const CarView& car) {
    float deepest_m = 0;
    for (std::size_t node = 0; node < car.nodes_m.size(); ++node)
        deepest_m = std::max(deepest_m, glm::distance(car.nodes_m[node], car.model->lattice.nodes[node].position_m));
    return deepest_m;
}

struct SideImpact {
    float kmh;
    float degrees; // from square on
    float along;   // share of the car's half length
};

// A spring-back is a dent that comes out again once the blow is over, or a part that returns to the car.
void check_side_impact(const SharedCarModel& model, const SideImpact& impact) {
    const Quat heading = yawed(-90 + impact.degrees);
    const Vec3 forward = heading * Vec3(0, 0, 1);
    const Vec3 target_m(model->bounds_m.high.x, 0, impact.along * model->bounds_m.high.z);
    Scene scene = yard({car_at({0, 0, 0}, Vec3(0), yawed(0), model),
                        car_at(target_m - 3.1F * forward, forward * mps(impact.kmh), heading)});
    for (SceneCar& car : scene.cars) car.script = {{0.5F, {.brake = 1, .gear = 0}}};
    PartTrial trial(scene);
    trial.play(0.5F);
    float deepest_m = deepest_dent_m(trial.view());
    EXPECT_GT(deepest_m, 0.02);
    int spring_backs = 0;
    for (int moment = 0; moment < 10; ++moment) {
        trial.play(0.5F);
        const float now_m = deepest_dent_m(trial.view());
        spring_backs += now_m < deepest_m - 0.03F ? 1 : 0;
        deepest_m = now_m;
    }
    const CarView car = trial.view();
    for (const Event& event : trial.events) {
        if (event.type == EventType::part_detached && event.car == car.id &&
            trial.part(event.part).state != PartState::loose)
            ++spring_backs;
    }
    EXPECT_EQ(spring_backs, 0);
    for (int part = 1; part < trial.part_count(); ++part) {
        EXPECT_LT(sunk_m(car, part), 0.03)
            << model->parts[part].name << " in state " << static_cast<int>(car.parts[part].state);
        const PartStatus status = trial.part(part);
        EXPECT_TRUE(status.state != PartState::loose || status.collides_with_car) << model->parts[part].name;
    }
    EXPECT_EQ(count_spikes(car), 0);
    EXPECT_EQ(trial.status().inverted_cells, 0);
}

// CRUMPLE_FULL_SWEEP=1 runs all 72 for each car.
TEST(PartsInCrashes, SideImpactsLeaveNoSpringBackNoPartInsideAndNoSpike) {
    const int stride = std::getenv("CRUMPLE_FULL_SWEEP") != nullptr ? 1 : 17;
    int count = 0;
    for (const std::string& name : stock_names) {
        for (const float kmh : {30.0F, 50.0F, 70.0F, 100.0F}) {
            for (const float degrees : {-30.0F, 0.0F, 30.0F}) {
                for (const float along : {-0.75F, -0.45F, -0.15F, 0.15F, 0.45F, 0.75F}) {
                    if (count++ % stride != 0) continue;
                    SCOPED_TRACE(name + " " + std::to_string(kmh) + " km/h " + std::to_string(degrees) + " deg " +
                                 std::to_string(along));
                    check_side_impact(stock_car(name), {kmh, degrees, along});
                }
            }
        }
    }
}

TEST(PartsInCrashes, ARigidCarThatGrazesAWallMeetsItSideOn) {
    for (const float degrees : {4.0F, 6.0F, 8.0F}) {
        SceneCar car = car_at({0, 0, 0}, yawed(degrees) * Vec3(0, 0, mps(80)), yawed(degrees));
        car.def.damage.model = DamageModel::dent;
        car.script = {{0, {.steer = 0.1F}}};
        PartTrial trial(yard({car}, {fixed(Box{{1, 2.5F, 200}}, {1.9F, 1.25F, 90})}));
        trial.play(3);
        EXPECT_GT(trial.count(EventType::impact) + trial.count(EventType::scrape), 0) << degrees;
        for (const Event& event : trial.events) EXPECT_LT(event.energy_j, 30e3) << degrees;
    }
}

TEST(PartsInCrashes, ComeOffAlikeOnAnyThreadCountAndForEveryDamageModel) {
    for (const DamageModel model : {DamageModel::lattice, DamageModel::dent, DamageModel::swap}) {
        const Scene scene = crash_scene({CrashTest::offset, mps(100), stock_car(), nullptr, {.model = model}});
        PartTrial one(scene);
        PartTrial two(scene, {.threads = 2});
        one.play(3);
        two.play(3);
        EXPECT_GT(one.count(EventType::part_detached), 0) << static_cast<int>(model);
        EXPECT_EQ(one.world().state_hash(), two.world().state_hash());
    }
}

} // namespace
} // namespace crumple::test

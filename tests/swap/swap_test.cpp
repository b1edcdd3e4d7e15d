#include "bake/swap/stage_names.hpp"
#include "core/random.hpp"
#include "lattice/lid_fold.hpp"
#include "model/embedding.hpp"
#include "scene/yard.hpp"
#include "world/swap_shape.hpp"
#include "world/swaps.hpp"
#include "world/world_state.hpp"

#include <crumple/car_file.hpp>
#include <crumple/car_meshes.hpp>
#include <crumple/hits.hpp>

namespace crumple::test {
namespace {

constexpr DamageSettings swapping{.model = DamageModel::swap};

Scene wall_crash(float speed_kmh, const DamageSettings& damage = swapping, const SharedCarModel& car = stock_car()) {
    return crash_scene({CrashTest::wall, mps(speed_kmh), car, {}, damage});
}

int panel_named(const CarModel& car, const std::string& name) {
    const auto panel = std::ranges::find(car.swap_panels, name, &SwapPanel::name);
    if (panel == car.swap_panels.end()) throw Failure("there is no panel " + name);
    return static_cast<int>(panel - car.swap_panels.begin());
}

PanelStatus panel_of(Trial& trial, const std::string& name) {
    return swap_panels(trial.world(), trial.car())[panel_named(*trial.view().model, name)];
}

PanelStatus front_after(const Scene& scene) {
    Trial trial(scene);
    trial.play(0.3F);
    return panel_of(trial, "front");
}

// Straight on, and as broad as a wall.
void strike(Trial& trial, const std::string& name, float energy_j) {
    const CarView car = trial.view();
    const SwapPanel& panel = car.model->swap_panels[panel_named(*car.model, name)];
    or_fail(apply_hit(trial.world(), car.id,
                      {car.pose.to_world(panel.centre_m), car.pose.rotation * -panel.normal, energy_j, 0, 1}));
    trial.play(1.0F / 60);
}

Scene parked(const SharedCarModel& model = stock_car()) {
    return yard({{{model, {}, {}, swapping}}});
}

TEST(Swap, HealthFallsByImpulseOverMass) {
    EXPECT_NEAR(front_after(wall_crash(20)).health, 1 - mps(20) / 15, 0.01F);
    const auto heavy = std::make_shared<const CarModel>(with_mass(*stock_car(), 3000));
    EXPECT_NEAR(front_after(wall_crash(20, swapping, heavy)).health, 1 - mps(20) / 15, 0.01F);
    EXPECT_NEAR(front_after(wall_crash(20, {.toughness = 2, .model = DamageModel::swap})).health, 1 - mps(10) / 15,
                0.01F);

    Trial trial(wall_crash(20));
    ASSERT_TRUE(set_swap_settings(trial.world(), trial.car(), {.end_strength_mps = 30}));
    trial.play(0.3F);
    EXPECT_NEAR(panel_of(trial, "front").health, 1 - mps(20) / 30, 0.01F);
    EXPECT_EQ(panel_of(trial, "rear").health, 1);
}

TEST(Swap, FasterCrashesReachLaterStages) {
    EXPECT_EQ(front_after(wall_crash(8)).stage, SwapStage::intact);
    EXPECT_EQ(front_after(wall_crash(20)).stage, SwapStage::damaged);
    EXPECT_EQ(front_after(wall_crash(40)).stage, SwapStage::wrecked);
    EXPECT_EQ(front_after(wall_crash(56)).stage, SwapStage::gone);
    EXPECT_EQ(front_after(wall_crash(56, {.mode = DamageMode::invulnerable, .model = DamageModel::swap})).health, 1);
    EXPECT_EQ(front_after(wall_crash(56, {})).health, 1);
}

TEST(Swap, ADoorGoesThroughEveryStageAndComesOff) {
    Trial trial(parked());
    const int panel = panel_named(*stock_car(), "door_front_left");
    const int part = stock_car()->swap_panels[panel].part;
    float crush_m = 0;
    for (const SwapStage stage : {SwapStage::damaged, SwapStage::wrecked}) {
        strike(trial, "door_front_left", 10000);
        EXPECT_EQ(trial.view().parts.at(part).stage, stage);
        EXPECT_GT(trial.crush().deepest_m, crush_m + 0.05F);
        crush_m = trial.crush().deepest_m;
    }
    EXPECT_LT(trial.status().health.sides[static_cast<int>(Side::left)], 0.8F);
    strike(trial, "door_front_left", 10000);
    EXPECT_EQ(trial.view().parts.at(part).stage, SwapStage::gone);
    EXPECT_FALSE(trial.status().lattice_live);
    EXPECT_EQ(std::ranges::count_if(trial.events,
                                    [&](const Event& event) {
                                        return event.type == EventType::panel_swapped && event.index == panel &&
                                               event.part == part;
                                    }),
              3);
    EXPECT_EQ(trial.view().parts.at(part).state, PartState::loose);
}

TEST(Swap, EachPanelTakesTheHitsAimedAtIt) {
    for (const char* name : {"sedan", "van"}) {
        for (const SwapPanel& panel : stock_car(name)->swap_panels) {
            Trial trial(parked(stock_car(name)));
            strike(trial, panel.name, 5000);
            EXPECT_LT(panel_of(trial, panel.name).health, 1) << name << ' ' << panel.name;
        }
    }
}

TEST(Swap, EveryBakedStageIsADeeperDent) {
    for (const char* name : {"sedan", "hatchback", "pickup", "van"}) {
        for (const SwapPanel& panel : stock_car(name)->swap_panels) {
            const auto depth_m = [&](std::span<const Vec3> shifts_m) {
                float deepest_m = 0;
                for (const Vec3 shift_m : shifts_m) deepest_m = std::max(deepest_m, -glm::dot(shift_m, panel.normal));
                return deepest_m;
            };
            EXPECT_GT(depth_m(panel.damaged_shifts_m), 0.08F) << name << ' ' << panel.name;
            EXPECT_GT(depth_m(panel.wrecked_shifts_m), 1.3F * depth_m(panel.damaged_shifts_m))
                << name << ' ' << panel.name;
        }
    }
}

int inverted_corners(const LatticeModel& lattice, std::span<const Vec3> shape_m) {
    int count = 0;
    for (int cell = 0; cell < std::ssize(shape_m); ++cell) {
        if (!starts_cell(lattice, cell)) continue;
        std::array<Vec3, 8> corners_m{};
        for (int corner = 0; corner < 8; ++corner)
            corners_m[corner] = shape_m[cell + lattice.index(corner_step(corner))];
        for (int corner = 0; corner < 8; ++corner) count += corner_volume(corners_m, corner) > 0 ? 0 : 1;
    }
    return count;
}

// The widest that any two vertices have parted which were in one place on the undamaged car. Lids are left out,
// since they fold up and away from the body under every damage model.
float widest_seam_m(const CarView& car) {
    const std::vector<SkinnedMesh> bent = skin_car(car);
    std::map<std::array<float, 3>, Vec3> places;
    float widest_m = 0;
    for (std::size_t index = 0; index < bent.size(); ++index) {
        const CarMesh& mesh = car.model->meshes[index];
        if (mesh.wheel >= 0 || mesh.role == MeshRole::engine || lattice::is_lid(car.model->parts[mesh.part])) continue;
        for (std::size_t vertex = 0; vertex < mesh.surface.positions.size(); ++vertex) {
            const Vec3 was_m = mesh.surface.positions[vertex];
            const Vec3 now_m = bent[index].positions[vertex];
            const Vec3 other_m = places.try_emplace({was_m.x, was_m.y, was_m.z}, now_m).first->second;
            widest_m = std::max(widest_m, glm::distance(now_m, other_m));
        }
    }
    return widest_m;
}

TEST(Swap, NoMixOfStagesOpensASeamOrInvertsACell) {
    Random random(7);
    for (const char* name : {"sedan", "hatchback", "pickup", "van"}) {
        const SharedCarModel car = stock_car(name);
        const lattice::Structure structure(car->lattice);
        for (int mix = 0; mix < 100; ++mix) {
            std::vector<PanelStatus> statuses(car->swap_panels.size());
            for (PanelStatus& status : statuses)
                status.stage = mix == 0 ? SwapStage::wrecked : static_cast<SwapStage>(random.below(4));
            const CarView view{.model = car, .nodes_m = blend_stages(structure, car->swap_panels, statuses, {}, {})};
            ASSERT_EQ(inverted_corners(car->lattice, view.nodes_m), 0) << name << ' ' << mix;
            if (mix == 0) {
                EXPECT_GT(scene::measure_crush(car->lattice, view.nodes_m).deepest_m, 0.5F) << name;
            }
            if (mix != 1) continue;
            EXPECT_LT(widest_seam_m(view), 1e-5F) << name;
            EXPECT_EQ(count_spikes(view), 0) << name;
        }
    }
}

TEST(Swap, KeepsToTheCapOnCrush) {
    Trial trial(wall_crash(56, {.crush_cap_m = 0.1F, .model = DamageModel::swap}));
    trial.play(0.3F);
    EXPECT_NEAR(trial.crush().deepest_m, 0.1F, 0.02F);
}

TEST(Swap, KeepsTheDentsOfTheLattice) {
    Trial trial(wall_crash(40, {}));
    trial.play(1);
    const float crush_m = trial.crush().deepest_m;
    ASSERT_TRUE(trial.world().set_damage(trial.car(), swapping));
    for (const char* name : {"door_rear_left", "door_rear_right"}) strike(trial, name, 10000);
    EXPECT_EQ(panel_of(trial, "door_rear_right").stage, SwapStage::damaged);
    EXPECT_NEAR(trial.crush().deepest_m, crush_m, 0.03F);
}

TEST(Swap, PanelsCanBeRestoredOneByOne) {
    Trial trial(parked());
    for (const char* name : {"door_front_left", "rear"}) strike(trial, name, 15000);
    WorldState& world = WorldState::of(trial.world());
    const std::vector<SwapPanel>& panels = stock_car()->swap_panels;
    restore_swap_panels(world, *world.cars[0], panels[panel_named(*stock_car(), "door_front_left")].part);
    EXPECT_EQ(panel_of(trial, "door_front_left").health, 1);
    EXPECT_EQ(panel_of(trial, "rear").stage, SwapStage::damaged);
    restore_swap_panels(world, *world.cars[0], panels[panel_named(*stock_car(), "rear")].centre_m, 0.1F);
    EXPECT_EQ(panel_of(trial, "rear").health, 1);
}

TEST(Swap, RefusesWhatItCannotUse) {
    CarModel old = *stock_car();
    old.swap_panels.clear();
    Trial trial(parked());
    const Result<CarId> added = trial.world().add_car({std::make_shared<const CarModel>(old), {}, {}, swapping});
    ASSERT_FALSE(added);
    EXPECT_NE(added.error().message.find("bake it again"), std::string::npos);
    EXPECT_FALSE(set_swap_settings(trial.world(), trial.car(), {.side_strength_mps = NAN}));
    EXPECT_FALSE(set_swap_settings(trial.world(), CarId{9}, {}));

    const ScratchFolder folder;
    ASSERT_TRUE(save_car(folder / "old.crumple", old));
    EXPECT_EQ(*encode_car(**load_car((folder / "old.crumple").string(), stock_folder())), *encode_car(*stock_car()));
}

TEST(Swap, PassesThroughEveryRig) {
    for (std::size_t rig = 0; rig < crash_test_names.size(); ++rig) {
        SCOPED_TRACE(crash_test_names[rig]);
        const auto test = static_cast<CrashTest>(rig);
        const CarRecord car = or_fail(record_crash({test, mps(56), stock_car(), {}, swapping})).cars[0];
        ASSERT_TRUE(car.first_impact);
        EXPECT_TRUE(car.status.asleep);
        EXPECT_EQ(car.deepest_crush_m > 0.05F, test != CrashTest::scrape) << car.deepest_crush_m;
        if (test == CrashTest::wall) {
            EXPECT_NEAR(car.figures.delta_v_mps, mps(56), mps(10));
        }
        if (test == CrashTest::side || test == CrashTest::rear) {
            EXPECT_NEAR(car.figures.delta_v_mps, mps(28), mps(7));
        }
    }
}

// The sedan in centimetres with Z up, its left door named as an artist would, beside a dented copy.
Model with_artists_door(const std::string& intact_name, const std::string& damaged_name, float dent_m) {
    Model model = or_fail(read_model(stock_folder() / "sedan.glb"));
    const auto door = std::ranges::find(model.nodes, "door_front_left", &ModelNode::name);
    door->name = intact_name;
    ModelNode dented = *door;
    dented.name = damaged_name;
    dented.to_world[3].x -= dent_m;
    model.nodes.push_back(dented);
    const Mat4 change(100.0F * glm::mat3_cast(trig::rotation({1, 0, 0}, pi / 2)));
    for (ModelNode& node : model.nodes) node.to_world = change * node.to_world;
    return model;
}

TEST(ArtistStages, ShowInPlaceOfTheBakedShifts) {
    const BakedCar baked = or_fail(bake_car(with_artists_door("door_fl_ok", "door_fl_dam", 0.05F)));
    const auto car = std::make_shared<const CarModel>(baked.car);
    ASSERT_TRUE(validate_car(*car));
    EXPECT_EQ(car->parts.size(), stock_car()->parts.size());
    EXPECT_EQ(car->panes.size(), stock_car()->panes.size());
    EXPECT_EQ(car->sockets.size(), stock_car()->sockets.size());

    Trial trial(parked(car));
    const auto shown_m = [&](const std::string& name) {
        const CarView view = trial.view();
        Bounds bounds_m;
        for (const CarMesh& mesh : car->meshes) {
            if (mesh.surface.name != name || !is_shown(view, mesh)) continue;
            for (const Vec3 position_m : mesh.surface.positions) bounds_m.add(position_m);
        }
        return bounds_m;
    };
    const Bounds intact_m = shown_m("door_fl_ok");
    ASSERT_FALSE(intact_m.empty());
    EXPECT_TRUE(shown_m("door_fl_dam").empty());
    strike(trial, "door_front_left", 10000);
    EXPECT_TRUE(shown_m("door_fl_ok").empty());
    EXPECT_LT(glm::distance(shown_m("door_fl_dam").centre(), intact_m.centre() - Vec3(0.05F, 0, 0)), 0.002F);
    EXPECT_EQ(trial.crush().deepest_m, 0);
    // The artist made no wrecked door, so the baker crushes the damaged one.
    strike(trial, "door_front_left", 10000);
    EXPECT_FALSE(shown_m("door_fl_dam").empty());
    EXPECT_GT(trial.crush().deepest_m, 0.15F);
}

TEST(ArtistStages, AreKnownByTheirTwins) {
    const auto count = [](const std::string& first, const std::string& second, const BakeSettings& settings = {}) {
        const Model model{{{.name = first, .meshes = {{}}}, {.name = second, .meshes = {{}}}}};
        const std::vector<bake::ArtistStages> found = bake::find_artist_stages(model, settings);
        return found.empty() ? std::pair(0U, 0U)
                             : std::pair<unsigned, unsigned>(found[0].damaged.size(), found[0].wrecked.size());
    };
    EXPECT_EQ(count("bonnet", "bonnet_damaged"), std::pair(1U, 0U));
    EXPECT_EQ(count("DoorFL.OK", "Wrecked_DoorFL"), std::pair(0U, 1U));
    EXPECT_EQ(count("door_1", "door_2_dam"), std::pair(0U, 0U));
    EXPECT_EQ(count("bumper", "air_dam"), std::pair(0U, 0U));
    EXPECT_EQ(count("front", "front_dam", {.keep = {"front_dam"}}), std::pair(0U, 0U));
}

} // namespace
} // namespace crumple::test

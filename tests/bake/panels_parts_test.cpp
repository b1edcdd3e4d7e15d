#include "bake/panels/find_parts.hpp"
#include "bake/panels/names.hpp"
#include "core/failure.hpp"
#include "panels_support.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

namespace crumple::bake::panel_tests {
namespace {

const std::vector<std::string> saloon_parts{"body",
                                            "bonnet",
                                            "boot",
                                            "bumper_front",
                                            "bumper_rear",
                                            "door_front_left",
                                            "door_front_right",
                                            "door_rear_left",
                                            "door_rear_right",
                                            "fender_front_left",
                                            "fender_front_right"};

Draft with_parts(Draft draft, const PanelSettings& settings = {}) {
    find_parts(draft, settings);
    return draft;
}

const CarModel& cut_saloon() {
    static const CarModel car = with_parts(one_shell()).car;
    return car;
}

Saloon random_saloon(Random& random) {
    return {random.between(3.9F, 5.2F), random.between(1.6F, 2.0F), random.between(1.3F, 1.8F), random.below(3) > 0};
}

template <class Visit>
void for_each_artists_triangle(const CarModel& car, Visit visit) {
    for (const CarMesh& mesh : car.meshes) {
        const Mesh& surface = mesh.surface;
        for (std::size_t i = 0; i < surface.indices.size() && !mesh.generated; i += 3) {
            visit(panels::Corners{surface.positions[surface.indices[i]], surface.positions[surface.indices[i + 1]],
                                  surface.positions[surface.indices[i + 2]]});
        }
    }
}

double skin_area_m2(const CarModel& car) {
    double sum = 0;
    for_each_artists_triangle(
        car, [&](const panels::Corners& at) { sum += 0.5 * glm::length(glm::cross(at[1] - at[0], at[2] - at[0])); });
    return sum;
}

// The length of the edges that no other triangle has, bit for bit, the other way round.
double open_edges_m(const CarModel& car) {
    using Place = std::array<float, 3>;
    std::map<std::pair<Place, Place>, int> balance;
    for_each_artists_triangle(car, [&](const panels::Corners& at) {
        for (int k = 0; k < 3; ++k) {
            const Place a{at[k].x, at[k].y, at[k].z};
            const Place b{at[(k + 1) % 3].x, at[(k + 1) % 3].y, at[(k + 1) % 3].z};
            balance[std::minmax(a, b)] += a < b ? 1 : -1;
        }
    });
    double sum = 0;
    for (const auto& [edge, count] : balance) {
        const auto& [a, b] = edge;
        sum += std::abs(count) * glm::distance(Vec3(a[0], a[1], a[2]), Vec3(b[0], b[1], b[2]));
    }
    return sum;
}

std::vector<Joint> joints_of(const Part& part, JointKind kind) {
    std::vector<Joint> found = part.joints;
    std::erase_if(found, [&](const Joint& joint) { return joint.kind != kind; });
    return found;
}

int part_of_mesh(const CarModel& car, std::string_view name) {
    for (const CarMesh& mesh : car.meshes) {
        if (mesh.surface.name == name) return mesh.part;
    }
    return -1;
}

std::string failure_of(const PanelSettings& settings) {
    try {
        with_parts(one_shell(), settings);
    } catch (const Failure& failure) {
        return failure.what();
    }
    return "";
}

// The cut saloon as an artist would have modelled it: a node for each part, shrunk a little to leave a gap.
Draft modelled_saloon(bool named, bool merged) {
    Draft draft = with_parts(one_shell(), {.interiors = false});
    const std::vector<Part> parts = std::exchange(draft.car.parts, {{"body"}});
    const CarModel whole = draft.car;
    draft.nodes.clear();
    for (const Part& part : parts) {
        draft.nodes.push_back({.name = named ? part.name + ".001" : "Object_7", .has_meshes = true});
    }
    for (CarMesh& mesh : draft.car.meshes) {
        const Vec3 centre = artists_bounds(whole, mesh.part).centre();
        for (Vec3& position : mesh.surface.positions) position = glm::mix(position, centre, mesh.part > 0 ? 0.005F : 0);
        draft.node_of_mesh.push_back(merged ? 0 : mesh.part);
        mesh.part = 0;
    }
    return draft;
}

TEST(PanelCutting, ASaloonGetsEveryPart) {
    const CarModel& car = cut_saloon();
    EXPECT_EQ(car.parts[0].name, "body");
    EXPECT_EQ(sorted_part_names(car), saloon_parts);
    float total_kg = car.parts[0].mass_kg;
    for (std::size_t part = 1; part < car.parts.size(); ++part) {
        EXPECT_EQ(car.parts[part].origin, PartOrigin::cut);
        EXPECT_GE(car.parts[part].mass_kg, 1);
        EXPECT_LE(car.parts[part].mass_kg, 40);
        total_kg += car.parts[part].mass_kg;
    }
    EXPECT_NEAR(total_kg, car.mass_kg, 0.1);
}

TEST(PanelCutting, DoorsTakeTheirWindowsAndLeaveTheRoofSillAndPillar) {
    const CarModel& car = cut_saloon();
    ASSERT_EQ(car.panes.size(), 6U);
    for (const Pane& pane : car.panes) {
        EXPECT_EQ(car.parts[pane.part].name, pane.kind == PaneKind::side ? "door_" + pane.name : "body");
    }
    const Bounds front = artists_bounds(car, part_named(car, "door_front_left"));
    const Bounds rear = artists_bounds(car, part_named(car, "door_rear_left"));
    EXPECT_GT(front.low.z - rear.high.z, 0.04);
    EXPECT_GT(front.low.y, 0.25);
    EXPECT_LT(front.high.y, 1.42);
    EXPECT_LT(front.high.z, car.wheels[0].centre_m.z - car.wheels[0].radius_m);
}

TEST(PanelCutting, KeepsTheSkinWholeOnCarsOfAnyProportions) {
    Random random(7);
    for (int trial = 0; trial < 6; ++trial) {
        SCOPED_TRACE(trial);
        const Draft before = one_shell(random_saloon(random));
        const CarModel car = with_parts(before, {.interiors = false}).car;
        EXPECT_GE(count_parts(car, PartKind::door), 2);
        EXPECT_EQ(count_parts(car, PartKind::bonnet), 1);
        EXPECT_EQ(count_parts(car, PartKind::bumper), 2);
        EXPECT_NEAR(skin_area_m2(car), skin_area_m2(before.car), 1e-3);
        EXPECT_NEAR(open_edges_m(car), open_edges_m(before.car), 1e-3);
        EXPECT_NEAR(artists_bounds(car, 0).size().z, car.bounds_m.size().z, 0.2) << "the shell reaches both ends";
        for (const CarMesh& mesh : car.meshes) {
            for (std::size_t v = 0; v < mesh.surface.positions.size(); ++v) {
                ASSERT_NEAR(mesh.surface.uv_sets[0][v].x, mesh.surface.positions[v].z, 1e-5);
            }
        }
    }
}

TEST(PanelCutting, GivesTheSameBitsEveryTime) {
    const CarModel again = with_parts(one_shell()).car;
    ASSERT_EQ(again.meshes.size(), cut_saloon().meshes.size());
    for (std::size_t m = 0; m < again.meshes.size(); ++m) {
        EXPECT_TRUE(again.meshes[m].surface.positions == cut_saloon().meshes[m].surface.positions);
        EXPECT_TRUE(again.meshes[m].surface.indices == cut_saloon().meshes[m].surface.indices);
    }
}

TEST(PanelJoints, HingesSwingEachPartOutwardsAndMountsLieOnIt) {
    const CarModel& car = cut_saloon();
    for (int p = 1; p < static_cast<int>(car.parts.size()); ++p) {
        const Part& part = car.parts[p];
        SCOPED_TRACE(part.name);
        const Bounds bounds = artists_bounds(car, p);
        for (const Joint& joint : part.joints) EXPECT_TRUE(bounds.grown(0.01F).contains(joint.position_m));
        if (part.kind == PartKind::bumper || part.kind == PartKind::fender) {
            ASSERT_EQ(joints_of(part, JointKind::mount).size(), 2U);
            EXPECT_GT(glm::distance(part.joints[0].position_m, part.joints[1].position_m), 0.4);
            continue;
        }
        const std::vector<Joint> hinges = joints_of(part, JointKind::hinge);
        const std::vector<Joint> latches = joints_of(part, JointKind::latch);
        ASSERT_EQ(hinges.size(), 2U);
        ASSERT_EQ(latches.size(), 1U);
        const Vec3 swing = glm::cross(hinges[0].axis, latches[0].position_m - hinges[0].position_m);
        EXPECT_GT(part.kind == PartKind::door ? swing.x * glm::sign(bounds.centre().x) : swing.y, 0.3);
    }
}

TEST(PanelInsides, StayHiddenAndCloseEveryOpening) {
    Random random(11);
    for (int trial = 0; trial < 3; ++trial) {
        SCOPED_TRACE(trial);
        const CarModel car = with_parts(one_shell(random_saloon(random))).car;
        EXPECT_EQ(generated_share_in_view(car), 0);
        const Eye eye(car);
        for (int part = 1; part < static_cast<int>(car.parts.size()); ++part) {
            EXPECT_EQ(see_through_share(car, eye, part), 0) << car.parts[part].name;
        }
        for (const CarMesh& mesh : car.meshes) {
            if (!mesh.generated || mesh.surface.name.ends_with("_inner")) continue;
            for (const Vec3 at : mesh.surface.positions) {
                for (const Wheel& wheel : car.wheels) {
                    const Vec3 offset = at - wheel.centre_m;
                    ASSERT_TRUE(std::abs(offset.x) > 0.5F * wheel.width_m + 0.02F ||
                                glm::length(Vec2(offset.y, offset.z)) > wheel.radius_m + 0.02F);
                }
            }
        }
    }
}

TEST(PanelInsides, WithoutThemTheCarIsSeeThrough) {
    const CarModel car = with_parts(one_shell(), {.interiors = false}).car;
    EXPECT_TRUE(std::ranges::none_of(car.meshes, &CarMesh::generated));
    EXPECT_GT(see_through_share(car, Eye(car), part_named(car, "door_front_left")), 0.3);
}

TEST(PanelInsides, AnEngineLiesUnderTheBonnetAndEveryPartHasAnInnerFace) {
    const CarModel& car = cut_saloon();
    const Eye eye(car);
    const int bonnet = part_named(car, "bonnet");
    const Eye::Seen under =
        eye.look({0, 3, 1.45F}, {0, -1, 0}, [&](const CarMesh& mesh) { return mesh.part != bonnet; });
    ASSERT_NE(under.mesh, nullptr);
    EXPECT_EQ(under.mesh->role, MeshRole::engine);
    EXPECT_GE(part_of_mesh(car, "seats"), 0);
    for (int part = 1; part < static_cast<int>(car.parts.size()); ++part) {
        EXPECT_EQ(part_of_mesh(car, car.parts[part].name + "_inner"), part);
    }
}

TEST(PanelInsides, AnOpenFrameWithNothingRoundTheSeatsGetsNone) {
    Draft draft = one_shell({.windows = false});
    draft.car.meshes.clear();
    draft.node_of_mesh.clear();
    add_box(draft, "nose", {{-0.6F, 0.2F, 1.0F}, {0.6F, 0.8F, 2.2F}});
    add_box(draft, "spine", {{-0.05F, 0.2F, -2.2F}, {0.05F, 0.3F, 1.0F}});
    draft = with_parts(draft);
    EXPECT_EQ(part_of_mesh(draft.car, "seats"), -1);
    EXPECT_EQ(count_parts(draft.car, PartKind::door), 0);
    EXPECT_FALSE(draft.warnings.empty());
}

TEST(ModelledParts, AreFoundWithOrWithoutNamesAndNodes) {
    for (const auto& [named, merged] : {std::pair{true, false}, {false, false}, {false, true}}) {
        SCOPED_TRACE(testing::Message() << named << merged);
        const CarModel car = with_parts(modelled_saloon(named, merged), {.cut = false, .interiors = false}).car;
        ASSERT_EQ(sorted_part_names(car), saloon_parts);
        for (const std::string& name : saloon_parts) {
            const Bounds found = artists_bounds(car, part_named(car, name));
            const Bounds made = artists_bounds(cut_saloon(), part_named(cut_saloon(), name));
            EXPECT_LT(glm::distance(found.low, made.low) + glm::distance(found.high, made.high), 0.03) << name;
        }
    }
}

TEST(ModelledParts, AMisleadingNameMakesNoPart) {
    Draft draft = one_shell();
    draft.nodes[0].name = "Door_FL";
    add_box(draft, "Bonnet", {{-0.3F, 1.45F, -0.5F}, {0.3F, 1.55F, 0}});
    const CarModel car = with_parts(draft, {.interiors = false}).car;
    EXPECT_EQ(sorted_part_names(car), saloon_parts);
    EXPECT_EQ(part_of_mesh(car, "Bonnet"), 0);
}

TEST(ModelledParts, CarryTheirTrimButNotTheSeats) {
    for (Draft draft : {one_shell(), modelled_saloon(false, false)}) {
        add_box(draft, "mirror", {{0.9F, 0.88F, 0.55F}, {1.08F, 0.98F, 0.63F}});
        add_box(draft, "plate", {{-0.25F, 0.28F, 2.2F}, {0.25F, 0.39F, 2.21F}});
        add_box(draft, "seat", {{0.15F, 0.25F, -0.2F}, {0.68F, 0.85F, 0.35F}});
        const CarModel car = with_parts(draft, {.interiors = false}).car;
        EXPECT_EQ(part_of_mesh(car, "mirror"), part_named(car, "door_front_left"));
        EXPECT_EQ(part_of_mesh(car, "plate"), part_named(car, "bumper_front"));
        EXPECT_EQ(part_of_mesh(car, "seat"), 0);
    }
}

TEST(ModelledParts, AnAnimationPlacesTheHinges) {
    Draft draft = modelled_saloon(false, false);
    const int door = part_named(cut_saloon(), "door_rear_left");
    const float rear_edge_m = artists_bounds(cut_saloon(), door).low.z;
    draft.nodes[door].animated_axis = Vec3(0, 1, 0);
    draft.nodes[door].pose.position_m = {0.9F, 0.6F, rear_edge_m};
    const CarModel car = with_parts(draft, {.interiors = false}).car;
    const Joint& hinge = car.parts[part_named(car, "door_rear_left")].joints[0];
    EXPECT_NEAR(hinge.position_m.z, rear_edge_m, 1e-4);
    EXPECT_NEAR(hinge.axis.y, 1, 1e-4);
}

TEST(PanelNames, KnowSeveralLanguagesAndExportersHabits) {
    EXPECT_TRUE(panels::names_kind("BodyDoorLColor1", PartKind::door));
    EXPECT_TRUE(panels::names_kind("Motorhaube.001", PartKind::bonnet));
    EXPECT_TRUE(panels::names_kind("PARE-CHOCS_AV_Material_0", PartKind::bumper));
    EXPECT_FALSE(panels::names_kind("Outdoor swing", PartKind::door));
    EXPECT_FALSE(panels::names_kind("Outdoor swing", PartKind::fender));
}

TEST(PanelSettings, ChooseWhatIsCut) {
    EXPECT_EQ(with_parts(one_shell(), {.cut = false}).car.parts.size(), 1U);
    for (const int doors : {0, 2, 4}) {
        EXPECT_EQ(count_parts(with_parts(one_shell(), {.interiors = false, .doors = doors}).car, PartKind::door),
                  doors);
    }
    Draft draft = one_shell();
    add_box(draft, "mirror", {{0.9F, 0.88F, 0.55F}, {1.08F, 0.98F, 0.63F}});
    const CarModel car = with_parts(draft, {.interiors = false, .keep_on_body = {"boot", "mirror"}}).car;
    EXPECT_EQ(part_named(car, "boot"), -1);
    EXPECT_EQ(car.parts.size(), saloon_parts.size() - 1);
    EXPECT_EQ(part_of_mesh(car, "mirror"), 0);
}

TEST(PanelSettings, GivePartsByNodeByBoxOrByName) {
    Draft draft = one_shell();
    const int rack = add_empty(draft, "Rack", {0, 1.5F, 0});
    add_box(draft, "bar", {{-0.5F, 1.45F, -0.5F}, {0.5F, 1.5F, -0.4F}}, rack);
    const Bounds box{{0.5F, 0.35F, -0.1F}, {1, 0.9F, 0.7F}};
    const Joint mount{JointKind::mount, {0, 0.4F, 2.2F}};
    PanelSettings settings{.interiors = false};
    settings.parts = {{.name = "rack", .nodes = {"Rack"}},
                      {.name = "door_front_left", .kind = PartKind::door, .box_m = box},
                      {.name = "bumper_front", .joints = {mount}, .mass_kg = 33}};
    const CarModel car = with_parts(draft, settings).car;
    EXPECT_EQ(car.parts.size(), saloon_parts.size() + 1);
    EXPECT_EQ(part_of_mesh(car, "bar"), part_named(car, "rack"));
    const Bounds door = artists_bounds(car, part_named(car, "door_front_left"));
    EXPECT_NEAR(door.low.z, box.low.z, 1e-4);
    EXPECT_NEAR(door.high.y, box.high.y, 1e-4);
    const Part& bumper = car.parts[part_named(car, "bumper_front")];
    EXPECT_EQ(bumper.kind, PartKind::bumper);
    EXPECT_EQ(bumper.mass_kg, 33);
    ASSERT_EQ(bumper.joints.size(), 1U);
    EXPECT_EQ(bumper.joints[0].position_m, mount.position_m);
}

TEST(PanelSettings, ThatMatchNothingAreRefusedByName) {
    const auto names = [](const std::string& message, const char* word) {
        return message.find(word) != std::string::npos;
    };
    EXPECT_TRUE(names(failure_of({.parts = {{.name = "wing", .nodes = {"Spoiler"}}}}), "Spoiler"));
    EXPECT_TRUE(names(failure_of({.parts = {{.name = "cloud", .box_m = Bounds{Vec3(5), Vec3(6)}}}}), "cloud"));
    EXPECT_TRUE(names(failure_of({.parts = {{.name = "hood"}}}), "bonnet"));
    EXPECT_TRUE(names(failure_of({.parts = {{.name = "boot", .mass_kg = 900}}}), "masses"));
    EXPECT_TRUE(names(failure_of({.keep_on_body = {"trunk"}}), "trunk"));
}

TEST(PanelMarkers, ReplaceJointsOfTheirKind) {
    Draft draft = one_shell();
    add_empty(draft, "hinge_door_front_left.001", {0.65F, 1.38F, 0.2F});
    add_empty(draft, "Hinge_Door_Front_Left.002", {0.65F, 1.38F, -0.15F});
    add_empty(draft, "latch_sunroof", {0, 1.4F, 0});
    draft = with_parts(draft, {.interiors = false});
    const Part& door = draft.car.parts[part_named(draft.car, "door_front_left")];
    const std::vector<Joint> hinges = joints_of(door, JointKind::hinge);
    ASSERT_EQ(hinges.size(), 2U);
    EXPECT_EQ(hinges[0].position_m, Vec3(0.65F, 1.38F, 0.2F));
    EXPECT_NEAR(hinges[0].axis.z, 1, 1e-5) << "a gull wing";
    EXPECT_EQ(joints_of(door, JointKind::latch).size(), 1U);
    EXPECT_TRUE(draft.car.sockets.empty());
    ASSERT_EQ(draft.warnings.size(), 1U);
    EXPECT_NE(draft.warnings[0].find("latch_sunroof"), std::string::npos);
}

TEST(PanelSockets, RideOnThePartThatTheyLieOn) {
    Draft draft = one_shell();
    add_empty(draft, "socket_plate", {0, 0.33F, 2.21F});
    add_empty(draft, "Driver", {0.4F, 0.6F, 0});
    add_empty(draft, "socket_chase_camera", {0, 3, -7});
    add_empty(draft, "Empty.003", {0, 1, 0});
    add_empty(draft, "Another car", {9, 0, 0});
    const CarModel car = with_parts(draft, {.interiors = false}).car;
    ASSERT_EQ(car.sockets.size(), 3U);
    EXPECT_EQ(car.sockets[0].name, "socket_plate");
    EXPECT_EQ(car.sockets[0].part, part_named(car, "bumper_front"));
    EXPECT_EQ(car.sockets[1].part, 0);
    EXPECT_EQ(car.sockets[2].pose.position_m, Vec3(0, 3, -7));
}

} // namespace
} // namespace crumple::bake::panel_tests

#include "ground/ground.hpp"

#include "core/random.hpp"
#include "core/trig.hpp"

#include <gtest/gtest.h>

namespace crumple::ground {
namespace {

using enum SurfaceId;

SurfaceId at(const Ground& ground, Vec3 point_m, BodyId body = {}) {
    return ground.footing_at(body, point_m).surface;
}

TEST(Surfaces, IdsAndNamesNeverChange) {
    const std::vector<std::string> names = {"tarmac", "wet_tarmac", "concrete", "cobbles", "rumble", "gravel", "dirt",
                                            "grass",  "sand",       "mud",      "snow",    "ice",    "puddle", "oil"};
    ASSERT_EQ(builtin_surfaces().size(), names.size());
    for (std::size_t id = 0; id < names.size(); ++id) {
        EXPECT_EQ(static_cast<std::size_t>(*builtin_surface_named(names[id])), id);
        EXPECT_EQ(builtin_surface(static_cast<SurfaceId>(id)).name, names[id]);
    }
    EXPECT_EQ(builtin_surface(tarmac).peak_grip, 1);
    EXPECT_NE(builtin_surface_named("lava").error().message.find("wet_tarmac"), std::string::npos);
}

TEST(Surfaces, GamesAddTheirOwnInASeparateRange) {
    Ground ground;
    SurfaceDef lava{.id = first_custom, .name = "lava", .peak_grip = 0.3F, .look = oil};
    ASSERT_TRUE(ground.paint({1}, first_custom));
    EXPECT_EQ(at(ground, {}, {1}), tarmac) << "unknown until it is defined";
    ASSERT_TRUE(ground.define(lava));
    EXPECT_EQ(ground.surface(at(ground, {}, {1})).peak_grip, 0.3F);
    ASSERT_TRUE(ground.add_patch({.surface = first_custom}));
    EXPECT_EQ(ground.visible_patches().at(0).surface, oil);

    EXPECT_FALSE(ground.define({.id = ice, .name = "black_ice"}));
    EXPECT_FALSE(ground.define({.id = SurfaceId{200}, .name = "lava"}));
    lava.roughness = std::nanf("");
    EXPECT_NE(ground.define(lava).error().message.find("roughness"), std::string::npos);
}

TEST(Paint, DescendantsInheritUnlessPaintedThemselves) {
    Ground ground;
    const BodyId root{1}, child{2}, grandchild{3};
    ASSERT_TRUE(ground.set_parent(grandchild, child));
    ASSERT_TRUE(ground.paint(root, snow));
    EXPECT_EQ(at(ground, {}, grandchild), tarmac);
    ASSERT_TRUE(ground.set_parent(child, root));
    EXPECT_EQ(at(ground, {}, grandchild), snow);
    ASSERT_TRUE(ground.paint(child, mud));
    ASSERT_TRUE(ground.paint(root, ice));
    EXPECT_EQ(at(ground, {}, grandchild), mud);
    ground.unpaint(child);
    EXPECT_EQ(at(ground, {}, grandchild), ice);
    EXPECT_FALSE(ground.set_parent(root, grandchild));
    EXPECT_FALSE(ground.paint(root, oil));
    ASSERT_TRUE(ground.set_parent(child, {}));
    EXPECT_EQ(at(ground, {}, grandchild), tarmac);
}

TEST(Paint, TerrainHasASurfaceForEachCell) {
    Ground ground;
    const BodyId hill{7};
    ASSERT_TRUE(ground.paint(hill, dirt));
    ASSERT_TRUE(ground.paint_terrain(hill, {{10, 0, 0}}, {2, 4, {grass, sand, mud, snow, ice, gravel}}));
    EXPECT_EQ(at(ground, {11, 3, 1}, hill), grass);
    EXPECT_EQ(at(ground, {15, 3, 1}, hill), sand);
    EXPECT_EQ(at(ground, {15, 3, 11}, hill), gravel);
    EXPECT_EQ(at(ground, {9, 3, 1}, hill), dirt);
    EXPECT_FALSE(ground.paint_terrain(hill, {}, {2, 4, {grass, sand, mud}}));
}

TEST(Patches, CountWithinHalfTheirHeightPlusTheReach) {
    Ground ground;
    const Pose turned{{5, 2, 5}, trig::rotation({0, 1, 0}, pi / 2)};
    const PatchId id = *ground.add_patch({.surface = rumble, .pose = turned, .size_m = {1, 0.2F, 8}});
    EXPECT_EQ(at(ground, {8.9F, 2.44F, 5}), rumble);
    EXPECT_EQ(at(ground, {8.9F, 1.56F, 5}), rumble);
    EXPECT_EQ(at(ground, {8.9F, 2.46F, 5}), tarmac);
    EXPECT_EQ(at(ground, {8.9F, 1.54F, 5}), tarmac);
    EXPECT_EQ(at(ground, {5, 2, 5.6F}), tarmac);
    EXPECT_EQ(ground.footing_at({}, {5, 2, 5}).raised_m, 0.03F);
    EXPECT_EQ(at(ground, Vec3(std::nanf(""))), tarmac);
    ground.remove_patch(id);
    ground.remove_patch(id);
    EXPECT_EQ(at(ground, {5, 2, 5}), tarmac);
    EXPECT_FALSE(ground.add_patch({.size_m = {0, 1, 1}}));
}

TEST(Patches, HighestPriorityThenNewestIsOnTop) {
    Ground ground;
    ASSERT_TRUE(ground.add_patch({.surface = ice, .size_m = {900, 0, 900}, .priority = -1}));
    ASSERT_TRUE(ground.add_patch({.surface = mud}));
    const PatchId newest = *ground.add_patch({.surface = sand, .visible = false});
    ASSERT_TRUE(ground.add_patch({.surface = snow, .priority = -2}));
    EXPECT_EQ(at(ground, {}), sand);
    ground.remove_patch(newest);
    EXPECT_EQ(at(ground, {}), mud);
    EXPECT_EQ(at(ground, {100, 0, 0}), ice);
    const std::vector<PatchDef> drawn = ground.visible_patches();
    ASSERT_EQ(drawn.size(), 3U);
    EXPECT_EQ(drawn.front().surface, snow);
    EXPECT_EQ(drawn.back().surface, mud);
}

TEST(Patches, BlobsAreUnevenAndGripFollowsTheirOutline) {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        Ground ground;
        ASSERT_TRUE(ground.add_patch({.surface = oil, .size_m = {4, 0.1F, 10}, .outline_seed = seed}));
        float least = 1, most = 0;
        for (int step = 0; step < 64; ++step) {
            const float angle_rad = static_cast<float>(step) * pi / 32;
            const Vec2 way(trig::cos(angle_rad), trig::sin(angle_rad));
            const float radius = blob_outline(seed).radius_towards(way);
            const Vec3 edge_m = radius * Vec3(2 * way.x, 0, 5 * way.y);
            EXPECT_EQ(at(ground, 0.99F * edge_m), oil);
            EXPECT_EQ(at(ground, 1.01F * edge_m), tarmac);
            least = std::min(least, radius);
            most = std::max(most, radius);
        }
        EXPECT_GT(most - least, 0.12F);
        EXPECT_LE(most, 1);
    }
}

TEST(Patches, TheGridAgreesWithASearchOfThemAll) {
    Random random(4);
    Ground ground;
    std::vector<std::pair<PatchId, PatchDef>> laid;
    const auto somewhere = [&] { return Vec3{random.between(-150, 150), 0, random.between(-150, 150)}; };
    for (int count = 0; count < 900; ++count) {
        const float longest_m = count % 60 == 0 ? 200 : 15;
        const PatchDef def{.surface = static_cast<SurfaceId>(1 + random.below(11)),
                           .pose = {somewhere(), trig::rotation({0, 1, 0}, random.between(0, pi))},
                           .size_m = {random.between(0.2F, longest_m), 0.1F, random.between(0.2F, longest_m)},
                           .priority = random.below(3) - 1};
        laid.emplace_back(*ground.add_patch(def), def);
        if (random.below(4) != 0) continue;
        const auto victim = laid.begin() + random.below(static_cast<int>(laid.size()));
        ground.remove_patch(victim->first);
        laid.erase(victim);
    }
    for (int probe = 0; probe < 3000; ++probe) {
        const Vec3 point_m = somewhere();
        const PatchDef* top = nullptr;
        for (const auto& [id, def] : laid) {
            const Vec3 local_m = glm::abs(def.pose.to_local(point_m));
            const bool inside = local_m.x <= def.size_m.x / 2 && local_m.z <= def.size_m.z / 2;
            if (inside && (top == nullptr || def.priority >= top->priority)) top = &def;
        }
        ASSERT_EQ(at(ground, point_m), top != nullptr ? top->surface : tarmac);
    }
}

} // namespace
} // namespace crumple::ground

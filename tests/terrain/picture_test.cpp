#include "render/stage.hpp"
#include "render/terrain_mesh.hpp"
#include "town.hpp"

#include <algorithm>

namespace crumple::test {
namespace {

using TerrainPicture = Stage;

TEST(CrackPatterns, HaveSevenToTwelveCracksThatEndInRangeAndAFewAbsentPlates) {
    for (int variant = 0; variant < render::crack_variants; ++variant) {
        const render::CrackPattern& pattern = render::crack_pattern(variant);
        EXPECT_TRUE(pattern.tips.size() >= 7 && pattern.tips.size() <= 12);
        for (const Vec2 tip : pattern.tips) EXPECT_TRUE(glm::length(tip) >= 1.3F && glm::length(tip) <= 1.7F);
        EXPECT_GT(std::ranges::count_if(pattern.absent, [](float share) { return share > 0.9F; }), 30);
        EXPECT_EQ(pattern.shade.front(), 128);
    }
}

TEST(TerrainMesh, IsWithinThePavementsThicknessOfWhatCollides) {
    Town town(one_street());
    town.dig({{4, 8}, 3, 0, 1});
    town.dig({{7, 10}, 4, 0, 2});
    const auto ground = town.world.frame().terrain->ground;
    const render::TileMesh tile = render::mesh_tile(*ground, ground->plan->cell_at({0, 0}), true);
    int walls = 0;
    for (const render::CrustMesh* mesh : {&tile.top, &tile.dug}) {
        for (std::size_t vertex = 0; vertex < mesh->positions_m.size(); ++vertex) {
            if (mesh == &tile.dug && mesh->crust[vertex].x < 0) continue; // a curb
            const Vec3 at_m = tile.origin_m + mesh->positions_m[vertex];
            const float off_m = std::abs(at_m.y - ground->height_at_m({at_m.x, at_m.z}));
            const bool is_wall = mesh->normals[vertex].y == 0;
            ASSERT_LT(off_m, !is_wall && ground->depth_at_m({at_m.x, at_m.z}) > 0.2F ? 0.003F : 0.185F);
            walls += is_wall ? 1 : 0;
        }
    }
    EXPECT_GT(walls, 500);
}

TEST_F(TerrainPicture, PaintGoesWithThePavementAndStaysBeyondIt) {
    TerrainDef def = square_of(SurfaceId::tarmac);
    def.markings.push_back({{{-20, 0}, {20, 0}, 1}, 1, 0, {0, 0, 0.8F}});
    def.areas.push_back({{{-6, -5}, {-6, 5}, 2}, SurfaceId::sand});
    Town town(def);
    town.dig({}, Digging::replayed);
    const Camera camera = overhead(16);
    const Image image = shoot(town.world.frame(), camera);
    for (const float x_m : {-7.6F, -6.0F, -4.0F, -2.3F, 0.0F, 2.3F, 4.0F, 7.0F}) {
        const Vec3 colour = pixel_at(image, camera, {x_m, 0, 0});
        EXPECT_EQ(colour.b > colour.r + 0.15F, std::abs(x_m) > 3 && x_m != -6) << x_m;
    }
}

TEST_F(TerrainPicture, ShowsBaseCourseThenSoilThenRock) {
    const auto warmth_and_brightness = [&](float depth_m) {
        Town town(square_of(SurfaceId::tarmac));
        town.dig({{0, 0}, 15, depth_m}, Digging::replayed);
        const Image image = shoot(town.world.frame(), overhead(4, {0, -depth_m, 0}));
        Vec3 sum(0);
        for (int at = 0; at < side_px; ++at) sum += pixel(image, at, at) / float{side_px};
        return Vec2(sum.r / sum.b, brightness(sum));
    };
    const Vec2 base = warmth_and_brightness(0.25F);
    const Vec2 soil = warmth_and_brightness(2);
    const Vec2 rock = warmth_and_brightness(5);
    EXPECT_GT(base.y, 1.2F * soil.y);
    EXPECT_GT(soil.x, 1.15F * base.x);
    EXPECT_GT(soil.x, 1.25F * rock.x);
}

TEST_F(TerrainPicture, CracksSurroundACraterExceptOnTheLowestTier) {
    const Camera camera = overhead(12);
    const auto picture = [&](DetailTier tier, RenderQuality quality) {
        Town town(square_of(SurfaceId::tarmac), tier);
        town.dig({}, Digging::replayed);
        const std::uint64_t hash = town.world.state_hash();
        Image image = shoot(town.world.frame(), camera, {.quality = quality});
        EXPECT_EQ(town.world.state_hash(), hash);
        return image;
    };
    const Image cracked = picture(DetailTier::high, RenderQuality::medium);
    const Image plain = picture(DetailTier::low, RenderQuality::medium);
    EXPECT_GT(changed_share(cracked, plain), 0.05F);
    for (const Vec3 at_m : {Vec3(0), Vec3(5.5F, 0, 0), Vec3(-4, 0, 4)})
        EXPECT_EQ(pixel_at(cracked, camera, at_m), pixel_at(plain, camera, at_m));
    EXPECT_EQ(
        changed_share(picture(DetailTier::high, RenderQuality::low), picture(DetailTier::low, RenderQuality::low), 0),
        0);
}

TEST_F(TerrainPicture, APatchDoesNotFloatOverACrater) {
    Town town(square_of(SurfaceId::tarmac));
    or_fail(add_patch(town.world, {SurfaceId::snow, {}, {12, 0.1F, 2}}));
    or_fail(add_patch(town.world, {SurfaceId::snow, {{0, 0, 1.6F}}, {0.8F, 0.1F, 0.8F}}));
    const Camera camera = overhead(14);
    const auto is_snow = [&](const Image& image, Vec3 at_m) {
        return brightness(pixel_at(image, camera, at_m)) > 0.75F;
    };
    const Image before = shoot(town.world.frame(), camera);
    town.dig({{0, 0}, 4, 2}, Digging::replayed);
    const Image after = shoot(town.world.frame(), camera);
    for (const Vec3 at_m : {Vec3(0), Vec3(0, 0, 1.6F)}) EXPECT_TRUE(is_snow(before, at_m) && !is_snow(after, at_m));
    EXPECT_TRUE(is_snow(after, {5.3F, 0, 0}));
}

// At this slant, the cells' own border has steps of 0.5 m every 5 m.
TEST_F(TerrainPicture, ABorderShowsNoStaircase) {
    TerrainDef def = square_of(SurfaceId::tarmac);
    def.areas.push_back({{{-20, 2}, {20, 6}, 8}, SurfaceId::snow});
    const Camera camera = overhead(10);
    const Image image = shoot(Town(def).world.frame(), camera);
    for (int step = -18; step <= 18; ++step) {
        const float x_m = 0.25F * static_cast<float>(step);
        float snow_m = 0;
        for (int across = -20; across < 20; ++across) {
            const Vec3 at_m(x_m, 0, 0.1F * x_m + 0.04F * static_cast<float>(across));
            snow_m += brightness(pixel_at(image, camera, at_m)) > 0.68F ? 0.04F : 0;
        }
        EXPECT_NEAR(snow_m, 0.8F, 0.17F) << x_m;
    }
}

} // namespace
} // namespace crumple::test

#include "core/failure.hpp"
#include "core/hash.hpp"

#include <crumple/painter.hpp>

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>

namespace crumple {
namespace {

constexpr int map_size = 256;
constexpr float texels_per_m = 150;
constexpr Vec3 front{0, 0, 1};

// A flat rectangle from `corner_m`, and where its sides lie in the map.
struct Chart {
    Vec3 corner_m;
    Vec3 right;
    Vec3 up;
    Vec2 size_m;
    Vec2 corner; // in texels
    Vec2 right_in_map{1, 0};
    int part = 0;

    Vec2 up_in_map() const { return {-right_in_map.y, right_in_map.x}; }
    Vec2 texels_at(Vec2 place_m) const {
        return corner + texels_per_m * (place_m.x * right_in_map + place_m.y * up_in_map());
    }
    // Filtered as a GPU would: the tilt to the right and up, the scuff and the scratch.
    Vec4 read(const PaintMap& map, Vec2 place_m) const {
        const Vec2 at = texels_at(place_m) - 0.5F;
        const Vec2 share = glm::fract(at);
        const auto texel = [&](int x, int y) {
            const PaintTexel found = map.at(static_cast<int>(at.x) + x, static_cast<int>(at.y) + y);
            const Vec2 tilt(found.tilt_u - 128, found.tilt_v - 128);
            return Vec4(glm::dot(tilt, right_in_map), glm::dot(tilt, up_in_map()), found.scuff, found.scratch);
        };
        return glm::mix(glm::mix(texel(0, 0), texel(1, 0), share.x), glm::mix(texel(0, 1), texel(1, 1), share.x),
                        share.y);
    }
};

Painter painter_of(std::span<const Chart> charts) {
    struct Quad {
        std::array<Vec3, 4> positions;
        std::array<Vec3, 4> normals;
        std::array<Vec2, 4> uvs;
    };
    static constexpr std::array<std::uint32_t, 6> indices = {0, 1, 3, 0, 3, 2};
    std::vector<Quad> quads(charts.size());
    std::vector<PaintMesh> meshes;
    for (const Chart& chart : charts) {
        Quad& quad = quads[meshes.size()];
        for (int corner = 0; corner < 4; ++corner) {
            const Vec2 place_m = chart.size_m * Vec2(glm::ivec2(corner % 2, corner / 2));
            quad.positions[corner] = chart.corner_m + place_m.x * chart.right + place_m.y * chart.up;
            quad.normals[corner] = glm::cross(chart.right, chart.up);
            quad.uvs[corner] = chart.texels_at(place_m) / static_cast<float>(map_size);
        }
        meshes.push_back({quad.positions, quad.normals, quad.uvs, indices, chart.part});
    }
    return or_fail(Painter::create(meshes, map_size));
}

// A wall that is split at x = 0, with its right half turned in the map and of another part, and a roof behind its top.
const Chart left{{-0.6F, -0.3F, 0}, {1, 0, 0}, {0, 1, 0}, {0.6F, 0.6F}, {4, 4}};
const Chart right{{0, -0.3F, 0}, {1, 0, 0}, {0, 1, 0}, {0.6F, 0.6F}, {200, 4}, {0, 1}, 1};
const Chart roof{{-0.6F, 0.3F, 0}, {1, 0, 0}, {0, 0, -1}, {1.2F, 0.5F}, {4, 130}};

class PainterTest : public testing::Test {
protected:
    SharedPaintMap draw(const PaintMark& mark, const SharedPaintMap& map = {},
                        const PaintPatterns* art = nullptr) const {
        return or_fail(painter.draw(map, mark, art)).map;
    }

    Painter painter = painter_of(std::array{left, right, roof});
};

Image plain_art(int width, int height, std::array<std::uint8_t, 4> rgba) {
    Image art{width, height, Bytes(std::size_t{4} * width * height)};
    for (std::size_t at = 0; at < art.rgba.size(); ++at) art.rgba[at] = rgba[at % 4];
    return art;
}

Vec4 greatest(const Chart& chart, const PaintMap& map) {
    Vec4 most(0);
    for (int y = 0; y <= 100; ++y) {
        for (int x = 0; x <= 100; ++x)
            most = glm::max(most, glm::abs(chart.read(map, chart.size_m * Vec2(x, y) / 100.0F)));
    }
    return most;
}

TEST_F(PainterTest, AMarkAcrossASeamIsContinuous) {
    for (const PaintMark& mark : {impact_mark({0.02F, 0, 0}, front, 10000, 3), scrape_mark({}, front, {9, 2, 0}, 1)}) {
        const SharedPaintMap map = draw(mark);
        float most = 0;
        for (int step = 0; step <= 200; ++step) {
            const float y_m = 0.003F * static_cast<float>(step);
            const Vec4 on_left = left.read(*map, {0.6F, y_m});
            EXPECT_LT(glm::distance(on_left, right.read(*map, {0, y_m})), 3) << y_m;
            most = std::max(most, glm::length(on_left));
        }
        EXPECT_GT(most, 40);
    }
}

TEST_F(PainterTest, AnImpactFallsOffWithTheSquareOfOneLessItsSquaredDistance) {
    const auto crazed = or_fail(make_paint_patterns(plain_art(2, 2, {128, 128, 255, 255}), {}));
    const SharedPaintMap map = draw({.centre_m = {-0.3F, 0, 0}, .radius_m = 0.25F, .scuff = 1}, {}, crazed.get());
    for (const float share : {0.0F, 0.3F, 0.6F, 0.9F}) {
        const Vec4 texel = left.read(*map, {0.3F + 0.25F * share, 0.3F});
        EXPECT_NEAR(texel.z, 255 * (1 - share * share) * (1 - share * share), 2);
        EXPECT_LE(texel.x, 0.5F) << "the wall of a dish leans towards its centre";
    }
    EXPECT_EQ(left.read(*map, {0.56F, 0.3F}), Vec4(0));
}

TEST_F(PainterTest, TiltsAreSummedAndWearBuildsWithoutOverflowing) {
    Random random(1);
    SharedPaintMap map = draw(scrape_mark({}, front, {8, 0, 0}, 0));
    for (std::uint32_t round = 0; round < 12; ++round) {
        const Vec3 centre_m{random.between(-0.3F, 0.3F), random.between(-0.1F, 0.1F), 0};
        const PaintMark mark =
            round % 2 == 0 ? impact_mark(centre_m, front, 1e5F, round) : scrape_mark(centre_m, front, {7, 1, 0}, round);
        const SharedPaintMap alone = draw(mark);
        const SharedPaintMap both = draw(mark, map);
        int faults = 0;
        for (int index = 0; index < map_size * 100; index += 3) {
            const auto at = [&](const SharedPaintMap& from) { return from->at(index % map_size, index / map_size); };
            const auto built_up = [](int old, int added) { return 255 - (255 - old) * (255 - added) / 255; };
            const int added_tilt = at(alone).tilt_u - 128;
            const int tilt = std::clamp(at(map).tilt_u + added_tilt, 1, 255);
            faults += std::abs(added_tilt) < 127 && std::abs(at(both).tilt_u - tilt) > 1 ? 1 : 0;
            faults += std::abs(at(both).scuff - built_up(at(map).scuff, at(alone).scuff)) > 2 ? 1 : 0;
            faults += std::abs(at(both).scratch - built_up(at(map).scratch, at(alone).scratch)) > 2 ? 1 : 0;
        }
        EXPECT_EQ(faults, 0) << round;
        map = both;
    }
}

TEST_F(PainterTest, ASideScrapeNeverReachesTheRoofButADentDoes) {
    const SharedPaintMap scraped = draw(scrape_mark({0, 0.29F, 0}, front, {10, 0, 0}, 0));
    EXPECT_GT(greatest(left, *scraped).w, 50);
    EXPECT_EQ(greatest(roof, *scraped), Vec4(0));
    EXPECT_GT(greatest(roof, *draw(impact_mark({0, 0.29F, 0}, front, 30000, 0))).x, 20);
}

TEST_F(PainterTest, AGroovesWallsLeanTowardsEachOther) {
    Image atlas = plain_art(1024, 2048, {255, 255, 0, 0});
    for (std::size_t texel = std::size_t{118} * 1024; texel < std::size_t{138} * 1024; ++texel)
        atlas.rgba[4 * texel + 3] = 255;
    const auto art = or_fail(make_paint_patterns({}, atlas));
    for (const float way : {-1.0F, 1.0F}) {
        const SharedPaintMap map = draw({.kind = MarkKind::scrape, .slide = {way, 0, 0}}, {}, art.get());
        EXPECT_GT(right.read(*map, {0.1F, 0.3F}).w, 200);
        EXPECT_GT(right.read(*map, {0.1F, 0.292F}).y, 30);
        EXPECT_LT(right.read(*map, {0.1F, 0.308F}).y, -30);
        EXPECT_EQ(right.read(*map, {0.1F, 0.35F}), Vec4(0)) << "what coverage hides must not bleed";
    }
}

TEST_F(PainterTest, SnapshotsShareWhatAMarkLeftAlone) {
    const SharedPaintMap first = draw(impact_mark({-0.4F, 0, 0}, front, 3000, 0));
    Bytes texture = read_texels(*first);
    const SharedPaintMap second = draw(impact_mark({0.4F, 0, 0}, front, 3000, 1), first);
    EXPECT_EQ(read_texels(*first), texture);
    EXPECT_LE(first->tile_count(), 9);
    int uploaded = 0;
    for (const PaintRect& rect : changed_rects(first.get(), *second)) {
        const Bytes rgba = read_texels(*second, rect);
        for (std::ptrdiff_t row = 0; row < rect.height; ++row) {
            std::copy_n(rgba.begin() + 4 * row * rect.width, 4 * rect.width,
                        texture.begin() + 4 * ((rect.y + row) * map_size + rect.x));
        }
        uploaded += rect.width * rect.height;
    }
    EXPECT_EQ(texture, read_texels(*second));
    EXPECT_EQ(uploaded, (second->tile_count() - first->tile_count()) * paint_tile_size * paint_tile_size);
    const SharedPaintMap restored = or_fail(make_paint_map(map_size, texture));
    EXPECT_EQ(read_texels(*restored), texture);
    EXPECT_EQ(restored->tile_count(), second->tile_count());
    EXPECT_EQ(draw(impact_mark({5, 0, 0}, front, 3000, 0), second), second);
}

TEST_F(PainterTest, MarksAndRespraysKeepToTheirParts) {
    PaintMark mark = impact_mark({}, front, 10000, 0);
    const SharedPaintMap both = draw(mark);
    mark.parts = part_bit(1);
    const SharedPaintMap one = draw(mark);
    EXPECT_EQ(greatest(left, *one), Vec4(0));
    EXPECT_EQ(read_texels(*or_fail(painter.respray(both, part_bit(0)))), read_texels(*one));
    EXPECT_EQ(or_fail(painter.respray(one, part_bit(1))), nullptr);
}

std::vector<PaintMark> random_marks(std::uint32_t pairs) {
    Random random(7);
    std::vector<PaintMark> marks;
    for (std::uint32_t number = 0; number < pairs; ++number) {
        const Vec3 centre_m{random.between(-0.6F, 0.6F), random.between(-0.3F, 0.3F), 0};
        const Vec3 outward{random.between(-0.5F, 0.5F), random.between(-0.5F, 1), 1};
        marks.push_back(impact_mark(centre_m, outward, random.between(100, 30000), number));
        marks.push_back(scrape_mark(centre_m, outward, {random.between(1.5F, 11), 1, 0}, number));
    }
    return marks;
}

// Every platform must give this. A deliberate change to the art or the stamps changes it on all of them alike.
TEST_F(PainterTest, TheSameMarksGiveTheSameBytesAtEverySimdWidth) {
    for (const std::int64_t targets : {std::int64_t{HWY_SCALAR}, std::int64_t{0}}) { // none stands for all
        hwy::SetSupportedTargetsForTest(targets);
        SharedPaintMap map;
        for (const PaintMark& mark : random_marks(16)) map = draw(mark, map);
        Hasher hasher;
        hasher.add_all(read_texels(*map));
        EXPECT_EQ(hasher.digest(), 0x52BC942204562909ULL);
    }
}

TEST_F(PainterTest, AMarkChangesOnlyTheTilesFoundForIt) {
    std::vector<int> found;
    for (const PaintMark& mark : random_marks(50)) {
        or_fail(painter.find_tiles(mark, found));
        const SharedPaintMap map = draw(mark);
        for (int tile = 0; map && tile < std::ssize(map->tiles); ++tile)
            EXPECT_TRUE(!map->tiles[tile] || std::ranges::binary_search(found, tile));
    }
    or_fail(painter.find_tiles(impact_mark({5, 0, 0}, front, 3000, 0), found));
    EXPECT_TRUE(found.empty());
    EXPECT_FALSE(painter.find_tiles({.radius_m = 0}, found));
}

TEST_F(PainterTest, BadInputIsRefused) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    for (const PaintMark& mark :
         {PaintMark{.centre_m = Vec3(nan)}, PaintMark{.outward = Vec3(0)}, PaintMark{.radius_m = 0},
          PaintMark{.strength = 2}, PaintMark{.kind = MarkKind::scrape, .variant = 8}, impact_mark({}, front, nan, 0),
          scrape_mark({}, front, Vec3(nan), 0)}) {
        EXPECT_FALSE(painter.draw({}, mark));
    }
    EXPECT_FALSE(painter.draw(std::make_shared<const PaintMap>(PaintMap{64}), {}));
    EXPECT_FALSE(Painter::create({}, 100));
    const std::array<std::uint32_t, 3> indices = {0, 1, 2};
    EXPECT_FALSE(Painter::create(std::array{PaintMesh{.indices = indices}}, 64));
    EXPECT_FALSE(make_paint_patterns({4, 4}, {}));
    EXPECT_FALSE(make_paint_patterns({}, plain_art(8, 8, {})));
    EXPECT_FALSE(make_paint_map(64, {}));
    EXPECT_FALSE(validate_impact_severities(std::array{ImpactSeverity{10, 1}, ImpactSeverity{5, 1}}));
}

TEST(ScrapeMark, SpeedChoosesAmongTheEightWithASeededOffset) {
    for (int scratch = 0; scratch < scratch_count; ++scratch) {
        const Vec3 slide_mps(1.5F + 8.5F * static_cast<float>(scratch) / 7, 0, 0);
        std::array<int, scratch_count> chosen{};
        for (int seed = 0; seed < 300; ++seed) ++chosen.at(scrape_mark({}, front, slide_mps, seed).variant);
        for (int other = 0; other < scratch_count; ++other)
            EXPECT_EQ(chosen[other] > 0, std::abs(other - scratch) <= 1);
        EXPECT_GT(chosen[scratch], 170);
    }
    const PaintMark slow = scrape_mark({}, front, {1.5F, 0, 0}, 0);
    const PaintMark fast = scrape_mark({}, front, {40, 0, 0}, 0);
    EXPECT_FLOAT_EQ(fast.radius_m, 1.5F * slow.radius_m);
    EXPECT_GT(fast.strength, slow.strength);
}

TEST(Image, IsSeededAndRisesInSeverity) {
    EXPECT_NE(generate_crumple_pattern(1).rgba, generate_crumple_pattern(2).rgba);
    const Image atlas = generate_scratch_atlas(1);
    ASSERT_EQ(atlas.rgba.size(), 4U * 1024 * 2048);
    std::array<int, scratch_count> wear{};
    for (std::size_t at = 0; at < atlas.rgba.size(); at += 4) {
        wear[at / (atlas.rgba.size() / scratch_count)] +=
            (atlas.rgba[at] + atlas.rgba[at + 1]) * atlas.rgba[at + 3] / 255;
    }
    EXPECT_TRUE(std::ranges::is_sorted(wear)) << testing::PrintToString(wear);
}

} // namespace
} // namespace crumple

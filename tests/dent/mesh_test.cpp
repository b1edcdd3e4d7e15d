#include "crate.hpp"

#include <map>

namespace crumple::test {
namespace {

constexpr DentHit straight{.point_m = {0, 0, 1}, .direction = {0, 0, -1}};
constexpr float amplitude_m = 0.02F;

// With no noise, and a first hit that leaves a damage of 0.5.
DentSettings plain() {
    return {.amplitude_m = amplitude_m,
            .noise = 0,
            .accumulation_rate = 0.5F,
            .shear_multiplier = 0,
            .buckling_amplification = 0};
}

// How much more the second of two equal hits does than the first, so many cells from the middle.
float second_over_first(const DentSettings& settings, int y = 0) {
    Crate crate;
    crate.hit(straight, settings);
    const float first_m = crate.depth_m(0, y);
    crate.hit(straight, settings);
    return crate.depth_m(0, y) / first_m - 1;
}

TEST(DentFactors, AHitGoesAsDeepAsAmplitudeTimesStrengthAndFollowsTheFalloff) {
    DentSettings settings = plain();
    settings.radius_m = 0.4F;
    settings.falloff = {1, 0.9F, 0.5F, 0.2F};
    DentHit hit = straight;
    hit.strength = 3;
    Crate crate;
    crate.hit(hit, settings);
    for (int step = 0; step < 4; ++step)
        EXPECT_NEAR(crate.depth_m(0, 2 * step), 3 * amplitude_m * settings.falloff[step], 1e-5);
    EXPECT_NEAR(crate.depth_m(0, 8), 0, 1e-6);
    EXPECT_GT(crate.depth_m(8, 0), 0.002F) << "the footprint is elongated";
}

TEST(DentFactors, DamageGrowsAtTheAccumulationRateInTheSectionsThatAreHit) {
    Crate crate;
    crate.hit(straight);
    EXPECT_NEAR(crate.mesh.section_damage()[Crate::front], 0.42F, 1e-5);
    EXPECT_EQ(crate.mesh.section_damage()[0], 0);
    for (int more = 0; more < 2; ++more) crate.hit(straight);
    EXPECT_EQ(crate.mesh.section_damage()[Crate::front], 1);
}

TEST(DentFactors, NoAccumulationAddsNoDamageErasesNoneAndStillDents) {
    DentSettings settings = plain();
    Crate crate;
    crate.hit(straight, settings);
    const float damage = crate.mesh.section_damage()[Crate::front];
    const float first_m = crate.depth_m();
    settings.accumulation_rate = 0;
    crate.hit(straight, settings);
    EXPECT_NEAR(damage, 0.5F, 1e-5);
    EXPECT_EQ(crate.mesh.section_damage()[Crate::front], damage);
    EXPECT_GT(crate.depth_m(), 2 * first_m);
    EXPECT_NEAR(second_over_first(settings), 1, 1e-3);
}

TEST(DentFactors, NonlinearityIsOnePlusDamageToTheExponent) {
    for (const auto& [exponent, factor] : {std::pair(1.0F, 1.5F), {2.2F, 1.2176F}, {4.0F, 1.0625F}}) {
        DentSettings settings = plain();
        settings.nonlinearity_exponent = exponent;
        EXPECT_NEAR(second_over_first(settings), factor, 1e-3);
    }
}

TEST(DentFactors, ShearIsOnePlusShearTimesItsMultiplier) {
    for (const float multiplier : {0.0F, 0.5F, 2.0F}) {
        for (const float shear : {0.0F, 0.4F, 1.0F}) {
            DentSettings settings = plain();
            settings.shear_multiplier = multiplier;
            DentHit hit = straight;
            hit.shear = shear;
            Crate crate;
            crate.hit(hit, settings);
            EXPECT_NEAR(crate.depth_m() / amplitude_m, 1 + shear * multiplier, 1e-3);
        }
    }
}

TEST(DentFactors, BucklingIsOnePlusAmplificationTimesDamageTimesInfluence) {
    for (const float amplification : {0.0F, 0.85F, 2.0F}) {
        DentSettings settings = plain();
        settings.radius_m = 0.4F;
        settings.nonlinearity_exponent = 1;
        settings.buckling_amplification = amplification;
        EXPECT_NEAR(second_over_first(settings) / 1.5F, 1 + amplification * 0.5F, 2e-3);
        EXPECT_NEAR(second_over_first(settings, 4) / 1.5F, 1 + amplification * 0.5F * settings.falloff[2], 2e-3);
    }
}

TEST(DentFactors, TheSimpleModelHasNoneOfThem) {
    const DentSettings settings{.amplitude_m = amplitude_m, .noise = 0, .advanced = false};
    DentHit hit = straight;
    hit.shear = 1;
    Crate crate;
    for (int count = 0; count < 3; ++count) crate.hit(hit, settings);
    EXPECT_NEAR(crate.depth_m(), 3 * amplitude_m, 1e-5);
    EXPECT_EQ(crate.mesh.section_damage()[Crate::front], 0);
}

TEST(DentFactors, NoAmplitudeStrengthCapOrFalloffLeavesNoDent) {
    Crate crate;
    EXPECT_EQ(crate.hit(straight, {.amplitude_m = 0}).depth_m, 0);
    EXPECT_EQ(crate.hit(straight, {.hit_cap_m = 0}).depth_m, 0);
    EXPECT_EQ(crate.hit(straight, {.total_cap_m = 0}).depth_m, 0);
    EXPECT_EQ(crate.hit(straight, {.falloff = {}}).depth_m, 0);
    EXPECT_EQ(crate.hit({.point_m = {0, 0, 1}, .strength = 0}).depth_m, 0);
    EXPECT_EQ(crate.hit({.point_m = {0, 0, 9}}).depth_m, 0);
    EXPECT_FALSE(crate.mesh.is_dented());
    EXPECT_TRUE(crate.now() == Crate::built());
}

TEST(DentHits, SlowAndHastyOnesAreIgnored) {
    const DentSettings settings{.least_speed_mps = 2, .least_interval_s = 0.2F};
    Crate crate;
    const auto dents = [&](float speed_mps, double time_s, float strength) {
        return crate
                   .hit({.point_m = {0, 0, 1}, .strength = strength, .speed_mps = speed_mps, .time_s = time_s},
                        settings)
                   .depth_m > 0;
    };
    EXPECT_FALSE(dents(1.9F, 1, 0.1F));
    EXPECT_TRUE(dents(2, 1, 0.1F));
    EXPECT_FALSE(dents(9, 1.1, 0.1F));
    EXPECT_TRUE(dents(9, 1.2, 0.1F));
    EXPECT_TRUE(dents(9, 1.25, 0.3F)) << "a graze must not hide the crash that follows it";
}

TEST(DentHits, TheDirectionPointsInwardAndAimsAtTheCentreWhenThereIsNone) {
    EXPECT_EQ(Crate().hit({.point_m = {0, 0, 1}, .direction = {0, 0, 3}}).direction, Vec3(0, 0, -1));
    const Vec3 corner_m(0.5F, 0.5F, 1);
    EXPECT_LT(glm::distance(Crate().hit({.point_m = corner_m}).direction, -glm::normalize(corner_m)), 1e-6);
}

TEST(DentShape, AnAngledHitDiffersFromAStraightOne) {
    const DentSettings smooth{.noise = 0};
    Crate head_on;
    Crate angled;
    Crate glancing;
    head_on.hit(straight, smooth);
    angled.hit({.point_m = {0, 0, 1}, .direction = {1, 0, -1}}, smooth);
    glancing.hit({.point_m = {0, 0, 1}, .shear = 0.8F, .slide = {0, 1, 0}}, smooth);
    EXPECT_EQ(Vec2(head_on.offset_m()), Vec2(0));
    EXPECT_NEAR(head_on.depth_m(5, 0), head_on.depth_m(-5, 0), 1e-6);
    EXPECT_NEAR(angled.offset_m().x, angled.depth_m(), 1e-5);
    EXPECT_GT(angled.depth_m(-5, 0), 1.5F * angled.depth_m(5, 0));
    EXPECT_GT(glancing.offset_m().y, 0.1F);
    EXPECT_GT(glancing.depth_m(0, 7), 3 * glancing.depth_m(7, 0));
}

TEST(DentShape, RepeatedHitsDeepenUpToTheCap) {
    const DentSettings settings{.amplitude_m = 0.05F, .hit_cap_m = 0.1F, .total_cap_m = 0.5F};
    Crate crate;
    Vec3 last_m(0);
    for (int count = 0; count < 14; ++count) {
        crate.hit(straight, settings);
        const Vec3 now_m = crate.offset_m();
        EXPECT_LE(glm::distance(now_m, last_m), 0.1001F);
        EXPECT_LE(glm::length(now_m), 0.5001F);
        EXPECT_GE(glm::length(now_m), std::min(glm::length(last_m) + 0.02F, 0.499F));
        last_m = now_m;
    }
    EXPECT_NEAR(crate.depth_m(), 0.5F, 0.005F);
}

TEST(DentShape, NormalsFollowTheSurface) {
    Crate crate;
    crate.hit(straight, {.radius_m = 0.7F, .wrinkle_m = 0.9F});
    const Crate::Face face = crate.now()[Crate::front];
    const auto at_m = [&](int x, int y) { return face.positions_m[Crate::front_vertex(x, y)]; };
    float error = 0;
    float unturned_error = 0;
    for (int y = -10; y <= 10; ++y) {
        for (int x = -10; x <= 10; ++x) {
            const Vec3 of_mesh =
                glm::normalize(glm::cross(at_m(x + 1, y) - at_m(x - 1, y), at_m(x, y + 1) - at_m(x, y - 1)));
            const Vec3 normal = face.normals[Crate::front_vertex(x, y)];
            ASSERT_NEAR(glm::length(normal), 1, 1e-4);
            error += glm::distance(normal, of_mesh);
            unturned_error += glm::distance(Vec3(0, 0, 1), of_mesh);
        }
    }
    EXPECT_LT(error, 0.2F * unturned_error);
}

TEST(DentShape, RandomHitsKeepSeamsClosedRaiseNoSpikesAndGiveTheSameBitsAtAnyWidth) {
    for (int seed = 0; seed < 6; ++seed) {
        Random random(seed);
        Crate wide;
        Crate scalar(false);
        for (int count = 0; count < 8; ++count) {
            const DentHit hit = random_hit(random);
            wide.hit(hit);
            scalar.hit(hit);
        }
        const Crate::Faces faces = wide.now();
        ASSERT_TRUE(faces == scalar.now());
        ASSERT_TRUE(std::ranges::equal(wide.mesh.section_damage(), scalar.mesh.section_damage()));
        std::map<std::array<float, 3>, Vec3> places_m;
        for (int face = 0; face < 6; ++face) {
            const std::vector<Vec3>& now_m = faces[face].positions_m;
            for (int vertex = 0; vertex < std::ssize(now_m); ++vertex) {
                const Vec3 built_m = Crate::built()[face].positions_m[vertex];
                ASSERT_EQ(places_m.try_emplace({built_m.x, built_m.y, built_m.z}, now_m[vertex]).first->second,
                          now_m[vertex]);
                ASSERT_LE(glm::distance(built_m, now_m[vertex]), 1.0001F);
                // Twice an edge's length and 10 cm, as for a lattice.
                if (vertex % (Crate::cells + 1) == 0) continue;
                ASSERT_LT(glm::distance(now_m[vertex], now_m[vertex - 1]), 0.2F) << seed;
            }
        }
    }
}

TEST(DentableMesh, AHitVisitsOnlyWhatIsNearAndLeavesCopiesAlone) {
    Crate crate;
    crate.hit(straight, {.radius_m = 0.15F, .amplitude_m = 0.05F});
    EXPECT_LT(crate.mesh.vertices_visited(), 600);
    const Crate copy = crate;
    const Crate::Faces first = crate.now();
    Crate::Faces kept = first;
    crate.hit({.point_m = {0.3F, 0, 1}});
    EXPECT_TRUE(copy.now() == first);
    Crate::Face& face = kept[Crate::front];
    ASSERT_TRUE(crate.mesh.write(Crate::front, face.positions_m, face.normals, copy.mesh.revision()));
    EXPECT_TRUE(kept == crate.now());
}

TEST(DentableMesh, MasksSoftenProtectAndLeaveOutSections) {
    Crate crate;
    crate.hit(straight, plain(), {.softness = [](Vec3 at_m) { return at_m.x > 0.01F ? 0.0F : 2.0F; }});
    EXPECT_NEAR(crate.depth_m(), 2 * amplitude_m, 1e-5);
    EXPECT_EQ(crate.depth_m(1, 0), 0);
    crate.hit({.point_m = {1, 0, 1}}, {}, {.reaches = [](int section) { return section == Crate::front; }});
    EXPECT_FALSE(crate.mesh.is_dented(1));
}

TEST(DentableMesh, FadingTakesDentsAndDamageAway) {
    Crate crate;
    crate.hit(straight);
    crate.hit({.point_m = {0, 0, -1}});
    const float depth_m = crate.depth_m();
    ASSERT_TRUE(crate.mesh.fade(0.5F));
    EXPECT_NEAR(crate.depth_m(), depth_m / 2, 1e-6);
    EXPECT_NEAR(crate.mesh.section_damage()[Crate::front], 0.21F, 1e-4);
    ASSERT_TRUE(crate.mesh.fade(1, {{0, 0, 1}, 0.9F}));
    EXPECT_FALSE(crate.mesh.is_dented(Crate::front));
    EXPECT_NEAR(crate.mesh.section_damage()[4], 0.21F, 1e-4);
    ASSERT_TRUE(crate.mesh.fade(1));
    EXPECT_TRUE(crate.now() == Crate::built());
}

TEST(DentableMesh, BadInputIsRefusedByName) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    Crate crate;
    for (const DentSettingRange& range : dent_setting_ranges()) {
        for (const float value : {range.least - 0.001F, range.greatest + 0.01F, nan}) {
            DentSettings settings;
            settings.*range.member = value;
            EXPECT_NE(crate.mesh.hit(straight, settings).error().message.find(range.name), std::string::npos);
        }
    }
    for (const DentHit& hit :
         {DentHit{.point_m = Vec3(nan)}, DentHit{.direction = Vec3(infinity)}, DentHit{.strength = -1},
          DentHit{.shear = 2}, DentHit{.radius_m = nan}, DentHit{.patch_low_m = {1, 0}}})
        EXPECT_FALSE(crate.mesh.hit(hit));
    EXPECT_FALSE(crate.mesh.press({.depth_m = 1}));
    EXPECT_FALSE(crate.mesh.fade(nan));
    EXPECT_FALSE(crate.mesh.is_dented());
    std::vector<Vec3> points_m(3, Vec3(nan));
    EXPECT_FALSE(crate.mesh.write(0, points_m, {}));
    EXPECT_FALSE(crate.mesh.write(6, {}, {}));
    EXPECT_FALSE(DentableMesh::create(std::array{DentPrimitive{points_m}}));
    EXPECT_FALSE(DentableMesh::create({}));
}

} // namespace
} // namespace crumple::test

#include "body/sheet.hpp"
#include "core/random.hpp"
#include "geometry/shapes.hpp"

#include <gtest/gtest.h>

namespace crumple::stock {
namespace {

float volume_of(const Mesh& mesh) {
    float volume = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto at = [&](int corner) { return mesh.positions[mesh.indices[i + corner]]; };
        volume += glm::dot(at(0), glm::cross(at(1), at(2))) / 6;
    }
    return volume;
}

TEST(Curve, PassesThroughItsKnotsAndRunsOnStraight) {
    const Curve curve{{2, 0}, {0, 0}, {1, 1}};
    EXPECT_FLOAT_EQ(curve(1), 1);
    EXPECT_FLOAT_EQ(curve(0.5F), 0.6875F);
    EXPECT_FLOAT_EQ(curve(-2), -3);
    EXPECT_FLOAT_EQ(curve(3), -1.5F);
}

TEST(Outline, MeasuresSignedDistance) {
    const Outline square{{0, 0}, {2, 0}, {2, 2, 0.5F}, {0, 2}};
    EXPECT_FLOAT_EQ(square.distance({0.25F, 1}), -0.25F);
    EXPECT_FLOAT_EQ(square.distance({-3, -4}), 5);
    EXPECT_GT(square.distance({1.95F, 1.95F}), 0);
}

TEST(Shapes, AreClosedAndFaceOutwards) {
    EXPECT_NEAR(volume_of(box({1, 2, 3}, {1, 2, 3})), 6, 1e-4);
    EXPECT_NEAR(volume_of(mirrored(rounded_box({1, 2, 3}, {1, 2, 3}, 0.01F))), 6, 0.01);
    EXPECT_NEAR(volume_of(lathe({{0, 0}, {0, 1}, {2, 1}, {2, 0}}, 128)), 2 * pi, 0.01);
    EXPECT_NEAR(volume_of(cushion(Vec3(0), Vec3(2), 2, 64)), 4 * pi / 3, 0.03);
    EXPECT_NEAR(volume_of(tube({{0, 0, 0}, {0, 3, 0}}, 1, 4)), 6, 1e-4);
}

TEST(Sheet, TrimsRandomDiscsToTheirTrueArea) {
    const Design design = van();
    const Surface surface(design);
    const Sheet uncut(surface, 0.1F);
    Random random(7);
    for (int trial = 0; trial < 20; ++trial) {
        const Vec2 centre{random.between(-1, 0), random.between(0.7F, 1.4F)};
        const float radius_m = random.between(0.12F, 0.35F);
        Sheet sheet = uncut;
        float area_m2 = 0; // in side view
        sheet.trim([&](Vec3 point) { return glm::distance(side_view(point), centre) - radius_m; },
                   [](const Facet&) { return true; },
                   [&](const Facet& facet) {
                       const auto at = [&](int corner) { return sheet.points()[facet.corners[corner]]; };
                       area_m2 += 0.5F * glm::cross(at(1) - at(0), at(2) - at(0)).x;
                   });
        constexpr float stray_m = 0.002F;
        EXPECT_NEAR(area_m2, pi * radius_m * radius_m, 2 * pi * radius_m * stray_m) << "trial " << trial;
    }
}

} // namespace
} // namespace crumple::stock

// The Jolt host has a short cut for the faces of boxes, which must find what the general search does.
#include "core/random.hpp"
#include "core/trig.hpp"
#include "support/stock_car.hpp"

#include <crumple/jolt.hpp>

#include <gtest/gtest.h>

namespace crumple::test {
namespace {

constexpr float tick_s = 1.0F / 60;
constexpr Vec3 half_slab_m{20, 1, 20};

std::vector<Vec3> corners_of(Vec3 half_m) {
    std::vector<Vec3> corners_m;
    for (const float x : {-1.0F, 1.0F}) {
        for (const float y : {-1.0F, 1.0F}) {
            for (const float z : {-1.0F, 1.0F}) corners_m.push_back(half_m * Vec3(x, y, z));
        }
    }
    return corners_m;
}

// Of a block whose lowest corner is `gap_m` over the slab.
std::vector<Approach> approaches_to(const Shape& slab, Quat tilt, float gap_m, float falling_mps) {
    const std::shared_ptr<Host> host = JoltHost::create();
    host->add_fixed_body(slab, {{0, -half_slab_m.y, 0}}, 0.5F);
    const std::vector<Vec3> hull_m = corners_of({0.9F, 0.6F, 2});
    float lowest_m = 0;
    for (const Vec3 corner_m : hull_m) lowest_m = std::min(lowest_m, (tilt * corner_m).y);
    const BodyId block = host->add_car_body({{hull_m}, {1000, Vec3(0), Mat3(1000)}},
                                            {{{0, gap_m - lowest_m, 0}, tilt}, {0, -falling_mps, 0}});
    std::vector<Approach> found;
    host->find_approaches(block, tick_s, found);
    return found;
}

TEST(JoltApproaches, ABoxIsMetAsTheSameSolidIsWhenItIsAHull) {
    Random random(4);
    for (int trial = 0; trial < 30; ++trial) {
        SCOPED_TRACE(trial);
        const Quat tilt = trig::rotation({1, 0, 0}, random.between(0.2F, 1.2F)) *
                          trig::rotation({0, 0, 1}, random.between(0.2F, 1.2F));
        const float falling_mps = random.between(2, 30);
        const bool meets = trial % 3 != 0;
        const float gap_m = meets ? random.between(-0.03F, 0.5F * falling_mps * tick_s) : falling_mps * tick_s + 0.1F;
        const auto on_box = approaches_to(Box{2.0F * half_slab_m}, tilt, gap_m, falling_mps);
        const auto on_hull = approaches_to(ConvexHull{corners_of(half_slab_m)}, tilt, gap_m, falling_mps);
        ASSERT_EQ(on_box.size(), meets ? 1U : 0U);
        ASSERT_EQ(on_hull.size(), on_box.size());
        if (!meets) continue;
        EXPECT_LT(glm::distance(on_box[0].normal, on_hull[0].normal), 0.01F);
        EXPECT_LT(glm::distance(on_box[0].point_m, on_hull[0].point_m), 0.05F);
        EXPECT_NEAR(on_box[0].depth_m, std::max(-gap_m, 0.0F), 0.001F);
    }
}

} // namespace
} // namespace crumple::test

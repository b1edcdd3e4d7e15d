#include "model_kit.hpp"

#include <gtest/gtest.h>

namespace crumple::test::kit {
namespace {

TEST(Mould, ATallVanIsFilledToItsRoofHoweverFarItsStepSticksOut) {
    for (const float step_m : {0.0F, 0.2F, 0.33F}) {
        Model van = blank_model();
        add(van, prism({{0, 0.4F}, {3, 0.4F}, {3, 1.3F}, {2, 1.4F}, {1.4F, 2.7F}, {-3, 2.7F}, {-3, 0.4F}}, -1.1F, 1.1F,
                       blue));
        add(van, box({-1, 0.4F, -3 - step_m}, {1, 0.6F, -2.9F}, black));
        add_axle(van, 2, 0.95F, 0.42F);
        add_axle(van, -1.8F, 0.95F, 0.42F);
        const LatticeModel lattice = or_fail(bake_car(van)).car.lattice;
        const Vec3 top_m = lattice.nodes[lattice.index({lattice.size.x - 1, lattice.size.y - 1, 0})].position_m;
        EXPECT_NEAR(top_m.y, 2.7F, 0.15F) << step_m;
    }
}

} // namespace
} // namespace crumple::test::kit

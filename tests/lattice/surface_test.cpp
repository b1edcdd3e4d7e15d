// The search for contacts may only pass over what could not have touched.
#include "lattice/surface.hpp"
#include "core/random.hpp"
#include "core/trig.hpp"
#include "wall_rig.hpp"

#include <gtest/gtest.h>

namespace crumple::test {
namespace {

class WreckSurface : public testing::Test {
protected:
    void SetUp() override {
        rig.play(6);
        surface.update(rig.body, lattice::choose_kernels(true));
    }

    Vec3 within(float reach_m) {
        return {random.between(-reach_m, reach_m), random.between(-reach_m, reach_m),
                random.between(-reach_m, reach_m)};
    }

    WallRig rig{*stock_car(), {0, 0, 25}, trig::rotation({0, 1, 0}, 0.6F)};
    lattice::Surface surface;
    Random random{11};
};

TEST_F(WreckSurface, APointOverAFaceIsNeverRuledOut) {
    int over = 0;
    int ruled_out = 0;
    for (int face = 0; face < std::ssize(rig.structure.faces); ++face) {
        const lattice::FacePatch patch = surface.patch(face);
        for (int trial = 0; trial < 40; ++trial) {
            const Vec3 point_m = patch.centre_m + within(patch.radius_m);
            const bool is_over = surface.project(face, point_m).inset >= -0.1F;
            EXPECT_TRUE(!is_over || patch.may_lie_under(point_m, 0.1F)) << face;
            over += is_over ? 1 : 0;
            ruled_out += patch.may_lie_under(point_m, 0.1F) ? 0 : 1;
        }
    }
    EXPECT_GT(over, 1000);
    EXPECT_GT(ruled_out, 1000);
}

TEST_F(WreckSurface, ARegionListsEveryNodeInItAndEveryFaceAtThoseNodes) {
    const std::vector<int>& nodes = rig.structure.surface_nodes;
    for (int trial = 0; trial < 50; ++trial) {
        const Mat3 to_box = glm::mat3_cast(trig::rotation(glm::normalize(within(1)), random.between(0, pi)));
        Bounds bounds_m;
        bounds_m.add(to_box * rig.body.position_m[nodes[random.below(static_cast<int>(nodes.size()))]]);
        const lattice::TurnedBox region{to_box, bounds_m.grown(random.between(0.05F, 1))};
        const std::span<const int> near_nodes = surface.nodes_in(region);
        const std::span<const int> near_faces = surface.faces_in(region);
        const auto is_inside = [&](int node) {
            return region.bounds_m.grown(-1e-4F).contains(to_box * rig.body.position_m[node]);
        };
        EXPECT_LT(near_nodes.size(), nodes.size());
        for (const int node : nodes) EXPECT_TRUE(!is_inside(node) || std::ranges::binary_search(near_nodes, node));
        for (int face = 0; face < std::ssize(rig.structure.faces); ++face) {
            EXPECT_TRUE(std::ranges::none_of(rig.structure.faces[face], is_inside) ||
                        std::ranges::binary_search(near_faces, face));
        }
    }
}

} // namespace
} // namespace crumple::test

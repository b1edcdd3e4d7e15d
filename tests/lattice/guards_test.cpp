// What keeps links from growing into spikes and cells from turning inside out.
#include "core/geometry.hpp"
#include "core/random.hpp"
#include "core/trig.hpp"
#include "lattice/stretch_guard.hpp"
#include "wall_rig.hpp"

#include <gtest/gtest.h>

namespace crumple::test {
namespace {

float greatest_stretch(const lattice::Lattice& body) {
    const lattice::Structure& structure = *body.structure;
    float most = 0;
    for (int direction = 0; direction < link_directions; ++direction) {
        for (int node = 0; node < structure.node_count; ++node) {
            const float per_m = structure.inverse_length[structure.link_slot(node, direction)];
            if (per_m == 0) continue;
            const Vec3 span_m = body.position_m[node + structure.link_offsets[direction]] - body.position_m[node];
            most = std::max(most, glm::length(span_m) * per_m);
        }
    }
    return most;
}

TEST(StretchGuard, DrawsBackANodeThatFliesOffKeepingMomentumAndAddingNoEnergy) {
    Random random(3);
    for (int trial = 0; trial < 20; ++trial) {
        WallRig rig(*stock_car(), Vec3(0));
        const int node =
            rig.structure.surface_nodes[random.below(static_cast<int>(rig.structure.surface_nodes.size()))];
        const Vec3 away = glm::normalize(Vec3(random.between(-1, 1), 1, random.between(-1, 1)));
        rig.body.position_m.add(node, away);
        rig.body.velocity_mps.set(node, away * random.between(1, 60));
        ASSERT_GT(greatest_stretch(rig.body), 2);
        const Vec3 before_mps = rig.body.mean_velocity_mps();
        const double before_j = rig.body.kinetic_energy_j();

        lattice::StretchGuard guard;
        for (int round = 0; round < 200; ++round) {
            guard.watch(rig.body, 0);
            guard.mend(rig.body);
        }
        EXPECT_LT(greatest_stretch(rig.body), lattice::StretchGuard::longest_ratio + 0.01F);
        EXPECT_LT(glm::distance(rig.body.mean_velocity_mps(), before_mps), 1e-5F);
        EXPECT_LT(rig.body.kinetic_energy_j(), before_j);
    }
}

TEST(StretchGuard, LeavesAnUndamagedCarAlone) {
    WallRig rig(*stock_car(), {0, 0, 30});
    lattice::StretchGuard guard;
    guard.watch(rig.body, 0);
    EXPECT_FALSE(guard.mend(rig.body));
}

TEST(VolumeGuard, KeepsTheThinCellsOfALowCarRightSideOut) {
    CarModel low = *stock_car();
    for (LatticeNode& node : low.lattice.nodes) node.position_m.y *= 0.3F;
    Random random(8);
    for (int trial = 0; trial < 4; ++trial) {
        WallRig rig(low, {0, 0, random.between(30, 70)}, trig::rotation({1, 0, 0}, random.between(0.5F, 2.5F)));
        rig.play(4);
        EXPECT_FALSE(rig.body.jammed_cells.empty());
        EXPECT_EQ(rig.body.inverted_cell_count(), 0);
    }
}

} // namespace
} // namespace crumple::test

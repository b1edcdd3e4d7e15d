#include "bake/structure/strengths.hpp"
#include "core/random.hpp"
#include "core/trig.hpp"
#include "lattice/hulls.hpp"
#include "model/embedding.hpp"
#include "wall_rig.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace crumple::test {
namespace {

TEST(Structure, EveryStockCarHasAStableLatticeOfItsOwnMass) {
    for (const char* name : {"sedan", "hatchback", "pickup", "van"}) {
        SCOPED_TRACE(name);
        const CarModel& car = *stock_car(name);
        EXPECT_GE(car.lattice.nodes.size(), 200U);
        EXPECT_LE(car.lattice.nodes.size(), 400U);
        EXPECT_LT(bake::stability_load(car.lattice), 1);
        const MassProperties mass = lattice::mass_properties(car.lattice, {});
        EXPECT_NEAR(mass.mass_kg, car.mass_kg, 0.1);
        const float rear_m = car.wheels.back().centre_m.z;
        EXPECT_NEAR((mass.centre_m.z - rear_m) / (car.wheels.front().centre_m.z - rear_m), car.front_weight_share,
                    0.01);
        for (const Region region : {Region::bumper, Region::crumple_zone, Region::engine, Region::cabin}) {
            EXPECT_GT(std::ranges::count(car.lattice.nodes, region, &LatticeNode::region), 0);
        }
    }
}

TEST(Structure, TheLatticeLiesOnTheBodywork) {
    const CarModel& car = *stock_car();
    int painted = 0;
    int astray = 0;
    for (const CarMesh& mesh : car.meshes) {
        if (mesh.role != MeshRole::paint) continue;
        for (std::size_t vertex = 0; vertex < mesh.embedding.size(); ++vertex) {
            const Vec3 on_block_m = CellPoint(car.lattice, mesh.embedding[vertex]).inside().blend([&](int node) {
                return car.lattice.nodes[node].position_m;
            });
            ++painted;
            astray += glm::distance(on_block_m, mesh.surface.positions[vertex]) > 0.06F ? 1 : 0;
        }
    }
    EXPECT_LT(astray, painted / 20);
}

TEST(Solver, TheScalarTargetGivesTheSameBits) {
    EXPECT_STREQ(lattice::choose_kernels(false).name, "SCALAR");
    EXPECT_STRNE(lattice::choose_kernels(true).name, "SCALAR");
    for (int seed = 0; seed < 3; ++seed) {
        Random random(seed);
        const Quat heading = trig::rotation({0, 1, 0}, random.between(0, 2 * pi));
        WallRig wide(*stock_car(), {0, 0, 35}, heading);
        WallRig narrow(*stock_car(), {0, 0, 35}, heading);
        wide.play(5, true);
        narrow.play(5, false);
        EXPECT_FALSE(wide.body.jammed_cells.empty());
        EXPECT_TRUE(wide.body.position_m.values() == narrow.body.position_m.values());
        EXPECT_TRUE(wide.body.rest_length_m == narrow.body.rest_length_m);
    }
}

TEST(Solver, ATumblingLatticeKeepsItsMomentaAndShape) {
    WallRig rig(*stock_car(), Vec3(0));
    rig.island.obstacles.clear();
    rig.body.place({}, {{}, {1, 2, 3}, {2, 3, 4}}, lattice::mass_properties(rig.structure.model, {}).centre_m);
    const auto angular_momentum = [&] {
        std::vector<Vec3> shape_m;
        const lattice::RigidMotion motion = rig.body.measure(shape_m);
        const Quat rotation = motion.state.pose.rotation;
        return rotation * (motion.mass.inertia_kgm2 * (glm::conjugate(rotation) * motion.state.spin_radps));
    };
    const Vec3 before = angular_momentum();
    rig.play(60);
    EXPECT_LT(glm::distance(rig.body.mean_velocity_mps(), Vec3(1, 2, 3)), 1e-3F);
    EXPECT_LT(glm::distance(angular_momentum(), before), 1e-3F * glm::length(before));
    EXPECT_TRUE(rig.body.is_unmarked());
}

TEST(Solver, LinksReportTheirStates) {
    WallRig rig(*stock_car(), {0, 0, 15});
    const auto count = [&](LinkState state) { return std::ranges::count(rig.body.link_states(), state); };
    EXPECT_EQ(count(LinkState::relaxed), rig.structure.model.link_count());
    rig.play(3);
    for (const LinkState state : {LinkState::loaded, LinkState::yielding, LinkState::shortened})
        EXPECT_GT(count(state), 0);
}

TEST(Hulls, OnlyDentedPiecesChange) {
    const LatticeModel& model = stock_car()->lattice;
    std::vector<Vec3> shape_m = undamaged_nodes_m(model);
    const auto undamaged = lattice::convex_pieces(model, {});
    ASSERT_GT(undamaged.size(), 1U);
    EXPECT_EQ(lattice::convex_pieces(model, shape_m), undamaged);
    for (int y = 0; y < model.size.y; ++y) shape_m[model.index({model.size.x / 2, y, model.size.z - 1})].z -= 0.15F;
    const auto dented = lattice::convex_pieces(model, shape_m);
    EXPECT_GT(dented.size(), undamaged.size());
    EXPECT_EQ(dented.front(), undamaged.front());
}

} // namespace
} // namespace crumple::test

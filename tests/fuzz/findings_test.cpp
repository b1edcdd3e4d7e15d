// The kinds of fault that the fuzzers have found in running worlds.
#include "fuzz/targets/toy_world.hpp"
#include "world/hand_hits_state.hpp"
#include "world/world_state.hpp"

#include <crumple/car_file.hpp>
#include <crumple/hits.hpp>
#include <crumple/saves.hpp>

#include <gtest/gtest.h>

namespace crumple::test {
namespace {

TEST(FuzzFindings, TheGreatestForceLeavesACrashingCarFinite) {
    ToyWorld toys;
    const CarId car = or_fail(toys.add_car());
    toys.play(1);
    ASSERT_TRUE(toys.world.status(car)->lattice_live);
    or_fail(toys.world.add_force(car, {9'999 * standard_gravity_mps2 * toy_model()->mass_kg, 0, 0}, {0, 0.5F, 12}));
    EXPECT_NO_THROW(toys.play(5));
}

TEST(FuzzFindings, AGreaterForceIsRefusedFromAGameAndFromAFile) {
    for (const BodyLoad& load : {BodyLoad{{9e11F, 0, 0}}, BodyLoad{{100, 0, 0}, {0, 9e11F, 0}}}) {
        ToyWorld toys;
        const CarId car = or_fail(toys.add_car());
        EXPECT_FALSE(toys.world.add_force(car, load.force_n, load.point_m));
        WorldState::of(toys.world).find(car)->loads.push_back(load);
        const Status restored =
            restore_snapshot(toys.world, toys.host, or_fail(encode_snapshot(toys.world, toys.host)));
        ASSERT_FALSE(restored);
        EXPECT_NE(restored.error().message.find("a force"), std::string::npos);
    }
}

TEST(FuzzFindings, AMeshWithNoAreaLeavesACrashingCarFinite) {
    for (std::size_t mesh = 0; mesh < toy_model()->meshes.size(); ++mesh) {
        CarModel model = *toy_model();
        // Each is flattened along one of its sides.
        for (Vec3& position_m : model.meshes[mesh].surface.positions) position_m.y *= 1e-30F;
        ToyWorld toys;
        or_fail(toys.add_car(std::make_shared<const CarModel>(model)));
        EXPECT_NO_THROW(toys.play(4)) << "mesh " << mesh;
    }
}

TEST(FuzzFindings, ACarWithACellInsideOutIsRefused) {
    CarModel model = *toy_model();
    std::swap(model.lattice.nodes[0].position_m, model.lattice.nodes[1].position_m);
    const Status valid = validate_car(model);
    ASSERT_FALSE(valid);
    EXPECT_NE(valid.error().message.find("inside out"), std::string::npos);
}

TEST(FuzzFindings, AnInertiaThatNoBodyCouldHaveIsRefusedFromAFile) {
    for (const float product_kgm2 : {1e6F, -1e11F, 1.7e38F}) {
        ToyWorld toys;
        const CarId car = or_fail(toys.add_car());
        WorldState::of(toys.world).find(car)->mass.inertia_kgm2[2][0] = product_kgm2;
        const Result<Bytes> saved = encode_snapshot(toys.world, toys.host);
        EXPECT_FALSE(saved && restore_snapshot(toys.world, toys.host, *saved)) << product_kgm2;
    }
}

TEST(FuzzFindings, AHostBodyWhoseSpinWouldOverflowIsRefusedFromAFile) {
    ToyWorld toys;
    const Car& car = *WorldState::of(toys.world).find(or_fail(toys.add_car()));
    Collider collider = car.kind->collider;
    collider.mass.inertia_kgm2 = Mat3(1e14F);
    toys.host.set_collider(car.body, collider);
    const Result<Bytes> saved = encode_snapshot(toys.world, toys.host);
    EXPECT_FALSE(saved && restore_snapshot(toys.world, toys.host, *saved));
}

TEST(FuzzFindings, AWaitingHitWithNoDirectionIsRefusedFromAFile) {
    ToyWorld toys;
    const CarId car = or_fail(toys.add_car());
    or_fail(apply_hit(toys.world, car, {.point_m = {0.5F, 0.5F, 0}, .energy_j = 5000}));
    WorldState::of(toys.world).hand_hits->waiting.at(0).blow.direction = Vec3(0);
    const Result<Bytes> saved = encode_snapshot(toys.world, toys.host);
    EXPECT_FALSE(saved && restore_snapshot(toys.world, toys.host, *saved));
}

TEST(FuzzFindings, ALatticeThatBlowsUpStandsWhereItWas) {
    for (const float speed_mps : {1e9F, std::numeric_limits<float>::quiet_NaN()}) {
        ToyWorld toys;
        const CarId car = or_fail(toys.add_car());
        toys.play(1);
        const Vec3 before_m = toys.world.status(car)->state.pose.position_m;
        WorldState::of(toys.world).find(car)->lattice->velocity_mps.set(3, Vec3(speed_mps));
        toys.play(1);
        EXPECT_LT(glm::distance(toys.world.status(car)->state.pose.position_m, before_m), 1e-3F);
        EXPECT_NO_THROW(toys.play(5));
    }
}

TEST(FuzzFindings, AWheelThatBlowsUpNeverReachesTheHost) {
    ToyWorld toys;
    const CarId car = or_fail(toys.world.add_car({toy_model(), {{{0, 0, -5}}}}));
    toys.play(2);
    WorldState::of(toys.world).find(car)->gear.vehicle().corners()[0].spin_radps =
        std::numeric_limits<float>::quiet_NaN();
    EXPECT_NO_THROW(toys.play(5));
    EXPECT_LT(glm::length(toys.world.status(car)->state.velocity_mps), 0.1F);
}

} // namespace
} // namespace crumple::test

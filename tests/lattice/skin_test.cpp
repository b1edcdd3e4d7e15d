#include "core/trig.hpp"
#include "lattice/lid_fold.hpp"
#include "wall_rig.hpp"

#include <crumple/skin.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace crumple::test {
namespace {

std::vector<Vec3> crashed_shape_m(const CarModel& car, float heading_rad) {
    WallRig rig(car, {0, 0, 18}, trig::rotation({0, 1, 0}, heading_rad));
    rig.play(12);
    return rig.shape_m();
}

TEST(Skin, IsExactAtRest) {
    const CarModel& car = *stock_car();
    const std::vector<Vec3> nodes_m = undamaged_nodes_m(car.lattice);
    const std::vector<SkinnedMesh> skinned = skin_car(car, nodes_m);
    for (std::size_t mesh = 0; mesh < skinned.size(); ++mesh) {
        EXPECT_TRUE(skinned[mesh].positions == car.meshes[mesh].surface.positions);
    }
}

TEST(Skin, SeamsStayClosed) {
    const CarModel& car = *stock_car();
    for (const float heading_rad : {0.0F, 0.6F, pi / 2}) {
        const std::vector<SkinnedMesh> skinned = skin_car(car, crashed_shape_m(car, heading_rad));
        // A lid lifts off its neighbours as it folds, so it has only its own seams to keep.
        std::map<std::tuple<int, float, float, float>, Vec3> bent_by_place;
        int shared = 0;
        int opened = 0;
        for (std::size_t index = 0; index < skinned.size(); ++index) {
            const CarMesh& mesh = car.meshes[index];
            if (mesh.wheel >= 0 || mesh.role == MeshRole::engine) continue;
            for (std::size_t vertex = 0; vertex < mesh.surface.positions.size(); ++vertex) {
                const Vec3 place = mesh.surface.positions[vertex];
                const Vec3 bent_m = skinned[index].positions[vertex];
                const auto [twin, is_first] = bent_by_place.try_emplace(
                    {lattice::is_lid(car.parts[mesh.part]) ? mesh.part : 0, place.x, place.y, place.z}, bent_m);
                shared += is_first ? 0 : 1;
                opened += twin->second == bent_m ? 0 : 1;
            }
        }
        EXPECT_GT(shared, 1000);
        EXPECT_EQ(opened, 0);
    }
}

TEST(Skin, LampsStayOnTheBodywork) {
    const CarModel& car = *stock_car();
    const std::vector<SkinnedMesh> skinned = skin_car(car, crashed_shape_m(car, 0.2F));
    std::vector<std::pair<Vec3, Vec3>> paint;
    std::vector<std::pair<Vec3, Vec3>> lamps;
    for (std::size_t index = 0; index < skinned.size(); ++index) {
        const CarMesh& mesh = car.meshes[index];
        if ((mesh.role != MeshRole::paint && mesh.role != MeshRole::lamp) || lattice::is_lid(car.parts[mesh.part]))
            continue;
        for (std::size_t vertex = 0; vertex < mesh.surface.positions.size(); ++vertex) {
            if (mesh.surface.positions[vertex].z < 1.5F) continue;
            (mesh.role == MeshRole::lamp ? lamps : paint)
                .emplace_back(mesh.surface.positions[vertex], skinned[index].positions[vertex]);
        }
    }
    ASSERT_FALSE(lamps.empty());
    for (std::size_t at = 0; at < lamps.size(); at += 11) {
        const auto apart_m = [&](const auto& panel) { return glm::distance(panel.first, lamps[at].first); };
        const auto& nearest = *std::ranges::min_element(paint, {}, apart_m);
        EXPECT_GT(glm::distance(lamps[at].first, lamps[at].second), 0.05F);
        EXPECT_LT(glm::distance(nearest.second, lamps[at].second), 2 * apart_m(nearest) + 0.01F);
    }
}

TEST(Skin, CrushedSheetFoldsAndTheBonnetTents) {
    const CarModel& car = *stock_car();
    const std::vector<SkinnedMesh> skinned = skin_car(car, crashed_shape_m(car, 0));
    float bonnet_rise_m = 0;
    float tail_crumpling = 0;
    for (std::size_t index = 0; index < skinned.size(); ++index) {
        const CarMesh& mesh = car.meshes[index];
        for (std::size_t vertex = 0; mesh.wheel < 0 && vertex < mesh.surface.positions.size(); ++vertex) {
            const Vec3 place = mesh.surface.positions[vertex];
            if (car.parts[mesh.part].kind == PartKind::bonnet) {
                bonnet_rise_m = std::max(bonnet_rise_m, skinned[index].positions[vertex].y - place.y);
            }
            if (place.z < -1) tail_crumpling = std::max(tail_crumpling, skinned[index].crumpling[vertex]);
            ASSERT_NEAR(glm::length(skinned[index].normals[vertex]), 1, 1e-3);
        }
    }
    EXPECT_GT(bonnet_rise_m, 0.15F);
    EXPECT_EQ(tail_crumpling, 0);
}

TEST(Skin, ABonnetThatIsCrushedAlongOneEdgeRisesNoFasterThanItIsWide) {
    const CarModel& car = *stock_car();
    const int bonnet =
        static_cast<int>(std::ranges::find(car.parts, PartKind::bonnet, &Part::kind) - car.parts.begin());
    std::vector<Vec3> nodes_m = undamaged_nodes_m(car.lattice);
    for (Vec3& node_m : nodes_m) {
        if (node_m.x > 0.4F && node_m.z > 1) node_m.z = 1 + 0.4F * (node_m.z - 1);
    }
    const lattice::LidFold fold(car, bonnet, nodes_m);
    const auto lift_m = [&](float x_m) {
        const Vec3 point_m(x_m, 0.9F, 1.55F);
        const Vec3 bent_m = follow_body(car, nodes_m, {point_m}).position_m;
        return fold.carry(point_m, bent_m).position_m.y - bent_m.y;
    };
    EXPECT_GT(lift_m(0.65F), 0.1F);
    for (int step = 0; step < 13; ++step) {
        const float x_m = -0.65F + 0.1F * static_cast<float>(step);
        EXPECT_LT(std::abs(lift_m(x_m + 0.1F) - lift_m(x_m)), 0.12F) << x_m;
    }
}

TEST(Skin, SocketsFollowTheBody) {
    const CarModel& car = *stock_car();
    const Pose moved{{0.1F, 0.2F, 0.3F}, trig::rotation({0, 1, 0}, 0.3F)};
    const std::vector<Vec3> nodes_m = undamaged_nodes_m(car.lattice, moved);
    ASSERT_FALSE(car.sockets.empty());
    for (const Socket& socket : car.sockets) {
        const Pose followed = follow_body(car, nodes_m, socket.pose);
        EXPECT_LT(glm::distance(followed.position_m, moved.to_world(socket.pose.position_m)), 0.02F) << socket.name;
        EXPECT_GT(std::abs(glm::dot(followed.rotation, moved.rotation * socket.pose.rotation)), 0.9999F) << socket.name;
    }
}

} // namespace
} // namespace crumple::test

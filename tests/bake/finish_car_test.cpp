#include "bake/finish/exposure.hpp"
#include "bake/finish/finish_meshes.hpp"
#include "bake/finish/split_edges.hpp"
#include "core/failure.hpp"
#include "finish_measures.hpp"
#include "support/folders.hpp"

#include <crumple/bake.hpp>
#include <crumple/car_file.hpp>

#include <gtest/gtest.h>
#include <meshoptimizer.h>

namespace crumple::bake {
namespace {

using namespace samples;

void expect_good_atlas(const CarModel& car) {
    const AtlasMeasures atlas = measure_atlas(car);
    EXPECT_GE(atlas.coverage, 0.6);
    EXPECT_EQ(atlas.overlapping_texels, 0);
    EXPECT_EQ(atlas.mirrored_triangles, 0);
    EXPECT_EQ(atlas.unpadded_texels, 0);
    EXPECT_GT(atlas.least_density, 0.7);
    EXPECT_LT(atlas.most_density, 1.4);
    for (const CarMesh& mesh : car.meshes) {
        const bool outer = !mesh.generated && mesh.wheel < 0;
        if (outer && mesh.role == MeshRole::trim) continue;
        const bool paint = outer && mesh.role == MeshRole::paint;
        EXPECT_EQ(mesh.atlas_uvs.size(), paint ? mesh.surface.positions.size() : 0) << mesh.surface.name;
    }
}

// A triangle with corners in two charts would show a streak of other panels' damage.
int count_triangles_across_charts(const CarModel& car) {
    int count = 0;
    ChartFinder charts;
    for (const CarMesh& mesh : car.meshes) {
        if (mesh.atlas_uvs.empty()) continue;
        for (std::size_t level = 0; level <= mesh.coarser_indices.size(); ++level) {
            const std::vector<std::uint32_t>& indices = level_indices(mesh, level);
            for (std::size_t corner = 0; corner < indices.size(); ++corner) {
                const int first = charts.point(mesh.atlas_uvs[indices[corner - corner % 3]]);
                const int point = charts.point(mesh.atlas_uvs[indices[corner]]);
                if (level == 0) charts.join(point, first);
                count += charts.root(point) != charts.root(first) ? 1 : 0;
            }
        }
    }
    return count;
}

void expect_good_levels(const CarModel& car) {
    const std::size_t coarsest = car.meshes[0].coarser_indices.size();
    for (const CarMesh& mesh : car.meshes) ASSERT_EQ(mesh.coarser_indices.size(), coarsest);
    for (std::size_t level = 1; level <= coarsest; ++level) {
        EXPECT_LT(level_triangles(car, level), level_triangles(car, level - 1));
        EXPECT_GT(level_triangles(car, level), level_triangles(car, level - 1) / 4);
    }
    EXPECT_LE(level_triangles(car, coarsest), 6000U);
    const LevelMeasures measures = measure_level(car, coarsest);
    EXPECT_LT(measures.changed_silhouette, 0.04);
    EXPECT_LT(measures.holed, 0.05);
    EXPECT_EQ(count_triangles_across_charts(car), 0);
}

CarModel finished(CarModel car) {
    finish_meshes(car);
    return car;
}

TEST(Finish, SeededBodiesGetAGoodAtlasAndGoodLevels) {
    for (int seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        CarModel car = lumpy_car(seed, 2 + 12 * seed);
        car.atlas_size = 1024;
        finish_meshes(car);
        expect_good_atlas(car);
        expect_good_levels(car);
        EXPECT_EQ(car.meshes[3].surface.name, "node 3");
        EXPECT_EQ(car.meshes[3].surface.material, 1);
    }
}

TEST(Atlas, ARampThatWindsOverItselfDoesNotOverlap) {
    CarModel car = empty_car();
    car.atlas_size = 512;
    Mesh& ramp = car.meshes.emplace_back(CarMesh{.role = MeshRole::paint}).surface;
    const auto at = [](int step, float radius_m) {
        const float angle_rad = 0.1F * static_cast<float>(step);
        return Vec3(radius_m * trig::sin(angle_rad), 0.5F + 0.0002F * angle_rad, radius_m * trig::cos(angle_rad));
    };
    for (int step = 0; step < 200; ++step) {
        add_triangle(ramp, {at(step, 0.2F), at(step, 0.8F), at(step + 1, 0.8F)});
        add_triangle(ramp, {at(step, 0.2F), at(step + 1, 0.8F), at(step + 1, 0.2F)});
    }
    const AtlasMeasures atlas = measure_atlas(finished(car));
    EXPECT_EQ(atlas.overlapping_texels, 0);
    EXPECT_GT(atlas.coverage, 0.5);
}

TEST(Atlas, ABodyWithNoPaintUsesItsOuterTrimButNotWhatIsHidden) {
    CarModel car = lumpy_car(2, 6);
    car.atlas_size = 1024;
    for (const int mesh : {0, 1}) car.meshes[mesh].role = MeshRole::trim;
    add_triangle(car.meshes.emplace_back().surface, {Vec3(0, 0.8F, 0), Vec3(0, 0.8F, 0.3F), Vec3(0.3F, 0.8F, 0)});
    finish_meshes(car);
    expect_good_atlas(car);
    EXPECT_FALSE(car.meshes[0].atlas_uvs.empty());
    EXPECT_FALSE(car.meshes[1].atlas_uvs.empty());
    EXPECT_TRUE(car.meshes.back().atlas_uvs.empty());
}

TEST(Atlas, TwoPartsShareNoTexel) {
    CarModel car = lumpy_car(2, 6);
    car.parts.push_back({"bonnet"});
    car.meshes[1].part = 1;
    finish_meshes(car);
    ChartFinder points;
    int last_of_body = 0;
    for (const Vec2 uv : car.meshes[0].atlas_uvs) last_of_body = std::max(last_of_body, points.point(uv));
    for (const Vec2 uv : car.meshes[1].atlas_uvs) ASSERT_GT(points.point(uv), last_of_body);
}

TEST(Atlas, OneThatIsTooSmallForThePaintIsRefusedWithTheRemedy) {
    CarModel car = lumpy_car(1, 6);
    car.atlas_size = 8;
    const Result<CarModel> outcome = catch_failure("", [&] { return finished(car); });
    ASSERT_FALSE(outcome);
    EXPECT_NE(outcome.error().message.find("larger atlas"), std::string::npos);
}

TEST(DetailLevels, ABodyOfCountlessTextureIslandsStillGetsCoarse) {
    CarModel car = lumpy_car(2, 40);
    car.materials[0].base_colour_map.texture = car.materials[1].base_colour_map.texture = 0;
    for (CarMesh& mesh : car.meshes) {
        std::vector<Vec2>& uvs = mesh.surface.uv_sets[0];
        for (int vertex = 0; vertex < std::ssize(uvs); ++vertex) uvs[vertex] = Vec2(vertex / 6, 0);
    }
    finish_meshes(car);
    expect_good_levels(car);
    EXPECT_LT(measure_level(car, car.meshes[0].coarser_indices.size()).holed, 0.005);
    for (const CarMesh& mesh : car.meshes) {
        const std::vector<Vec2>& uvs = mesh.surface.uv_sets[0];
        const std::vector<std::uint32_t>& indices = mesh.coarser_indices.back();
        for (std::size_t corner = 0; corner < indices.size(); ++corner) {
            ASSERT_EQ(uvs[indices[corner]], uvs[indices[corner - corner % 3]]);
        }
    }
}

TEST(Finish, BuriedTrimKeepsLongEdgesAndLeavesTheCoarsestLevel) {
    CarModel car = lumpy_car(2, 10);
    car.meshes[2].role = MeshRole::paint;       // no window to look in by
    for (const float height_m : {0.8F, 2.0F}) { // inside the body, then above it
        add_triangle(car.meshes.emplace_back().surface,
                     {Vec3(0, height_m, 0), Vec3(0, height_m, 0.4F), Vec3(0.4F, height_m, 0)});
    }
    finish_meshes(car);
    const CarMesh& buried = car.meshes[car.meshes.size() - 2];
    const CarMesh& shown = car.meshes.back();
    EXPECT_GT(longest_edge_m(buried.surface), 1.01F * edge_limit_m(car, buried));
    EXPECT_LE(longest_edge_m(shown.surface), 1.01F * edge_limit_m(car, shown));
    ASSERT_FALSE(shown.coarser_indices.empty());
    EXPECT_TRUE(buried.coarser_indices.back().empty());
    EXPECT_FALSE(shown.coarser_indices.back().empty());
}

TEST(DetailLevels, EveryLevelSuitsTheVertexCache) {
    const CarMesh mesh = finished(lumpy_car(0, 10)).meshes[0];
    for (std::size_t level = 0; level <= mesh.coarser_indices.size(); ++level) {
        const std::vector<std::uint32_t>& indices = level_indices(mesh, level);
        const std::size_t vertex_count = mesh.surface.positions.size();
        EXPECT_LT(meshopt_analyzeVertexCache(indices.data(), indices.size(), vertex_count, 16, 0, 0).atvr, 1.4F);
    }
}

void expect_well_finished(const std::filesystem::path& model_file) {
    const Result<BakedCar> baked = bake_car(model_file);
    ASSERT_TRUE(baked) << baked.error().message;
    const CarModel& car = baked->car;
    expect_good_atlas(car);
    expect_good_levels(car);
    const std::vector<float> shallow = shallow_shares(car, 0.04F);
    for (std::size_t number = 0; number < car.meshes.size(); ++number) {
        const CarMesh& mesh = car.meshes[number];
        const bool buried = mesh.role == MeshRole::trim && shallow[number] < 0.35F; // splitting moves the samples
        const float limit_m = buried ? edge_limit_m(car, {.role = MeshRole::interior}) : edge_limit_m(car, mesh);
        EXPECT_TRUE(mesh.wheel >= 0 || longest_edge_m(mesh.surface) <= 1.01F * limit_m) << mesh.surface.name;
    }
    const Status valid = validate_car(car);
    EXPECT_TRUE(valid) << valid.error().message;
}

std::filesystem::path stock_model(const std::string& name) {
    return test::build_folder() / "share/crumple/cars" / (name + ".glb");
}

class FinishStockCar : public testing::TestWithParam<std::string> {};

TEST_P(FinishStockCar, HasShortEdgesAGoodAtlasAndGoodLevels) {
    expect_well_finished(stock_model(GetParam()));
}

INSTANTIATE_TEST_SUITE_P(Each, FinishStockCar, testing::Values("sedan", "hatchback", "pickup", "van"));

TEST(Finish, EveryBakeGivesTheSameBytes) {
    const auto bake = [] { return or_fail(encode_car(or_fail(bake_car(stock_model("hatchback"))).car)); };
    EXPECT_TRUE(bake() == bake());
}

class FinishSharedCar : public testing::TestWithParam<std::string> {};

TEST_P(FinishSharedCar, HasShortEdgesAGoodAtlasAndGoodLevels) {
    SKIP_WITHOUT_SHARED_FILES();
    expect_well_finished(test::shared_folder() / "cars" / GetParam());
}

INSTANTIATE_TEST_SUITE_P(Each, FinishSharedCar,
                         testing::Values("generic_sedan/sedan.glb", "generic_hatchback/hatchback.glb",
                                         "khronos_concept/concept_plain.glb",
                                         "khronos_concept/concept_meshopt_joined.glb", "concept037/concept037.glb",
                                         "cartoon_sedan/car.glb", "sketchbook_car/car.glb",
                                         "kenney_sports/sedanSports.glb", "quaternius_pickup/car-pickup.glb",
                                         "cesium_milk_truck/CesiumMilkTruck.glb", "kaykit_wagon/car_stationwagon.fbx",
                                         "gazebo_bus/bus.obj", "gazebo_ambulance/ambulance.obj"));

} // namespace
} // namespace crumple::bake

#include "bake/finish/finish_meshes.hpp"
#include "bake/finish/split_edges.hpp"
#include "bake/finish/tidy.hpp"
#include "finish_samples.hpp"

#include <gtest/gtest.h>

#include <map>

namespace crumple::bake {
namespace {

using namespace samples;

std::vector<Triangle> body_triangles(const CarModel& car) {
    std::vector<Triangle> triangles;
    for (const CarMesh& mesh : car.meshes) {
        if (mesh.wheel >= 0) continue;
        for (const Triangle& triangle : triangles_of(mesh.surface, mesh.surface.indices)) triangles.push_back(triangle);
    }
    return triangles;
}

// The length of the edges that no other edge matches, bit for bit, in the opposite direction.
double open_length_m(const CarModel& car) {
    std::map<std::array<float, 6>, int> uses;
    for (const Triangle& triangle : body_triangles(car)) {
        for (int side = 0; side < 3; ++side) {
            const Vec3 a = triangle[side];
            const Vec3 b = triangle[(side + 1) % 3];
            ++uses[{a.x, a.y, a.z, b.x, b.y, b.z}];
            --uses[{b.x, b.y, b.z, a.x, a.y, a.z}];
        }
    }
    double length_m = 0;
    for (const auto& [ends, count] : uses) {
        length_m +=
            std::max(count, 0) * glm::distance(Vec3(ends[0], ends[1], ends[2]), Vec3(ends[3], ends[4], ends[5]));
    }
    return length_m;
}

double area_m2(const CarModel& car) {
    double area = 0;
    for (const Triangle& triangle : body_triangles(car)) area += glm::length(area_vector(triangle));
    return area;
}

CarModel car_of(const std::vector<Triangle>& triangles) {
    CarModel car = empty_car();
    car.meshes.emplace_back();
    for (const Triangle& triangle : triangles) add_triangle(car.meshes[0].surface, triangle);
    return car;
}

TEST(MeshEdit, ABlendIsTheSameEitherWayRound) {
    Random random(1);
    const auto point = [&] { return Vec3{random.between(-3, 3), 0.7F, random.between(-3, 3)}; };
    for (int trial = 0; trial < 1000; ++trial) {
        Mesh mesh;
        add_triangle(mesh, {point(), point(), point()});
        const float weight_a = random.unit();
        const float weight_b = random.between(0, 5);
        const std::uint32_t forwards = append_blend(mesh, 0, weight_a, 1, weight_b);
        const std::uint32_t backwards = append_blend(mesh, 1, weight_b, 0, weight_a);
        ASSERT_EQ(mesh.positions[forwards], mesh.positions[backwards]);
        ASSERT_EQ(mesh.positions[forwards].y, 0.7F);
        const Vec3 expected = glm::mix(mesh.positions[0], mesh.positions[1], weight_b / (weight_a + weight_b));
        ASSERT_LT(glm::distance(mesh.positions[forwards], expected), 1e-5F);
    }
}

TEST(MeshEdit, ExtractsAndAppendsWithEveryAttribute) {
    const Mesh whole = lumpy_car(1, 4).meshes[0].surface;
    const Mesh piece = extract_triangles(whole, std::array{3U, 1U});
    EXPECT_EQ(piece.name, whole.name);
    ASSERT_EQ(piece.positions.size(), 6U);
    EXPECT_EQ(triangles_of(piece, piece.indices)[0], triangles_of(whole, whole.indices)[3]);

    Mesh plain = piece;
    plain.uv_sets.clear();
    plain.colours.clear();
    append_mesh(plain, piece);
    EXPECT_EQ(triangles_of(plain, plain.indices)[3], triangles_of(whole, whole.indices)[1]);
    EXPECT_EQ(plain.colours.at(5), Vec4(1));
    EXPECT_EQ(plain.colours.at(11), piece.colours[5]);
    EXPECT_EQ(plain.uv_sets.at(1).at(11), piece.uv_sets[1][5]);
}

TEST(SplitEdges, AClosedBodyStaysClosedAndKeepsItsShapeAndAttributes) {
    for (int seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        const CarModel before = lumpy_car(seed, 3 + 3 * seed);
        CarModel car = before;
        finish_meshes(car);
        EXPECT_EQ(open_length_m(car), 0);
        EXPECT_NEAR(area_m2(car), area_m2(before), 1e-3);
        EXPECT_EQ(car.meshes.back().surface.indices.size(), before.meshes.back().surface.indices.size());
        for (const CarMesh& mesh : car.meshes) {
            const Mesh& surface = mesh.surface;
            EXPECT_TRUE(mesh.wheel >= 0 || longest_edge_m(surface) <= 1.001F * edge_limit_m(car, mesh));
            for (const std::uint32_t vertex : surface.indices) {
                const Vec3 position = surface.positions[vertex];
                for (const int set : {0, 1}) {
                    ASSERT_LT(glm::distance(surface.uv_sets.at(set).at(vertex), uv_at(position, set)), 1e-4F);
                }
                ASSERT_LT(glm::distance(surface.colours.at(vertex), colour_at(position)), 1e-4F);
                ASSERT_NEAR(glm::length(surface.normals.at(vertex)), 1, 1e-4F);
            }
        }
    }
}

TEST(SplitEdges, ATJunctionBecomesAClosedSeam) {
    const Vec3 a(0, 1, 0);
    const Vec3 b(0, 1, 2);
    const Vec3 on_edge(0, 1.0001F, 0.73F);
    const Vec3 left(1, 1, 1);
    const Vec3 right(-1, 1, 1);
    CarModel car = car_of({{a, b, left}});
    add_triangle(car.meshes.emplace_back(CarMesh{.role = MeshRole::interior}).surface, {a, right, on_edge});
    add_triangle(car.meshes.emplace_back().surface, {on_edge, right, b + 1e-6F});
    finish_meshes(car);
    EXPECT_NEAR(open_length_m(car), 4 * glm::distance(a, left), 1e-3);
}

TEST(SplitEdges, AThinTriangleBecomesAStripThatFacesTheSameWay) {
    Random random(3);
    for (int trial = 0; trial < 50; ++trial) {
        const float length_m = random.between(0.5F, 4);
        const Vec3 apex(random.between(0.001F, 0.03F), 0, random.unit() * length_m);
        CarModel car = car_of({{Vec3(0), Vec3(0, 0, length_m), apex}});
        split_long_edges(car);
        const std::vector<Triangle> strip = body_triangles(car);
        EXPECT_LE(static_cast<float>(strip.size()), 3 * length_m / edge_limit_m(car, car.meshes[0]) + 3);
        for (const Triangle& triangle : strip) ASSERT_GT(area_vector(triangle).y, 0);
    }
}

TEST(SplitEdges, AWideTriangleGetsNoSlivers) {
    CarModel car = car_of({{Vec3(0), Vec3(0, 0, 2), Vec3(1.3F, 0, 0.4F)}});
    split_long_edges(car);
    for (const Triangle& triangle : body_triangles(car)) {
        const auto& [a, b, c] = triangle;
        const float longest_m = std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
        ASSERT_GT(2 * area_vector(triangle).y / longest_m, 0.15F * longest_m);
    }
}

TEST(SplitEdges, ABusGetsLongerEdgesAndAStrayGiantStaysWithinBudget) {
    CarModel car = car_of({{Vec3(0), Vec3(0, 0, 500), Vec3(500, 0, 0)}});
    split_long_edges(car);
    EXPECT_LT(triangle_count(car.meshes[0].surface), 400'000U);

    const float car_limit_m = edge_limit_m(car, {});
    car.bounds_m.high.z += car.bounds_m.size().z;
    EXPECT_FLOAT_EQ(edge_limit_m(car, {}), 2 * car_limit_m);
}

TEST(Tidy, DropsTrianglesWithNoAreaAndMeshesWithNoTriangles) {
    const Vec3 a(0, 1, 0);
    const Vec3 b(0, 1, 0.05F);
    CarModel car = car_of({{a, b, Vec3(0.05F, 1, 0)}});
    const auto up = [](Vec3) { return Vec3(0, 1, 0); };
    add_triangle(car.meshes[0].surface, {a, b, 0.5F * (a + b)}, up);
    add_triangle(car.meshes.emplace_back().surface, {a, a, b}, up);
    car.meshes.emplace_back();
    finish_meshes(car);
    ASSERT_EQ(car.meshes.size(), 1U);
    EXPECT_EQ(triangle_count(car.meshes[0].surface), 1U);
    EXPECT_EQ(car.meshes[0].surface.positions.size(), 3U);
}

} // namespace
} // namespace crumple::bake

#include "benchmark.hpp"
#include "dent/layout.hpp"
#include "dent/shape.hpp"

#include <crumple/dent.hpp>

namespace crumple::bench {
namespace {

constexpr int rounds = 25;

struct Vertices {
    std::vector<Vec3> positions_m;
    std::vector<Vec3> normals;
};

// A closed box of a car's size, with about this many vertices spread evenly over it.
Vertices car_sized_box(int count) {
    const Vec3 size_m(1.8F, 1.3F, 4.6F);
    const float edge_m =
        std::sqrt(2 * glm::dot(size_m, Vec3(size_m.y, size_m.z, size_m.x)) / static_cast<float>(count));
    const glm::ivec3 steps(glm::round(size_m / edge_m));
    Vertices box;
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const int first = (axis + 1) % 3;
        const int second = (axis + 2) % 3;
        Vec3 normal(0);
        normal[axis] = face % 2 == 1 ? 1 : -1;
        glm::ivec3 at = face % 2 * steps;
        for (at[second] = 0; at[second] <= steps[second]; ++at[second]) {
            for (at[first] = 0; at[first] <= steps[first]; ++at[first]) {
                box.positions_m.push_back((Vec3(at) / Vec3(steps) - 0.5F) * size_m);
                box.normals.push_back(normal);
            }
        }
    }
    return box;
}

// Ours is the whole hit: finding the vertices, denting them, their normals, and writing both to the caller's arrays.
class Trial {
public:
    Trial(int vertices, bool simd)
        : box_(car_sized_box(vertices)),
          mesh_(*DentableMesh::create(std::array{DentPrimitive{box_.positions_m, box_.normals}}, simd)) {}

    double hit_us(float radius_m) {
        return time_us([&] {
            const std::uint32_t before = mesh_.revision();
            dent = *mesh_.hit({.point_m = {0.9F, 0, 0}, .radius_m = radius_m}, settings);
            std::ignore = mesh_.write(0, box_.positions_m, box_.normals, before);
        });
    }
    double least_us(float radius_m) {
        double least = hit_us(radius_m);
        for (int round = 1; round < rounds; ++round) least = std::min(least, hit_us(radius_m));
        return least;
    }
    int visited() const { return mesh_.vertices_visited(); }

    // So shallow that the dent never grows past its radius, and every round does the same work.
    static constexpr DentSettings settings{.amplitude_m = 0.0005F};
    Dent dent;

private:
    Vertices box_;
    DentableMesh mesh_;
};

// The same scalar arithmetic on every vertex, as a loop with no index of the mesh would do it.
double press_all_us(const dent::Layout& layout, const Dent& dent, std::vector<dent::Block>& blocks) {
    dent::Softness softness{};
    for (dent::Lanes& lanes : softness) lanes.fill(1);
    return time_us([&] {
        for (std::size_t block = 0; block < blocks.size(); ++block)
            layout.kernel.press(dent, layout.rest[block], softness, blocks[block]);
    });
}

// The same again, but it first tests each vertex against the dent's box, and does the arithmetic only for those inside.
double press_tested_us(const Vertices& box, const dent::Kernel& kernel, const Dent& dent, dent::Block& block) {
    dent::Softness softness{};
    for (dent::Lanes& lanes : softness) lanes.fill(1);
    dent::RestBlock rest;
    return time_us([&] {
        const Bounds reach_m = dent::reach_m(dent);
        const Mat3 to_dent = glm::transpose(Mat3(dent.axes[0], dent.axes[1], dent.direction));
        int lane = 0;
        for (const Vec3 position_m : box.positions_m) {
            if (!reach_m.contains(to_dent * (position_m - dent.point_m))) continue;
            rest.points_m[0].set(lane, position_m);
            rest.points_m[1].set(lane, position_m + dent::companion_m * dent.axes[0]);
            rest.points_m[2].set(lane, position_m + dent::companion_m * dent.axes[1]);
            lane = (lane + 1) % dent::block_size;
            if (lane == 0) kernel.press(dent, rest, softness, block);
        }
    });
}

// The first dent of a new car, which also copies the mesh and allocates its blocks, as in a world.
double wall_dent_us(const CarModel& car) {
    std::vector<DentPrimitive> primitives;
    for (const CarMesh& mesh : car.meshes) {
        if (mesh.wheel < 0) primitives.push_back({mesh.surface.positions, mesh.surface.normals, mesh.part});
    }
    const DentableMesh built = *DentableMesh::create(primitives);
    const DentHit wall{.point_m = {0, 0.5F, car.bounds_m.high.z},
                       .direction = {0, 0, -1},
                       .strength = 2,
                       .patch_low_m = Vec2(-2),
                       .patch_high_m = Vec2(2)};
    double least_us = infinity;
    for (int round = 0; round < rounds; ++round)
        least_us = std::min(least_us, time_us([&] { std::ignore = DentableMesh(built).hit(wall); }));
    return least_us;
}

Result<Measurement> hit_large_mesh(const Subject& subject) {
    constexpr int vertices = 100000;
    const float radius_m = DentSettings{}.radius_m;
    const Vertices box = car_sized_box(vertices);
    const dent::Layout scalar(std::array{DentPrimitive{box.positions_m, box.normals}}, false);
    std::vector<dent::Block> blocks(scalar.blocks.size());
    Trial trial(vertices, true);
    trial.hit_us(radius_m);
    Measurement measurement =
        race(rounds, [&] { return trial.hit_us(radius_m); }, [&] { return press_all_us(scalar, trial.dent, blocks); });
    measurement.baseline = "the same dent by a plain scalar loop over all vertices";
    auto& figures = measurement.figures;
    figures["vertices"] = static_cast<double>(box.positions_m.size());
    figures["visited_vertices"] = trial.visited();
    figures["scalar_loop_with_early_out_us"] =
        race(
            rounds, [&] { return trial.hit_us(radius_m); },
            [&] { return press_tested_us(box, scalar.kernel, trial.dent, blocks[0]); })
            .baseline_us;
    for (const auto& [name, share] : {std::pair("third", 1 / 3.0F), {"double", 2.0F}}) {
        figures[std::string(name) + "_radius_us"] = trial.least_us(share * radius_m);
        figures[std::string(name) + "_radius_visited_vertices"] = trial.visited();
    }
    figures["sedan_wall_dent_us"] = wall_dent_us(*subject.sedan);
    return measurement;
}

const Registration registration("dent_hit", hit_large_mesh);

} // namespace
} // namespace crumple::bench

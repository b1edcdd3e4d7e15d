// How the whole bake scales: the stock sedan at 200,000 triangles against the same car at 20,000.
#include "benchmark.hpp"

#include <crumple/bake.hpp>
#include <crumple/car_file.hpp>

#include <meshoptimizer.h>
#include <sys/resource.h>

namespace crumple::bench {
namespace {

std::size_t triangle_count(const Model& model) {
    std::size_t indices = 0;
    for (const ModelNode& node : model.nodes) {
        for (const Mesh& mesh : node.meshes) indices += mesh.indices.size();
    }
    return indices / 3;
}

// Four triangles for each one.
void subdivide(Mesh& mesh) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> midpoints;
    const auto between = [&](std::uint32_t a, std::uint32_t b) {
        const auto [entry, added] = midpoints.emplace(std::minmax(a, b), mesh.positions.size());
        if (!added) return entry->second;
        mesh.positions.push_back(0.5F * (mesh.positions[a] + mesh.positions[b]));
        const Vec3 normal = mesh.normals[a] + mesh.normals[b];
        mesh.normals.push_back(glm::length(normal) > 0 ? glm::normalize(normal) : mesh.normals[a]);
        for (std::vector<Vec2>& uvs : mesh.uv_sets) uvs.push_back(0.5F * (uvs[a] + uvs[b]));
        if (!mesh.colours.empty()) mesh.colours.push_back(0.5F * (mesh.colours[a] + mesh.colours[b]));
        return entry->second;
    };
    std::vector<std::uint32_t> finer;
    for (std::size_t at = 0; at < mesh.indices.size(); at += 3) {
        const std::uint32_t a = mesh.indices[at];
        const std::uint32_t b = mesh.indices[at + 1];
        const std::uint32_t c = mesh.indices[at + 2];
        const std::uint32_t ab = between(a, b);
        const std::uint32_t bc = between(b, c);
        const std::uint32_t ca = between(c, a);
        finer.insert(finer.end(), {a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca});
    }
    mesh.indices = std::move(finer);
}

void thin_out(Mesh& mesh, double share) {
    constexpr float greatest_error = 0.02F; // of the mesh's size
    const auto wanted = static_cast<std::size_t>(share * static_cast<double>(mesh.indices.size()));
    mesh.indices.resize(meshopt_simplify(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(),
                                         &mesh.positions[0].x, mesh.positions.size(), sizeof(Vec3), wanted,
                                         greatest_error, meshopt_SimplifyPermissive));
}

template <class Edit>
void edit_meshes(Model& model, const Edit& edit) {
    for (ModelNode& node : model.nodes) {
        for (Mesh& mesh : node.meshes) edit(mesh);
    }
}

// Subdivides first and thins out last, so that the triangles are irregular at every size.
Model with_triangles(Model model, std::size_t wanted) {
    while (triangle_count(model) < wanted) edit_meshes(model, subdivide);
    for (int round = 0; round < 4 && triangle_count(model) > wanted; ++round) {
        const double share = static_cast<double>(wanted) / static_cast<double>(triangle_count(model));
        edit_meshes(model, [&](Mesh& mesh) { thin_out(mesh, share); });
    }
    return model;
}

Result<Measurement> bake_sizes(const Subject& subject) {
    const Result<Model> sedan = read_model(subject.stock_folder / "sedan.glb");
    if (!sedan) return sedan.error();
    const Model large = with_triangles(*sedan, 200'000);
    const Model medium = with_triangles(*sedan, 20'000);
    const Model small = with_triangles(*sedan, 10'000);

    Status outcome;
    const auto time_bake = [&](const Model& model) {
        return time_us([&] {
            const Result<BakedCar> baked = bake_car(model);
            const Result<Bytes> file = baked ? encode_car(baked->car) : baked.error();
            if (!file) outcome = file.error();
        });
    };
    constexpr int rounds = 2;
    Measurement measurement = race(rounds, [&] { return time_bake(large); }, [&] { return time_bake(medium); });
    measurement.baseline = "the same car with a tenth of the triangles";
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    measurement.figures = {{"triangles", triangle_count(large)},
                           {"baseline_triangles", triangle_count(medium)},
                           {"small_triangles", triangle_count(small)},
                           {"small_us", std::min(time_bake(small), time_bake(small))},
                           {"process_peak_memory_mb", static_cast<double>(usage.ru_maxrss) / 1024}};
    if (!outcome) return outcome.error();
    return measurement;
}

const Registration registration("bake", bake_sizes);

} // namespace
} // namespace crumple::bench

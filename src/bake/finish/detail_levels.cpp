#include "bake/finish/detail_levels.hpp"

#include "bake/finish/exposure.hpp"
#include "bake/finish/islands.hpp"
#include "bake/finish/lookup.hpp"
#include "bake/finish/mesh_edit.hpp"

#include <meshoptimizer.h>

#include <utility>

namespace crumple::bake {
namespace {

// Errors are shares of the car's length.
constexpr float most_error_keeping_seams = 0.0035F;
constexpr float most_error_keeping_shading = 0.007F;
constexpr float most_error = 0.02F;
constexpr float large_island_side = 0.06F;
constexpr float normal_weight = 0.02F;
constexpr float paint_normal_weight = 0.5F;
constexpr float most_favoured_share = 1.0F / 3;
// A level this coarse errs by the depth of a panel, so linings would show through. It spends nothing on them.
constexpr std::size_t most_triangles_without_linings = 3 * coarsest_level_triangles;
constexpr unsigned common_options = meshopt_SimplifySparse | meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPrune;

std::vector<std::size_t> level_targets(std::size_t triangles) {
    std::vector<std::size_t> targets;
    while (triangles > coarsest_level_triangles * 6 / 5) {
        triangles = triangles * 2 / 5;
        if (triangles < coarsest_level_triangles * 7 / 5) triangles = coarsest_level_triangles;
        targets.push_back(triangles);
    }
    return targets;
}

// Marks the seams between meshes, charts and islands of a texture. A crease in the normals alone may be smoothed over.
std::vector<unsigned char> protect_seams(const WholeCar& whole) {
    std::vector<unsigned char> flags(whole.positions.size());
    for (std::size_t vertex = 0; vertex < flags.size(); ++vertex) {
        const std::uint32_t place = whole.place_of[vertex];
        if (whole.spot_of[vertex] != whole.spot_of[place]) flags[place] = meshopt_SimplifyVertex_Protect;
    }
    for (std::size_t vertex = 0; vertex < flags.size(); ++vertex) flags[vertex] = flags[whole.place_of[vertex]];
    return flags;
}

// In rare tangles the simplifier joins vertices of two meshes, which no mesh could draw.
void drop_triangles_between_meshes(const WholeCar& whole, std::vector<std::uint32_t>& indices) {
    std::size_t kept = 0;
    for (std::size_t corner = 0; corner < indices.size(); corner += 3) {
        const auto mesh_at = [&](std::size_t step) { return whole.mesh_of[indices[corner + step]]; };
        if (mesh_at(0) != mesh_at(1) || mesh_at(0) != mesh_at(2)) continue;
        for (std::size_t step = 0; step < 3; ++step) indices[kept++] = indices[corner + step];
    }
    indices.resize(kept);
}

bool is_outer_paint(const CarMesh& mesh) {
    return mesh.role == MeshRole::paint && !mesh.generated;
}

// Glossy paint shows every fault in its shading, so it is favoured. On a car whose triangles are largely paint
// already, that would starve the glass and trim.
bool favours_paint(const CarModel& car, const WholeCar& whole) {
    const auto painted = std::ranges::count_if(
        whole.indices, [&](std::uint32_t vertex) { return is_outer_paint(car.meshes[whole.mesh_of[vertex]]); });
    return static_cast<float>(painted) < most_favoured_share * static_cast<float>(whole.indices.size());
}

class Simplifier {
public:
    Simplifier(const CarModel& car, const WholeCar& whole)
        : whole_(whole),
          length_m_(car.bounds_m.size().z),
          shading_(whole.normals),
          favours_paint_(favours_paint(car, whole)) {
        for (std::size_t vertex = 0; vertex < shading_.size(); ++vertex) {
            const CarMesh& mesh = car.meshes[whole.mesh_of[vertex]];
            shading_[vertex] *= favours_paint_ && is_outer_paint(mesh) ? paint_normal_weight : normal_weight;
        }
    }

    // Empty if the target cannot be met.
    std::vector<std::uint32_t> keeping_seams(const std::vector<std::uint32_t>& indices, std::size_t target) const {
        std::vector<std::uint32_t> level =
            simplify(indices, target, most_error_keeping_seams, 1, protect_seams(whole_).data());
        if (!meets(level, target)) level.clear();
        return level;
    }

    // For welded triangles. Shading gives way if it would cost too much of the shape.
    std::vector<std::uint32_t> keeping_shape(const std::vector<std::uint32_t>& indices, std::size_t target) const {
        if (favours_paint_) {
            std::vector<std::uint32_t> level = simplify(indices, target, most_error_keeping_shading, 1, nullptr);
            if (meets(level, target)) return level;
        }
        return simplify(indices, target, most_error, 0, nullptr);
    }

private:
    static bool meets(const std::vector<std::uint32_t>& level, std::size_t target) {
        return level.size() / 3 <= target * 11 / 10;
    }

    std::vector<std::uint32_t> simplify(std::vector<std::uint32_t> indices, std::size_t target, float error,
                                        float care_for_shading, const unsigned char* seam_flags) const {
        const Vec3 weights(care_for_shading);
        const unsigned options = seam_flags ? common_options | meshopt_SimplifyPermissive : common_options;
        indices.resize(meshopt_simplifyWithAttributes(indices.data(), indices.data(), indices.size(),
                                                      &whole_.positions[0].x, whole_.positions.size(), sizeof(Vec3),
                                                      &shading_[0].x, sizeof(Vec3), &weights.x, 3, seam_flags,
                                                      3 * target, error * length_m_, options, nullptr));
        drop_triangles_between_meshes(whole_, indices);
        return indices;
    }

    const WholeCar& whole_;
    float length_m_;
    std::vector<Vec3> shading_; // normals, each as long as its errors matter
    bool favours_paint_;
};

} // namespace

void add_detail_levels(CarModel& car) {
    const WholeCar whole(car);
    const Simplifier simplifier(car, whole);
    const float length_m = car.bounds_m.size().z;
    const std::vector<std::size_t> targets = level_targets(whole.indices.size() / 3);
    const auto open_level = [&] {
        for (CarMesh& mesh : car.meshes) mesh.coarser_indices.emplace_back();
    };

    // Levels keep every seam for as long as that costs little of the shape.
    std::vector<std::uint32_t> finer = whole.indices;
    bool lined = true;
    const auto shed_linings_for = [&](std::size_t triangles) {
        if (triangles <= most_triangles_without_linings && std::exchange(lined, false)) {
            finer = without_hidden_pieces(car, whole, finer);
        }
    };
    auto target = targets.begin();
    for (; target != targets.end(); ++target) {
        shed_linings_for(*target);
        std::vector<std::uint32_t> level = simplifier.keeping_seams(finer, *target);
        if (level.empty()) break;
        open_level();
        for (const std::uint32_t vertex : level) {
            car.meshes[whole.mesh_of[vertex]].coarser_indices.back().push_back(whole.vertex_in_mesh(vertex));
        }
        finer = std::move(level);
    }
    if (target == targets.end()) return;

    const float side_m = large_island_side * length_m;
    const Islands islands(whole, side_m * side_m);
    finer = islands.welded(finer);
    for (; target != targets.end(); ++target) {
        shed_linings_for(*target);
        open_level();
        islands.dress(simplifier.keeping_shape(finer, *target), car);
    }
}

void order_for_drawing(CarMesh& mesh) {
    const Mesh unordered = std::exchange(mesh.surface, empty_like(mesh.surface));
    const std::vector<Vec2> unordered_uvs = std::exchange(mesh.atlas_uvs, {});
    std::vector<std::uint32_t> new_number(unordered.positions.size(), none);
    const auto order = [&](std::vector<std::uint32_t>& indices) {
        meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), unordered.positions.size());
        for (std::uint32_t& vertex : indices) {
            if (new_number[vertex] == none) {
                new_number[vertex] = append_vertex(mesh.surface, unordered, vertex);
                if (!unordered_uvs.empty()) mesh.atlas_uvs.push_back(unordered_uvs[vertex]);
            }
            vertex = new_number[vertex];
        }
    };
    mesh.surface.indices = unordered.indices;
    order(mesh.surface.indices);
    for (std::vector<std::uint32_t>& level : mesh.coarser_indices) order(level);
}

} // namespace crumple::bake

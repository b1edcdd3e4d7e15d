#include "bake/swap/artist_meshes.hpp"

#include "bake/finish/detail_levels.hpp"
#include "bake/finish/split_edges.hpp"
#include "bake/finish/tidy.hpp"
#include "bake/mesh_area.hpp"
#include "bake/panels/face_tree.hpp"
#include "bake/understand/hints.hpp"
#include "core/geometry.hpp"
#include "model/embedding.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace crumple::bake {
namespace {

// A version that is laid out beside the car lies farther than this from its twin.
constexpr float farthest_share_of_length = 0.2F;
constexpr float telling_share_of_part = 0.4F;

std::uint8_t stages_before(SwapStage stage) {
    return static_cast<std::uint8_t>((1U << static_cast<unsigned>(stage)) - 1);
}

Bounds bounds_of(const Mesh& mesh) {
    Bounds bounds_m;
    for (const Vec3 position_m : mesh.positions) bounds_m.add(position_m);
    return bounds_m;
}

bool is_sound(const Mesh& mesh, const Model& model) {
    const std::size_t count = mesh.positions.size();
    return mesh.material >= 0 && mesh.material < std::ssize(model.materials) && mesh.normals.size() == count &&
           mesh.indices.size() % 3 == 0 && (mesh.colours.empty() || mesh.colours.size() == count) &&
           std::ranges::all_of(
               mesh.uv_sets, [&](const auto& uvs) { return uvs.size() == count; }) &&
           std::ranges::all_of(mesh.indices, [&](std::uint32_t index) { return index < count; });
}

// The meshes of these nodes in the car's frame, without colliders and coarser levels of detail.
std::vector<Mesh> placed_meshes(const Model& model, std::span<const int> nodes, const BakeReport& report,
                                const Draft& draft) {
    const Mat3 axes(glm::cross(report.source_up, report.source_forward), report.source_up, report.source_forward);
    int finest = std::numeric_limits<int>::max();
    for (const int index : nodes) finest = std::min(finest, detail_level_in(model.nodes[index].name).value_or(finest));
    std::vector<Mesh> meshes;
    for (const int index : nodes) {
        const ModelNode& node = model.nodes[index];
        if (Hints(node.name).has(Hint::collider) || detail_level_in(node.name).value_or(finest) > finest) continue;
        const Mat3 basis = report.scale * glm::transpose(axes) * Mat3(node.to_world);
        const float handedness = glm::determinant(basis) < 0 ? -1.0F : 1.0F;
        const Mat3 unit = basis / std::max(glm::length(basis[0]), 1e-20F);
        const Mat3 cofactors(glm::cross(unit[1], unit[2]), glm::cross(unit[2], unit[0]), glm::cross(unit[0], unit[1]));
        for (Mesh mesh : node.meshes) {
            if (!is_sound(mesh, model)) continue;
            if (!node.name.empty()) mesh.name = node.name;
            for (Vec3& position : mesh.positions) position = draft.nodes[index].pose.position_m + basis * position;
            for (Vec3& normal : mesh.normals) normal = direction_or(handedness * (cofactors * normal), {0, 1, 0});
            if (handedness < 0) std::ranges::reverse(mesh.indices);
            meshes.push_back(std::move(mesh));
        }
    }
    return meshes;
}

// What became of the intact version in the finished car.
class Twin {
public:
    Twin(const CarModel& car, std::span<const Mesh> sources) : car_(car) {
        std::vector<panels::Corners> triangles;
        for (int index = 0; index < std::ssize(car.meshes); ++index) {
            const CarMesh& mesh = car.meshes[index];
            const Mesh& surface = mesh.surface;
            if (mesh.wheel >= 0 || mesh.generated || (mesh.stages & 1U) == 0) continue;
            const auto is_source = [&](const Mesh& source) {
                return source.name == surface.name && bounds_of(source).grown(0.01F).contains(surface.positions[0]);
            };
            if (std::ranges::none_of(sources, is_source)) continue;
            meshes.push_back(index);
            for (std::size_t corner = 0; corner < surface.indices.size(); corner += 3) {
                const auto at = [&](std::size_t step) { return surface.positions[surface.indices[corner + step]]; };
                triangles.push_back({at(0), at(1), at(2)});
                mesh_of_face_.push_back(index);
            }
        }
        if (!meshes.empty()) tree_.emplace(std::move(triangles));
    }

    // Gives each triangle to the part, pane or lamp of the nearest intact one. False if any is far from them all.
    bool share_out(const Mesh& damaged, std::vector<CarMesh>& pieces) const {
        const auto is_alike = [&](int mesh) { return car_.meshes[mesh].surface.material == damaged.material; };
        const bool has_like = std::ranges::any_of(meshes, is_alike);
        const auto accepts = [&](int face) { return !has_like || is_alike(mesh_of_face_[face]); };
        std::map<int, std::vector<std::uint32_t>> indices_by_twin;
        for (std::size_t corner = 0; corner < damaged.indices.size(); corner += 3) {
            Vec3 centre_m(0);
            const std::span triangle = std::span(damaged.indices).subspan(corner, 3);
            for (const std::uint32_t vertex : triangle) centre_m += damaged.positions[vertex] / 3.0F;
            const panels::Hit hit =
                tree_->nearest(centre_m, farthest_share_of_length * car_.bounds_m.size().z, accepts);
            if (!hit) return false;
            std::ranges::copy(triangle, std::back_inserter(indices_by_twin[mesh_of_face_[hit.face]]));
        }
        for (auto& [index, indices] : indices_by_twin) {
            const CarMesh& twin = car_.meshes[index];
            // Paint takes the car's colour, which the bare metal of a dent must not.
            const MeshRole role = twin.role == MeshRole::paint && !has_like ? MeshRole::trim : twin.role;
            CarMesh piece{damaged, role, twin.part, twin.pane, twin.lamp};
            piece.surface.indices = std::move(indices);
            tidy_mesh(piece.surface);
            if (!piece.surface.indices.empty()) pieces.push_back(std::move(piece));
        }
        return true;
    }

    std::vector<int> meshes;

private:
    const CarModel& car_;
    std::vector<int> mesh_of_face_;
    std::optional<panels::FaceTree> tree_;
};

// Each level has half the triangles of the last, and keeps the outline.
void add_levels(CarMesh& mesh, std::size_t count) {
    constexpr float most_error = 0.02F;
    const Mesh& surface = mesh.surface;
    std::vector<std::uint32_t> level = surface.indices;
    while (mesh.coarser_indices.size() < count) {
        level.resize(meshopt_simplify(level.data(), level.data(), level.size(), &surface.positions[0].x,
                                      surface.positions.size(), sizeof(Vec3), level.size() / 6 * 3, most_error,
                                      meshopt_SimplifyLockBorder, nullptr));
        mesh.coarser_indices.push_back(level);
    }
}

std::vector<CarMesh> finish(const CarModel& car, std::vector<CarMesh> pieces) {
    CarModel alone{.bounds_m = car.bounds_m, .materials = car.materials, .meshes = std::move(pieces)};
    split_long_edges(alone);
    for (CarMesh& mesh : alone.meshes) {
        add_levels(mesh, car.meshes[0].coarser_indices.size());
        order_for_drawing(mesh);
        for (const Vec3 position_m : mesh.surface.positions)
            mesh.embedding.push_back(lattice_coordinates(car.lattice, position_m));
    }
    return std::move(alone.meshes);
}

// For each part, whether these meshes are most of its bodywork.
std::vector<bool> replaced_parts(const CarModel& car, std::span<const int> meshes) {
    std::vector<float> balances_m2(car.parts.size());
    for (int index = 0; index < std::ssize(car.meshes); ++index) {
        const CarMesh& mesh = car.meshes[index];
        if (mesh.generated || mesh.wheel >= 0 || mesh.role > MeshRole::paint || (mesh.stages & 1U) == 0) continue;
        const float share = std::ranges::binary_search(meshes, index) ? 1.0F : 0.0F;
        balances_m2[mesh.part] += (share - telling_share_of_part) * area_m2(mesh.surface);
    }
    std::vector<bool> replaced(car.parts.size());
    for (std::size_t part = 0; part < replaced.size(); ++part) replaced[part] = balances_m2[part] > 0;
    return replaced;
}

} // namespace

void add_artist_meshes(const Model& model, const ArtistStages& stages, const BakeReport& report, Draft& draft) {
    CarModel& car = draft.car;
    const Twin twin(car, placed_meshes(model, stages.intact, report, draft));
    const auto pieces_of = [&](std::span<const int> nodes) {
        std::vector<CarMesh> pieces;
        for (const Mesh& mesh : placed_meshes(model, nodes, report, draft)) {
            if (!twin.meshes.empty() && twin.share_out(mesh, pieces)) continue;
            draft.warnings.push_back("left out \"" + mesh.name + "\": a damaged version must lie where \"" +
                                     stages.name + "\" does, and that must be part of the body");
            return std::vector<CarMesh>();
        }
        return pieces.empty() ? pieces : finish(car, std::move(pieces));
    };
    std::vector<CarMesh> damaged = pieces_of(stages.damaged);
    std::vector<CarMesh> wrecked = pieces_of(stages.wrecked);
    if (damaged.empty() && wrecked.empty()) return;

    const std::uint8_t intact_stages = stages_before(damaged.empty() ? SwapStage::wrecked : SwapStage::damaged);
    const std::uint8_t before_wrecked = wrecked.empty() ? every_stage : stages_before(SwapStage::wrecked);
    const std::vector<bool> replaced = replaced_parts(car, twin.meshes);
    for (const int index : twin.meshes) car.meshes[index].stages = intact_stages;
    for (CarMesh& mesh : car.meshes) {
        // A lining lies just behind the intact sheet, so it would show through the dents.
        if (mesh.generated && mesh.part > 0 && replaced[mesh.part]) mesh.stages &= intact_stages;
    }
    for (SwapPanel& panel : car.swap_panels) {
        if (!replaced[panel.part]) continue;
        if (!damaged.empty()) std::ranges::fill(panel.damaged_shifts_m, Vec3(0));
        if (!wrecked.empty()) std::ranges::fill(panel.wrecked_shifts_m, Vec3(0));
    }
    for (CarMesh& mesh : damaged) {
        mesh.stages = before_wrecked & static_cast<std::uint8_t>(~intact_stages);
        car.meshes.push_back(std::move(mesh));
    }
    for (CarMesh& mesh : wrecked) {
        mesh.stages = static_cast<std::uint8_t>(~before_wrecked);
        car.meshes.push_back(std::move(mesh));
    }
}

} // namespace crumple::bake

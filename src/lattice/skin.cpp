#include "core/geometry.hpp"
#include "lattice/folds.hpp"
#include "lattice/lid_fold.hpp"
#include "lattice/skin_part.hpp"

#include <optional>

namespace crumple {
namespace {

// The bent lattice as a map from the undamaged car to the damaged one.
struct Bend {
    const LatticeModel& lattice;
    std::span<const Vec3> nodes_m;

    // A displacement, so that it is exactly zero on an undamaged car.
    Vec3 shift_m(const CellPoint& cell) const {
        return cell.blend([&](int node) { return nodes_m[node] - lattice.nodes[node].position_m; });
    }

    Mat3 gradient(const CellPoint& cell) const {
        const CellPoint inside = cell.inside();
        return inside.slope([&](int node) { return nodes_m[node]; }) *
               glm::inverse(inside.slope([&](int node) { return lattice.nodes[node].position_m; }));
    }
};

Vec3 bend_normal(const Mat3& gradient, Vec3 normal) {
    const Mat3 cofactors(glm::cross(gradient[1], gradient[2]), glm::cross(gradient[2], gradient[0]),
                         glm::cross(gradient[0], gradient[1]));
    return direction_or(cofactors * normal, normal);
}

void bend_sheet(const CarMesh& mesh, const Bend& bend, const lattice::FoldField& folds, SkinnedMesh& bent) {
    for (std::size_t vertex = 0; vertex < bent.positions.size(); ++vertex) {
        const CellPoint cell(bend.lattice, mesh.embedding[vertex]);
        const lattice::Fold fold = folds.at(cell, mesh.embedding[vertex], mesh.surface.positions[vertex]);
        bent.positions[vertex] += bend.shift_m(cell) + fold.shift_m;
        bent.normals[vertex] = bend_normal(bend.gradient(cell) + fold.slope, bent.normals[vertex]);
        bent.crumpling[vertex] = fold.crumpling;
    }
}

// An engine is shoved about, but never folds.
void carry_block(const CarMesh& mesh, const Bend& bend, SkinnedMesh& bent) {
    for (std::size_t vertex = 0; vertex < bent.positions.size(); ++vertex) {
        const CellPoint cell(bend.lattice, mesh.embedding[vertex]);
        bent.positions[vertex] += bend.shift_m(cell);
        bent.normals[vertex] = bend_normal(bend.gradient(cell), bent.normals[vertex]);
    }
}

void fold_lid(const CarMesh& mesh, const lattice::LidFold& fold, SkinnedMesh& bent) {
    for (std::size_t vertex = 0; vertex < bent.positions.size(); ++vertex) {
        const lattice::LidFold::Point point = fold.carry(mesh.surface.positions[vertex], bent.positions[vertex]);
        if (point.share == 0) continue;
        const Vec3 normal = bend_normal(point.gradient, mesh.surface.normals[vertex]);
        bent.positions[vertex] = point.position_m;
        bent.normals[vertex] = direction_or(glm::mix(bent.normals[vertex], normal, point.share), normal);
        bent.crumpling[vertex] = glm::mix(bent.crumpling[vertex], point.ridge, point.share);
    }
}

void bend_part(const CarModel& model, int part, std::span<const Vec3> nodes_m, const lattice::FoldField& folds,
               std::span<SkinnedMesh> meshes) {
    const Bend bend{model.lattice, nodes_m};
    std::optional<lattice::LidFold> lid;
    if (lattice::is_lid(model.parts[part])) lid.emplace(model, part, nodes_m);
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        const CarMesh& mesh = model.meshes[index];
        if (mesh.wheel >= 0 || mesh.part != part) continue;
        if (mesh.role == MeshRole::engine) {
            carry_block(mesh, bend, meshes[index]);
        } else {
            bend_sheet(mesh, bend, folds, meshes[index]);
        }
        if (lid) fold_lid(mesh, *lid, meshes[index]);
    }
}

} // namespace

std::vector<SkinnedMesh> lattice::skin_parts(const CarModel& model, std::span<const Vec3> nodes_m,
                                             std::span<const std::span<const Vec3>> own_nodes_m) {
    std::vector<SkinnedMesh> meshes;
    meshes.reserve(model.meshes.size());
    for (const CarMesh& mesh : model.meshes) {
        meshes.push_back(
            {mesh.surface.positions, mesh.surface.normals, std::vector<float>(mesh.surface.positions.size())});
    }
    std::optional<FoldField> body_folds;
    if (!nodes_m.empty()) body_folds.emplace(model, nodes_m);
    for (int part = 0; part < std::ssize(model.parts); ++part) {
        if (part < std::ssize(own_nodes_m) && !own_nodes_m[part].empty()) {
            bend_part(model, part, own_nodes_m[part], FoldField(model, own_nodes_m[part]), meshes);
        } else if (body_folds) {
            bend_part(model, part, nodes_m, *body_folds, meshes);
        }
    }
    return meshes;
}

std::vector<SkinnedMesh> skin_car(const CarModel& model, std::span<const Vec3> nodes_m) {
    return lattice::skin_parts(model, nodes_m, {});
}

Pose follow_body(const CarModel& model, std::span<const Vec3> nodes_m, const Pose& undamaged) {
    if (nodes_m.empty()) return undamaged;
    const Bend bend{model.lattice, nodes_m};
    const CellPoint cell(model.lattice, lattice_coordinates(model.lattice, undamaged.position_m));
    return {undamaged.position_m + bend.shift_m(cell),
            nearest_rotation(bend.gradient(cell), Quat(1, 0, 0, 0)) * undamaged.rotation};
}

} // namespace crumple

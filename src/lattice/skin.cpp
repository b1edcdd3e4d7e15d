#include "core/geometry.hpp"
#include "lattice/folds.hpp"

#include <crumple/skin.hpp>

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

} // namespace

std::vector<SkinnedMesh> skin_car(const CarModel& model, std::span<const Vec3> nodes_m) {
    std::vector<SkinnedMesh> meshes;
    meshes.reserve(model.meshes.size());
    for (const CarMesh& mesh : model.meshes) {
        meshes.push_back(
            {mesh.surface.positions, mesh.surface.normals, std::vector<float>(mesh.surface.positions.size())});
    }
    if (nodes_m.empty()) return meshes;
    const Bend bend{model.lattice, nodes_m};
    const lattice::FoldField folds(model.lattice, nodes_m);
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        const CarMesh& mesh = model.meshes[index];
        if (mesh.wheel >= 0) continue;
        if (mesh.role == MeshRole::engine) {
            carry_block(mesh, bend, meshes[index]);
        } else {
            bend_sheet(mesh, bend, folds, meshes[index]);
        }
    }
    return meshes;
}

Pose follow_body(const CarModel& model, std::span<const Vec3> nodes_m, const Pose& undamaged) {
    if (nodes_m.empty()) return undamaged;
    const Bend bend{model.lattice, nodes_m};
    const CellPoint cell(model.lattice, lattice_coordinates(model.lattice, undamaged.position_m));
    return {undamaged.position_m + bend.shift_m(cell),
            nearest_rotation(bend.gradient(cell), Quat(1, 0, 0, 0)) * undamaged.rotation};
}

} // namespace crumple

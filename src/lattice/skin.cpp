#include "core/geometry.hpp"
#include "lattice/skin_part.hpp"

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
    lattice::FoldPattern pattern(bend.lattice);
    for (std::size_t vertex = 0; vertex < bent.positions.size(); ++vertex) {
        const CellPoint cell(bend.lattice, mesh.embedding[vertex]);
        const lattice::Fold fold = folds.at(cell, mesh.embedding[vertex], mesh.surface.positions[vertex], pattern);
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

void fold_lid(const CarMesh& mesh, const lattice::LidFold& fold, const lattice::SkinBuffers& bent) {
    for (std::size_t vertex = 0; vertex < bent.positions.size(); ++vertex) {
        const lattice::LidFold::Point point = fold.carry(mesh.surface.positions[vertex], bent.positions[vertex]);
        if (point.share == 0) continue;
        const Vec3 normal = bend_normal(point.gradient, mesh.surface.normals[vertex]);
        bent.positions[vertex] = point.position_m;
        bent.normals[vertex] = direction_or(glm::mix(bent.normals[vertex], normal, point.share), normal);
        bent.crumpling[vertex] = glm::mix(bent.crumpling[vertex], point.ridge, point.share);
        if (bent.tangents.empty()) continue;
        const Vec3 tangent = point.gradient * Vec3(bent.built_tangents[vertex]);
        bent.tangents[vertex] = lattice::tangent_across(
            bent.normals[vertex],
            {glm::mix(Vec3(bent.tangents[vertex]), tangent, point.share), bent.tangents[vertex].w});
    }
}

lattice::SkinBuffers buffers_of(SkinnedMesh& mesh) {
    return {mesh.positions, mesh.normals, mesh.crumpling};
}

std::vector<SkinnedMesh> as_built(const CarModel& model) {
    std::vector<SkinnedMesh> meshes;
    meshes.reserve(model.meshes.size());
    for (const CarMesh& mesh : model.meshes) {
        meshes.push_back(
            {mesh.surface.positions, mesh.surface.normals, std::vector<float>(mesh.surface.positions.size())});
    }
    return meshes;
}

} // namespace

lattice::Skinner::Skinner(const CarModel& model, const SkinTable& table, std::span<const Vec3> nodes_m, bool simd)
    : model_(model), table_(table), nodes_m_(nodes_m), folds_(model, nodes_m), simd_(simd) {}

void lattice::Skinner::bend(int index, const SkinBuffers& bent) {
    const CarMesh& mesh = model_.meshes[index];
    bend_blocks({model_, table_, nodes_m_, folds_, index, bent}, simd_);
    if (!is_lid(model_.parts[mesh.part])) return;
    if (!lid_ || lid_part_ != mesh.part) lid_.emplace(model_, mesh.part, nodes_m_);
    lid_part_ = mesh.part;
    if (!lid_->is_flat()) fold_lid(mesh, *lid_, bent);
}

std::vector<SkinnedMesh> lattice::skin_parts(const CarModel& model, const SkinTable& table,
                                             std::span<const Vec3> nodes_m,
                                             std::span<const std::span<const Vec3>> own_nodes_m) {
    std::vector<SkinnedMesh> meshes = as_built(model);
    const auto bend_part = [&](Skinner& skinner, int part) {
        for (int index = 0; index < std::ssize(meshes); ++index) {
            const CarMesh& mesh = model.meshes[index];
            if (mesh.wheel < 0 && mesh.part == part) skinner.bend(index, buffers_of(meshes[index]));
        }
    };
    std::optional<Skinner> body;
    if (!nodes_m.empty()) body.emplace(model, table, nodes_m);
    for (int part = 0; part < std::ssize(model.parts); ++part) {
        if (part < std::ssize(own_nodes_m) && !own_nodes_m[part].empty()) {
            Skinner own(model, table, own_nodes_m[part]);
            bend_part(own, part);
        } else if (body) {
            bend_part(*body, part);
        }
    }
    return meshes;
}

std::vector<SkinnedMesh> lattice::skin_vertex_by_vertex(const CarModel& model, std::span<const Vec3> nodes_m) {
    std::vector<SkinnedMesh> meshes = as_built(model);
    const FoldField folds(model, nodes_m);
    const Bend bend{model.lattice, nodes_m};
    for (int part = 0; part < std::ssize(model.parts); ++part) {
        std::optional<LidFold> lid;
        if (is_lid(model.parts[part])) lid.emplace(model, part, nodes_m);
        for (std::size_t index = 0; index < meshes.size(); ++index) {
            const CarMesh& mesh = model.meshes[index];
            if (mesh.wheel >= 0 || mesh.part != part) continue;
            if (mesh.role == MeshRole::engine) {
                carry_block(mesh, bend, meshes[index]);
            } else {
                bend_sheet(mesh, bend, folds, meshes[index]);
            }
            if (lid && !lid->is_flat()) fold_lid(mesh, *lid, buffers_of(meshes[index]));
        }
    }
    return meshes;
}

std::vector<SkinnedMesh> skin_car(const CarModel& model, std::span<const Vec3> nodes_m) {
    return nodes_m.empty() ? as_built(model) : lattice::skin_parts(model, lattice::SkinTable(model), nodes_m, {});
}

Pose follow_body(const CarModel& model, std::span<const Vec3> nodes_m, const Pose& undamaged) {
    if (nodes_m.empty()) return undamaged;
    const Bend bend{model.lattice, nodes_m};
    const CellPoint cell(model.lattice, lattice_coordinates(model.lattice, undamaged.position_m));
    return {undamaged.position_m + bend.shift_m(cell),
            nearest_rotation(bend.gradient(cell), Quat(1, 0, 0, 0)) * undamaged.rotation};
}

} // namespace crumple

#include "lattice/skin_part.hpp"
#include "world/dents.hpp"

#include <crumple/car_meshes.hpp>
#include <crumple/dent.hpp>

#include <algorithm>

namespace crumple {
namespace {

const PartView& part_of(const CarView& car, int part) {
    static const PartView as_built;
    return part >= 0 && part < std::ssize(car.parts) ? car.parts[part] : as_built;
}

} // namespace

std::vector<SkinnedMesh> skin_car(const CarView& car) {
    std::vector<std::span<const Vec3>> own_nodes_m;
    own_nodes_m.reserve(car.parts.size());
    for (const PartView& part : car.parts) own_nodes_m.emplace_back(part.nodes_m);
    std::vector<SkinnedMesh> meshes =
        lattice::skin_parts(*car.model, *lattice::shared_skin_table(car.model), car.nodes_m, own_nodes_m);
    if (car.dents) add_dents(*car.dents, meshes);
    return meshes;
}

Pose mesh_pose(const CarView& car, const CarMesh& mesh) {
    if (mesh.wheel < 0 || mesh.wheel >= std::ssize(car.model->wheels)) return part_of(car, mesh.part).pose;
    if (mesh.wheel >= std::ssize(car.wheels)) return {car.model->wheels[mesh.wheel].centre_m};
    const WheelView& wheel = car.wheels[mesh.wheel];
    return mesh.spins ? wheel.hub * Pose{Vec3(0), glm::angleAxis(wheel.spin_rad, Vec3(1, 0, 0))} : wheel.hub;
}

bool is_shown(const CarView& car, const CarMesh& mesh) {
    if (mesh.wheel >= 0) return true;
    const PartView& part = part_of(car, mesh.part);
    if (part.state == PartState::gone || (mesh.stages >> static_cast<int>(part.stage) & 1) == 0) return false;
    return mesh.pane < 0 || mesh.pane >= std::ssize(car.panes) || car.panes[mesh.pane].state != PaneState::shattered;
}

bool has_same_shape(const CarView& car, const CarView& other) {
    if (car.model != other.model || car.dents != other.dents || car.nodes_m != other.nodes_m) return false;
    for (int part = 0; part < std::ssize(car.model->parts); ++part) {
        const PartView& own = part_of(car, part);
        const PartView& others = part_of(other, part);
        if (own.nodes_m != others.nodes_m) return false;
    }
    return true;
}

Pose socket_pose(const CarView& car, const Socket& socket) {
    const PartView& part = part_of(car, socket.part);
    return part.pose * follow_body(*car.model, part.nodes_m.empty() ? crushed_nodes_m(car) : part.nodes_m, socket.pose);
}

} // namespace crumple

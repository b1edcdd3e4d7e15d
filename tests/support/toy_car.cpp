#include "support/toy_car.hpp"

namespace crumple::test {
namespace {

constexpr Vec3 toy_low_m{-0.8F, 0.25F, -1.8F};
constexpr Vec3 toy_cell_m{0.8F, 0.9F, 0.9F};

LatticeModel toy_lattice() {
    LatticeModel lattice{.size = {3, 2, 5}};
    constexpr int nodes = 30;
    for (int node = 0; node < nodes; ++node) {
        const GridIndex at = lattice.at(node);
        lattice.nodes.push_back({toy_low_m + Vec3(at) * toy_cell_m, 30, at.z < 4 ? Region::cabin : Region::bumper});
    }
    for (const auto& step : link_steps) {
        for (int node = 0; node < nodes; ++node) {
            const GridIndex end = lattice.at(node) + GridIndex(step[0], step[1], step[2]);
            const bool inside = end == glm::clamp(end, GridIndex(0), lattice.size - 1);
            lattice.links.push_back(inside ? Link{4e6F, 2000, 20'000} : Link{});
        }
    }
    return lattice;
}

// A sheet of 2 by 2 squares, in its own quarter of the atlas.
CarMesh sheet(Vec3 corner_m, Vec3 along_m, Vec3 up_m, int quarter, int part) {
    CarMesh mesh{.role = MeshRole::paint, .part = part};
    for (const float up : {0.0F, 0.5F, 1.0F}) {
        for (const float along : {0.0F, 0.5F, 1.0F}) {
            mesh.surface.positions.push_back(corner_m + along * along_m + up * up_m);
            mesh.surface.normals.push_back(glm::normalize(glm::cross(along_m, up_m)));
            mesh.embedding.push_back((mesh.surface.positions.back() - toy_low_m) / toy_cell_m);
            mesh.atlas_uvs.push_back(0.5F * Vec2(glm::ivec2(quarter % 2, quarter / 2)) + 0.4F * Vec2(along, up));
        }
    }
    for (const std::uint32_t at : {0, 1, 3, 4})
        mesh.surface.indices.insert(mesh.surface.indices.end(), {at, at + 1, at + 4, at, at + 4, at + 3});
    return mesh;
}

} // namespace

CarModel toy_car() {
    CarModel car{.name = "Toy", .bounds_m = {{-0.8F, 0, -1.8F}, {0.8F, 1.15F, 1.8F}}, .mass_kg = 900};
    car.cabin_front_m = 0.9F;
    car.cabin_rear_m = -1.8F;
    car.atlas_size = 128;
    car.materials = {{.name = "paint"}};
    car.lattice = toy_lattice();
    car.meshes = {sheet({-0.8F, 0.55F, 1.8F}, {1.6F, 0, 0}, {0, 0.6F, 0}, 0, 0),
                  sheet({0.8F, 0.3F, 0.8F}, {0, 0, -1}, {0, 0.8F, 0}, 1, 1),
                  sheet({-0.8F, 0.25F, 1.8F}, {1.6F, 0, 0}, {0, 0.3F, 0}, 2, 2),
                  sheet({0.7F, 0.7F, -1.8F}, {-1.4F, 0, 0}, {0, 0.4F, 0}, 3, 0)};
    car.meshes[3].role = MeshRole::glass;
    car.meshes[3].pane = 0;
    car.meshes[3].atlas_uvs = {};
    const Joint hinge{JointKind::hinge, {0.8F, 0.4F, 0.8F}, {0, -1, 0}};
    const Joint upper{JointKind::hinge, {0.8F, 1, 0.8F}, {0, -1, 0}};
    const Joint latch{JointKind::latch, {0.8F, 0.7F, -0.2F}};
    const Joint left{JointKind::mount, {0.6F, 0.4F, 1.8F}};
    const Joint right{JointKind::mount, {-0.6F, 0.4F, 1.8F}};
    car.parts = {{"body"},
                 {"door", PartKind::door, PartOrigin::mesh, 20, {hinge, upper, latch}},
                 {"bumper", PartKind::bumper, PartOrigin::mesh, 8, {left, right}}};
    car.panes = {{"rear", PaneKind::rear, 0, {0, 0.9F, -1.8F}, {0, 0, -1}, 0.56F}};
    car.lamps = {{"lamp", 0, {0.6F, 0.8F, 1.8F}}};
    for (int wheel = 0; wheel < 4; ++wheel)
        car.wheels.push_back(
            {"wheel", {wheel % 2 == 0 ? 0.7F : -0.7F, 0.3F, wheel < 2 ? 1.1F : -1.1F}, 0.3F, 0.2F, wheel / 2});
    SwapPanel nose{"nose", 0, {0, 0.8F, 1.8F}, {0, 0, 1}};
    for (const LatticeNode& node : car.lattice.nodes) {
        nose.damaged_shifts_m.emplace_back(0, 0, node.position_m.z > 1 ? -0.1F : 0);
        nose.wrecked_shifts_m.push_back(2.0F * nose.damaged_shifts_m.back());
    }
    car.swap_panels = {nose};
    return car;
}

} // namespace crumple::test

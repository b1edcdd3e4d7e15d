// A bare lattice flying into a flat wall at z = 0, with no host.
#pragma once

#include "lattice/island.hpp"
#include "support/stock_car.hpp"

namespace crumple::test {

inline std::vector<Vec3> undamaged_nodes_m(const LatticeModel& model, const Pose& moved = {}) {
    std::vector<Vec3> nodes_m;
    nodes_m.reserve(model.nodes.size());
    for (const LatticeNode& node : model.nodes) nodes_m.push_back(moved.to_world(node.position_m));
    return nodes_m;
}

struct WallRig {
    static constexpr float tick_s = 1.0F / 60;

    WallRig(const CarModel& car, Vec3 velocity_mps, Quat rotation = {1, 0, 0, 0})
        : structure(car.lattice), body(structure) {
        float nose_m = 0;
        for (const LatticeNode& node : car.lattice.nodes) nose_m = std::max(nose_m, (rotation * node.position_m).z);
        body.place({}, {{{0, 0, -nose_m - 0.01F}, rotation}, velocity_mps}, Vec3(0));
        body.move_origin(Vec3(0));
        island.lattices = {&body};
        island.obstacles = {.bodies = {{}}, .planes = {{{0, 0, -1}, 0}}, .convexes = {{0, 0, 1}}};
    }

    void play(int ticks, bool simd = true, const std::function<void(int)>& after_substep = {}) {
        for (int tick = 0; tick < ticks; ++tick)
            island.step(lattice::choose_kernels(simd), Vec3(0), tick_s, after_substep);
    }

    std::vector<Vec3> shape_m() const {
        std::vector<Vec3> nodes_m;
        body.measure(nodes_m);
        return nodes_m;
    }

    lattice::Structure structure;
    lattice::Lattice body;
    lattice::Island island;
};

} // namespace crumple::test

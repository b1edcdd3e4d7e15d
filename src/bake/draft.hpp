#pragma once

#include <crumple/car_model.hpp>

#include <optional>

namespace crumple::bake {

// One of the artist's nodes, moved into the car's frame.
struct DraftNode {
    std::string name;
    int parent = -1;
    Pose pose;
    bool has_meshes = false;
    std::optional<Vec3> animated_axis;
};

// A car on its way through the baker's stages.
struct Draft {
    CarModel car;
    std::vector<DraftNode> nodes;
    std::vector<int> node_of_mesh; // for each of `car.meshes`, until the parts are found
    std::vector<std::string> warnings;
};

} // namespace crumple::bake

#pragma once

#include "formats/gltf/data.hpp"

namespace crumple::formats::gltf {

// How a node holds its mesh at rest.
struct RestPose {
    std::vector<float> morph_weights;
    std::vector<Mat4> joints; // from the mesh's space to the world; empty without a skin
};

// An upper bound from the accessors' counts alone, with nothing decoded. Points and lines have none.
std::size_t count_triangles(const Data& data, const Field& primitive);
// The mesh is not yet repaired, and its material is -1 if the primitive names none.
Mesh read_primitive(Data& data, const Field& primitive, const RestPose& pose);

} // namespace crumple::formats::gltf

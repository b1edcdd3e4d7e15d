#pragma once

#include "formats/gltf/data.hpp"

namespace crumple::formats::gltf {

// Adds the default scene's nodes and meshes to the model.
void read_scene(Data& data);

} // namespace crumple::formats::gltf

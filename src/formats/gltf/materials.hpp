#pragma once

#include "formats/gltf/data.hpp"

namespace crumple::formats::gltf {

// Adds every material to the model, in the file's order, with the textures that they use.
void read_materials(Data& data);

} // namespace crumple::formats::gltf

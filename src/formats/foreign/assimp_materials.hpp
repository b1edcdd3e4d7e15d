#pragma once

#include "formats/import.hpp"

#include <assimp/scene.h>

namespace crumple::formats::foreign {

// Adds the scene's materials to the model, in order, with the textures that they use.
void read_materials(const aiScene& scene, Import& import);

} // namespace crumple::formats::foreign

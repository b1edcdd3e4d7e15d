// A car's paint map as ordinary glTF textures.
#pragma once

#include <crumple/model_file.hpp>
#include <crumple/paint_map.hpp>

namespace crumple::scene {

// Redraws the colour, finish and normals of each marked mesh in the paint atlas, with the marks on top, and gives the
// mesh a material that uses them. Each mesh is in `model`, and its last UV set is the atlas. Throws Failure.
void bake_paint(Model& model, std::span<Mesh* const> meshes, const PaintMap& map, int atlas_size);

} // namespace crumple::scene

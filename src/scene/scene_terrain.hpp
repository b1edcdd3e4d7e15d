// The parts of a scene file that describe breakable ground and blasts.
#pragma once

#include "formats/toml_table.hpp"

#include <crumple/scene.hpp>

namespace crumple::scene {

// Call when the scene's only prop, if any, is its level ground. That is cut away from under the terrain.
void read_terrain(const formats::TomlTable& root, const std::filesystem::path& folder, Scene& scene);

} // namespace crumple::scene

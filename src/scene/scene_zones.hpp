// The zones of a car in a scene file.
#pragma once

#include "formats/toml_table.hpp"

#include <crumple/zones.hpp>

namespace crumple::scene {

// Damage zones, then protection boxes, then hit zones. Null if the car has none.
std::shared_ptr<const SceneZones> read_zones(const formats::TomlTable& car);

} // namespace crumple::scene

#pragma once

#include "bake/understand/discs.hpp"

namespace crumple::bake {

// Drops ground planes, backdrops and whatever does not touch the car. The scene and the wheels stand on Y = 0, along Z.
void drop_strays(Scene& scene, const std::vector<Disc>& wheels, std::vector<std::string>& warnings);

} // namespace crumple::bake

// The `dent` damage model, on cars and props.
#pragma once

#include "world/system.hpp"

#include <crumple/skin.hpp>

namespace crumple {

struct CarDents;
struct WorldDents;

extern const System dent_system;

// Adds the dents to meshes that are otherwise ready.
void add_dents(const DentedMeshes& dents, std::span<SkinnedMesh> meshes);

} // namespace crumple

#pragma once

#include "bake/draft.hpp"
#include "bake/understand/discs.hpp"

namespace crumple::bake {

// Fills in a draft's nodes, materials and meshes from a placed scene whose faces have their roles.
void assemble_meshes(const Scene& scene, const Placement& placement, const std::vector<Disc>& wheels, Draft& draft);

} // namespace crumple::bake

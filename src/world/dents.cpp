#include "world/dents.hpp"

#include "world/world_state.hpp"

namespace crumple {

const System dent_system{};

void add_dents(const DentedMeshes& /*dents*/, std::span<SkinnedMesh> /*meshes*/) {}

} // namespace crumple

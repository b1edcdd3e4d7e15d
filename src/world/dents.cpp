#include "world/dents.hpp"

#include "world/world_state.hpp"

namespace crumple {

const System dent_system{};

void add_dents(const DentedMeshes& /*dents*/, std::span<SkinnedMesh> /*meshes*/) {}
void fade_dents(WorldState& /*world*/, Car& /*car*/, float /*share*/, Vec3 /*centre_m*/, float /*radius_m*/) {}

} // namespace crumple

#pragma once

#include <crumple/skin.hpp>

namespace crumple::lattice {

// As `skin_car`, for a car some of whose parts follow nodes of their own. `own_nodes_m` is by part, and empty for
// those that follow the body.
std::vector<SkinnedMesh> skin_parts(const CarModel& model, std::span<const Vec3> nodes_m,
                                    std::span<const std::span<const Vec3>> own_nodes_m);

} // namespace crumple::lattice

// One shape for the whole car from the stages of all its panels, so that no seam between them can open.
#pragma once

#include "lattice/structure.hpp"

#include <crumple/swap.hpp>

namespace crumple {

struct ShapeLimits {
    float crush_cap_m = infinity;
    std::span<const float> node_freedoms; // see `node_freedoms`
};

// Along each axis a node moves as far as any one panel takes it, so dents that overlap do not add up. `other_shape_m`
// is damage of another kind, if any, and counts as one more panel. No cell of the result is inside out.
std::vector<Vec3> blend_stages(const lattice::Structure& structure, std::span<const SwapPanel> panels,
                               std::span<const PanelStatus> statuses, std::span<const Vec3> other_shape_m,
                               const ShapeLimits& limits);

} // namespace crumple

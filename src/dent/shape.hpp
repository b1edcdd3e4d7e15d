// The constants of a dent's shape that the code around the kernels has to know.
#pragma once

#include <crumple/dent.hpp>

namespace crumple::dent {

// A normal comes from denting two companions of the vertex, this far away along the surface.
inline constexpr float companion_m = 0.015F;

// The box, along the dent's two axes and its direction and from its point, outside which nothing moves.
Bounds reach_m(const Dent& dent);

// The same dent without its wrinkles and folds.
Dent smoothed(Dent dent);

// Why it cannot be used, if it cannot.
Status check_hit(const DentHit& hit);
Status check_dent(const Dent& dent);

} // namespace crumple::dent

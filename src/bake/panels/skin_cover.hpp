// Tells a place that has a panel from an opening with a few things in it.
#pragma once

#include "bake/panels/cutter.hpp"
#include "bake/panels/layout.hpp"

namespace crumple::bake::panels {

// Whether outer skin fills most of the cut's outline, seen from the side that the panel faces.
bool is_covered_by_skin(const Layout& layout, const Cut& cut);

} // namespace crumple::bake::panels

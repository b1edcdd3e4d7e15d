#pragma once

#include "bake/panels/layout.hpp"

namespace crumple::bake::panels {

// Finds the nodes and connected pieces that are shaped and placed like panels. A fitting name or a door animation
// loosens the test of shape, but never replaces it.
void find_modelled_parts(Body& body, const Layout& layout, const FaceTree& tree);

// Gives each modelled part the separate glass, lamps and trim that lie on it.
void attach_carried_pieces(Body& body, const FaceTree& tree);

} // namespace crumple::bake::panels

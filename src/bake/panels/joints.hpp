#pragma once

#include "bake/panels/layout.hpp"

namespace crumple::bake::panels {

// Gives every part the joints and the mass that it lacks. Marker nodes replace the guessed joints of their kind.
void fit_joints(Body& body, const Layout& layout, const FaceTree& tree);

// Makes a socket of each `socket` node, and of each named empty node on the car.
void find_sockets(Body& body, const FaceTree& tree);

} // namespace crumple::bake::panels

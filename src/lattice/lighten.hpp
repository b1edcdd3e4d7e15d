#pragma once

#include "lattice/structure.hpp"

namespace crumple::lattice {

// Takes a mass at a point of the undamaged car out of the structure. The loss is spread over all nodes, so that the
// total and the centre of mass come out right and no node is left too light. Links keep their strength, and their
// stiffness follows their nodes' mass, as stability demands.
void lighten(Structure& structure, float mass_kg, Vec3 at_m);

} // namespace crumple::lattice

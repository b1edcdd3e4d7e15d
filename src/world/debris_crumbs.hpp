// What a hit breaks off the bumpers, grille, lamps and trim.
#pragma once

#include "world/contacts.hpp"

#include <crumple/lattice_model.hpp>

namespace crumple {

// The hit's energy, times the share by which what it struck gives way at that severity.
float breaking_energy_j(Region struck, float energy_j, float toughness = 1);

void shed_crumbs(WorldState& world, const Hit& hit);

} // namespace crumple

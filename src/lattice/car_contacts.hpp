#pragma once

#include "lattice/surface.hpp"

namespace crumple::lattice {

// Whether the car is bent past a right angle, so that it may meet itself.
bool is_folded_double(const Lattice& lattice);

// Appends contacts of one car's nodes with another's volume. A node is only ever pushed out of that volume, through
// the nearest face, so there is no wrong side for it to be caught on. The two may be one car.
void find_car_contacts(Surface& car, Surface& other, float reach_m, std::vector<Contact>& contacts);

} // namespace crumple::lattice

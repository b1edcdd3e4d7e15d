// One car's share of the tick's contacts and hits, without a search through every other car's.
#pragma once

#include "world/contacts.hpp"

namespace crumple {

// Call it after adding to the world's lists, and before anything asks.
void sort_by_car(WorldState& world);

// In the order of the world's lists. Only for use within a tick.
std::span<const CarContact* const> contacts_of(const WorldState& world, const Car& car);
std::span<const Hit* const> hits_of(const WorldState& world, const Car& car);

} // namespace crumple

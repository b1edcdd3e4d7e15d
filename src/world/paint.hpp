// Marks in the paint: which hits and scrapes make them, and the maps that they go into.
#pragma once

#include "world/system.hpp"

namespace crumple {

struct CarPaint;
struct WorldPaint;

extern const System paint_system;

// Clears the marks of one part. `paint_system.reset_car` clears the whole car's.
void respray_part(WorldState& world, Car& car, int part);

} // namespace crumple

// The one system that owns all small debris. Cars only ask it to emit.
#pragma once

#include "world/system.hpp"

namespace crumple {

struct WorldDebris;

extern const System debris_system;

// Where something is thrown from, in the world.
struct Emission {
    Vec3 point_m{0};
    Vec3 outward{0, 1, 0};
    Vec3 velocity_mps{0}; // of the car there
};

// For one broken joint.
void emit_fasteners(WorldState& world, const Emission& from);
// For one tick of a scrape. `severity` is from 0 to 1, and `slide_mps` is the car's motion over the other surface.
void emit_scrapings(WorldState& world, const Emission& from, Vec3 slide_mps, float severity, Vec3 paint_colour);

} // namespace crumple

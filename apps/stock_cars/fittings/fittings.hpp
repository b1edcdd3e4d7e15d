// Everything that is fixed to the bodywork, or hidden inside it.
#pragma once

#include "body/body.hpp"

namespace crumple::stock {

// Lamps' lights, grille bars, badges, number plates and their sockets.
void add_fascias(Assembly& car, const Body& body);
// Mirrors, handles, wipers and the like.
void add_exterior_trim(Assembly& car, const Body& body);
// Wheels, brakes and wheel wells.
void add_wheels(Assembly& car, const Surface& surface);
// Seats, dashboard, bulkheads and the load space.
void add_interior(Assembly& car, const Surface& surface);
// The posts, rails and beams that show when a panel is lost.
void add_frame(Assembly& car, const Surface& surface);
// What a car on its roof shows: rails, axles, tank and exhaust.
void add_underbody(Assembly& car, const Surface& surface);
void add_engine_bay(Assembly& car, const Surface& surface);

// How far inside the skin everything hidden stays, so that none of it shows through a shallow dent.
inline constexpr float clearance_m = 0.036F;
// Pushes in any vertex that lies closer to the skin than that.
Mesh tucked_inside(const Surface& surface, Mesh mesh);
// A wall across the left half of the car, through `profile` in side view, reaching out to the inner panels.
Mesh partition(const Surface& surface, const std::vector<Vec2>& profile);

} // namespace crumple::stock

#include "world/debris.hpp"

#include "world/world_state.hpp"

namespace crumple {

const System debris_system{};

void emit_fasteners(WorldState& /*world*/, const Emission& /*from*/) {}
void emit_scrapings(WorldState& /*world*/, const Emission& /*from*/, Vec3 /*slide_mps*/, float /*severity*/,
                    Vec3 /*paint_colour*/) {}

} // namespace crumple

#include "world/systems.hpp"

#include "world/debris.hpp"
#include "world/dents.hpp"
#include "world/glass.hpp"
#include "world/hand_hits.hpp"
#include "world/paint.hpp"
#include "world/parts.hpp"
#include "world/repairs.hpp"
#include "world/swaps.hpp"
#include "world/terrain.hpp"
#include "world/zones.hpp"

#include <array>

namespace crumple {

std::span<const System* const> systems() {
    // Shapes change first, since joints and glass answer to them. Debris comes last, when all have asked for some.
    static constexpr std::array in_order = {&hand_hit_system, &zone_system,  &dent_system,  &swap_system,
                                            &repair_system,   &part_system,  &glass_system, &paint_system,
                                            &terrain_system,  &debris_system};
    return in_order;
}

} // namespace crumple

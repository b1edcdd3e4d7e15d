// Moving the origin of a large world, so that the action stays near it. See docs/conventions.md.
#pragma once

#include <crumple/world.hpp>

namespace crumple {

enum class MovedBodies : std::uint8_t {
    by_crumple, // every body that the host can find, the game's included
    by_game,    // the game has just moved every body itself, Crumple's included
};

// Between ticks. What was at `new_origin_m` is then at zero. Nothing is damaged, stopped or woken.
Status shift_origin(World& world, Vec3 new_origin_m, MovedBodies bodies = MovedBodies::by_crumple);

} // namespace crumple

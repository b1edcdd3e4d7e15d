// Keeps loose parts and wheels out of roads and walls, where the host alone would not. `approaches` are the piece's
// own.
#pragma once

#include <crumple/host.hpp>

namespace crumple {

struct WorldState;

// A host may rest a hull on the face that best fits the ground, and overlook a sharp tip that is swinging into it.
void lift_sunken_piece(Host& host, BodyId piece, std::span<const Approach> approaches);

// A real panel or tyre would be crushed flat under a car. A rigid one would be pressed into the ground instead, so it
// stops colliding with that car.
void give_way_if_flattened(WorldState& world, BodyId piece, std::span<const Approach> approaches);

} // namespace crumple

// One of the server's cars in a client's world. It is invulnerable there, so that nothing the client's own physics
// does to it, corrections included, can damage it.
#pragma once

#include "net/messages.hpp"
#include "net/prediction.hpp"

#include <crumple/paint_map.hpp>

namespace crumple::net {

struct CarReplica {
    // Reads the facets that have changed, and returns which. Throws Failure, as does `apply`.
    std::bitset<facet_count> read(Archive& archive);
    void apply(World& world, std::bitset<facet_count> changed);
    // After each step: swings open parts towards where the server has them.
    void ease_parts(Car& car, float dt_s);

    CarId local;
    std::array<Bytes, facet_count> facets;
    DamageMode mode = DamageMode::full; // on the server
    SharedPaintMap paint;
    std::map<int, Pose> part_aims;
    std::map<Piece, Prediction> predictions;
};

// What the damage behind one of the server's events would have thrown. The event has this world's ids.
void throw_debris(WorldState& world, Car& car, const Event& event);

} // namespace crumple::net

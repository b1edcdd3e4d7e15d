// The slabs and lengths of curb that a crater throws.
#pragma once

#include "ground/craters.hpp"

namespace crumple::ground {

struct Thrown {
    RubblePiece piece;
    Vec3 velocity_mps{0};
    Vec3 spin_radps{0};
};

// From the ground as it is before the crater is dug. Pavement under a part of the ring yields a part of `most`.
std::vector<Thrown> cut_slabs(const TerrainGround& ground, const Crater& crater, int most);
// Once it is dug: drops slabs that would start inside a curb, puts the broken stones first, and sets all just clear of
// the new ground.
void finish_rubble(std::vector<Thrown>& rubble, const TerrainGround& ground, const Crater& crater, const Dig& dug);

ConvexHull hull_of(const RubblePiece& piece);
float mass_kg(const RubblePiece& piece);

} // namespace crumple::ground

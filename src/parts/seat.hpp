// A seated part is drawn where the body carries it, but it has a shape of its own that it would rather keep. The
// difference between the two is what strains its joints.
#pragma once

#include "parts/geometry.hpp"
#include "parts/joints.hpp"

namespace crumple::parts {

struct Seat {
    // Takes the body's shape as its own, with no strain.
    void settle(const Geometry& geometry, std::span<const Vec3> nodes_m);

    // Writes the gap at each joint, from the part's anchor to the body's. Then the part crumples towards the body's
    // shape wherever a gap is past `give_m`, so that the harm to a joint follows how far the body was distorted and
    // not how quickly. Returns whether there is more crumpling to come.
    bool strain(const Geometry& geometry, std::span<const Vec3> nodes_m, std::span<const JointState> joints,
                float give_m, float dt_s, std::span<Vec3> gaps_m);

    std::vector<Vec3> own_m;   // each probe where the part would have it, then how far each bracket has bent
    Quat rotation{1, 0, 0, 0}; // of the part as a whole, in the car's frame
};

} // namespace crumple::parts

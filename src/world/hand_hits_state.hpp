// Hits that the game has made since the last tick.
#pragma once

#include "world/crush_by_energy.hpp"

namespace crumple {

struct HandHits {
    // In the frame of the part that is hit, so that it lands in the same place however the car moves meanwhile.
    struct Waiting {
        CarId car;
        int part = -1; // one that is off its seat, or -1
        Blow blow;
        Vec3 slide{0}; // the way that a glancing hit drags
        float shear = 0;
    };
    std::vector<Waiting> waiting;
};

} // namespace crumple

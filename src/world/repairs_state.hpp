// The repairs that are under way on a car.
#pragma once

#include <crumple/repair.hpp>

namespace crumple {

struct CarRepairs {
    struct Straightening {
        StraightenDef def;
        float done = 0; // from 0 to 1
    };
    std::vector<Straightening> under_way;
};

} // namespace crumple

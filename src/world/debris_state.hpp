// The running state of a world's debris.
#pragma once

#include "debris/field.hpp"

#include <crumple/world.hpp>

namespace crumple {

struct WorldDebris {
    struct Footing {
        BodyId body;
        Pose pose;
    };

    explicit WorldDebris(const WorldDef& def) : field(static_cast<debris::Tier>(def.detail), def.seed) {
        footings.reserve(debris::usual_supports);
    }

    debris::Field field;
    std::vector<Footing> footings; // where the bodies that pieces lie on were in the last tick
};

} // namespace crumple

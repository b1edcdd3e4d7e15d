#include "world/hand_hits.hpp"

#include "world/world_state.hpp"

#include <crumple/hits.hpp>

namespace crumple {

const System hand_hit_system{};

Status apply_hit(World& /*world*/, CarId /*car*/, const HitDef& /*hit*/) {
    return {};
}

} // namespace crumple

#include "world/zones.hpp"

#include "world/world_state.hpp"

namespace crumple {

const System zone_system{};

float zone_softness(const Car& /*car*/, Vec3 /*undamaged_m*/) {
    return 1;
}

bool has_damage_zones(const Car& /*car*/) {
    return false;
}

} // namespace crumple

// Hits that the game makes itself, for bullets and blasts. They work on every damage model.
#pragma once

#include <crumple/world.hpp>

namespace crumple {

struct HitDef {
    Vec3 point_m{0};               // in the world
    std::optional<Vec3> direction; // in the world; it is made to point inward, and unset aims at the car's centre
    float energy_j = 3000;
    float shear = 0;       // 0 straight on, 1 fully glancing
    float radius_m = 0.3F; // of what strikes: small for a bullet, a metre or more for a blast
};

// The damage is done in the next tick. It does not push the car: `World::add_force` does that.
Status apply_hit(World& world, CarId car, const HitDef& hit);

} // namespace crumple

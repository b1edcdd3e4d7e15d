// Hits that the game makes itself, for bullets and blasts. They work on every damage model. See docs/repair.md.
#pragma once

#include <crumple/world.hpp>

namespace crumple {

inline constexpr float greatest_hit_energy_j = 1e8F;
// Anything of this radius or more strikes as a flat wall does.
inline constexpr float flat_hit_radius_m = 10;

struct HitDef {
    Vec3 point_m{0};               // in the world; it is moved onto the nearest bodywork, open and loose parts included
    std::optional<Vec3> direction; // in the world; it is made to point inward, and unset aims at the car's centre
    float energy_j = 3000;
    float shear = 0;       // 0 straight on, 1 fully glancing
    float radius_m = 0.3F; // of what strikes: small for a bullet, a metre or more for a blast
};

// The damage is done in the next tick. It does not push the car: `World::add_force` does that.
// A point that is more than 5 m plus the hit's radius from the car is refused.
Status apply_hit(World& world, CarId car, const HitDef& hit);

} // namespace crumple

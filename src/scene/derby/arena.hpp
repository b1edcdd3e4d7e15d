#pragma once

#include <crumple/derby.hpp>

namespace crumple::scene {

inline constexpr float least_area_per_car_m2 = 60;
inline constexpr float most_area_per_car_m2 = 1000;
inline constexpr float most_props_per_car = 2;
inline constexpr float longest_countdown_s = 60;

Status check_derby(const DerbyDef& def);
// Adds the wall, the props, the cars and the rules to a scene that has ground at y = 0 and no cars yet.
Status add_derby(Scene& scene, const DerbyDef& def);

// A loose, upright figure of a person's size and mass. `feet` is on the ground.
SceneProp pedestrian(const Pose& feet);

} // namespace crumple::scene

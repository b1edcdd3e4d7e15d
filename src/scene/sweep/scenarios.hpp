// Lays out the cars and props of one crash.
#pragma once

#include "scene/sweep/plan.hpp"

#include <crumple/scene.hpp>

namespace crumple::sweep {

// A box that nothing may enter, in the frame of one of the scene's props. A wall's includes all that is behind it.
struct Solid {
    int prop = 0;
    Bounds bounds_m;
};

struct Staging {
    std::vector<SceneProp> props; // the ground first
    std::vector<CarDef> cars;     // the crash's own car first
    std::vector<int> models;      // of each car, in SweepDef::cars
    std::vector<Solid> solids;
    std::optional<Vec3> pole_foot_m;
    float press_s = 0; // the last prop is a press, which stops after this long
};

Staging stage_crash(const SweepDef& def, const Crash& crash);

} // namespace crumple::sweep

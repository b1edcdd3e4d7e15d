// Which of a scene's round things are road wheels, and how the car stands on them.
#pragma once

#include "bake/understand/discs.hpp"

namespace crumple::bake {

// In the file's space.
struct Stance {
    Vec3 up{0, 1, 0};
    Vec3 lengthwise{0, 0, 1}; // forward or backward
};

// Two or more axles that carry a body, or nothing. Spares and steering wheels pair with nothing on the ground.
std::vector<Disc> choose_road_wheels(const Scene& scene, const std::vector<Disc>& discs);

// For wheels that are welded to the body: finds them by the curves on which the model would stand.
std::vector<Disc> find_wheels_by_footprint(Scene& scene);

// A wheel's axis may be zero, for unknown.
Stance stance_on(const Scene& scene, const std::vector<Disc>& wheels);

// The middle of the patches where the wheels touch the ground.
Vec3 ground_centre(const std::vector<Disc>& wheels, Vec3 up);

// Says why a scene in which no wheels were found cannot be baked.
std::string explain_missing_wheels(const Scene& scene);

} // namespace crumple::bake

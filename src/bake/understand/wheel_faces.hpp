#pragma once

#include "bake/understand/discs.hpp"

namespace crumple::bake {

// Gives the faces of each wheel their role, the wheel's number, and whether they spin. Axes point to the car's left.
void mark_wheel_faces(Scene& scene, const std::vector<Disc>& wheels);

// A tyre and a rim for a wheel that the model lacks. Adds their materials to the car if they are not there yet.
void add_plain_wheel(CarModel& car, int wheel);

} // namespace crumple::bake

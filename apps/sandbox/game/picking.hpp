// What lies under the mouse.
#pragma once

#include <crumple/render.hpp>

namespace crumple::sandbox {

struct Ray {
    Vec3 from_m{0};
    Vec3 direction{0, 0, 1};
};

// `place` is measured from the middle of the picture, in picture heights, with +y up.
Ray ray_through(const Camera& camera, Vec2 place);

struct CarPick {
    CarId car;
    int part = 0;
    float distance_m = 0;
    Vec3 undamaged_m{0};
};

// The nearest car's meshes as they are drawn, with their open and loose parts.
std::optional<CarPick> pick_in(const Frame& frame, const Ray& ray);

} // namespace crumple::sandbox

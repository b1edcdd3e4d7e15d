// Finds the round things in a scene: road wheels, but also spares, steering wheels and headlamps.
#pragma once

#include "bake/understand/scene.hpp"

namespace crumple::bake {

struct Disc {
    Vec3 centre{0};
    Vec3 axis{1, 0, 0};
    float radius = 0;
    float width = 0;
    bool dual = false;

    float along(Vec3 point) const { return glm::dot(point - centre, axis); }
    float from_axis(Vec3 point) const { return glm::length(point - centre - axis * along(point)); }
};

// Largest first. Round pieces on one axis, such as a tyre, its rim and its brake, make one disc.
std::vector<Disc> find_discs(const Scene& scene);

// Widens a disc to take in tread blocks, or a tyre made of segments, that lie all round it.
void include_tread(const Scene& scene, Disc& disc);

} // namespace crumple::bake

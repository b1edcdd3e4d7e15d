// Crumple's shapes as Bullet's.
#pragma once

#include "convert.hpp"

#include <crumple/host.hpp>

#include <memory>

namespace example {

// A shape with all that it points to.
struct OwnedShape {
    std::unique_ptr<btTriangleMesh> triangles;
    std::vector<std::unique_ptr<btCollisionShape>> children;
    std::unique_ptr<btCollisionShape> root; // null if the shape is unusable
    // Bullet's bodies sit at their centre of mass, along their principal axes. This is that frame, in Crumple's.
    btTransform centre = btTransform::getIdentity();
    btVector3 inertia_kgm2{0, 0, 0};
};

// No mass for a fixed body.
OwnedShape make_shape(const Shape& shape, float mass_kg);
OwnedShape make_shape(const Collider& collider);

} // namespace example

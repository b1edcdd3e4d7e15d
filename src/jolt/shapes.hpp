#pragma once

#include "jolt/convert.hpp"

#include <Jolt/Physics/Collision/Shape/Shape.h>

#include <crumple/host.hpp>
#include <crumple/result.hpp>

namespace crumple::jolt {

Result<JPH::ShapeRefC> make_shape(const Shape& shape);

// A car's convex hulls, kept so that a new collider builds only those that a dent has changed.
class CarHulls {
public:
    // Null if no hull could be built.
    JPH::ShapeRefC rebuild(const Collider& collider);
    // One from which new CarHulls would build the very same shape. None before the first is built.
    std::optional<Collider> collider() const;

private:
    struct Hull {
        std::vector<Vec3> points_m;
        JPH::ShapeRefC shape;
    };
    std::vector<Hull> hulls_;
    Vec3 centre_m_{0};
};

} // namespace crumple::jolt

// Geometry on the convex pieces of Bullet's shapes. Bullet's own sweeps are too rough for a tyre, and give no normal
// for shapes that already touch.
#pragma once

#include "convert.hpp"

#include <crumple/obstacle_builder.hpp>

#include <functional>
#include <optional>

namespace example {

// A convex shape, or one triangle of a concave one.
struct Leaf {
    const btConvexShape& shape;
    btTransform transform;

    bool is_triangle() const { return shape.getShapeType() == TRIANGLE_SHAPE_PROXYTYPE; }
    Corners corners_m() const;
    // The point that lies farthest in a direction.
    Vec3 support_m(Vec3 direction) const;
};

// Visits the leaves that may be in the region. Each is valid only during its visit.
void for_each_leaf(const btCollisionShape& shape, const btTransform& transform, const Bounds& region_m,
                   const std::function<void(const Leaf&)>& visit);

struct Touch {
    float fraction = 0;   // of the travel
    Vec3 point_m{0};      // on the fixed leaf
    Vec3 normal{0};       // out of it
    float depth_m = 0;    // of an overlap at the start
    bool is_flat = false; // it is on a face of a box or on a triangle
};

// Where `moving` first comes within `reach_m` of `fixed`. A triangle is met only from its front.
std::optional<Touch> sweep(const Leaf& moving, Vec3 travel_m, const Leaf& fixed, float reach_m);

// Adds the leaves in the region to the builder's current body.
void describe_shape(const btCollisionShape& shape, const btTransform& transform, const Bounds& region_m,
                    ObstacleBuilder& builder);

} // namespace example

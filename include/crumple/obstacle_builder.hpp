// Helps a Host to turn its engine's shapes into Obstacles. See docs/own-engine.md.
#pragma once

#include <crumple/obstacles.hpp>

#include <span>

namespace crumple {

// Counter-clockwise, seen from outside.
using Corners = std::array<Vec3, 3>;

// Every point is relative to the origin of the query.
class ObstacleBuilder {
public:
    // Clears `found`, which must outlive the builder.
    explicit ObstacleBuilder(Obstacles& found);

    // The shapes that follow are this body's. Sharp edges outside `reach_m` are left out.
    void begin_body(const Obstacles::Body& body, const Bounds& reach_m);

    void add_box(const Pose& pose, Vec3 half_size_m);
    // Along the pose's Y, between the centres of its round ends. With no length it is a ball.
    void add_capsule(const Pose& pose, float half_length_m, float radius_m);
    // All the faces of a convex solid.
    void add_convex(std::span<const Corners> faces_m);
    // The part of a mesh or a height field that is within reach.
    void add_surface(std::span<const Corners> faces_m);

    // Whether a cylinder is so slender that a capsule of the same height should stand for it.
    static bool is_pole(float radius_m, float half_height_m);

private:
    struct HalfEdge {
        Vec3 from_m;
        Vec3 to_m;
        Vec3 normal;
        Vec3 opposite_m;
    };

    int body() const { return static_cast<int>(found_.bodies.size()) - 1; }
    void add_edge(Vec3 from_m, Vec3 to_m);
    void add_sharp_edges(std::span<const Corners> faces_m);

    Obstacles& found_;
    Bounds reach_m_;
    std::vector<HalfEdge> half_edges_;
};

} // namespace crumple

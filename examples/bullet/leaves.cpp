#include "leaves.hpp"

#include <BulletCollision/CollisionShapes/btShapeHull.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <LinearMath/btConvexHullComputer.h>

namespace example {
namespace {

constexpr float flat_cosine = 0.9995F;
constexpr int most_advances = 12;

Bounds in_frame(const Bounds& region_m, const btTransform& frame) {
    btVector3 low;
    btVector3 high;
    btTransformAabb(to_bullet(region_m.low), to_bullet(region_m.high), 0, frame.inverse(), low, high);
    return {from_bullet(low), from_bullet(high)};
}

class TriangleVisitor final : public btTriangleCallback {
public:
    TriangleVisitor(const btTransform& transform, const std::function<void(const Leaf&)>& visit)
        : transform_(transform), visit_(visit) {}

    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
        if ((corners[1] - corners[0]).cross(corners[2] - corners[0]).fuzzyZero()) return;
        btTriangleShape triangle(corners[0], corners[1], corners[2]);
        triangle.setMargin(0);
        visit_({triangle, transform_});
    }

private:
    const btTransform& transform_;
    const std::function<void(const Leaf&)>& visit_;
};

std::optional<Vec3> face_towards(const Leaf& leaf, Vec3 direction) {
    if (leaf.is_triangle()) {
        const auto [a, b, c] = leaf.corners_m();
        return glm::normalize(glm::cross(b - a, c - a));
    }
    if (leaf.shape.getShapeType() != BOX_SHAPE_PROXYTYPE) return std::nullopt;
    const btVector3 local = to_bullet(direction) * leaf.transform.getBasis();
    const int axis = local.closestAxis();
    return from_bullet(leaf.transform.getBasis().getColumn(axis)) * (local[axis] < 0 ? -1.0F : 1.0F);
}

// Conservative advancement: the mover can safely close the gap along the normal between the nearest points.
std::optional<Touch> advance(Leaf moving, Vec3 travel_m, const Leaf& fixed, float reach_m) {
    const btVector3 start_m = moving.transform.getOrigin();
    Touch touch;
    for (int attempt = 0; attempt < most_advances; ++attempt) {
        btVoronoiSimplexSolver simplex;
        btGjkEpaPenetrationDepthSolver penetration;
        btGjkPairDetector::ClosestPointInput input;
        input.m_transformA = moving.transform;
        input.m_transformB = fixed.transform;
        btPointCollector nearest;
        btGjkPairDetector(&moving.shape, &fixed.shape, &simplex, &penetration)
            .getClosestPoints(input, nearest, nullptr);
        if (!nearest.m_hasResult) return attempt > 0 ? std::optional(touch) : std::nullopt;
        touch.point_m = from_bullet(nearest.m_pointInWorld);
        touch.normal = from_bullet(nearest.m_normalOnBInWorld);
        if (attempt == 0) touch.depth_m = std::max(-nearest.m_distance, 0.0F);
        if (nearest.m_distance <= reach_m) return touch;
        const float closing_m = -glm::dot(travel_m, touch.normal);
        if ((1 - touch.fraction) * closing_m < nearest.m_distance - reach_m) return std::nullopt;
        // It stops a little short, because shapes that touch exactly have no normal between them.
        touch.fraction = std::min(touch.fraction + (nearest.m_distance - 0.8F * reach_m) / closing_m, 1.0F);
        moving.transform.setOrigin(start_m + to_bullet(travel_m * touch.fraction));
    }
    return std::nullopt;
}

// Single precision cannot find the nearest point of a box as large as a level, so only the part in reach is used.
std::optional<Touch> advance_to_box(const Leaf& moving, Vec3 travel_m, const Leaf& box, float reach_m) {
    constexpr float spare_m = 0.5F;
    const Bounds near_m =
        in_frame(swept(bounds_of(moving.shape, moving.transform), travel_m).grown(reach_m + spare_m), box.transform);
    const Vec3 half_m = from_bullet(static_cast<const btBoxShape&>(box.shape).getHalfExtentsWithMargin());
    const Bounds part_m{glm::max(near_m.low, -half_m), glm::min(near_m.high, half_m)};
    if (glm::any(glm::greaterThan(part_m.low, part_m.high))) return std::nullopt;
    btBoxShape part(to_bullet(0.5F * part_m.size()));
    part.setMargin(0);
    return advance(moving, travel_m, {part, box.transform * to_bullet(Pose{part_m.centre()})}, reach_m);
}

std::vector<Corners> faces_of(const Leaf& leaf) {
    std::vector<Vec3> points_m;
    const auto add = [&](const btVector3& point_m) { points_m.push_back(from_bullet(leaf.transform * point_m)); };
    if (leaf.shape.isPolyhedral()) {
        const auto& solid = static_cast<const btPolyhedralConvexShape&>(leaf.shape);
        for (int vertex = 0; vertex < solid.getNumVertices(); ++vertex) {
            btVector3 point_m;
            solid.getVertex(vertex, point_m);
            add(point_m);
        }
    } else {
        btShapeHull rounded(&leaf.shape);
        rounded.buildHull(0);
        for (int vertex = 0; vertex < rounded.numVertices(); ++vertex) add(rounded.getVertexPointer()[vertex]);
    }
    if (points_m.empty()) return {};
    btConvexHullComputer hull;
    hull.compute(&points_m[0].x, sizeof(Vec3), static_cast<int>(points_m.size()), 0, 0);
    std::vector<Corners> faces_m;
    for (int face = 0; face < hull.faces.size(); ++face) {
        const btConvexHullComputer::Edge* edge = &hull.edges[hull.faces[face]];
        const int first = edge->getSourceVertex();
        for (edge = edge->getNextEdgeOfFace(); edge->getTargetVertex() != first; edge = edge->getNextEdgeOfFace()) {
            faces_m.push_back({from_bullet(hull.vertices[first]), from_bullet(hull.vertices[edge->getSourceVertex()]),
                               from_bullet(hull.vertices[edge->getTargetVertex()])});
        }
    }
    return faces_m;
}

} // namespace

Corners Leaf::corners_m() const {
    const btVector3* corners = static_cast<const btTriangleShape&>(shape).m_vertices1;
    return {from_bullet(transform * corners[0]), from_bullet(transform * corners[1]),
            from_bullet(transform * corners[2])};
}

Vec3 Leaf::support_m(Vec3 direction) const {
    return from_bullet(transform * shape.localGetSupportingVertex(to_bullet(direction) * transform.getBasis()));
}

void for_each_leaf(const btCollisionShape& shape, const btTransform& transform, const Bounds& region_m,
                   const std::function<void(const Leaf&)>& visit) {
    if (!bounds_of(shape, transform).overlaps(region_m)) return;
    if (shape.isCompound()) {
        const auto& compound = static_cast<const btCompoundShape&>(shape);
        for (int child = 0; child < compound.getNumChildShapes(); ++child)
            for_each_leaf(*compound.getChildShape(child), transform * compound.getChildTransform(child), region_m,
                          visit);
    } else if (shape.isConvex()) {
        visit({static_cast<const btConvexShape&>(shape), transform});
    } else if (shape.isConcave()) {
        const Bounds local_m = in_frame(region_m, transform);
        TriangleVisitor visitor(transform, visit);
        static_cast<const btConcaveShape&>(shape).processAllTriangles(&visitor, to_bullet(local_m.low),
                                                                      to_bullet(local_m.high));
    }
}

std::optional<Touch> sweep(const Leaf& moving, Vec3 travel_m, const Leaf& fixed, float reach_m) {
    std::optional<Touch> touch = fixed.shape.getShapeType() == BOX_SHAPE_PROXYTYPE
                                     ? advance_to_box(moving, travel_m, fixed, reach_m)
                                     : advance(moving, travel_m, fixed, reach_m);
    const std::optional<Vec3> face = touch ? face_towards(fixed, touch->normal) : std::nullopt;
    if (!face) return touch;
    const float cosine = glm::dot(*face, touch->normal);
    if (cosine <= 0) return std::nullopt;
    touch->is_flat = cosine > flat_cosine;
    if (touch->is_flat) touch->normal = *face;
    return touch;
}

void describe_shape(const btCollisionShape& shape, const btTransform& transform, const Bounds& region_m,
                    ObstacleBuilder& builder) {
    std::vector<Corners> surface_m;
    for_each_leaf(shape, transform, region_m, [&](const Leaf& leaf) {
        const Pose pose = from_bullet(leaf.transform);
        const int type = leaf.shape.getShapeType();
        const Vec3 half_m = 0.5F * bounds_of(leaf.shape, btTransform::getIdentity()).size();
        const bool is_round =
            type == SPHERE_SHAPE_PROXYTYPE || (type == CAPSULE_SHAPE_PROXYTYPE && half_m.y > half_m.x) ||
            (type == CYLINDER_SHAPE_PROXYTYPE && half_m.x == half_m.z && ObstacleBuilder::is_pole(half_m.x, half_m.y));
        if (leaf.is_triangle()) {
            surface_m.push_back(leaf.corners_m());
        } else if (type == BOX_SHAPE_PROXYTYPE) {
            builder.add_box(pose, half_m);
        } else if (is_round) {
            builder.add_capsule(pose, half_m.y - half_m.x, half_m.x);
        } else {
            builder.add_convex(faces_of(leaf));
        }
    });
    builder.add_surface(surface_m);
}

} // namespace example

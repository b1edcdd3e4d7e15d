#include "lattice/obstacle_shape.hpp"

#include "core/geometry.hpp"

namespace crumple::lattice {
namespace {

template <class Primitive>
void sort_by_body(std::vector<Primitive>& primitives) {
    if (!std::ranges::is_sorted(primitives, {}, &Primitive::body))
        std::ranges::stable_sort(primitives, {}, &Primitive::body);
}

template <class Primitive>
std::span<Primitive> primitives_of(std::vector<Primitive>& primitives, int body) {
    const auto found = std::ranges::equal_range(primitives, body, {}, &Primitive::body);
    return {found.begin(), found.end()};
}

// Whether the car is wholly behind all the planes but those that are parallel to `face`.
bool is_only_face(Vec3 face, std::span<const Obstacles::Plane> planes, const TurnedBox& car) {
    constexpr float parallel_cosine = 0.99999F;
    return std::ranges::all_of(planes, [&](const Obstacles::Plane& plane) {
        return std::abs(glm::dot(plane.normal, face)) > parallel_cosine ||
               -car.least_height_m(-plane.normal) < plane.offset_m;
    });
}

} // namespace

Clearance ObstacleShape::clearance_from(const TurnedBox& car) const {
    if (!triangles.empty()) return {};
    Clearance clearance{infinity};
    Vec3 outermost(0);
    for (const Obstacles::Convex& convex : convexes) {
        float gap_m = -infinity;
        for (const Obstacles::Plane& plane : planes_of(convex)) {
            const float height_m = car.least_height_m(plane.normal) - plane.offset_m;
            if (height_m > gap_m) outermost = plane.normal;
            gap_m = std::max(gap_m, height_m);
        }
        clearance.gap_m = std::min(clearance.gap_m, gap_m);
    }
    for (const Obstacles::Rod& rod : rods) {
        // A sharp edge is part of a solid.
        if (rod.radius_m == 0 && !convexes.empty()) continue;
        clearance.gap_m = std::min(clearance.gap_m, car.gap_m(car.around_m(rod.from_m, rod.to_m)) - rod.radius_m);
    }
    if (convexes.size() == 1 && rods.empty() && is_only_face(outermost, planes_of(convexes[0]), car))
        clearance.face = outermost;
    return clearance;
}

void ObstacleShape::catch_up(ObstacleMotion& motion) const {
    if (motion.shift_m == Vec3(0) && motion.turn_rad == Vec3(0)) return;
    const Mat3 turn = glm::mat3_cast(small_rotation(motion.turn_rad));
    const Vec3 from_m = motion.body.centre_of_mass_m;
    const Vec3 to_m = from_m + motion.shift_m;
    const auto carry = [&](Vec3& point_m) { point_m = to_m + turn * (point_m - from_m); };
    for (const Obstacles::Convex& convex : convexes) {
        for (Obstacles::Plane& plane : planes_of(convex)) {
            const float out_m = plane.offset_m - glm::dot(plane.normal, from_m);
            plane.normal = turn * plane.normal;
            plane.offset_m = out_m + glm::dot(plane.normal, to_m);
        }
    }
    for (Obstacles::Triangle& triangle : triangles) std::ranges::for_each(triangle.corners_m, carry);
    for (Obstacles::Rod& rod : rods) {
        carry(rod.from_m);
        carry(rod.to_m);
    }
    motion.body.centre_of_mass_m = to_m;
    motion.shift_m = motion.turn_rad = Vec3(0);
}

void sort_into_shapes(Obstacles& obstacles, std::vector<ObstacleShape>& shapes) {
    sort_by_body(obstacles.convexes);
    sort_by_body(obstacles.triangles);
    sort_by_body(obstacles.rods);
    shapes.clear();
    for (int body = 0; body < std::ssize(obstacles.bodies); ++body) {
        ObstacleShape& shape = shapes.emplace_back(
            ObstacleShape{obstacles.planes, primitives_of(obstacles.convexes, body),
                          primitives_of(obstacles.triangles, body), primitives_of(obstacles.rods, body)});
        if (shape.rods.empty() || !shape.triangles.empty()) continue;
        const Vec3 centre_m = obstacles.bodies[body].centre_of_mass_m;
        shape.radius_m = 0;
        for (const Obstacles::Rod& rod : shape.rods) {
            const float squared = std::max(length_squared(rod.from_m - centre_m), length_squared(rod.to_m - centre_m));
            shape.radius_m = std::max(shape.radius_m, std::sqrt(squared) + rod.radius_m);
        }
    }
}

} // namespace crumple::lattice

// The geometry of rectangles on the map, and walks over the grid near them.
#pragma once

#include <crumple/terrain.hpp>

#include <algorithm>

namespace crumple::ground {

inline Vec2 on_map(Vec3 point_m) {
    return {point_m.x, point_m.z};
}

// Both ends are included.
template <class Visit>
void for_each_in(glm::ivec2 low, glm::ivec2 high, const Visit& visit) {
    for (int z = low.y; z <= high.y; ++z) {
        for (int x = low.x; x <= high.x; ++x) visit(glm::ivec2(x, z));
    }
}

struct Rectangle {
    // Grown by the margins at its ends and its sides.
    explicit Rectangle(const Strip& strip, Vec2 margins_m = Vec2(0))
        : centre_m(0.5F * (strip.from_m + strip.to_m)),
          along(glm::normalize(strip.to_m - strip.from_m)),
          half_m(0.5F * Vec2(glm::distance(strip.from_m, strip.to_m), strip.width_m) + margins_m) {}

    Vec2 across() const { return {-along.y, along.x}; }
    Vec2 turned(Vec2 vector) const { return {glm::dot(vector, along), glm::dot(vector, across())}; }

    // Negative inside.
    float distance_m(Vec2 at_m) const {
        const Vec2 beyond_m = glm::abs(turned(at_m - centre_m)) - half_m;
        return glm::length(glm::max(beyond_m, 0.0F)) + std::min(std::max(beyond_m.x, beyond_m.y), 0.0F);
    }

    // The distances along a line between which it is inside. The second is the lesser if it never is.
    Vec2 crossing_m(Vec2 from_m, Vec2 direction) const {
        const Vec2 start_m = turned(from_m - centre_m);
        const Vec2 rate = turned(direction);
        Vec2 span_m(-infinity, infinity);
        for (int axis = 0; axis < 2; ++axis) {
            if (std::abs(rate[axis]) < 1e-6F) {
                if (std::abs(start_m[axis]) > half_m[axis]) return {infinity, -infinity};
                continue;
            }
            const Vec2 ends_m = (Vec2(-half_m[axis], half_m[axis]) - start_m[axis]) / rate[axis];
            span_m = {std::max(span_m.x, std::min(ends_m.x, ends_m.y)),
                      std::min(span_m.y, std::max(ends_m.x, ends_m.y))};
        }
        return span_m;
    }

    Vec2 centre_m;
    Vec2 along;
    Vec2 half_m;
};

// Visits the first cell of each tile that comes within `margin_m` of the rectangle.
template <class Visit>
void for_tiles_near(const TerrainPlan& plan, const Rectangle& rectangle, float margin_m, const Visit& visit) {
    const Vec2 half_m = rectangle.half_m + margin_m;
    const Vec2 lean = glm::abs(rectangle.along);
    const Vec2 extent_m = lean * half_m.x + Vec2(lean.y, lean.x) * half_m.y;
    const glm::ivec2 low = glm::max(plan.cell_at(rectangle.centre_m - extent_m) / tile_cells, 0);
    const glm::ivec2 high = glm::min(plan.cell_at(rectangle.centre_m + extent_m) / tile_cells, plan.tiles - 1);
    for_each_in(low, high, [&](glm::ivec2 tile) {
        const Vec2 middle_m = plan.place_m(tile * tile_cells + tile_cells / 2);
        const Vec2 beyond_m = glm::abs(rectangle.turned(middle_m - rectangle.centre_m)) - half_m;
        if (std::max(beyond_m.x, beyond_m.y) <= 0.5F * tile_m * (lean.x + lean.y)) visit(tile * tile_cells);
    });
}

} // namespace crumple::ground

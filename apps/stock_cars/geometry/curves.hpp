// The flat curves from which a car is drawn.
#pragma once

#include <crumple/math.hpp>

#include <initializer_list>
#include <vector>

namespace crumple::stock {

// y as a function of x: a natural cubic spline, whose unbroken curvature keeps reflections smooth.
// It runs on straight beyond its ends.
class Curve {
public:
    Curve(std::initializer_list<Vec2> knots); // at least two, in any order
    float operator()(float x) const;

private:
    std::vector<Vec2> knots_;
    std::vector<float> second_derivatives_;
};

struct Corner {
    float u = 0;
    float v = 0;
    float rounding_m = 0; // how far along each side the rounding starts
};

// The points of a line through `corners`, with each corner rounded.
std::vector<Vec2> rounded_path(const std::vector<Corner>& corners, bool closed);

// A closed shape with rounded corners.
class Outline {
public:
    Outline() = default;
    Outline(std::initializer_list<Corner> corners) : points_(rounded_path(corners, true)) {}

    bool empty() const { return points_.empty(); }
    const std::vector<Vec2>& points() const { return points_; }
    Vec2 centre() const;
    // Negative inside.
    float distance(Vec2 point) const;

private:
    std::vector<Vec2> points_;
};

float distance_to_segment(Vec2 point, Vec2 from, Vec2 to);

// How far apart two distances may be, as a multiple of the radius, and still be blended by rounded_max.
inline constexpr float blend_reach = 1.75F;

// The intersection of two solids given by signed distances, with a fillet of about `radius_m`.
inline float rounded_max(float a, float b, float radius_m) {
    const float reach = blend_reach * radius_m;
    const float overlap = glm::max(reach - glm::abs(a - b), 0.0F) / reach;
    return glm::max(a, b) + overlap * overlap * overlap * reach / 6;
}

} // namespace crumple::stock

#include "geometry/curves.hpp"

#include <algorithm>

namespace crumple::stock {

Curve::Curve(std::initializer_list<Vec2> knots) : knots_(knots), second_derivatives_(knots.size(), 0) {
    std::ranges::sort(knots_, {}, [](Vec2 knot) { return knot.x; });
    // The tridiagonal system, by elimination and back-substitution.
    std::vector<float> upper(knots_.size(), 0);
    for (std::size_t i = 1; i + 1 < knots_.size(); ++i) {
        const Vec2 before = knots_[i] - knots_[i - 1];
        const Vec2 after = knots_[i + 1] - knots_[i];
        const float pivot = 2 * (before.x + after.x) - before.x * upper[i - 1];
        const float bend = 6 * (after.y / after.x - before.y / before.x);
        upper[i] = after.x / pivot;
        second_derivatives_[i] = (bend - before.x * second_derivatives_[i - 1]) / pivot;
    }
    for (std::size_t i = knots_.size() - 2; i > 0; --i) second_derivatives_[i] -= upper[i] * second_derivatives_[i + 1];
}

float Curve::operator()(float x) const {
    std::size_t i = 0;
    while (i + 2 < knots_.size() && x > knots_[i + 1].x) ++i;
    const float span = knots_[i + 1].x - knots_[i].x;
    const float t = (x - knots_[i].x) / span;
    const auto bow = [](float s) { return s < 0 ? -s : s > 1 ? 2 * (s - 1) : s * s * s - s; };
    return glm::mix(knots_[i].y, knots_[i + 1].y, t) +
           (bow(1 - t) * second_derivatives_[i] + bow(t) * second_derivatives_[i + 1]) * span * span / 6;
}

std::vector<Vec2> rounded_path(const std::vector<Corner>& corners, bool closed) {
    const std::size_t count = corners.size();
    const auto at = [&](std::size_t i) { return Vec2(corners[i % count].u, corners[i % count].v); };
    std::vector<Vec2> points;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 corner = at(i);
        const float rounding_m = corners[i].rounding_m;
        if (rounding_m == 0 || (!closed && (i == 0 || i + 1 == count))) {
            points.push_back(corner);
            continue;
        }
        const auto towards = [&](Vec2 neighbour) {
            return glm::mix(corner, neighbour, std::min(0.49F, rounding_m / glm::distance(corner, neighbour)));
        };
        const Vec2 start = towards(at(i + count - 1));
        const Vec2 end = towards(at(i + 1));
        const int steps = closed ? 6 : 3; // open paths become triangles, closed ones only distances
        for (int step = 0; step <= steps; ++step) {
            const float t = float(step) / steps;
            points.push_back(glm::mix(glm::mix(start, corner, t), glm::mix(corner, end, t), t));
        }
    }
    return points;
}

float distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    const float t = glm::clamp(glm::dot(point - from, along) / glm::dot(along, along), 0.0F, 1.0F);
    return glm::distance(point, from + t * along);
}

Vec2 Outline::centre() const {
    Vec2 sum{0};
    for (const Vec2 point : points_) sum += point;
    return sum / float(points_.size());
}

float Outline::distance(Vec2 point) const {
    float nearest = 100; // finite, so that an empty outline still blends with other distances
    bool inside = false;
    for (std::size_t i = 0; i < points_.size(); ++i) {
        const Vec2 from = points_[i == 0 ? points_.size() - 1 : i - 1];
        const Vec2 to = points_[i];
        nearest = std::min(nearest, distance_to_segment(point, from, to));
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < glm::mix(from.x, to.x, (point.y - from.y) / (to.y - from.y))) {
            inside = !inside;
        }
    }
    return inside ? -nearest : nearest;
}

} // namespace crumple::stock

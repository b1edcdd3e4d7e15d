#include "core/trig.hpp"

#include <cmath>
#include <numbers>

namespace crumple::trig {
namespace {

constexpr double half_turn = std::numbers::pi;

float sine(double angle_rad) {
    const double half_turns = std::floor(angle_rad / half_turn + 0.5);
    const double x = angle_rad - half_turns * half_turn;
    const double x2 = x * x;
    constexpr double c3 = -1.0 / 6, c5 = c3 / -20, c7 = c5 / -42, c9 = c7 / -72, c11 = c9 / -110;
    const double series = x * (1 + x2 * (c3 + x2 * (c5 + x2 * (c7 + x2 * (c9 + x2 * c11)))));
    const bool odd = half_turns != 2 * std::floor(half_turns / 2);
    return static_cast<float>(odd ? -series : series);
}

} // namespace

float sin(float angle_rad) {
    return sine(angle_rad);
}

float cos(float angle_rad) {
    return sine(angle_rad + half_turn / 2);
}

float atan(float slope) {
    // Reduces the argument to within tan(pi/8), where the series converges quickly.
    float x = std::abs(slope);
    float base = 0;
    if (x > 2.4142136F) {
        base = pi / 2;
        x = -1 / x;
    } else if (x > 0.41421357F) {
        base = pi / 4;
        x = (x - 1) / (x + 1);
    }
    const float x2 = x * x;
    const float tail = 1.0F / 9 - x2 * (1.0F / 11 - x2 * (1.0F / 13));
    return std::copysign(base + x * (1 - x2 * (1.0F / 3 - x2 * (1.0F / 5 - x2 * (1.0F / 7 - x2 * tail)))), slope);
}

float atan2(float y, float x) {
    if (x == 0) return y == 0 ? 0 : std::copysign(pi / 2, y);
    return x > 0 ? atan(y / x) : atan(y / x) + std::copysign(pi, y);
}

Quat rotation(Vec3 unit_axis, float angle_rad) {
    return {cos(angle_rad / 2), unit_axis * sin(angle_rad / 2)};
}

} // namespace crumple::trig

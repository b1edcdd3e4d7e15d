#pragma once

#include <crumple/math.hpp>

#include <algorithm>

namespace crumple::drive {

inline constexpr float rad_per_deg = pi / 180;
inline constexpr float radps_per_rpm = pi / 30;

inline float square(float value) {
    return value * value;
}

// 0 at `from`, 1 at `to`, and level beyond them.
inline float ramp(float from, float to, float value) {
    return std::clamp((value - from) / (to - from), 0.0F, 1.0F);
}

inline float within(float value, float limit) {
    return std::clamp(value, -limit, limit);
}

inline float move_towards(float value, float target, float step) {
    return std::clamp(target, value - step, value + step);
}

} // namespace crumple::drive

// Trigonometry from +, -, * and / alone, because the C library's differs between platforms in the last bit.
#pragma once

#include <crumple/math.hpp>

namespace crumple::trig {

float sin(float angle_rad);
float cos(float angle_rad);
float atan(float slope);
float atan2(float y, float x);
Quat rotation(Vec3 unit_axis, float angle_rad);

} // namespace crumple::trig

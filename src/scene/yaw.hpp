#pragma once

#include "core/trig.hpp"

namespace crumple {

inline Quat yawed(float angle_rad) {
    return trig::rotation({0, 1, 0}, angle_rad);
}

} // namespace crumple

#pragma once

#include "jolt/physics.hpp"

namespace crumple::jolt {

// See Host::cast_wheel.
class WheelCaster {
public:
    std::optional<WheelHit> cast(Physics& physics, const WheelCast& wheel);
};

} // namespace crumple::jolt

// Units are SI. Axes are glTF's: +Y up, +Z forward, +X to the car's left.
#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <limits>

namespace crumple {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Quat = glm::quat;
using Mat3 = glm::mat3;
using Mat4 = glm::mat4;

inline constexpr float pi = 3.14159265358979F;
inline constexpr float standard_gravity_mps2 = 9.81F;
inline constexpr float kmh_per_mps = 3.6F;
inline constexpr float infinity = std::numeric_limits<float>::infinity();

struct Pose {
    Vec3 position_m{0};
    Quat rotation{1, 0, 0, 0};

    Vec3 to_world(Vec3 local_m) const { return position_m + rotation * local_m; }
    Vec3 to_local(Vec3 world_m) const { return glm::conjugate(rotation) * (world_m - position_m); }
    Pose operator*(const Pose& child) const { return {to_world(child.position_m), rotation * child.rotation}; }
};

// An axis-aligned box, empty until a point is added.
struct Bounds {
    Vec3 low{infinity};
    Vec3 high{-infinity};

    void add(Vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void add(const Bounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    bool empty() const { return low.x > high.x; }
    Vec3 size() const { return high - low; }
    Vec3 centre() const { return 0.5F * (low + high); }
    Bounds grown(float margin) const { return {low - margin, high + margin}; }
    bool contains(Vec3 point) const { return overlaps({point, point}); }
    bool overlaps(const Bounds& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
               low.z <= other.high.z && other.low.z <= high.z;
    }
};

} // namespace crumple

#include <crumple/render.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace crumple {
namespace {

constexpr float framing_fov_rad = 0.42F; // a long lens keeps a car's proportions
constexpr float framing_margin = 1.1F;

// The camera's right, up and backward directions, as columns.
Mat3 camera_axes(Vec3 direction, Vec3 up) {
    constexpr float tiny = 1e-12F;
    const Vec3 back = glm::dot(direction, direction) > tiny ? -glm::normalize(direction) : Vec3(0, 0, 1);
    Vec3 right = glm::cross(up, back);
    if (glm::dot(right, right) < tiny)
        right = glm::cross(std::abs(back.z) < 0.5F ? Vec3(0, 0, 1) : Vec3(0, 1, 0), back);
    right = glm::normalize(right);
    return {right, glm::cross(back, right), back};
}

} // namespace

Mat4 view_projection(const Camera& camera, float aspect) {
    const Mat4 turn(glm::transpose(camera_axes(camera.target_m - camera.position_m, camera.up)));
    return glm::perspective(camera.vertical_fov_rad, aspect, camera.near_m, camera.far_m) *
           glm::translate(turn, -camera.position_m);
}

Camera camera_framing(std::span<const Vec3> points_m, Vec3 direction, float aspect, Vec3 up) {
    if (points_m.empty()) return {};
    const Mat3 axes = camera_axes(direction, up);
    const Vec2 slope = Vec2(aspect, 1) * std::tan(framing_fov_rad / 2) / framing_margin;

    // Slide each of the four sides of the view inwards until it touches a point.
    Vec2 high(-infinity);
    Vec2 low(infinity);
    Bounds extent;
    for (const Vec3 point_m : points_m) {
        const Vec3 seen = (point_m - points_m.front()) * axes;
        high = glm::max(high, Vec2(seen) + slope * seen.z);
        low = glm::min(low, Vec2(seen) - slope * seen.z);
        extent.add(seen);
    }
    const Vec2 needed = (high - low) / (2.0F * slope);
    constexpr float least_distance_m = 1e-3F;
    const float back_m = std::max({needed.x, needed.y, extent.high.z + least_distance_m});
    const Vec2 middle = 0.5F * (high + low);
    const float distance_m = back_m - extent.centre().z;

    Camera camera;
    camera.position_m = points_m.front() + axes * Vec3(middle, back_m);
    camera.target_m = camera.position_m - axes[2] * distance_m;
    camera.up = axes[1];
    camera.vertical_fov_rad = framing_fov_rad;
    camera.near_m = distance_m / 20;
    camera.far_m = distance_m * 500;
    return camera;
}

} // namespace crumple

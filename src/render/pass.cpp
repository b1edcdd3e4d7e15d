#include "render/pass.hpp"

#include <algorithm>

namespace crumple::render {

Mat4 Pass::placement(const Pose& pose) const {
    Mat4 matrix = glm::mat4_cast(pose.rotation);
    matrix[3] = Vec4(pose.position_m - eye_m, 1);
    return matrix;
}

bool Pass::sees(const Pose& pose, const Bounds& local_m) const {
    if (local_m.empty()) return false;
    const Mat4 matrix = to_clip * placement(pose);
    std::array<Vec4, 8> clip{};
    std::ranges::transform(corners(local_m), clip.begin(), [&](Vec3 corner) { return matrix * Vec4(corner, 1); });
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.0F, 1.0F}) {
            if (std::ranges::all_of(clip, [&](Vec4 point) { return side * point[axis] > point.w; })) return false;
        }
    }
    return true;
}

std::array<Vec3, 8> corners(const Bounds& box) {
    std::array<Vec3, 8> all{};
    for (unsigned corner = 0; corner < all.size(); ++corner)
        all[corner] = glm::mix(box.low, box.high, glm::bvec3(corner & 1U, corner & 2U, corner & 4U));
    return all;
}

Bounds enclosing(const Pose& pose, const Bounds& box_m) {
    const Mat3 turn = glm::mat3_cast(pose.rotation);
    const Vec3 half_m = Mat3(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])) * (0.5F * box_m.size());
    const Vec3 centre_m = pose.to_world(box_m.centre());
    return {centre_m - half_m, centre_m + half_m};
}

void begin_blending() {
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
}

void end_blending() {
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

} // namespace crumple::render

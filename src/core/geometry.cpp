#include "core/geometry.hpp"

#include <algorithm>

namespace crumple {
namespace {

float norm_squared(const Mat3& matrix) {
    return length_squared(matrix[0]) + length_squared(matrix[1]) + length_squared(matrix[2]);
}

} // namespace

Quat nearest_rotation(Mat3 matrix, Quat fallback) {
    matrix /= std::sqrt(norm_squared(matrix));
    if (!(glm::determinant(matrix) > 1e-7F)) return fallback;
    // Newton's iteration, scaled so that very uneven stretches converge as quickly as mild ones.
    for (int round = 0; round < 8; ++round) {
        const Mat3 dual = glm::transpose(glm::inverse(matrix));
        const float scale = std::sqrt(std::sqrt(norm_squared(dual) / norm_squared(matrix)));
        const Mat3 error = matrix * scale - dual * (1 / scale);
        matrix = matrix * scale - 0.5F * error;
        if (norm_squared(error) < 1e-6F) break;
    }
    return glm::normalize(glm::quat_cast(matrix));
}

Vec2 closest_on_segments(Vec3 a_from, Vec3 a_to, Vec3 b_from, Vec3 b_to) {
    constexpr float tiny = 1e-12F;
    const Vec3 a = a_to - a_from;
    const Vec3 b = b_to - b_from;
    const Vec3 apart = b_from - a_from;
    const float aa = std::max(length_squared(a), tiny);
    const float bb = std::max(length_squared(b), tiny);
    const float ab = glm::dot(a, b);
    const float skew = aa * bb - ab * ab;
    const auto unit = [](float along) { return std::clamp(along, 0.0F, 1.0F); };
    const bool parallel = skew < 1e-6F * aa * bb;
    const float guess = parallel ? 0.5F : unit((glm::dot(a, apart) * bb - glm::dot(b, apart) * ab) / skew);
    const float along_b = unit((ab * guess - glm::dot(b, apart)) / bb);
    return {unit((ab * along_b + glm::dot(a, apart)) / aa), along_b};
}

} // namespace crumple

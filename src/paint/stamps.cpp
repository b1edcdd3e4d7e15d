#include "paint/stamps.hpp"

#include "core/geometry.hpp"
#include "core/trig.hpp"
#include "paint/common.hpp"

namespace crumple::paint {
namespace {

constexpr float scratch_half_width_m = 0.1F;
constexpr float scratch_half_depth_m = 0.16F;

// The fraction of `number` times a ratio, which is given in 2^-32ths. It stays exact however many marks there are.
float fraction(std::uint32_t number, std::uint32_t ratio) {
    return static_cast<float>(number * ratio >> 8U) * 0x1p-24F;
}

} // namespace

Stamp::Stamp(const PaintMark& of_mark) : mark(of_mark) {
    const Vec3 outward = glm::normalize(mark.outward);
    Vec3 along = unit_across(outward, mark.kind == MarkKind::scrape ? mark.slide : Vec3(0, 1, 0));
    if (mark.kind == MarkKind::scrape) {
        half_size_m = {mark.radius_m, scratch_half_width_m, scratch_half_depth_m};
    } else {
        constexpr std::uint32_t golden_ratio = 0x9E3779B9U; // less one
        constexpr std::uint32_t golden_angle = 0x61C88647U; // in turns
        const float angle_rad = 2 * pi * fraction(mark.variant, golden_angle);
        along = trig::cos(angle_rad) * along + trig::sin(angle_rad) * glm::cross(outward, along);
        half_size_m = Vec3(mark.radius_m);
        // The first lands in the middle of a tile. Whole repeats are added to keep every place above zero.
        shift = 2.5F + 2.0F * Vec2(fraction(mark.variant, golden_ratio), fraction(3 * mark.variant, golden_angle));
    }
    axes = Mat3(along, glm::cross(outward, along), outward);
}

Bounds Stamp::bounds_m() const {
    const Vec3 reach_m(mark.kind == MarkKind::impact ? mark.radius_m : glm::length(half_size_m));
    return {mark.centre_m - reach_m, mark.centre_m + reach_m};
}

bool Stamp::reaches(const Patch& patch) const {
    const Bounds& box_m = patch.bounds_m;
    if (mark.kind == MarkKind::impact) {
        return glm::distance(glm::clamp(mark.centre_m, box_m.low, box_m.high), mark.centre_m) < mark.radius_m;
    }
    for (int axis = 0; axis < 3; ++axis) {
        const float gap_m = std::abs(glm::dot(box_m.centre() - mark.centre_m, axes[axis])) -
                            0.5F * glm::dot(box_m.size(), glm::abs(axes[axis]));
        if (gap_m > half_size_m[axis]) return false;
    }
    // Half, because a normal that is blended from the corners' grows again to unit length.
    const Vec3 facing = glm::max(patch.normals.low * axes[2], patch.normals.high * axes[2]);
    return facing.x + facing.y + facing.z > 0.5F * least_scratch_facing;
}

const Sheet& Stamp::sheet_of(const PaintPatterns& patterns, float texel_m) const {
    if (mark.kind == MarkKind::impact) return patterns.crumple();
    // Rows a little finer than the map's texels keep a groove thin without breaking it up.
    return patterns.scratch(static_cast<int>(mark.variant), 1.3F * 2 * scratch_half_width_m / texel_m);
}

} // namespace crumple::paint

#include "paint/stamps.hpp"

#include "core/geometry.hpp"
#include "core/trig.hpp"
#include "paint/common.hpp"

namespace crumple::paint {
namespace {

constexpr float scratch_half_width_m = 0.1F;
constexpr float scratch_half_depth_m = 0.16F;
// A scratch fades out between these cosines of the angle from the contact's normal.
constexpr float least_facing = 0.4F;
constexpr float full_facing = 0.8F;
constexpr float groove_wall_tilt = 0.9F;
// A dent is also a shallow dish, which is most of what shows of a small one.
constexpr float dish_tilt = 0.7F;
// Triplanar mapping leaves out a plane that a texel faces less than this, as a squared cosine.
constexpr float least_plane_share = 0.2F;

// The fraction of `number` times a ratio, which is given in 2^-32ths. It stays exact however many marks there are.
float fraction(std::uint32_t number, std::uint32_t ratio) {
    return static_cast<float>(number * ratio >> 8U) * 0x1p-24F;
}

template <class Integer>
Vec3 vector_of(const std::array<Integer, 3>& value) {
    return {value[0], value[1], value[2]};
}

// A place on an endless row of mirrored tiles, from 0 to 1, and which way that tile runs. `place` is above zero.
struct Mirrored {
    explicit Mirrored(float place) {
        const float signed_share = place - 2 * static_cast<float>(static_cast<int>(0.5F * place)) - 1;
        share = std::abs(signed_share);
        sign = std::copysign(1.0F, signed_share);
    }

    float share;
    float sign;
};

// `tilt` is in 127ths, `scuff` and `scratch` in 255ths.
void add_wear(PaintTexel& texel, Vec2 tilt, float scuff, float scratch) {
    const auto summed = [](int old, float added) {
        return static_cast<std::uint8_t>(std::clamp(old + static_cast<int>(added + 1024.5F) - 1024, 1, 255));
    };
    const auto rounded = [](float added) { return std::min(static_cast<int>(added + 1024.5F) - 1024, 255); };
    texel = {summed(texel.tilt_u, tilt.x), summed(texel.tilt_v, tilt.y), combined(texel.scuff, rounded(scuff)),
             combined(texel.scratch, rounded(scratch))};
}

} // namespace

Stamp::Stamp(const PaintMark& mark, const PaintPatterns& patterns, float texel_m) : mark_(mark) {
    const Vec3 outward = glm::normalize(mark.outward);
    Vec3 along = unit_across(outward, mark.kind == MarkKind::scrape ? mark.slide : Vec3(0, 1, 0));
    if (mark.kind == MarkKind::scrape) {
        half_size_m_ = {mark.radius_m, scratch_half_width_m, scratch_half_depth_m};
        // Rows a little finer than the map's texels keep a groove thin without breaking it up.
        sheet_ = &patterns.scratch(static_cast<int>(mark.variant), 1.3F * 2 * scratch_half_width_m / texel_m);
    } else {
        constexpr std::uint32_t golden_ratio = 0x9E3779B9U; // less one
        constexpr std::uint32_t golden_angle = 0x61C88647U; // in turns
        const float angle_rad = 2 * pi * fraction(mark.variant, golden_angle);
        along = trig::cos(angle_rad) * along + trig::sin(angle_rad) * glm::cross(outward, along);
        half_size_m_ = Vec3(mark.radius_m);
        // The first lands in the middle of a tile. Two repeats are added to keep every place above zero.
        shift_ = 2.5F + 2.0F * Vec2(fraction(mark.variant, golden_ratio), fraction(3 * mark.variant, golden_angle));
        sheet_ = &patterns.crumple();
    }
    axes_ = Mat3(along, glm::cross(outward, along), outward);
}

Bounds Stamp::bounds_m() const {
    const Vec3 reach_m(mark_.kind == MarkKind::impact ? mark_.radius_m : glm::length(half_size_m_));
    return {mark_.centre_m - reach_m, mark_.centre_m + reach_m};
}

bool Stamp::reaches(const Bounds& box_m) const {
    if (mark_.kind == MarkKind::impact) {
        return glm::distance(glm::clamp(mark_.centre_m, box_m.low, box_m.high), mark_.centre_m) < mark_.radius_m;
    }
    for (int axis = 0; axis < 3; ++axis) {
        const float gap_m = std::abs(glm::dot(box_m.centre() - mark_.centre_m, axes_[axis])) -
                            0.5F * glm::dot(box_m.size(), glm::abs(axes_[axis]));
        if (gap_m > half_size_m_[axis]) return false;
    }
    return true;
}

int Stamp::press(const Patch& patch, PaintTile& tile) const {
    return mark_.kind == MarkKind::impact ? press_dent(patch, tile) : press_scratch(patch, tile);
}

int Stamp::press_dent(const Patch& patch, PaintTile& tile) const {
    // Places are in radii. A harder hit has longer folds.
    const float repeats = mark_.radius_m / (0.75F + 0.6F * mark_.radius_m);
    const Vec3 origin = (patch.bounds_m.centre() - mark_.centre_m) / mark_.radius_m;
    const float step = patch.step_m() / mark_.radius_m;
    const Mat3 axes = axes_;
    const Vec2 shift = shift_;
    const float strength = mark_.strength / 127;
    const float scuff = mark_.scuff;
    int reached = 0;
    for (const BodyTexel& texel : patch.texels) {
        const Vec3 place = origin + step * vector_of(texel.offset);
        const float inside = 1 - glm::dot(place, place);
        if (inside <= 0) continue;
        ++reached;
        const Vec3 normal = vector_of(texel.normal) * (1.0F / 127);
        const Vec3 facing = normal * axes;
        const Vec3 weights = glm::max(facing * facing - least_plane_share, 0.0F);
        const float per_weight = 1 / (weights.x + weights.y + weights.z);
        const Vec3 on_axes = repeats * (place * axes);
        Vec3 tilt = -127 * dish_tilt * place;
        float crazing = 0;
        const auto add_plane = [&](float weight, float along, float across, Vec3 along_axis, Vec3 across_axis) {
            if (weight <= 0) return;
            const Mirrored u(along + shift.x);
            const Mirrored v(across + shift.y);
            const Vec3 sample = (sheet_->sample(u.share, v.share) - Vec3(128, 128, 0)) * (weight * per_weight);
            tilt += u.sign * sample.x * along_axis + v.sign * sample.y * across_axis;
            crazing += sample.z;
        };
        add_plane(weights.z, on_axes.x, on_axes.y, axes[0], axes[1]);
        add_plane(weights.x, on_axes.y, on_axes.z, axes[1], axes[2]);
        add_plane(weights.y, on_axes.z, on_axes.x, axes[2], axes[0]);
        const float falloff = inside * inside;
        const Vec3 tangent = vector_of(texel.tangent);
        add_wear(tile[texel.in_tile],
                 falloff * strength * Vec2(glm::dot(tilt, tangent), glm::dot(tilt, glm::cross(normal, tangent))),
                 falloff * scuff * (30 + 0.88F * crazing), 0);
    }
    return reached;
}

int Stamp::press_scratch(const Patch& patch, PaintTile& tile) const {
    const Vec3 origin_m = patch.bounds_m.centre() - mark_.centre_m;
    const float step_m = patch.step_m();
    int reached = 0;
    for (const BodyTexel& texel : patch.texels) {
        const Vec3 offset_m = origin_m + step_m * vector_of(texel.offset);
        const Vec3 in_box = glm::abs(offset_m * axes_) / half_size_m_;
        if (in_box.x >= 1 || in_box.y >= 1 || in_box.z >= 1) continue;
        const Vec3 normal = glm::normalize(vector_of(texel.normal));
        const float facing = glm::dot(normal, axes_[2]);
        if (facing <= least_facing) continue;
        // The texel is carried to the plane of the contact first. Otherwise, where the centre is off the skin, every
        // ripple in the normal would throw the line sideways.
        const Vec3 level_m = offset_m - axes_[2] * glm::dot(offset_m, axes_[2]);
        const Vec3 along = unit_across(normal, axes_[0]);
        const Vec3 across = glm::cross(normal, along);
        const float u = 0.5F + 0.5F * glm::dot(level_m, axes_[0]) / (glm::dot(along, axes_[0]) * half_size_m_.x);
        const float v = 0.5F + 0.5F * glm::dot(level_m, axes_[1]) / half_size_m_.y;
        if (!(u >= 0 && u <= 1 && v >= 0 && v <= 1)) continue;
        ++reached;
        const float weight = ease(least_facing, full_facing, facing) * ease(1, 0.6F, in_box.z);
        const Vec3 sample = weight * (sheet_->sample(u, v) - Vec3(0, 0, 128));
        const Vec3 tangent = vector_of(texel.tangent) * (1.0F / 127);
        const Vec2 wall(glm::dot(across, tangent), glm::dot(across, glm::cross(normal, tangent)));
        add_wear(tile[texel.in_tile], groove_wall_tilt * mark_.strength * sample.z * wall, mark_.scuff * sample.y,
                 mark_.strength * sample.x);
    }
    return reached;
}

} // namespace crumple::paint

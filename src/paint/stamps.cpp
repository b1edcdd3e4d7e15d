#include "paint/stamps.hpp"

#include "core/geometry.hpp"
#include "core/trig.hpp"
#include "paint/common.hpp"

#include <bit>

namespace crumple::paint {
namespace {

constexpr float scratch_half_width_m = 0.1F;
constexpr float scratch_half_depth_m = 0.16F;
// A scratch fades out between these cosines of the angle from the contact's normal.
constexpr float least_facing = 0.4F;
constexpr float full_facing = 0.8F;
constexpr float groove_wall_tilt = 0.8F;
// A dent is also a shallow dish, which is most of what shows of a small one.
constexpr float dish_tilt = 1;
constexpr float least_dent_scuff = 0.1F; // of what a crease takes
// Further out, 1 - d^2/r^2 is too small to change a byte.
constexpr float faintest_inside = 0.03F;
// Triplanar mapping leaves out a plane that a texel faces less than this, as a squared cosine.
constexpr float least_plane_share = 0.2F;

// The fraction of `number` times a ratio, which is given in 2^-32ths. It stays exact however many marks there are.
float fraction(std::uint32_t number, std::uint32_t ratio) {
    return static_cast<float>(number * ratio >> 8U) * 0x1p-24F;
}

struct Axes {
    explicit Axes(const Mat3& axes) : x(in_every_lane(axes[0])), y(in_every_lane(axes[1])), z(in_every_lane(axes[2])) {}

    Vectors into(const Vectors& vector) const { return {dot(vector, x), dot(vector, y), dot(vector, z)}; }
    Vectors out_of(const Vectors& vector) const { return x * vector.x + y * vector.y + z * vector.z; }

    Vectors x;
    Vectors y;
    Vectors z;
};

// Counts the texels that a mark reaches, block by block, leaving out the lanes that only fill the last.
class Tally {
public:
    explicit Tally(const Patch& patch) : left_(patch.texel_count - Ints{0, 1, 2, 3}) {}

    bool add(Ints is_reached) {
        sums_ -= is_reached & (left_ > 0);
        left_ -= lane_count;
        return any(is_reached);
    }
    int total() const { return sums_[0] + sums_[1] + sums_[2] + sums_[3]; }

private:
    Ints left_;
    Ints sums_{};
};

// The pattern's tilt, in 127ths, and its crazing, on an endless floor of mirrored tiles. Places are above zero.
[[gnu::always_inline]] inline Vectors tiled(const Sheet& sheet, Floats u, Floats v) {
    const auto folded = [](Floats place) { return place - 2 * floats_of(truncated(0.5F * place)) - 1; };
    const Floats right = folded(u);
    const Floats down = folded(v);
    const Vectors sample = sheet.sample(magnitude(right), magnitude(down));
    return {times_sign(sample.x - 128, right), times_sign(sample.y - 128, down), sample.z};
}

struct Wear {
    Floats tilt_u{}; // in 127ths
    Floats tilt_v{};
    Floats scuff{}; // from 0 to 1
    Floats scratch{};
};

[[gnu::always_inline]] inline void add_wear(PaintTile& tile, const TexelBlock& block, const Wear& wear) {
    static_assert(std::endian::native == std::endian::little);
    const Words at = block.in_tile();
    const auto word = [&](int lane) { return std::bit_cast<std::uint32_t>(tile[at[lane]]); };
    const Words old = {word(0), word(1), word(2), word(3)};
    const auto summed = [](Words channel, Floats added) {
        return Words(truncated(at_most(at_least(floats_of(channel) + added + 0.5F, 1), 255)));
    };
    // 1 - (1 - old)(1 - added), so that wear builds up without overflowing.
    const auto built_up = [](Words channel, Floats added) {
        return channel + Words(truncated(floats_of(255 - channel) * added + 0.5F));
    };
    const Words worn = summed(old & 255, wear.tilt_u) | summed(old >> 8 & 255, wear.tilt_v) << 8 |
                       built_up(old >> 16 & 255, wear.scuff) << 16 | built_up(old >> 24, wear.scratch) << 24;
    for (int lane = 0; lane < lane_count; ++lane) tile[at[lane]] = std::bit_cast<PaintTexel>(std::uint32_t{worn[lane]});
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
        // The first lands in the middle of a tile. Whole repeats are added to keep every place above zero.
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
    const float repeats = mark_.radius_m / (0.7F + 0.6F * mark_.radius_m);
    const Axes axes(axes_);
    const Vectors origin = in_every_lane((patch.bounds_m.centre() - mark_.centre_m) / mark_.radius_m);
    const float step = patch.step_m() / mark_.radius_m;
    const Vec2 shift = shift_;
    const float strength = mark_.strength / TexelBlock::unit;
    const float scuff = mark_.scuff;
    Tally reached(patch);
    for (const TexelBlock& block : patch.blocks) {
        const Vectors place = origin + block.offsets() * step;
        const Floats inside = at_least(1 - dot(place, place), 0);
        if (!reached.add(inside > faintest_inside)) continue;
        const Vectors normal = block.normals() * (1 / TexelBlock::unit);
        const Vectors facing = axes.into(normal);
        const auto weight_of = [](Floats cosine) { return at_least(cosine * cosine - least_plane_share, 0); };
        const Vectors weights = {weight_of(facing.x), weight_of(facing.y), weight_of(facing.z)};
        const Floats per_weight = 1 / (weights.x + weights.y + weights.z);
        // Lanes outside the mark are put at its centre.
        const Vectors on_axes = axes.into(place) * (inside > 0 ? repeats - Floats{} : Floats{});
        Vectors pattern;
        Floats crazing{};
        if (any(weights.z > 0)) {
            const Vectors plane = tiled(*sheet_, on_axes.x + shift.x, on_axes.y + shift.y) * (weights.z * per_weight);
            pattern = {plane.x, plane.y};
            crazing = plane.z;
        }
        if (any(weights.x > 0)) {
            const Vectors plane = tiled(*sheet_, on_axes.y + shift.x, on_axes.z + shift.y) * (weights.x * per_weight);
            pattern = pattern + Vectors{.y = plane.x, .z = plane.y};
            crazing += plane.z;
        }
        if (any(weights.y > 0)) {
            const Vectors plane = tiled(*sheet_, on_axes.z + shift.x, on_axes.x + shift.y) * (weights.y * per_weight);
            pattern = pattern + Vectors{.x = plane.y, .z = plane.x};
            crazing += plane.z;
        }
        const Floats falloff = inside * inside;
        const Vectors tilt = (axes.out_of(pattern) + place * (-127 * dish_tilt)) * (falloff * strength);
        const Vectors tangent = block.tangents();
        add_wear(tile, block,
                 {dot(tilt, tangent), dot(tilt, cross(normal, tangent)),
                  falloff * scuff * (least_dent_scuff + (1 - least_dent_scuff) / 255 * crazing)});
    }
    return reached.total();
}

int Stamp::press_scratch(const Patch& patch, PaintTile& tile) const {
    const Axes axes(axes_);
    const Vectors origin_m = in_every_lane(patch.bounds_m.centre() - mark_.centre_m);
    const float step_m = patch.step_m();
    const Vec3 per_half_size = 1.0F / half_size_m_;
    Tally reached(patch);
    for (const TexelBlock& block : patch.blocks) {
        const Vectors place_m = axes.into(origin_m + block.offsets() * step_m);
        const Floats across = place_m.y * per_half_size.y;
        const Floats depth = magnitude(place_m.z * per_half_size.z);
        const Vectors normal = block.normals() * (1 / TexelBlock::unit);
        const Vectors facing = axes.into(normal);
        const Ints is_inside =
            (magnitude(place_m.x) < half_size_m_.x) & (magnitude(across) < 1) & (depth < 1) & (facing.z > least_facing);
        if (!reached.add(is_inside)) continue;
        // The scratch runs along the slide's projection onto the surface, which is longer where the panel turns away.
        // Its lines are placed as seen from the obstacle, or every ripple in the normal would throw them sideways.
        const Floats stretch = 1 / square_root(at_least(1 - facing.x * facing.x, least_facing * least_facing));
        const Floats along = place_m.x * per_half_size.x * stretch;
        const Floats weight = (is_inside & (magnitude(along) < 1))
                                  ? ease(least_facing, full_facing, facing.z) * ease(1, 0.6F, depth)
                                  : Floats{};
        const auto share = [](Floats place) { return at_most(at_least(0.5F + 0.5F * place, 0), 1); };
        const Vectors sample = sheet_->sample(share(along), share(across));
        const Floats slope =
            (sample.z - 128) * weight * stretch * (groove_wall_tilt * mark_.strength / TexelBlock::unit);
        const Vectors tilt = cross(normal, axes.x) * slope;
        const Vectors tangent = block.tangents();
        add_wear(tile, block,
                 {dot(tilt, tangent), dot(tilt, cross(normal, tangent)), sample.y * weight * (mark_.scuff / 255),
                  sample.x * weight * (mark_.strength / 255)});
    }
    return reached.total();
}

} // namespace crumple::paint

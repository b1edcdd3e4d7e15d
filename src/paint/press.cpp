// The shading of the texels that a stamp reaches.
#include "paint/stamps.hpp"

#include <bit>

#include "core/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "paint/press.cpp"
#include <hwy/foreach_target.h>

#include "paint/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::paint::HWY_NAMESPACE {
namespace {

constexpr float groove_wall_tilt = 0.8F;
// A dent is also a shallow dish, which is most of what shows of a small one.
constexpr float dish_tilt = 1;
constexpr float least_dent_scuff = 0.1F; // of what a crease takes
// Further out, 1 - d^2/r^2 is too small to change a byte.
constexpr float faintest_inside = 0.03F;
// Triplanar mapping leaves out a plane that a texel faces less than this, as a squared cosine.
constexpr float least_plane_share = 0.2F;

constexpr std::size_t runs_in_block = TexelBlock::size / lane_count;

struct Axes {
    Vectors into(const Vectors& vector) const { return {dot(vector, x), dot(vector, y), dot(vector, z)}; }
    Vectors out_of(const Vectors& vector) const { return x * vector.x + y * vector.y + z * vector.z; }

    Vectors x;
    Vectors y;
    Vectors z;
};

Axes axes_of(const Mat3& axes) {
    return {in_every_lane(axes[0]), in_every_lane(axes[1]), in_every_lane(axes[2])};
}

// A block, or one row of it.
struct Texels {
    Ints are_present() const { return x != 0; }
    Vectors offsets() const { return field(0, 14); }
    Vectors normals() const { return field(14, 7); }
    Vectors tangents() const { return field(21, 7); }
    Vectors field(int skipped, int bits) const {
        const auto read = [&](Words words) { return floats_of(Ints(words << skipped) >> (32 - bits)); };
        return {read(x), read(y), read(z)};
    }

    Words x;
    Words y;
    Words z;
    int in_tile;
};

Texels texels_of(const Patch& patch, std::size_t run) {
    const TexelBlock& block = patch.blocks[run / runs_in_block];
    const int first = static_cast<int>(run % runs_in_block) * lane_count;
    const auto words = [&](int axis) {
        Words read;
        std::memcpy(&read, &block.axes[axis][first], sizeof(read));
        return read;
    };
    return {words(0), words(1), words(2), block.in_tile(first)};
}

int sum_of(Ints values) {
    int sum = 0;
    for (int lane = 0; lane < lane_count; ++lane) sum += values[lane];
    return sum;
}

// What is needed of a sheet, where writes to a tile cannot be thought to change it.
struct Sampler {
    const std::uint32_t* words;
    std::uint32_t width;
    Vec2 last; // in 256ths of a texel
};

Sampler sampler_of(const Sheet& sheet) {
    return {sheet.words(), static_cast<std::uint32_t>(sheet.width()),
            Vec2((sheet.width() - 1) * 256 - 1, (sheet.height() - 1) * 256 - 1)};
}

// Bilinear, at a share of the way from the first texel to the last. Channels are from 0 to 255.
Vectors sample_of(const Sampler& sheet, Floats u, Floats v) {
    const auto x = Words(truncated(u * sheet.last.x));
    const auto y = Words(truncated(v * sheet.last.y));
    const Words places = (y >> 8) * sheet.width + (x >> 8);
    std::array<std::uint32_t, lane_count> at{};
    std::memcpy(at.data(), &places, sizeof(places));
    const Neighbours above = gather_neighbours(sheet.words, at);
    const Neighbours below = gather_neighbours(sheet.words + sheet.width, at);
    // Two channels at a time, in 16 bits each.
    const auto right = Halves((x & 255) | (x & 255) << 16);
    const auto down = Halves((y & 255) | (y & 255) << 16);
    const auto mix = [](Halves from, Halves to, Halves share) {
        return ((from << 8) + (to - from) * share + 128) >> 8;
    };
    const auto blend = [&](const auto& channels) {
        return Words(mix(mix(channels(above.left), channels(above.right), right),
                         mix(channels(below.left), channels(below.right), right), down));
    };
    const Words even = blend([](Words words) { return Halves(words) & 255; });
    const Words odd = blend([](Words words) { return Halves(words) >> 8; });
    return {floats_of(even & 255), floats_of(odd), floats_of(even >> 16)};
}

// The pattern's tilt, in 127ths, and its crazing, on an endless floor of mirrored tiles. Places are above zero.
Vectors tiled(const Sampler& sheet, Floats u, Floats v) {
    const auto folded = [](Floats place) { return place - 2 * floats_of(truncated(0.5F * place)) - 1; };
    const Floats right = folded(u);
    const Floats down = folded(v);
    const Vectors sample = sample_of(sheet, magnitude(right), magnitude(down));
    return {times_sign(sample.x - 128, right), times_sign(sample.y - 128, down), sample.z};
}

struct Wear {
    Floats tilt_u; // in 127ths
    Floats tilt_v;
    Floats scuff; // from 0 to 1
    Floats scratch;
};

void add_wear(PaintTexel* first, Ints is_inside, const Wear& wear) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::ptrdiff_t row_bytes = sizeof(PaintTexel) * paint_tile_size;
    const Words old = load_rows(first, row_bytes);
    const auto summed = [](Words channel, Floats added) {
        return Words(truncated(at_most(at_least(floats_of(channel) + added + 0.5F, 1), 255)));
    };
    // 1 - (1 - old)(1 - added), so that wear builds up without overflowing.
    const auto built_up = [](Words channel, Floats added) {
        return channel + Words(truncated(floats_of(255 - channel) * added + 0.5F));
    };
    const Words worn = summed(old & 255, wear.tilt_u) | summed(old >> 8 & 255, wear.tilt_v) << 8 |
                       built_up(old >> 16 & 255, wear.scuff) << 16 | built_up(old >> 24, wear.scratch) << 24;
    store_rows(is_inside ? worn : old, first, row_bytes);
}

[[gnu::flatten]] int press_dent(const Stamp& stamp, const Sheet& art, const Patch& patch, PaintTile& tile) {
    // Places are in radii. A harder hit has longer folds.
    const float repeats = stamp.mark.radius_m / (0.7F + 0.6F * stamp.mark.radius_m);
    const Axes axes = axes_of(stamp.axes);
    const Sampler sheet = sampler_of(art);
    const Vectors origin = in_every_lane((patch.bounds_m.centre() - stamp.mark.centre_m) / stamp.mark.radius_m);
    const float step = patch.step_m() / stamp.mark.radius_m;
    const Vec2 shift = stamp.shift;
    const float strength = stamp.mark.strength / TexelBlock::unit;
    const float scuff = stamp.mark.scuff;
    Ints reached{};
    for (std::size_t run = 0, runs = patch.blocks.size() * runs_in_block; run < runs; ++run) {
        const Texels block = texels_of(patch, run);
        const Vectors place = origin + block.offsets() * step;
        const Floats inside = at_least(1 - dot(place, place), 0);
        const Ints is_inside = block.are_present() & (inside > faintest_inside);
        if (!any(is_inside)) continue;
        reached += is_inside;
        const Vectors normal = block.normals() * (1 / TexelBlock::unit);
        const Vectors facing = axes.into(normal);
        const auto weight_of = [](Floats cosine) { return at_least(cosine * cosine - least_plane_share, 0); };
        const Vectors weights = {weight_of(facing.x), weight_of(facing.y), weight_of(facing.z)};
        const Floats per_weight = 1 / at_least(weights.x + weights.y + weights.z, least_plane_share);
        // Lanes outside the mark are put at its centre.
        const Vectors on_axes = axes.into(place) * (inside > 0 ? repeats - Floats{} : Floats{});
        Vectors pattern{};
        Floats crazing{};
        if (any(weights.z > 0)) {
            const Vectors plane = tiled(sheet, on_axes.x + shift.x, on_axes.y + shift.y) * (weights.z * per_weight);
            pattern = {plane.x, plane.y, Floats{}};
            crazing = plane.z;
        }
        if (any(weights.x > 0)) {
            const Vectors plane = tiled(sheet, on_axes.y + shift.x, on_axes.z + shift.y) * (weights.x * per_weight);
            pattern = pattern + Vectors{Floats{}, plane.x, plane.y};
            crazing += plane.z;
        }
        if (any(weights.y > 0)) {
            const Vectors plane = tiled(sheet, on_axes.z + shift.x, on_axes.x + shift.y) * (weights.y * per_weight);
            pattern = pattern + Vectors{plane.y, Floats{}, plane.x};
            crazing += plane.z;
        }
        const Floats falloff = inside * inside;
        const Vectors tilt = (axes.out_of(pattern) + place * (-127 * dish_tilt)) * (falloff * strength);
        const Vectors tangent = block.tangents();
        add_wear(&tile[block.in_tile], is_inside,
                 {dot(tilt, tangent), dot(tilt, cross(normal, tangent)),
                  falloff * scuff * (least_dent_scuff + (1 - least_dent_scuff) / 255 * crazing), Floats{}});
    }
    return -sum_of(reached);
}

[[gnu::flatten]] int press_scratch(const Stamp& stamp, const Sheet& art, const Patch& patch, PaintTile& tile) {
    const Axes axes = axes_of(stamp.axes);
    const Sampler sheet = sampler_of(art);
    const Vectors origin_m = in_every_lane(patch.bounds_m.centre() - stamp.mark.centre_m);
    const float step_m = patch.step_m();
    const float half_length_m = stamp.half_size_m.x;
    const float wall_tilt = groove_wall_tilt * stamp.mark.strength / TexelBlock::unit;
    const float haze = stamp.mark.scuff / 255;
    const float groove = stamp.mark.strength / 255;
    const Vec3 per_half_size = 1.0F / stamp.half_size_m;
    Ints reached{};
    for (std::size_t run = 0, runs = patch.blocks.size() * runs_in_block; run < runs; ++run) {
        const Texels block = texels_of(patch, run);
        const Vectors place_m = axes.into(origin_m + block.offsets() * step_m);
        const Floats across = place_m.y * per_half_size.y;
        const Floats depth = magnitude(place_m.z * per_half_size.z);
        const Vectors normal = block.normals() * (1 / TexelBlock::unit);
        const Vectors facing = axes.into(normal);
        const Ints is_inside = (magnitude(place_m.x) < half_length_m) & (magnitude(across) < 1) & (depth < 1) &
                               (facing.z > least_scratch_facing);
        if (!any(is_inside)) continue;
        reached += is_inside;
        // The scratch runs along the slide's projection onto the surface, which is longer where the panel turns away.
        // Its lines are placed as seen from the obstacle, or every ripple in the normal would throw them sideways.
        const Floats stretch =
            1 / square_root(at_least(1 - facing.x * facing.x, least_scratch_facing * least_scratch_facing));
        const Floats along = place_m.x * per_half_size.x * stretch;
        const Floats weight = (is_inside & (magnitude(along) < 1))
                                  ? ease(least_scratch_facing, full_scratch_facing, facing.z) * ease(1, 0.6F, depth)
                                  : Floats{};
        const auto share = [](Floats place) { return at_most(at_least(0.5F + 0.5F * place, 0), 1); };
        const Vectors sample = sample_of(sheet, share(along), share(across));
        const Floats slope = (sample.z - 128) * weight * stretch * wall_tilt;
        const Vectors tilt = cross(normal, axes.x) * slope;
        const Vectors tangent = block.tangents();
        add_wear(&tile[block.in_tile], is_inside,
                 {dot(tilt, tangent), dot(tilt, cross(normal, tangent)), sample.y * weight * haze,
                  sample.x * weight * groove});
    }
    return -sum_of(reached);
}

} // namespace

Press target_press(MarkKind kind) {
    return kind == MarkKind::impact ? press_dent : press_scratch;
}

} // namespace crumple::paint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::paint {

HWY_EXPORT(target_press);

Press choose_press(MarkKind kind) {
    return HWY_DYNAMIC_DISPATCH(target_press)(kind);
}

} // namespace crumple::paint
#endif

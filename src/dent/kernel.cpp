// A dent moves a point by a continuous function of where it was built, so seams stay closed. Its noise is a sum of
// zigzags, which gives flat facets and straight creases. render/gpu_dent_shader.hpp is the same function in GLSL.
#include "dent/kernel.hpp"

#include "dent/shape.hpp"

#include "core/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dent/kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace crumple::dent::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 8> tag;
constexpr int lanes = hn::MaxLanes(tag);
using Wide = hn::Vec<decltype(tag)>;

struct Wide3 {
    Wide x, y, z;
};

HWY_INLINE Wide all(float value) {
    return hn::Set(tag, value);
}

HWY_INLINE Wide3 all(Vec3 value) {
    return {all(value.x), all(value.y), all(value.z)};
}

HWY_INLINE Wide3 load(const Lanes3& from, int lane) {
    return {hn::LoadU(tag, &from.x[lane]), hn::LoadU(tag, &from.y[lane]), hn::LoadU(tag, &from.z[lane])};
}

// Targets disagree on the sign of a zero that comes out of Min or Max. Adding zero makes it positive.
HWY_INLINE void store(const Wide3& value, Lanes3& to, int lane) {
    hn::StoreU(value.x + all(0), tag, &to.x[lane]);
    hn::StoreU(value.y + all(0), tag, &to.y[lane]);
    hn::StoreU(value.z + all(0), tag, &to.z[lane]);
}

HWY_INLINE Wide3 add(const Wide3& a, const Wide3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

HWY_INLINE Wide3 subtract(const Wide3& a, const Wide3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

HWY_INLINE Wide3 scale(const Wide3& a, Wide factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

HWY_INLINE Wide dot(const Wide3& a, const Wide3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Wide3 unit_cross(const Wide3& a, const Wide3& b) {
    const Wide3 cross{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return scale(cross, all(1) / hn::Sqrt(hn::Max(dot(cross, cross), all(1e-20F))));
}

HWY_INLINE Wide clamp(Wide value, float low, float high) {
    return hn::Min(hn::Max(value, all(low)), all(high));
}

HWY_INLINE Wide saturate(Wide value) {
    return clamp(value, 0, 1);
}

// From -1 at whole numbers to 1 halfway between them.
HWY_INLINE Wide zigzag(Wide phase) {
    return all(1) - all(4) * hn::Abs(phase - hn::Floor(phase) - all(0.5F));
}

// The share of a profile's depth that is felt at this share of its reach.
HWY_INLINE Wide felt(Wide inside) {
    const Wide share = hn::Min(inside, all(1));
    return (all(1) - share) * (all(1) - all(0.5F) * share);
}

// A dent in the form that costs least for each point.
struct Field {
    explicit Field(const Dent& shaped)
        : dent(shaped),
          per_before(1 / shaped.before_m.y),
          per_after(1 / shaped.after_m.y),
          per_deepest(1 / shaped.deepest_m.y),
          per_added(1 / (shaped.after_m.x - shaped.before_m.x)),
          per_wavelength(1 / shaped.wavelength_m),
          per_girth(1.0F / shaped.girth_m) {}

    Dent dent;
    float per_before;
    float per_after;
    float per_deepest;
    float per_added;
    float per_wavelength;
    Vec2 per_girth;
};

HWY_INLINE Wide falloff(const std::array<float, 4>& curve, Wide to_rim) {
    const Wide left = all(4) - all(4) * to_rim;
    return all(curve[3]) * saturate(left) + all(curve[2] - curve[3]) * saturate(left - all(1)) +
           all(curve[1] - curve[2]) * saturate(left - all(2)) + all(curve[0] - curve[1]) * saturate(left - all(3));
}

// Dents one point of each lane, and returns the influence there.
HWY_INLINE Wide press_points(const Field& field, const Wide3& rest_m, Wide softness, Wide3& offset_m) {
    const Dent& dent = field.dent;
    const Wide3 from_m = subtract(rest_m, all(dent.point_m));
    const Wide u_m = dot(from_m, all(dent.axes[0]));
    const Wide v_m = dot(from_m, all(dent.axes[1]));
    const Wide under_m = dot(from_m, all(dent.direction));

    const Wide3 waves = scale(rest_m, all(field.per_wavelength));
    const Wide first = zigzag(dot(waves, all({0.31F, 0.23F, -0.19F})) + all(dent.phases.x));
    const Wide second = zigzag(dot(waves, all({-0.29F, 0.47F, 0.37F})) + all(dent.phases.y) + all(0.2F) * first);
    const Wide third = zigzag(dot(waves, all({0.67F, -0.33F, 0.59F})) + all(dent.phases.z) + all(0.22F) * second);

    const Wide past_u_m = u_m - clamp(u_m, dent.patch_low_m.x, dent.patch_high_m.x);
    const Wide past_v_m = v_m - clamp(v_m, dent.patch_low_m.y, dent.patch_high_m.y);
    const Wide along = past_u_m * all(dent.to_rim[0].x) + past_v_m * all(dent.to_rim[0].y);
    const Wide aside = past_u_m * all(dent.to_rim[1].x) + past_v_m * all(dent.to_rim[1].y);
    const Wide uneven = all(1) + all(0.25F * dent.unevenness) * (first + second);
    const Wide in_front = saturate(all(2) + all(2 * field.per_after) * under_m);
    const Wide footprint = falloff(dent.falloff, hn::Sqrt(along * along + aside * aside) * uneven) * in_front;

    const Wide inside_m = hn::Max(under_m, all(0));
    const Wide inside = inside_m * all(field.per_after);
    const Wide squeeze =
        all(dent.after_m.x) * felt(inside) - all(dent.before_m.x) * felt(inside_m * all(field.per_before));
    const Wide influence = footprint * saturate(squeeze * all(field.per_added));
    const Wide depth_m = all(dent.depth_m) * influence * (all(1) + all(dent.buckling) * influence);

    // Wrinkles beat the struck face in unevenly. Around it the sheet folds outward, in pleats and one high ridge.
    const Wide creased = saturate(all(3) * influence);
    const Wide wrinkle = all(0.6F) * third + all(0.4F) * second;
    const Wide pleat = zigzag(under_m * all(field.per_wavelength) + all(0.16F) * (first + second) + all(0.07F) * third);
    const Wide ridge = saturate(all(1) - all(3) * hn::Abs(inside + all(0.05F) * first - all(0.5F)));
    const Wide fold_m = all(dent.fold_m) * creased * (pleat + all(0.35F)) + all(dent.ridge_m) * footprint * ridge;
    const Wide side_u = clamp((u_m - all(dent.middle_m.x)) * all(field.per_girth.x), -1, 1);
    const Wide side_v = clamp((v_m - all(dent.middle_m.y)) * all(field.per_girth.y), -1, 1);
    const Wide3 outward =
        add(scale(all(dent.axes[0]), all(0.6F) * side_u * side_u * side_u), scale(all(dent.axes[1]), side_v));

    Wide3 step_m = scale(all(dent.direction), depth_m + all(dent.wrinkle_m) * creased * wrinkle);
    step_m = scale(add(add(step_m, scale(all(dent.drag), depth_m)), scale(outward, fold_m)), softness);
    const Wide step_length_m = hn::Sqrt(dot(step_m, step_m));
    step_m = scale(step_m, hn::Min(all(dent.hit_cap_m) / hn::Max(step_length_m, all(1e-9F)), all(1)));

    // The total cap has the shape of a dent too, so that no number of hits can raise a cliff at the rim.
    const Wide cap_m =
        all(dent.deepest_m.x) * felt(inside_m * all(field.per_deepest)) * saturate(all(1.4F) * footprint);
    const Wide limit_m2 = hn::Max(cap_m * cap_m, dot(offset_m, offset_m));
    offset_m = add(offset_m, step_m);
    const Wide length_m2 = dot(offset_m, offset_m);
    const Wide kept = hn::Sqrt(limit_m2 / hn::Max(length_m2, all(1e-30F)));
    offset_m = scale(offset_m, hn::IfThenElse(length_m2 > limit_m2, kept, all(1)));
    return influence * hn::Min(softness, all(1));
}

void follow(const RestBlock& rest, Block& block) {
    for (int lane = 0; lane < block_size; lane += lanes) {
        const Wide3 rest_m = load(rest.points_m[0], lane);
        const Wide3 offset_m = load(block.offsets_m[0], lane);
        const Wide3 first_m = subtract(load(rest.points_m[1], lane), rest_m);
        const Wide3 second_m = subtract(load(rest.points_m[2], lane), rest_m);
        const Wide3 first_change_m = subtract(load(block.offsets_m[1], lane), offset_m);
        const Wide3 second_change_m = subtract(load(block.offsets_m[2], lane), offset_m);
        const Wide3 bent = unit_cross(add(first_m, first_change_m), add(second_m, second_change_m));
        store(subtract(bent, unit_cross(first_m, second_m)), block.turns, lane);
        const Wide strain = hn::Sqrt(dot(first_change_m, first_change_m) + dot(second_change_m, second_change_m)) *
                            all(1 / companion_m);
        const Wide crumpling = all(0.6F) * strain + all(1.5F) * hn::Sqrt(dot(offset_m, offset_m));
        hn::StoreU(hn::Min(crumpling, all(1)), tag, &block.crumpling[lane]);
    }
}

float press(const Dent& dent, const RestBlock& rest, const Softness& softness, Block& block) {
    const Field field(dent);
    Wide greatest = all(0);
    for (int point = 0; point < 3; ++point) {
        for (int lane = 0; lane < block_size; lane += lanes) {
            Wide3 offset_m = load(block.offsets_m[point], lane);
            const Wide influence =
                press_points(field, load(rest.points_m[point], lane), hn::LoadU(tag, &softness[point][lane]), offset_m);
            store(offset_m, block.offsets_m[point], lane);
            if (point == 0) greatest = hn::Max(greatest, influence);
        }
    }
    follow(rest, block);
    return hn::ReduceMax(tag, greatest) + 0.0F;
}

} // namespace

Kernel target_kernel() {
    return {press, follow};
}

} // namespace crumple::dent::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::dent {

HWY_EXPORT(target_kernel);

Kernel choose_kernel(bool simd) {
    return simd ? HWY_DYNAMIC_DISPATCH(target_kernel)() : N_SCALAR::target_kernel();
}

} // namespace crumple::dent
#endif

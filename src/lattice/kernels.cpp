#include "lattice/kernels.hpp"

#include "core/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lattice/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace crumple::lattice::HWY_NAMESPACE {
namespace {

#include "lattice/wide.inc"

static_assert(block_size % lanes == 0);

void measure_corners(const Lattice& lattice, std::span<const int> blocks, float* least) {
    const Structure& structure = *lattice.structure;
    const int slots = structure.slots;
    for (const int block : blocks) {
        const CornerBlock& inverse_volumes = structure.inverse_corner_volumes[block];
        for (int lane = 0; lane < block_size; lane += lanes) {
            const int node = block * block_size + lane;
            Wide3 cell[8];
            HWY_UNROLL(8)
            for (int corner = 0; corner < 8; ++corner) {
                cell[corner] = load(lattice.position_m.data() + node + structure.corner_offsets[corner], slots);
            }
            Wide ratio = hn::Set(tag, 1);
            HWY_UNROLL(8)
            for (int corner = 0; corner < 8; ++corner) {
                const Wide3 x = subtract(cell[corner | 1], cell[corner & 6]);
                const Wide3 y = subtract(cell[corner | 2], cell[corner & 5]);
                const Wide3 z = subtract(cell[corner | 4], cell[corner & 3]);
                ratio = hn::Min(ratio, dot(x, cross(y, z)) * hn::Load(tag, &inverse_volumes[corner][lane]));
            }
            const auto is_cell = hn::Load(tag, &inverse_volumes[0][lane]) > hn::Zero(tag);
            hn::StoreU(hn::IfThenElse(is_cell, ratio, hn::Set(tag, 1)), tag, least + node);
        }
    }
}

// One corner of each cell. `positions`, `velocities` and `inverse_masses` are the cells' own eight nodes.
template <int Corner>
HWY_INLINE void mend_corner(Wide3* positions, Wide3* velocities, const Wide* inverse_masses, Wide inverse_volume,
                            Wide restored_ratio, Wide dt) {
    // Edges are taken away from the corner, so every other corner is left-handed.
    constexpr bool mirrored = ((Corner ^ Corner >> 1 ^ Corner >> 2) & 1) != 0;
    constexpr std::array<int, 4> nodes = {Corner ^ 1, Corner ^ 2, Corner ^ 4, Corner};
    const Wide zero = hn::Zero(tag);
    const Wide tiny = hn::Set(tag, 1e-12F);
    const Wide signed_scale = mirrored ? hn::Neg(inverse_volume) : inverse_volume;
    const Wide3 x = subtract(positions[nodes[0]], positions[Corner]);
    const Wide3 y = subtract(positions[nodes[1]], positions[Corner]);
    const Wide3 z = subtract(positions[nodes[2]], positions[Corner]);
    const Wide3 along_x = scale(cross(y, z), signed_scale);
    const Wide ratio = dot(x, along_x);
    const auto squashed = hn::And(ratio<hn::Set(tag, resisting_ratio), inverse_volume> zero);
    if (hn::AllFalse(tag, squashed)) return;

    const Wide3 along_y = scale(cross(z, x), signed_scale);
    const Wide3 along_z = scale(cross(x, y), signed_scale);
    const Wide3 gradients[4] = {along_x, along_y, along_z,
                                subtract({zero, zero, zero}, add(add(along_x, along_y), along_z))};
    Wide rate = zero;
    Wide response = tiny;
    Wide steepest_squared = tiny;
    HWY_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
        const Wide weighted = inverse_masses[nodes[i]] * dot(gradients[i], gradients[i]);
        rate = rate + dot(gradients[i], velocities[nodes[i]]);
        response = response + weighted;
        steepest_squared = hn::Max(steepest_squared, inverse_masses[nodes[i]] * weighted);
    }
    // Cancelling the compressing velocity also takes back the distance that it covered in this sub-step.
    const Wide cancelled_rate = hn::Max(hn::Neg(rate), zero);
    const Wide impulse = cancelled_rate / response;
    // What is still missing is restored without velocity, which would be energy from nowhere.
    // Twice over, because a wall behind the cell gives back the half that falls on its nodes.
    const Wide missing = hn::Max(restored_ratio - ratio - cancelled_rate * dt, zero) * hn::Set(tag, 2);
    Wide shift = impulse * dt;
    if (!hn::AllFalse(tag, missing > zero))
        shift = shift + hn::Min(missing / response, hn::Set(tag, longest_mend_m) / hn::Sqrt(steepest_squared));
    // Lanes that are not squashed must keep their very bits, as they do where a narrower vector skips them.
    const auto moved = [&](const Wide3& from, const Wide3& push, Wide amount) HWY_ATTR {
        const Wide3 to = add(from, scale(push, amount));
        return Wide3{hn::IfThenElse(squashed, to.x, from.x), hn::IfThenElse(squashed, to.y, from.y),
                     hn::IfThenElse(squashed, to.z, from.z)};
    };
    HWY_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
        const Wide3 push = scale(gradients[i], inverse_masses[nodes[i]]);
        velocities[nodes[i]] = moved(velocities[nodes[i]], push, impulse);
        positions[nodes[i]] = moved(positions[nodes[i]], push, shift);
    }
}

void mend_cells(CellBatch& batch, int count, float dt_s) {
    const Wide dt = hn::Set(tag, dt_s);
    const Wide restored_ratio = hn::Set(tag, batch.restored_ratio);
    for (int lane = 0; lane < count; lane += lanes) {
        Wide3 positions[8];
        Wide3 velocities[8];
        Wide inverse_masses[8];
        for (int corner = 0; corner < 8; ++corner) {
            positions[corner] = load(&batch.positions_m[3 * block_size * corner + lane], block_size);
            velocities[corner] = load(&batch.velocities_mps[3 * block_size * corner + lane], block_size);
            inverse_masses[corner] = hn::LoadU(tag, &batch.inverse_masses[corner][lane]);
        }
        [&]<int... Corner>(std::integer_sequence<int, Corner...>) HWY_ATTR {
            (mend_corner<Corner>(positions, velocities, inverse_masses,
                                 hn::LoadU(tag, &batch.inverse_volumes[Corner][lane]), restored_ratio, dt),
             ...);
        }(std::integer_sequence<int, 0, 3, 5, 6, 7, 4, 2, 1>());
        for (int corner = 0; corner < 8; ++corner) {
            store(positions[corner], &batch.positions_m[3 * block_size * corner + lane], block_size);
            store(velocities[corner], &batch.velocities_mps[3 * block_size * corner + lane], block_size);
        }
    }
}

HWY_INLINE Wide3 broadcast(Vec3 vector) {
    return {hn::Set(tag, vector.x), hn::Set(tag, vector.y), hn::Set(tag, vector.z)};
}

Bounds measure_box(const Lattice& lattice, const Mat3& to_box) {
    const Structure& structure = *lattice.structure;
    Bounds bounds_m;
    for (int axis = 0; axis < 3; ++axis) {
        const Wide3 row = broadcast({to_box[0][axis], to_box[1][axis], to_box[2][axis]});
        Wide low = hn::Set(tag, infinity);
        Wide high = hn::Set(tag, -infinity);
        for (int first = 0; first < structure.node_count; first += lanes) {
            // The last vector overlaps the one before, so as to leave out the padding.
            const int node = std::min(first, structure.node_count - lanes);
            const Wide along = dot(row, load(lattice.position_m.data() + node, structure.slots));
            low = hn::Min(low, along);
            high = hn::Max(high, along);
        }
        bounds_m.low[axis] = hn::ReduceMin(tag, low);
        bounds_m.high[axis] = hn::ReduceMax(tag, high);
    }
    return bounds_m;
}

void mark_sides(const Lattice& lattice, const TurnedBox& box, std::int32_t* sides) {
    constexpr hn::RebindToSigned<decltype(tag)> whole;
    const Mat3 rows = glm::transpose(box.to_box);
    const Bounds bounds_m = box.bounds_m;
    const float* positions = lattice.position_m.data();
    const int slots = lattice.structure->slots;
    const int count = lattice.structure->node_count;
    for (int node = 0; node < count; node += lanes) {
        const Wide3 position = load(positions + node, slots);
        auto bits = hn::Zero(whole);
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            const Wide along = dot(broadcast(rows[axis]), position);
            const auto under = hn::RebindMask(whole, along < hn::Set(tag, bounds_m.low[axis]));
            const auto over = hn::RebindMask(whole, along > hn::Set(tag, bounds_m.high[axis]));
            bits = hn::Or3(bits, hn::IfThenElseZero(under, hn::Set(whole, 1 << axis)),
                           hn::IfThenElseZero(over, hn::Set(whole, 8 << axis)));
        }
        hn::StoreU(bits, whole, sides + node);
    }
}

} // namespace

const Kernels* target_kernels() {
    static const Kernels kernels{choose_link_kernel(HWY_TARGET != HWY_SCALAR), measure_corners, mend_cells, measure_box,
                                 mark_sides};
    return &kernels;
}

} // namespace crumple::lattice::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::lattice {

HWY_EXPORT(target_kernels);

const Kernels& choose_kernels(bool simd) {
    return simd ? *HWY_DYNAMIC_DISPATCH(target_kernels)() : *N_SCALAR::target_kernels();
}

} // namespace crumple::lattice
#endif

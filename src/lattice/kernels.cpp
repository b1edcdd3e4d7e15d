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

// One sub-step of one lattice, a vector of nodes at a time.
class LinkPass {
public:
    LinkPass(Lattice& lattice, LinkForces& forces)
        : slots_(lattice.structure->slots),
          offsets_(lattice.structure->link_offsets),
          links_(lattice.structure->links.data()),
          inverse_masses_(lattice.structure->inverse_mass.data()),
          loads_(lattice.load_n.data()),
          positions_(lattice.position_m.data()),
          velocities_(lattice.velocity_mps.data()),
          rest_lengths_(lattice.rest_length_m.data()),
          pulls_(forces.values_n.data() + lattice.structure->reach),
          strength_(lattice.strength) {}

    // Returns the sum of the loads and of the links that start at these nodes, and records each link's pull for its
    // far end. It is three short loops, since in one long one the processor waits on each root and division in turn.
    HWY_INLINE Wide3 pull(int node) const {
        const int lane = node % block_size;
        const int first_block = node / block_size * link_directions;
        const Wide one = hn::Set(tag, 1);
        const Wide3 position = load(positions_ + node, slots_);
        const Wide3 velocity = load(velocities_ + node, slots_);
        Wide3 spans[link_directions];
        Wide lengths[link_directions];
        Wide openings[link_directions];
        for (int direction = 0; direction < link_directions; ++direction) {
            const int other = node + offsets_[direction];
            const Wide3 span = subtract(load(positions_ + other, slots_), position);
            spans[direction] = span;
            lengths[direction] = hn::Sqrt(dot(span, span) + hn::Set(tag, 1e-12F));
            openings[direction] = dot(subtract(load(velocities_ + other, slots_), velocity), span);
        }

        const Wide strength = hn::Set(tag, strength_);
        const Wide quadratic = hn::Set(tag, strength_ * hardening);
        const Wide stretching = hn::Set(tag, strength_ * stretch_hardening);
        Wide inverse_lengths[link_directions];
        Wide springs[link_directions];
        Wide limits[link_directions];
        for (int direction = 0; direction < link_directions; ++direction) {
            const LinkBlock& link = links_[first_block + direction];
            float* rest_slot = rest_lengths_ + (first_block + direction) * block_size + lane;
            inverse_lengths[direction] = one / lengths[direction];
            const Wide rest = hn::Load(tag, rest_slot);
            const Wide strain = rest * hn::Load(tag, &link.inverse_length[lane]) - one;
            const Wide hardened = strength + quadratic * strain * strain + stretching * hn::Max(strain, hn::Zero(tag));
            const Wide limit = hn::Load(tag, &link.elastic_limit_m[lane]) * hardened;
            const Wide stretch = lengths[direction] - rest;
            const Wide elastic = within(stretch, limit);
            hn::Store(rest + (stretch - elastic), tag, rest_slot);
            const Wide stiffness = hn::Load(tag, &link.stiffness_n_per_m[lane]);
            springs[direction] = stiffness * elastic;
            limits[direction] = stiffness * limit;
        }

        Wide3 sum = load(loads_ + node, slots_);
        for (int direction = 0; direction < link_directions; ++direction) {
            const Wide damping = hn::Load(tag, &links_[first_block + direction].damping_ns_per_m[lane]);
            const Wide damper = damping * openings[direction] * inverse_lengths[direction];
            // Damping shares the yield limit, so that crushing takes the same force at any speed.
            const Wide tension = within(springs[direction] + damper, limits[direction]);
            const Wide3 force = scale(spans[direction], tension * inverse_lengths[direction]);
            store(force, pulls_ + 3 * direction * slots_ + node, slots_);
            sum = add(sum, force);
        }
        return sum;
    }

    // Adds the links that end at these nodes, and moves them. Returns their squared speeds against `reference`.
    HWY_INLINE Wide move(int node, Wide3 force, const Wide3& reference, Wide dt) const {
        for (int direction = 0; direction < link_directions; ++direction) {
            force = subtract(force, load(pulls_ + 3 * direction * slots_ + node - offsets_[direction], slots_));
        }
        const Wide inverse_mass = hn::Load(tag, inverse_masses_ + node);
        const Wide3 velocity = add(load(velocities_ + node, slots_), scale(force, inverse_mass * dt));
        store(velocity, velocities_ + node, slots_);
        store(add(load(positions_ + node, slots_), scale(velocity, dt)), positions_ + node, slots_);
        const Wide3 relative = subtract(velocity, reference);
        return hn::IfThenElseZero(inverse_mass > hn::Zero(tag), dot(relative, relative));
    }

private:
    int slots_;
    std::array<int, link_directions> offsets_;
    const LinkBlock* links_;
    const float* inverse_masses_;
    const float* loads_;
    float* positions_;
    float* velocities_;
    float* rest_lengths_;
    float* pulls_; // a field for each direction, with `reach` zeros in front, so that it can be read backwards
    float strength_;
};

// Every link points to a later node, so nodes can move as soon as their own links are done, while the pulls on them
// are still in the nearest cache. They trail by one vector, which lets the last stores land before they are read.
float step_links(Lattice& lattice, LinkForces& forces, Vec3 reference_mps, float dt_s) {
    const LinkPass pass(lattice, forces);
    const int count = lattice.structure->block_count * block_size;
    const Wide dt = hn::Set(tag, dt_s);
    const Wide3 reference{hn::Set(tag, reference_mps.x), hn::Set(tag, reference_mps.y), hn::Set(tag, reference_mps.z)};
    Wide fastest_squared = hn::Zero(tag);
    Wide3 trailing = reference;
    for (int node = 0; node <= count; node += lanes) {
        const Wide3 leading = node < count ? pass.pull(node) : trailing;
        if (node > 0) fastest_squared = hn::Max(fastest_squared, pass.move(node - lanes, trailing, reference, dt));
        trailing = leading;
    }
    return std::sqrt(hn::ReduceMax(tag, fastest_squared));
}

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
                            Wide dt) {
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
    const Wide missing = hn::Max(hn::Set(tag, restoring_ratio) - ratio - cancelled_rate * dt, zero) * hn::Set(tag, 2);
    const Wide shift =
        impulse * dt + hn::Min(missing / response, hn::Set(tag, longest_mend_m) / hn::Sqrt(steepest_squared));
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
                                 hn::LoadU(tag, &batch.inverse_volumes[Corner][lane]), dt),
             ...);
        }(std::integer_sequence<int, 0, 3, 5, 6, 7, 4, 2, 1>());
        for (int corner = 0; corner < 8; ++corner) {
            store(positions[corner], &batch.positions_m[3 * block_size * corner + lane], block_size);
            store(velocities[corner], &batch.velocities_mps[3 * block_size * corner + lane], block_size);
        }
    }
}

} // namespace

const Kernels* target_kernels() {
    static const Kernels kernels{step_links, measure_corners, mend_cells, hwy::TargetName(HWY_TARGET)};
    return &kernels;
}

} // namespace crumple::lattice::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::lattice {

HWY_EXPORT(target_kernels);

void LinkForces::fit(const Structure& structure) {
    const auto size = static_cast<std::size_t>(3 * link_directions) * structure.slots;
    if (values_n.size() == size && reach == structure.reach) return;
    values_n.assign(size, 0);
    reach = structure.reach;
}

const Kernels& choose_kernels(bool simd) {
    return simd ? *HWY_DYNAMIC_DISPATCH(target_kernels)() : *N_SCALAR::target_kernels();
}

} // namespace crumple::lattice
#endif

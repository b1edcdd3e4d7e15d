// One sub-step of a lattice's links.
#include "lattice/kernels.hpp"

#define CRUMPLE_SIXTEEN_LANES
#include "core/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lattice/link_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace crumple::lattice::HWY_NAMESPACE {
namespace {

#include "lattice/wide.inc"

static_assert(link_block_size % lanes == 0);

HWY_INLINE Wide hardened_limit_m(const Structure& structure, std::ptrdiff_t slot, Wide rest_m, float strength) {
    const Wide strain = rest_m * hn::Load(tag, &structure.inverse_length[slot]) - hn::Set(tag, 1);
    const Wide hardened = hn::Set(tag, strength) + hn::Set(tag, strength * hardening) * strain * strain +
                          hn::Set(tag, strength * stretch_hardening) * hn::Max(strain, hn::Zero(tag));
    return hn::Load(tag, &structure.elastic_limit_m[slot]) * hardened;
}

void refresh_limits(const Lattice& lattice, LinkForces& forces) {
    const int count = static_cast<int>(lattice.rest_length_m.size());
    for (int slot = 0; slot < count; slot += lanes) {
        const Wide rest_m = hn::Load(tag, &lattice.rest_length_m[slot]);
        hn::Store(hardened_limit_m(*lattice.structure, slot, rest_m, lattice.strength), tag, &forces.limits_m[slot]);
    }
    forces.strength = lattice.strength;
}

// The links in one direction. A link's work is one long chain through a root and a division, so it is cut into three
// stages, and each turn of the loop does one stage for each of three vectors of links.
// `KnownSlots` is the fields' stride, or 0 where that is not the usual one.
template <int KnownSlots>
class LinkRow {
public:
    LinkRow(Lattice& lattice, LinkForces& forces, int direction)
        : LinkRow(lattice, forces, direction, *lattice.structure, lattice.structure->link_slot(0, direction)) {}

    // Adds each link's pull to its near end and records it, and takes the last direction's pulls from their far ends.
    // `last_pulls` is null for the first direction, which starts the sums from the loads.
    template <bool IsFirst>
    HWY_INLINE void pull(const float* from, float* sums, const float* last_pulls) const {
        // The stages hand on plain vectors: GCC would copy a struct of them through memory in every turn. The fields
        // have room for the two vectors that are read too many.
        Wide squared, opening, length, stiffness, lag;
        span(0, squared, opening);
        measure(0, squared, opening, length, stiffness, lag);
        span(lanes, squared, opening);
        for (std::ptrdiff_t node = 0; node < linked_; node += lanes) {
            const Wide3 force = scale(difference(positions_, node), force_per_span(node, length, stiffness, lag));
            store(force, pulls_ + node, stride());
            Wide3 sum = add(force, load((IsFirst ? from : sums) + node, stride()));
            if constexpr (!IsFirst) sum = subtract(sum, load(last_pulls + node, stride()));
            store(sum, sums + node, stride());
            measure(node + lanes, squared, opening, length, stiffness, lag);
            span(node + 2 * lanes, squared, opening);
        }
        for (std::ptrdiff_t node = linked_; node < count_; node += lanes) {
            Wide3 sum = load((IsFirst ? from : sums) + node, stride());
            if constexpr (!IsFirst) sum = subtract(sum, load(last_pulls + node, stride()));
            store(sum, sums + node, stride());
        }
    }

    // By the node at which each link ends.
    const float* far_pulls() const { return pulls_ - offset_; }

private:
    LinkRow(Lattice& lattice, LinkForces& forces, int direction, const Structure& structure, int first_slot)
        : slots_(structure.slots),
          offset_(structure.link_offsets[direction]),
          count_(structure.block_count * block_size),
          linked_(count_ - offset_ / link_block_size * link_block_size),
          structure_(structure),
          first_slot_(first_slot),
          stiffnesses_(&structure.stiffness_n_per_m[first_slot]),
          lags_(&structure.lag_s[first_slot]),
          positions_(lattice.position_m.data()),
          velocities_(lattice.velocity_mps.data()),
          rest_lengths_(&lattice.rest_length_m[first_slot]),
          limits_(&forces.limits_m[first_slot]),
          pulls_(&forces.pulls_n[direction % 2 * 3 * structure.slots + structure.reach]),
          strength_(lattice.strength) {}

    int stride() const { return KnownSlots > 0 ? KnownSlots : slots_; }

    HWY_INLINE Wide3 difference(const float* field, std::ptrdiff_t node) const {
        return subtract(load(field + offset_ + node, stride()), load(field + node, stride()));
    }

    // `opening` is the speed at which the ends part, times the length.
    HWY_INLINE void span(std::ptrdiff_t node, Wide& length_squared, Wide& opening) const {
        const Wide3 span = difference(positions_, node);
        length_squared = dot(span, span) + hn::Set(tag, 1e-12F);
        opening = dot(difference(velocities_, node), span);
    }

    // `stiffness` is over the length squared. `lag` is the stretch that would pull as hard as the damper does, times
    // the length.
    HWY_INLINE void measure(std::ptrdiff_t node, Wide length_squared, Wide opening, Wide& length, Wide& stiffness,
                            Wide& lag) const {
        length = hn::Sqrt(length_squared);
        stiffness = hn::Load(tag, stiffnesses_ + node) / length_squared;
        lag = opening * hn::Load(tag, lags_ + node);
    }

    HWY_INLINE Wide force_per_span(std::ptrdiff_t node, Wide length, Wide stiffness, Wide lag) const {
        const Wide rest = hn::Load(tag, rest_lengths_ + node);
        const Wide limit = hn::Load(tag, limits_ + node);
        Wide stretch = length - rest;
        // Lanes that do not yield come out of this with the bits that they had.
        if (HWY_UNLIKELY(!hn::AllFalse(tag, hn::Abs(stretch) > limit))) {
            const Wide elastic = within(stretch, limit);
            const Wide yielded = rest + (stretch - elastic);
            hn::Store(yielded, tag, rest_lengths_ + node);
            hn::Store(hardened_limit_m(structure_, first_slot_ + node, yielded, strength_), tag, limits_ + node);
            stretch = elastic;
        }
        // Damping shares the yield limit, so that crushing takes the same force at any speed.
        return within(stretch * length + lag, limit * length) * stiffness;
    }

    int slots_;
    std::ptrdiff_t offset_;
    std::ptrdiff_t count_;
    std::ptrdiff_t linked_; // no link starts at a later node
    const Structure& structure_;
    std::ptrdiff_t first_slot_;
    const float* stiffnesses_;
    const float* lags_;
    const float* positions_;
    const float* velocities_;
    float* rest_lengths_;
    float* limits_;
    float* pulls_;
    float strength_;
};

template <int KnownSlots>
float step_links_with(Lattice& lattice, LinkForces& forces, Vec3 reference_mps, float dt_s) {
    float* sums = forces.sums_n.data();
    const LinkRow<KnownSlots> first(lattice, forces, 0);
    first.template pull<true>(lattice.load_n.data(), sums, nullptr);
    const float* last_pulls = first.far_pulls();
    for (int direction = 1; direction < link_directions; ++direction) {
        const LinkRow<KnownSlots> row(lattice, forces, direction);
        row.template pull<false>(sums, sums, last_pulls);
        last_pulls = row.far_pulls();
    }

    const Structure& structure = *lattice.structure;
    const int stride = KnownSlots > 0 ? KnownSlots : structure.slots;
    const int count = structure.block_count * block_size;
    const float* inverse_masses = structure.inverse_mass.data();
    float* positions = lattice.position_m.data();
    float* velocities = lattice.velocity_mps.data();
    const Wide dt = hn::Set(tag, dt_s);
    const Wide3 reference{hn::Set(tag, reference_mps.x), hn::Set(tag, reference_mps.y), hn::Set(tag, reference_mps.z)};
    Wide fastest_squared = hn::Zero(tag);
    for (int node = 0; node < count; node += lanes) {
        const Wide3 force = subtract(load(sums + node, stride), load(last_pulls + node, stride));
        const Wide inverse_mass = hn::Load(tag, inverse_masses + node);
        const Wide3 velocity = add(load(velocities + node, stride), scale(force, inverse_mass * dt));
        store(velocity, velocities + node, stride);
        store(add(load(positions + node, stride), scale(velocity, dt)), positions + node, stride);
        const Wide3 relative = subtract(velocity, reference);
        fastest_squared =
            hn::Max(fastest_squared, hn::IfThenElseZero(inverse_mass > hn::Zero(tag), dot(relative, relative)));
    }
    return std::sqrt(hn::ReduceMax(tag, fastest_squared));
}

float step_links(Lattice& lattice, LinkForces& forces, Vec3 reference_mps, float dt_s) {
    if (forces.strength != lattice.strength) refresh_limits(lattice, forces);
    return lattice.structure->slots == usual_slots ? step_links_with<usual_slots>(lattice, forces, reference_mps, dt_s)
                                                   : step_links_with<0>(lattice, forces, reference_mps, dt_s);
}

} // namespace

LinkKernel target_link_kernel() {
    return {step_links, hwy::TargetName(HWY_TARGET), lanes};
}

} // namespace crumple::lattice::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::lattice {

HWY_EXPORT(target_link_kernel);

void LinkForces::fit(const Structure& structure) {
    strength.reset();
    limits_m.resize(structure.lengths_m.size());
    const auto size = static_cast<std::size_t>(structure.slots) * 3;
    if (sums_n.size() == size && reach == structure.reach) return;
    sums_n.resize(size);
    pulls_n.assign(2 * size, 0);
    reach = structure.reach;
}

LinkKernel choose_link_kernel(bool simd) {
    return simd ? HWY_DYNAMIC_DISPATCH(target_link_kernel)() : N_SCALAR::target_link_kernel();
}

} // namespace crumple::lattice
#endif

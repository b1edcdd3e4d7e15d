#include "lattice/skin_kernel.hpp"

#include "core/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lattice/skin_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace crumple::lattice::HWY_NAMESPACE {
namespace {

#include "lattice/wide.inc"

using Columns = std::array<Wide3, 3>;
using Corners = std::array<Vec3, 8>;

HWY_INLINE Wide all(float value) {
    return hn::Set(tag, value);
}

HWY_INLINE Wide3 all(Vec3 value) {
    return {all(value.x), all(value.y), all(value.z)};
}

HWY_INLINE Wide along(const Wide3& value, int axis) {
    return axis == 0 ? value.x : axis == 1 ? value.y : value.z;
}

HWY_INLINE Wide clamp(Wide value, float low, float high) {
    return hn::Min(hn::Max(value, all(low)), all(high));
}

HWY_INLINE Wide3 lerp(const Wide3& from, const Wide3& to, Wide share) {
    return add(from, scale(subtract(to, from), share));
}

HWY_INLINE Wide3 times(const Columns& matrix, const Wide3& vector) {
    return add(add(scale(matrix[0], vector.x), scale(matrix[1], vector.y)), scale(matrix[2], vector.z));
}

HWY_INLINE Columns cofactors(const Columns& matrix) {
    return {cross(matrix[1], matrix[2]), cross(matrix[2], matrix[0]), cross(matrix[0], matrix[1])};
}

HWY_INLINE Wide3 unit_or(const Wide3& vector, const Wide3& fallback) {
    const Wide squared = dot(vector, vector);
    const auto sound = hn::Gt(squared, all(1e-20F));
    const Wide3 unit = scale(vector, all(1) / hn::Sqrt(hn::Max(squared, all(1e-20F))));
    return {hn::IfThenElse(sound, unit.x, fallback.x), hn::IfThenElse(sound, unit.y, fallback.y),
            hn::IfThenElse(sound, unit.z, fallback.z)};
}

// As CellPoint::blend.
HWY_INLINE Wide3 blend(const Corners& corners, const Wide3& place) {
    std::array<Wide3, 4> rows;
    for (std::size_t row = 0; row < 4; ++row)
        rows[row] = lerp(all(corners[2 * row]), all(corners[2 * row + 1]), place.x);
    return lerp(lerp(rows[0], rows[1], place.y), lerp(rows[2], rows[3], place.y), place.z);
}

// As CellPoint::slope.
HWY_INLINE Columns slope(const Corners& corners, const Wide3& place) {
    Columns columns;
    for (int axis = 0; axis < 3; ++axis) {
        const int second = (axis + 1) % 3;
        const int third = (axis + 2) % 3;
        std::array<Wide3, 4> edges;
        for (int edge = 0; edge < 4; ++edge) {
            const int corner = (edge & 1) << second | (edge >> 1) << third;
            edges[edge] = all(corners[corner + (1 << axis)] - corners[corner]);
        }
        columns[axis] = lerp(lerp(edges[0], edges[1], along(place, second)),
                             lerp(edges[2], edges[3], along(place, second)), along(place, third));
    }
    return columns;
}

template <class Vector>
HWY_INLINE Wide3 gather(const Vector* values, const std::uint32_t* vertices) {
    std::array<float, std::size_t{3} * lanes> apart;
    for (int lane = 0; lane < lanes; ++lane) {
        const Vector& value = values[vertices[lane]];
        apart[lane] = value.x;
        apart[lanes + lane] = value.y;
        apart[2 * lanes + lane] = value.z;
    }
    return load(apart.data(), lanes);
}

template <class Vector>
HWY_INLINE void scatter(const Wide3& wide, Vector* values, const std::uint32_t* vertices) {
    std::array<float, std::size_t{3} * lanes> apart;
    store(wide, apart.data(), lanes);
    for (int lane = 0; lane < lanes; ++lane) {
        Vector& value = values[vertices[lane]];
        value.x = apart[lane];
        value.y = apart[lanes + lane];
        value.z = apart[2 * lanes + lane];
    }
}

// The values at the corners of one cell.
struct Cell {
    GridIndex at{-1};
    Corners built_m{};
    Corners shifts_m{};
    Corners lifts_m{};
    Corners shortening{};
    std::array<Corners, 3> axes{};
    bool lifts = false;
    bool buckles = false;

    void read(const SkinJob& job, GridIndex cell) {
        const LatticeModel& lattice = job.model.lattice;
        // An engine is shoved about, but never folds.
        const bool folds = job.model.meshes[job.mesh].role != MeshRole::engine;
        at = cell;
        lifts = buckles = false;
        for (int corner = 0; corner < 8; ++corner) {
            const int node = lattice.index(cell + corner_step(corner));
            built_m[corner] = lattice.nodes[node].position_m;
            shifts_m[corner] = job.nodes_m[node] - built_m[corner];
            if (!folds) continue;
            lifts_m[corner].y = job.folds.lift_m(node);
            lifts = lifts || lifts_m[corner].y > 0;
            const Vec3 lost = shortening[corner] = job.folds.shortening(node);
            buckles = buckles || lost.x > buckling_strain || lost.y > buckling_strain || lost.z > buckling_strain;
            for (int axis = 0; axis < 3; ++axis) axes[axis][corner] = job.folds.axes(node)[axis];
        }
    }
};

struct Bent {
    Wide3 shift_m;
    Columns gradient;
    Wide lift_m;
    Wide crumpling;
};

HWY_INLINE Bent follow_cell(const Cell& cell, const Wide3& place, const Wide3& inside) {
    Bent bent{blend(cell.shifts_m, place), {}, all(0), all(0)};
    Columns moved = slope(cell.shifts_m, inside);
    if (cell.lifts) {
        bent.lift_m = blend(cell.lifts_m, inside).y;
        bent.shift_m.y = bent.shift_m.y + bent.lift_m;
        const Columns rise = slope(cell.lifts_m, inside);
        for (int axis = 0; axis < 3; ++axis)
            moved[axis].y = moved[axis].y + hn::IfThenElseZero(hn::Gt(bent.lift_m, all(0)), rise[axis].y);
    }
    // The rows of an inverse are the cofactors over the determinant.
    const Columns built = slope(cell.built_m, inside);
    const Columns rows = cofactors(built);
    const Wide per_volume = all(1) / dot(built[0], rows[0]);
    for (int axis = 0; axis < 3; ++axis) {
        const Wide3 column{along(rows[0], axis), along(rows[1], axis), along(rows[2], axis)};
        bent.gradient[axis] = add(all(Vec3(axis == 0, axis == 1, axis == 2)), scale(times(moved, column), per_volume));
    }
    return bent;
}

HWY_INLINE void add_relief(const Wide3& depth_m, const BlockRelief::value_type& relief, int first, Bent& bent) {
    bent.shift_m = add(bent.shift_m, scale(depth_m, hn::LoadU(tag, &relief[3][first])));
    for (int axis = 0; axis < 3; ++axis)
        bent.gradient[axis] = add(bent.gradient[axis], scale(depth_m, hn::LoadU(tag, &relief[axis][first])));
}

HWY_INLINE Wide side_of(Wide coordinate, int nodes) {
    const Wide from_middle = within(all(2) * coordinate / all(static_cast<float>(nodes - 1)) - all(1), all(1));
    return from_middle * from_middle * from_middle * hn::Abs(from_middle);
}

// FoldField::at says why each step is as it is.
HWY_INLINE void fold(const SkinJob& job, const Cell& cell, const BlockRelief& relief, int first,
                     const Wide3& coordinates, const Wide3& inside, Bent& bent) {
    const Wide3 over = subtract(blend(cell.shortening, inside), all(Vec3(buckling_strain)));
    const Wide3 shortening{hn::Max(over.x, all(0)), hn::Max(over.y, all(0)), hn::Max(over.z, all(0))};
    const GridIndex size = job.model.lattice.size;
    const Wide3 sides{side_of(coordinates.x, size.x), side_of(coordinates.y, size.y), side_of(coordinates.z, size.z)};
    const Wide3 outward = scale(sides, all(1) / hn::Max(hn::Sqrt(dot(sides, sides)), all(0.5F)));
    const Columns axes{blend(cell.axes[0], inside), blend(cell.axes[1], inside), blend(cell.axes[2], inside)};
    const Wide untented = all(1) - all(tented_share) * hn::Min(bent.lift_m * all(2 / tallest_tent_m), all(1));
    Wide3 battered_m = all(Vec3(0));
    for (int axis = 0; axis < 3; ++axis) {
        const Wide lost = along(shortening, axis);
        const Wide height_m = all(job.folds.wavelength_m()) * hn::Sqrt(lost * (all(2) - lost)) *
                              hn::Min(lost * all(1 / eased_loss), all(1));
        const int second = (axis + 1) % 3;
        const int third = (axis + 2) % 3;
        const Wide3 across =
            add(scale(axes[second], along(outward, second)), scale(axes[third], along(outward, third)));
        add_relief(scale(across, all(fold_depth_share) * height_m * untented), relief[axis], first, bent);
        const Wide facing = along(outward, axis) * hn::Abs(along(outward, axis));
        const Wide struck = hn::IfThenZeroElse(hn::Lt(hn::Abs(facing), all(least_facing)), facing);
        battered_m = subtract(battered_m, scale(axes[axis], struck * all(battering_share) * height_m));
    }
    add_relief(battered_m, relief[FoldPattern::battering_layer], first, bent);
    bent.crumpling = hn::Min(all(2) * hn::Sqrt(dot(shortening, shortening)), all(1));
}

HWY_INLINE void write(const SkinJob& job, const Bent& bent, const std::uint32_t* vertices) {
    const Mesh& built = job.model.meshes[job.mesh].surface;
    scatter(add(gather(built.positions.data(), vertices), bent.shift_m), job.bent.positions.data(), vertices);
    const Wide3 built_normal = gather(built.normals.data(), vertices);
    const Wide3 normal = unit_or(times(cofactors(bent.gradient), built_normal), built_normal);
    scatter(normal, job.bent.normals.data(), vertices);
    std::array<float, lanes> crumpling;
    hn::StoreU(bent.crumpling, tag, crumpling.data());
    for (int lane = 0; lane < lanes; ++lane) job.bent.crumpling[vertices[lane]] = crumpling[lane];
    if (job.bent.tangents.empty()) return;
    const Wide3 built_tangent = gather(job.bent.built_tangents.data(), vertices);
    const Wide3 tangent = times(bent.gradient, built_tangent);
    scatter(unit_or(subtract(tangent, scale(normal, dot(tangent, normal))), built_tangent), job.bent.tangents.data(),
            vertices);
    for (int lane = 0; lane < lanes; ++lane)
        job.bent.tangents[vertices[lane]].w = job.bent.built_tangents[vertices[lane]].w;
}

} // namespace

void bend_mesh(const SkinJob& job) {
    const Vec3* embedding = job.model.meshes[job.mesh].embedding.data();
    Cell cell;
    for (int index = job.table.first_block(job.mesh); index < job.table.end_block(job.mesh); ++index) {
        const SkinBlock& block = job.table.block(index);
        if (block.cell != cell.at) cell.read(job, block.cell);
        const BlockRelief* relief = cell.buckles ? &job.table.relief(job.model, job.mesh, index) : nullptr;
        for (int first = 0; first < skin_block_size; first += lanes) {
            const Wide3 coordinates = gather(embedding, &block.vertices[first]);
            const Wide3 place = subtract(coordinates, all(Vec3(block.cell)));
            const Wide3 inside{clamp(place.x, 0, 1), clamp(place.y, 0, 1), clamp(place.z, 0, 1)};
            Bent bent = follow_cell(cell, place, inside);
            if (relief != nullptr) fold(job, cell, *relief, first, coordinates, inside, bent);
            write(job, bent, &block.vertices[first]);
        }
    }
}

} // namespace crumple::lattice::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::lattice {

HWY_EXPORT(bend_mesh);

void bend_blocks(const SkinJob& job, bool simd) {
    if (simd) {
        HWY_DYNAMIC_DISPATCH(bend_mesh)(job);
    } else {
        N_SCALAR::bend_mesh(job);
    }
}

} // namespace crumple::lattice
#endif

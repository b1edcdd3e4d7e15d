#include "parts/geometry.hpp"

#include "core/geometry.hpp"
#include "lattice/lid_fold.hpp"

#include <algorithm>

namespace crumple::parts {
namespace {

constexpr std::size_t sheet_probes = 12;
constexpr float thinnest_m = 0.04F;
constexpr float bracket_m = 0.55F;
constexpr float bracket_resistance = 0.28F;

struct Facet {
    Vec3 centre_m;
    Vec3 normal;
    float area_m2;
};

// The triangles that face away from the car's spine. Inner faces would cancel them.
std::vector<Facet> outer_facets(const CarModel& model, int part, bool skin_only) {
    const Vec3 half_m = 0.5F * model.bounds_m.size();
    const float spine_m = std::max(half_m.z - half_m.x, 0.0F);
    std::vector<Facet> facets;
    for (const CarMesh& mesh : model.meshes) {
        if (mesh.part != part || mesh.wheel >= 0 || (mesh.stages & 1) == 0) continue;
        if (skin_only && (mesh.generated || (mesh.role != MeshRole::paint && mesh.role != MeshRole::glass))) continue;
        const Mesh& surface = mesh.surface;
        for (std::size_t first = 0; first + 2 < surface.indices.size(); first += 3) {
            const Vec3 a = surface.positions[surface.indices[first]];
            const Vec3 b = surface.positions[surface.indices[first + 1]];
            const Vec3 c = surface.positions[surface.indices[first + 2]];
            const Vec3 doubled = glm::cross(b - a, c - a);
            const Vec3 centre_m = (a + b + c) / 3.0F;
            const Vec3 on_spine_m(0, 0.7F * half_m.y, std::clamp(centre_m.z, -spine_m, spine_m));
            // A sliver's area can round to zero, and a part's figures are averaged by area.
            if (glm::dot(doubled, centre_m - on_spine_m) <= 0 || glm::length(doubled) == 0) continue;
            facets.push_back({centre_m, direction_or(doubled, Vec3(0)), 0.5F * glm::length(doubled)});
        }
    }
    return facets;
}

// Each is the facet farthest from all that were chosen before it.
void spread_probes(const LatticeModel& lattice, std::span<const Facet> facets, Geometry& geometry) {
    std::vector<float> nearest(facets.size(), infinity);
    Vec3 chosen_m = geometry.centre_m;
    for (std::size_t count = 0; count < sheet_probes; ++count) {
        for (std::size_t facet = 0; facet < facets.size(); ++facet)
            nearest[facet] = std::min(nearest[facet], length_squared(facets[facet].centre_m - chosen_m));
        const auto next = count == 0 ? std::ranges::min_element(nearest) : std::ranges::max_element(nearest);
        chosen_m = facets[next - nearest.begin()].centre_m;
        geometry.probes.emplace_back(lattice, chosen_m);
    }
}

// Of the outer skin alone, so that a mirror does not prop up a door that lies on the road.
void find_outline(const LatticeModel& lattice, std::span<const Facet> facets, Geometry& geometry) {
    constexpr int directions = 27;
    for (int index = 0; index < directions; ++index) {
        const Vec3 towards = Vec3(index % 3 - 1, index / 3 % 3 - 1, static_cast<int>(index / 9) - 1);
        if (towards == Vec3(0)) continue;
        const Vec3 corner_m = std::ranges::max(facets, {}, [&](const Facet& facet) {
                                  return glm::dot(facet.centre_m, towards);
                              }).centre_m;
        if (std::ranges::find(geometry.outline, corner_m, &Probe::undamaged_m) == geometry.outline.end())
            geometry.outline.emplace_back(lattice, corner_m);
    }
}

} // namespace

Probe::Probe(const LatticeModel& lattice, Vec3 position_m)
    : undamaged_m(position_m),
      cell(lattice, lattice_coordinates(lattice, position_m)),
      offset_m(position_m - cell.blend([&](int node) { return lattice.nodes[node].position_m; })) {}

Vec3 Probe::under(std::span<const Vec3> nodes_m) const {
    return nodes_m.empty() ? undamaged_m : offset_m + cell.blend([&](int node) { return nodes_m[node]; });
}

Vec3 outward_axis(Vec3 mean_normal) {
    constexpr float flat_enough = 0.8F;
    const Vec3 whole = direction_or(mean_normal, {0, 1, 0});
    if (glm::length(mean_normal) >= flat_enough) return whole;
    return direction_or({mean_normal.x, 0, mean_normal.z}, whole);
}

Geometry::Geometry(const CarModel& model, int part)
    : mass_kg(std::max(model.parts[part].mass_kg, 0.1F)), joint_count(model.parts[part].joints.size()) {
    std::vector<Facet> facets = outer_facets(model, part, true);
    if (facets.empty()) facets = outer_facets(model, part, false);
    if (facets.empty()) facets.push_back({model.bounds_m.centre(), {0, 1, 0}, 0.01F});
    float whole_m2 = 0;
    Vec3 normal_sum(0);
    for (const Facet& facet : facets) {
        whole_m2 += facet.area_m2;
        centre_m += facet.area_m2 * facet.centre_m;
        normal_sum += facet.area_m2 * facet.normal;
        bounds_m.add(facet.centre_m);
    }
    centre_m /= whole_m2;
    outward = outward_axis(normal_sum / whole_m2);
    area_m2 = glm::length(normal_sum);
    inertia_kgm2 = Mat3(mass_kg * thinnest_m * thinnest_m);
    for (const Facet& facet : facets)
        inertia_kgm2 += mass_kg * facet.area_m2 / whole_m2 * point_inertia(facet.centre_m - centre_m);
    for (const Joint& joint : model.parts[part].joints) probes.emplace_back(model.lattice, joint.position_m);
    for (const Probe& joint : probes) roots.emplace_back(model.lattice, joint.undamaged_m - bracket_m * outward);
    spread_probes(model.lattice, facets, *this);
    find_outline(model.lattice, facets, *this);
}

Vec3 Geometry::bracket_gap_m(std::size_t joint, std::span<const Vec3> nodes_m) const {
    const float crushed_m = bracket_m - glm::distance(probes[joint].under(nodes_m), roots[joint].under(nodes_m));
    return outward * (bracket_resistance * crushed_m);
}

std::vector<Vec3> bent_hull_m(const CarModel& model, int part, const Geometry& geometry,
                              std::span<const Vec3> nodes_m) {
    std::optional<lattice::LidFold> fold;
    if (!nodes_m.empty() && lattice::is_lid(model.parts[part])) fold.emplace(model, part, nodes_m);
    std::vector<Vec3> points_m;
    const auto add = [&](const Probe& probe, Vec3 shift_m) {
        const Vec3 bent_m = probe.under(nodes_m);
        points_m.push_back((fold ? fold->carry(probe.undamaged_m, bent_m).position_m : bent_m) + shift_m);
    };
    for (const Probe& probe : geometry.outline) add(probe, Vec3(0));
    // A second layer behind the skin gives a flat panel its thickness.
    for (const Probe& probe : std::span(geometry.probes).subspan(geometry.joint_count)) {
        add(probe, Vec3(0));
        add(probe, -thinnest_m * geometry.outward);
    }
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 shift_m(0);
        shift_m[axis] = 0.25F * thinnest_m;
        add(geometry.probes[geometry.joint_count], shift_m);
    }
    return points_m;
}

} // namespace crumple::parts

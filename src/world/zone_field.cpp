#include "world/zone_field.hpp"

#include "model/embedding.hpp"

#include <algorithm>

namespace crumple {
namespace {

// No crash yields a link that is this much stronger.
constexpr float protected_strength = 200;

// 1 in the box, falling smoothly to 0 outside it.
float weight_at(const ZoneBox& box, float blend_m, Vec3 point_m) {
    const float distance_m = distance_to_box_m(box, point_m);
    if (distance_m == 0) return 1;
    if (distance_m >= blend_m) return 0;
    const float nearness = 1 - distance_m / blend_m;
    return nearness * nearness * (3 - 2 * nearness);
}

float damage_zone_softness(std::span<const Zone> zones, Vec3 point_m) {
    float softness = 1;
    for (const Zone& zone : zones) {
        const auto* damage = std::get_if<DamageZone>(&zone.def);
        if (damage == nullptr) continue;
        const float resistance = damage->resistance.value_or(zone_type_resistances[static_cast<int>(damage->type)]);
        softness += (1 / resistance - softness) * weight_at(damage->box, damage->blend_m, point_m);
    }
    return softness;
}

float freedom_at(std::span<const Zone> zones, Vec3 point_m) {
    float freedom = 1;
    for (const Zone& zone : zones) {
        if (const auto* shield = std::get_if<ProtectionBox>(&zone.def))
            freedom = std::min(freedom, 1 - weight_at(shield->box, shield->blend_m, point_m));
    }
    return freedom;
}

// Judged along the box's axes and the car's, which errs towards yes.
bool reaches_into(const std::array<Vec3, 8>& cell, const ZoneBox& box) {
    const Vec3 half_m = 0.5F * box.size_m;
    Bounds cell_m;
    Bounds box_m;
    Bounds cell_in_box_m;
    for (int corner = 0; corner < 8; ++corner) {
        cell_m.add(cell[corner]);
        box_m.add(box.pose.to_world(Vec3(2 * corner_step(corner) - 1) * half_m));
        cell_in_box_m.add(box.pose.to_local(cell[corner]));
    }
    return cell_m.overlaps(box_m) && cell_in_box_m.overlaps({-half_m, half_m});
}

} // namespace

const ZoneBox& box_of(const ZoneDef& def) {
    if (const auto* damage = std::get_if<DamageZone>(&def)) return damage->box;
    if (const auto* shield = std::get_if<ProtectionBox>(&def)) return shield->box;
    return std::get<HitZone>(def).box;
}

float distance_to_box_m(const ZoneBox& box, Vec3 point_m) {
    return glm::length(glm::max(glm::abs(box.pose.to_local(point_m)) - 0.5F * box.size_m, 0.0F));
}

float softness_at(std::span<const Zone> zones, Vec3 point_m) {
    return damage_zone_softness(zones, point_m) * freedom_at(zones, point_m);
}

std::vector<float> protect_nodes(const LatticeModel& lattice, std::span<const Zone> zones) {
    std::vector<float> freedoms;
    for (const Zone& zone : zones) {
        const auto* shield = std::get_if<ProtectionBox>(&zone.def);
        if (shield == nullptr) continue;
        freedoms.resize(lattice.nodes.size(), 1);
        for (int node = 0; node < std::ssize(lattice.nodes); ++node) {
            const float weight = weight_at(shield->box, shield->blend_m, lattice.nodes[node].position_m);
            freedoms[node] = std::min(freedoms[node], 1 - weight);
            if (!starts_cell(lattice, node) || !reaches_into(undamaged_cell(lattice, node), shield->box)) continue;
            for (int corner = 0; corner < 8; ++corner) freedoms[node + lattice.index(corner_step(corner))] = 0;
        }
    }
    return freedoms;
}

LatticeModel with_zones(LatticeModel lattice, std::span<const Zone> zones) {
    constexpr std::array shares = {1.0F / 6, 0.5F, 5.0F / 6};
    const std::vector<float> freedoms = protect_nodes(lattice, zones);
    const int node_count = static_cast<int>(lattice.nodes.size());
    for (int index = 0; index < std::ssize(lattice.links); ++index) {
        Link& link = lattice.links[index];
        if (link.stiffness_n_per_m <= 0) continue;
        const int from = index % node_count;
        const int to = from + lattice.link_offset(index / node_count);
        float sum = 0;
        for (const float share : shares) {
            sum += damage_zone_softness(zones,
                                        glm::mix(lattice.nodes[from].position_m, lattice.nodes[to].position_m, share));
        }
        const float freedom = freedoms.empty() ? 1 : std::max(freedoms[from], freedoms[to]);
        link.yield_n /= std::max(freedom * sum / static_cast<float>(shares.size()), 1 / protected_strength);
    }
    return lattice;
}

} // namespace crumple

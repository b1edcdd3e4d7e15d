#include "lattice/structure.hpp"

#include "model/embedding.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace crumple::lattice {
namespace {

constexpr float never_yields_m = 1e6F;

int rounded_up_to_link_blocks(int count) {
    return (count + link_block_size - 1) / link_block_size * link_block_size;
}

void lay_out_links(Structure& structure) {
    const LatticeModel& model = structure.model;
    const int slots = structure.link_slot(0, link_directions);
    // The link kernel looks one block ahead.
    structure.stiffness_n_per_m.assign(slots + link_block_size, 0);
    structure.lag_s.assign(slots + link_block_size, 0);
    structure.elastic_limit_m.assign(slots, never_yields_m);
    structure.inverse_length.assign(slots, 0);
    structure.lengths_m.assign(slots, 0);
    for (int direction = 0; direction < link_directions; ++direction) {
        for (int node = 0; node < structure.node_count; ++node) {
            const Link& link = model.links[direction * structure.node_count + node];
            if (link.stiffness_n_per_m <= 0) continue;
            const int other = node + structure.link_offsets[direction];
            const float length_m = glm::distance(model.nodes[node].position_m, model.nodes[other].position_m);
            const int slot = structure.link_slot(node, direction);
            structure.stiffness_n_per_m[slot] = link.stiffness_n_per_m;
            structure.lag_s[slot] = link.damping_ns_per_m / link.stiffness_n_per_m;
            structure.elastic_limit_m[slot] = link.yield_n / link.stiffness_n_per_m;
            structure.inverse_length[slot] = 1 / length_m;
            structure.lengths_m[slot] = length_m;
        }
    }
}

void measure_cells(Structure& structure) {
    structure.inverse_corner_volumes.assign(structure.block_count, {});
    structure.thinnest_per_m.assign(structure.block_count, 0);
    for (int node = 0; node < structure.node_count; ++node) {
        const GridIndex odd = structure.model.at(node) % 2;
        structure.parities.push_back(odd.x + 2 * odd.y + 4 * odd.z);
        if (!starts_cell(structure.model, node)) continue;
        const std::array<Vec3, 8> cell = undamaged_cell(structure.model, node);
        const auto edge_m = [&](int axis) { return structure.lengths_m[structure.link_slot(node, axis)]; };
        const float face_m2 = std::max({edge_m(0) * edge_m(1), edge_m(1) * edge_m(2), edge_m(2) * edge_m(0)});
        float& thinnest_per_m = structure.thinnest_per_m[node / block_size];
        for (int corner = 0; corner < 8; ++corner) {
            const float per_m3 = 1 / corner_volume(cell, corner);
            structure.inverse_corner_volumes[node / block_size][corner][node % block_size] = per_m3;
            thinnest_per_m = std::max(thinnest_per_m, per_m3 * face_m2);
        }
    }
}

void list_faces(Structure& structure) {
    const LatticeModel& model = structure.model;
    for (int node = 0; node < structure.node_count; ++node) {
        const GridIndex at = model.at(node);
        bool outside = false;
        for (int axis = 0; axis < 3; ++axis) {
            if (at[axis] != 0 && at[axis] != model.size[axis] - 1) continue;
            outside = true;
            int first = (axis + 1) % 3;
            int second = (axis + 2) % 3;
            if (at[first] + 1 == model.size[first] || at[second] + 1 == model.size[second]) continue;
            if (at[axis] == 0) std::swap(first, second);
            const int along = structure.link_offsets[first];
            const int across = structure.link_offsets[second];
            structure.faces.push_back({node, node + along, node + across, node + along + across});
        }
        if (outside) structure.surface_nodes.push_back(node);
    }
}

void list_edges(Structure& structure) {
    std::map<std::pair<int, int>, int> first_face;
    for (int index = 0; index < static_cast<int>(structure.faces.size()); ++index) {
        const Face& face = structure.faces[index];
        for (const auto& [from, to] : {std::pair(0, 1), {0, 2}, {1, 3}, {2, 3}}) {
            const auto [earlier, is_first] = first_face.try_emplace({face[from], face[to]}, index);
            if (!is_first) structure.surface_edges.push_back({{face[from], face[to]}, {earlier->second, index}});
        }
    }
}

Vec3 centre_of(const LatticeModel& model, const std::vector<int>& nodes) {
    Vec3 sum(0);
    for (const int node : nodes) sum += model.nodes[node].position_m;
    return sum / static_cast<float>(nodes.size());
}

void find_cabin(Structure& structure) {
    const LatticeModel& model = structure.model;
    for (int node = 0; node < structure.node_count; ++node) {
        if (model.nodes[node].region != Region::cabin) continue;
        structure.cabin_nodes.push_back(node);
        const GridIndex at = model.at(node);
        if (at.y == 0 && at.x > 0 && at.x + 1 < model.size.x) structure.floor_nodes.push_back(node);
    }
    if (structure.floor_nodes.empty()) {
        structure.cabin_nodes.resize(structure.node_count);
        std::iota(structure.cabin_nodes.begin(), structure.cabin_nodes.end(), 0);
        structure.floor_nodes = structure.cabin_nodes;
    }
    structure.cabin_centre_m = centre_of(model, structure.cabin_nodes);
    structure.floor_centre_m = centre_of(model, structure.floor_nodes);
}

} // namespace

Structure::Structure(const LatticeModel& baked)
    : model(baked),
      node_count(static_cast<int>(baked.nodes.size())),
      block_count(rounded_up_to_link_blocks(node_count) / block_size) {
    for (int direction = 0; direction < link_directions; ++direction) {
        link_offsets[direction] = model.link_offset(direction);
    }
    for (int corner = 0; corner < 8; ++corner) corner_offsets[corner] = model.index(corner_step(corner));
    reach = rounded_up_to_link_blocks(corner_offsets.back());
    slots = std::max(block_count * block_size + 2 * link_block_size + reach, usual_slots);
    inverse_mass.assign(slots, 0);
    for (int node = 0; node < node_count; ++node) {
        inverse_mass[node] = 1 / model.nodes[node].mass_kg;
        mass_kg += model.nodes[node].mass_kg;
    }
    lay_out_links(*this);
    measure_cells(*this);
    list_faces(*this);
    list_edges(*this);
    find_cabin(*this);
}

} // namespace crumple::lattice

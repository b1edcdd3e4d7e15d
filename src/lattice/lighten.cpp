#include "lattice/lighten.hpp"

#include <algorithm>

namespace crumple::lattice {
namespace {

constexpr float greatest_share = 0.5F;

// The share of each node's mass that stays.
std::vector<float> kept_shares(const Structure& structure, float mass_kg, Vec3 at_m) {
    const std::vector<LatticeNode>& nodes = structure.model.nodes;
    Vec3 centre_m(0);
    for (const LatticeNode& node : nodes) centre_m += node.position_m * (node.mass_kg / structure.mass_kg);
    Mat3 spread(0);
    for (const LatticeNode& node : nodes)
        spread += node.mass_kg * glm::outerProduct(node.position_m - centre_m, node.position_m - centre_m);
    const float mean_share = std::min(mass_kg / structure.mass_kg, greatest_share);
    Vec3 slope = glm::inverse(spread) * (at_m - centre_m) * (mean_share * structure.mass_kg);
    float steepest = 0;
    for (const LatticeNode& node : nodes)
        steepest = std::max(steepest, std::abs(glm::dot(slope, node.position_m - centre_m)));
    const float room = 0.5F * (1 - mean_share);
    if (steepest > room) slope *= room / steepest;
    std::vector<float> kept;
    kept.reserve(nodes.size());
    for (const LatticeNode& node : nodes) kept.push_back(1 - mean_share - glm::dot(slope, node.position_m - centre_m));
    return kept;
}

} // namespace

void lighten(Structure& structure, float mass_kg, Vec3 at_m) {
    const std::vector<float> kept = kept_shares(structure, mass_kg, at_m);
    structure.mass_kg = 0;
    for (int node = 0; node < structure.node_count; ++node) {
        float& node_kg = structure.model.nodes[node].mass_kg;
        node_kg *= kept[node];
        structure.inverse_mass[node] = 1 / node_kg;
        structure.mass_kg += node_kg;
        for (int direction = 0; direction < link_directions; ++direction) {
            Link& link = structure.model.links[direction * structure.node_count + node];
            if (link.stiffness_n_per_m == 0) continue;
            const float share = std::min(kept[node], kept[node + structure.link_offsets[direction]]);
            link.stiffness_n_per_m *= share;
            link.damping_ns_per_m *= share;
            const int slot = structure.link_slot(node, direction);
            structure.stiffness_n_per_m[slot] *= share;
            structure.elastic_limit_m[slot] /= share;
        }
    }
}

} // namespace crumple::lattice

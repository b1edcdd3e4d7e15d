#include "world/probed_body.hpp"

#include "model/embedding.hpp"

#include <crumple/skin.hpp>

#include <algorithm>

namespace crumple {

Vec3 ProbedBody::position_m(Vec3 undamaged_m) const {
    if (nodes_m_.empty()) return undamaged_m;
    const LatticeModel& lattice = model_.lattice;
    auto probe = std::ranges::find(known_, undamaged_m, &KnownProbe::undamaged_m);
    if (probe == known_.end()) probe = known_.insert(probe, {undamaged_m, lattice_coordinates(lattice, undamaged_m)});
    const auto shift_m = [&](int node) { return nodes_m_[node] - lattice.nodes[node].position_m; };
    return undamaged_m + CellPoint(lattice, probe->coordinates).blend(shift_m);
}

Quat ProbedBody::rotation(Vec3 undamaged_m) const {
    return follow_body(model_, nodes_m_, {undamaged_m}).rotation;
}

} // namespace crumple

#include "benchmark.hpp"
#include "lattice/island.hpp"

#include <fmt/format.h>

namespace crumple::bench {
namespace {

constexpr int rounds = 400;
constexpr int ticks = 2;
constexpr int substeps_per_tick = 32;

// The same links under the same law, as a list of beams between an array of nodes.
class PlainLattice {
public:
    explicit PlainLattice(const lattice::Lattice& start) {
        const LatticeModel& model = start.structure->model;
        const int count = start.structure->node_count;
        for (int node = 0; node < count; ++node) {
            nodes_.push_back(
                {start.position_m[node], start.velocity_mps[node], Vec3(0), 1 / model.nodes[node].mass_kg});
        }
        for (int index = 0; index < static_cast<int>(model.links.size()); ++index) {
            const Link& link = model.links[index];
            if (link.stiffness_n_per_m <= 0) continue;
            const int from = index % count;
            const int to = from + model.link_offset(index / count);
            const float length_m = glm::distance(model.nodes[from].position_m, model.nodes[to].position_m);
            beams_.push_back({from, to, length_m, 1 / length_m, link.stiffness_n_per_m, link.damping_ns_per_m,
                              link.yield_n / link.stiffness_n_per_m});
        }
    }

    void step(float dt_s) {
        for (Beam& beam : beams_) {
            Node& from = nodes_[beam.from];
            Node& to = nodes_[beam.to];
            const Vec3 span_m = to.position_m - from.position_m;
            const float length_m = glm::length(span_m);
            const Vec3 along = span_m * (1 / length_m);
            const float strain = beam.rest_m * beam.inverse_length - 1;
            const float limit_m = beam.elastic_limit_m * (1 + lattice::hardening * strain * strain +
                                                          lattice::stretch_hardening * std::max(strain, 0.0F));
            const float stretch_m = length_m - beam.rest_m;
            const float elastic_m = std::min(std::max(stretch_m, -limit_m), limit_m);
            beam.rest_m += stretch_m - elastic_m;
            const float damper_n = beam.damping * glm::dot(to.velocity_mps - from.velocity_mps, along);
            const float limit_n = beam.stiffness * limit_m;
            const Vec3 force_n = along * std::min(std::max(beam.stiffness * elastic_m + damper_n, -limit_n), limit_n);
            from.force_n += force_n;
            to.force_n -= force_n;
        }
        for (Node& node : nodes_) {
            node.velocity_mps += node.force_n * (node.inverse_mass * dt_s);
            node.position_m += node.velocity_mps * dt_s;
            node.force_n = Vec3(0);
        }
    }

    Vec3 position_m(int node) const { return nodes_[node].position_m; }

private:
    struct Node {
        Vec3 position_m;
        Vec3 velocity_mps;
        Vec3 force_n;
        float inverse_mass;
    };
    struct Beam {
        int from;
        int to;
        float rest_m;
        float inverse_length;
        float stiffness;
        float damping;
        float elastic_limit_m;
    };

    std::vector<Node> nodes_;
    std::vector<Beam> beams_;
};

Result<Measurement> link_kernel(const Subject& subject) {
    const lattice::Structure structure(subject.sedan->lattice);
    // The two halves of the car run into each other, so that links yield.
    lattice::Lattice start(structure);
    start.place({}, {}, Vec3(0));
    for (int node = 0; node < structure.node_count; ++node) {
        start.velocity_mps.set(node, {0, 0, -2 * start.position_m[node].z});
    }
    const lattice::Kernels& kernels = lattice::choose_kernels(true);
    lattice::LinkForces forces;
    lattice::Lattice wide = start;
    PlainLattice plain(start);
    const auto per_tick_us = [](const auto& substep) {
        return time_us([&] {
                   for (int count = 0; count < ticks * substeps_per_tick; ++count) substep(count % substeps_per_tick);
               }) /
               ticks;
    };
    Measurement measured = race(
        rounds,
        [&] {
            wide = start;
            return per_tick_us([&](int substep) {
                if (substep == 0) forces.fit(structure);
                kernels.step_links(wide, forces, Vec3(0), lattice_step_s);
            });
        },
        [&] {
            plain = PlainLattice(start);
            return per_tick_us([&](int /*substep*/) { plain.step(lattice_step_s); });
        });
    for (int node = 0; node < structure.node_count; ++node) {
        if (!(glm::distance(wide.position_m[node], plain.position_m(node)) < 1e-3F)) {
            return Error{"the kernel and its baseline do not compute the same motion"};
        }
    }
    const int links = structure.model.link_count();
    measured.baseline = fmt::format("a plain scalar loop over the same {} links, {} sub-steps (ours: {})", links,
                                    substeps_per_tick, kernels.name);
    measured.figures = {{"link_updates_per_s", links * substeps_per_tick / measured.us * 1e6}};
    return measured;
}

const Registration registration("link_kernel", link_kernel);

} // namespace
} // namespace crumple::bench

#include "lattice/lattice.hpp"

#include "core/geometry.hpp"
#include "model/embedding.hpp"

#include <algorithm>

namespace crumple::lattice {
namespace {

Vec3 node_or_undamaged(const LatticeModel& model, std::span<const Vec3> shape_m, int node) {
    return shape_m.empty() ? model.nodes[node].position_m : shape_m[node];
}

struct LinkStrain {
    int index; // into LatticeModel::links
    float elastic_m;
    float elastic_limit_m;
    float lasting;
};

template <class Visit>
void for_each_link(const Lattice& lattice, const Visit& visit) {
    const Structure& structure = *lattice.structure;
    for (int direction = 0; direction < link_directions; ++direction) {
        for (int node = 0; node < structure.node_count; ++node) {
            const int index = direction * structure.node_count + node;
            const Link& link = structure.model.links[index];
            if (link.stiffness_n_per_m <= 0) continue;
            const int slot = structure.link_slot(node, direction);
            const Vec3 far_end_m = lattice.position_m[node + structure.link_offsets[direction]];
            const float rest_m = lattice.rest_length_m[slot];
            const float lasting = rest_m / structure.lengths_m[slot] - 1;
            const float limit_m = lattice.strength * hardening_at(lasting) * link.yield_n / link.stiffness_n_per_m;
            const float elastic_m = glm::distance(lattice.position_m[node], far_end_m) - rest_m;
            visit(LinkStrain{index, std::clamp(elastic_m, -limit_m, limit_m), limit_m, lasting});
        }
    }
}

} // namespace

Lattice::Lattice(const Structure& shared)
    : structure(&shared),
      position_m(shared.slots),
      velocity_mps(shared.slots),
      load_n(shared.slots),
      rest_length_m(shared.lengths_m),
      was_inverted(shared.node_count) {}

void Lattice::place(std::span<const Vec3> shape_m, const BodyState& state, Vec3 centre_of_mass_m) {
    origin_m = origin_near(state.pose.position_m);
    const Mat3 rotation = glm::mat3_cast(state.pose.rotation);
    const Vec3 offset_m = state.pose.position_m - origin_m;
    for (int node = 0; node < structure->node_count; ++node) {
        const Vec3 local_m = node_or_undamaged(structure->model, shape_m, node);
        position_m.set(node, offset_m + rotation * local_m);
        velocity_mps.set(node,
                         state.velocity_mps + glm::cross(state.spin_radps, rotation * (local_m - centre_of_mass_m)));
    }
}

void Lattice::rest_in(std::span<const Vec3> shape_m) {
    for (int direction = 0; direction < link_directions; ++direction) {
        for (int node = 0; node < structure->node_count; ++node) {
            if (structure->model.links[direction * structure->node_count + node].stiffness_n_per_m == 0) continue;
            rest_length_m[structure->link_slot(node, direction)] =
                glm::distance(shape_m[node], shape_m[node + structure->link_offsets[direction]]);
        }
    }
}

void Lattice::move_origin(Vec3 new_origin_m) {
    const Vec3 shift_m = origin_m - new_origin_m;
    if (shift_m == Vec3(0)) return;
    for (int node = 0; node < structure->node_count; ++node) position_m.add(node, shift_m);
    origin_m = new_origin_m;
}

void Lattice::reset_loads(Vec3 acceleration_mps2, Vec3 angular_radps2, Vec3 centre_m) {
    for (int node = 0; node < structure->node_count; ++node) {
        const Vec3 swing_mps2 = glm::cross(angular_radps2, position_m[node] - centre_m);
        load_n.set(node, structure->model.nodes[node].mass_kg * (acceleration_mps2 + swing_mps2));
    }
}

void Lattice::add_load(Vec3 coordinates, Vec3 force_n, Vec3 point_m) {
    const std::array<int, 8> nodes = CellPoint(structure->model, coordinates).nodes;
    Vec3 centre_m(0);
    for (const int node : nodes) centre_m += position_m[node] / 8.0F;
    Mat3 spread(0);
    for (const int node : nodes) spread += point_inertia(position_m[node] - centre_m);
    const Vec3 twist = glm::inverse(spread) * glm::cross(point_m - centre_m, force_n);
    for (const int node : nodes) load_n.add(node, force_n / 8.0F + glm::cross(twist, position_m[node] - centre_m));
}

void Lattice::add_motion(Vec3 change_mps, Vec3 spin_change_radps, Vec3 centre_m) {
    for (int node = 0; node < structure->node_count; ++node)
        velocity_mps.add(node, change_mps + glm::cross(spin_change_radps, position_m[node] - centre_m));
}

void Lattice::relax_jammed_cells() {
    constexpr float relaxed_share = 0.5F;
    for (const int cell : jammed_cells) {
        for (int corner = 0; corner < 8; ++corner) {
            const int node = cell + structure->corner_offsets[corner];
            for (int direction = 0; direction < link_directions; ++direction) {
                const GridIndex far_corner = corner_step(corner) + link_step(direction);
                if (glm::clamp(far_corner, 0, 1) != far_corner) continue;
                float& rest_m = rest_length_m[structure->link_slot(node, direction)];
                const float length_m =
                    glm::distance(position_m[node], position_m[node + structure->link_offsets[direction]]);
                rest_m += relaxed_share * (length_m - rest_m);
            }
        }
    }
}

Pose Lattice::fit_frame() const {
    Vec3 sum_m(0);
    Mat3 correlation(0);
    for (const int node : structure->cabin_nodes) {
        const Vec3 arm_m = structure->model.nodes[node].position_m - structure->cabin_centre_m;
        sum_m += position_m[node];
        correlation += glm::outerProduct(position_m[node], arm_m);
    }
    const Quat rotation = nearest_rotation(correlation, Quat(1, 0, 0, 0));
    return {sum_m / static_cast<float>(structure->cabin_nodes.size()) - rotation * structure->cabin_centre_m, rotation};
}

Vec3 Lattice::mean_velocity_mps() const {
    Vec3 momentum(0);
    for (int node = 0; node < structure->node_count; ++node) {
        momentum += structure->model.nodes[node].mass_kg * velocity_mps[node];
    }
    return momentum / structure->mass_kg;
}

RigidMotion Lattice::measure(std::vector<Vec3>& shape_m) const {
    const Pose frame = fit_frame();
    const Mat3 to_car = glm::mat3_cast(glm::conjugate(frame.rotation));
    shape_m.resize(structure->node_count);
    for (int node = 0; node < structure->node_count; ++node)
        shape_m[node] = to_car * (position_m[node] - frame.position_m);

    RigidMotion motion;
    motion.mass = mass_properties(structure->model, shape_m);
    motion.state.pose = {origin_m + frame.position_m, frame.rotation};
    motion.state.velocity_mps = mean_velocity_mps();
    const Vec3 centre_m = frame.to_world(motion.mass.centre_m);
    Vec3 angular_momentum(0);
    float twice_energy_j = 0;
    for (int node = 0; node < structure->node_count; ++node) {
        const float mass_kg = structure->model.nodes[node].mass_kg;
        const Vec3 relative_mps = velocity_mps[node] - motion.state.velocity_mps;
        angular_momentum += mass_kg * glm::cross(position_m[node] - centre_m, relative_mps);
        twice_energy_j += mass_kg * length_squared(relative_mps);
    }
    motion.state.spin_radps = frame.rotation * (glm::inverse(motion.mass.inertia_kgm2) * (to_car * angular_momentum));
    twice_energy_j -= glm::dot(motion.state.spin_radps, angular_momentum);
    motion.vibration_mps = std::sqrt(std::max(twice_energy_j, 0.0F) / structure->mass_kg);
    return motion;
}

double Lattice::kinetic_energy_j() const {
    double energy_j = 0;
    for (int node = 0; node < structure->node_count; ++node) {
        energy_j += 0.5 * structure->model.nodes[node].mass_kg * length_squared(velocity_mps[node]);
    }
    return energy_j;
}

// In blocks, so that the compiler can use vectors.
double Lattice::elastic_energy_j() const {
    const float* positions = position_m.data();
    const int slots = structure->slots;
    double twice_j = 0;
    for (int direction = 0; direction < link_directions; ++direction) {
        const float* far_ends = positions + structure->link_offsets[direction];
        Lanes sums_j{};
        for (int block = 0; block < structure->block_count; ++block) {
            for (int lane = 0; lane < block_size; ++lane) {
                const int node = block * block_size + lane;
                const int slot = structure->link_slot(node, direction);
                const auto span_m2 = [&](int axis) {
                    const float span_m = far_ends[axis * slots + node] - positions[axis * slots + node];
                    return span_m * span_m;
                };
                const float lasting = rest_length_m[slot] * structure->inverse_length[slot] - 1;
                const float limit_m = strength * hardening_at(lasting) * structure->elastic_limit_m[slot];
                const float stretch_m = std::sqrt(span_m2(0) + span_m2(1) + span_m2(2)) - rest_length_m[slot];
                sums_j[lane] += structure->stiffness_n_per_m[slot] * std::min(stretch_m * stretch_m, limit_m * limit_m);
            }
        }
        for (const float sum_j : sums_j) twice_j += sum_j;
    }
    return twice_j / 2;
}

bool Lattice::is_unmarked() const {
    constexpr float unseen_m = 0.002F;
    return std::ranges::equal(rest_length_m, structure->lengths_m,
                              [](float rest_m, float built_m) { return std::abs(rest_m - built_m) < unseen_m; });
}

int Lattice::inverted_cell_count() const {
    return static_cast<int>(std::count(was_inverted.begin(), was_inverted.end(), true));
}

std::vector<LinkState> Lattice::link_states() const {
    constexpr float visible_strain = 0.02F;
    std::vector<LinkState> states(structure->model.links.size(), LinkState::absent);
    for_each_link(*this, [&](const LinkStrain& link) {
        const float load = std::abs(link.elastic_m) / link.elastic_limit_m;
        LinkState state = load > 0.3F ? LinkState::loaded : LinkState::relaxed;
        if (std::abs(link.lasting) > visible_strain)
            state = link.lasting < 0 ? LinkState::shortened : LinkState::stretched;
        states[link.index] = load > 0.98F ? LinkState::yielding : state;
    });
    return states;
}

MassProperties mass_properties(const LatticeModel& model, std::span<const Vec3> shape_m) {
    MassProperties mass;
    const int count = static_cast<int>(model.nodes.size());
    for (int node = 0; node < count; ++node) {
        mass.mass_kg += model.nodes[node].mass_kg;
        mass.centre_m += model.nodes[node].mass_kg * node_or_undamaged(model, shape_m, node);
    }
    mass.centre_m /= mass.mass_kg;
    Vec3 squares(0);
    Vec3 products(0); // yz, zx, xy
    for (int node = 0; node < count; ++node) {
        const Vec3 arm_m = node_or_undamaged(model, shape_m, node) - mass.centre_m;
        const Vec3 moment = model.nodes[node].mass_kg * arm_m;
        squares += moment * arm_m;
        products += Vec3(moment.y * arm_m.z, moment.z * arm_m.x, moment.x * arm_m.y);
    }
    mass.inertia_kgm2 = {{squares.y + squares.z, -products.z, -products.y},
                         {-products.z, squares.z + squares.x, -products.x},
                         {-products.y, -products.x, squares.x + squares.y}};
    return mass;
}

} // namespace crumple::lattice

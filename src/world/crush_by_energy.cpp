// The lattice is thrown at a fixed striker, in a space of its own with no gravity. Its motion is the one that a push at
// the struck point would give it, so stopping that point stops all of it: none of the energy escapes as spin.
#include "world/crush_by_energy.hpp"

#include "core/geometry.hpp"
#include "lattice/island.hpp"
#include "world/world_state.hpp"

#include <crumple/hits.hpp>

namespace crumple {
namespace {

constexpr float step_s = 1.0F / 120;
constexpr int most_striking_steps = 36;
constexpr int most_settling_steps = 48;
// The volume guard holds at any speed that a road car can reach, but a wreck has nothing left to give beyond this one.
constexpr float fastest_blow_mps = 45;
// Anything finer than this is the paint's to show.
constexpr float sharpest_striker_m = 0.1F;
constexpr float clearance_m = 0.004F;
// Enough that a ball does not skid off a slope.
constexpr float ball_friction = 1.5F;
constexpr float calm_mps = 0.35F;
constexpr float still_mps = 0.02F;
constexpr float settling_share = 0.6F; // of each node's velocity, kept from one step to the next

template <class Visit>
void for_each_surface_point(const lattice::Lattice& lattice, const Visit& visit) {
    constexpr int steps = 8;
    const lattice::NodeField& nodes_m = lattice.position_m;
    for (const lattice::Face& face : lattice.structure->faces) {
        for (int row = 0; row <= steps; ++row) {
            const Vec3 from_m = glm::mix(nodes_m[face[0]], nodes_m[face[2]], static_cast<float>(row) / steps);
            const Vec3 to_m = glm::mix(nodes_m[face[1]], nodes_m[face[3]], static_cast<float>(row) / steps);
            for (int column = 0; column <= steps; ++column)
                visit(glm::mix(from_m, to_m, static_cast<float>(column) / steps));
        }
    }
}

Vec3 nearest_surface_point_m(const lattice::Lattice& lattice, Vec3 point_m) {
    Vec3 nearest_m = lattice.position_m[0];
    for_each_surface_point(lattice, [&](Vec3 surface_m) {
        if (length_squared(surface_m - point_m) < length_squared(nearest_m - point_m)) nearest_m = surface_m;
    });
    return nearest_m;
}

// It comes along the blow's line, and stops just short of the lattice.
Obstacles striker_for(const lattice::Lattice& lattice, const Blow& blow) {
    const bool flat = blow.radius_m >= flat_hit_radius_m;
    const float radius_m = std::max(blow.radius_m, sharpest_striker_m);
    float ahead_m = infinity;
    for_each_surface_point(lattice, [&](Vec3 surface_m) {
        const float along_m = glm::dot(surface_m - blow.point_m, blow.direction);
        const float spare_m2 = radius_m * radius_m - (length_squared(surface_m - blow.point_m) - along_m * along_m);
        if (flat || spare_m2 > 0) ahead_m = std::min(ahead_m, flat ? along_m : along_m - std::sqrt(spare_m2));
    });
    const Vec3 at_m = blow.point_m + blow.direction * (ahead_m - clearance_m);
    if (!flat) return {.bodies = {{.friction = ball_friction}}, .rods = {{0, at_m, at_m, radius_m}}};
    return {.bodies = {{}}, .planes = {{blow.direction, glm::dot(blow.direction, at_m)}}, .convexes = {{0, 0, 1}}};
}

BodyState motion_towards_striker(const MassProperties& mass, const Blow& blow) {
    const Vec3 lever_m = glm::cross(blow.point_m - mass.centre_m, blow.direction);
    const Vec3 turn = glm::inverse(mass.inertia_kgm2) * lever_m;
    const float mass_there_kg = 1 / (1 / mass.mass_kg + glm::dot(lever_m, turn));
    const float impulse_ns = mass_there_kg * std::min(std::sqrt(2 * blow.energy_j / mass_there_kg), fastest_blow_mps);
    return {{}, -blow.direction * (impulse_ns / mass.mass_kg), -turn * impulse_ns};
}

void strike(lattice::Island& island, const lattice::Kernels& kernels) {
    bool has_touched = false;
    for (int step = 0; step < most_striking_steps; ++step) {
        island.step(kernels, Vec3(0), step_s);
        const bool touches = std::ranges::any_of(island.touches(),
                                                 [](const lattice::Touch& touch) { return touch.obstacle != nullptr; });
        // The struck face can rattle clear of the striker while the rest of the car is still coming.
        std::vector<Vec3> shape_m;
        if (has_touched && !touches && island.lattices[0]->measure(shape_m).vibration_mps < calm_mps) return;
        has_touched |= touches;
    }
}

// Lets the lattice spring back, and drains its ringing, which would otherwise be frozen into the shape.
void settle(lattice::Island& island, const lattice::Kernels& kernels, std::vector<Vec3>& shape_m) {
    lattice::Lattice& lattice = *island.lattices[0];
    island.obstacles.clear();
    for (int step = 0; step < most_settling_steps; ++step) {
        lattice.relax_jammed_cells();
        island.step(kernels, Vec3(0), step_s);
        if (lattice.measure(shape_m).vibration_mps < still_mps) return;
        for (int node = 0; node < lattice.structure->node_count; ++node)
            lattice.velocity_mps.set(node, lattice.velocity_mps[node] * settling_share);
    }
}

} // namespace

float crush_by_energy(lattice::Lattice& lattice, std::vector<Vec3>& shape_m, const Blow& blow, bool simd) {
    lattice.place(shape_m, {}, Vec3(0));
    lattice.reset_loads(Vec3(0), Vec3(0), Vec3(0));
    const MassProperties mass = lattice.measure(shape_m).mass;
    lattice.place(shape_m, {}, Vec3(0));
    Blow landed = blow;
    landed.point_m = nearest_surface_point_m(lattice, blow.point_m);
    lattice::Island island;
    island.lattices = {&lattice};
    island.obstacles = striker_for(lattice, landed);
    lattice.place(shape_m, motion_towards_striker(mass, landed), mass.centre_m);

    const lattice::Kernels& kernels = lattice::choose_kernels(simd);
    const double before_j = lattice.kinetic_energy_j();
    strike(island, kernels);
    const double absorbed_j = before_j - lattice.kinetic_energy_j();
    settle(island, kernels, shape_m);
    return static_cast<float>(absorbed_j);
}

void crush_by_energy(WorldState& world, Car& car, std::span<const Blow> blows) {
    const bool was_live = car.live;
    if (!was_live) car.wake(world.host);
    lattice::Lattice& lattice = *car.lattice;
    lattice.strength = car.damage.toughness;
    lattice.crush_cap_m = car.damage.crush_cap_m;
    const lattice::NodeField velocities_mps = lattice.velocity_mps;
    BodyState state = car.state;
    const Quat to_car = glm::conjugate(state.pose.rotation);
    const Vec3 angular_momentum = car.mass.inertia_kgm2 * (to_car * state.spin_radps);

    for (const Blow& blow : blows) crush_by_energy(lattice, car.shape_m, blow, world.def.simd);

    lattice.place(car.shape_m, {}, Vec3(0));
    const MassProperties mass = lattice.measure(car.shape_m).mass;
    state.spin_radps = state.pose.rotation * (glm::inverse(mass.inertia_kgm2) * angular_momentum);
    lattice.place(car.shape_m, state, mass.centre_m);
    // A crash that is under way goes on.
    if (was_live) lattice.velocity_mps = velocities_mps;
    car.follow_lattice(0);
    if (was_live) return;
    car.state = state;
    car.sleep(world.host);
}

} // namespace crumple

// The running state of one car's lattice.
#pragma once

#include "lattice/structure.hpp"

#include <crumple/host.hpp>
#include <crumple/view.hpp>

#include <algorithm>

namespace crumple::lattice {

// How a link's yield force grows with its lasting strain: 1 + hardening * strain² + stretch_hardening * max(strain, 0).
// Sheet metal buckles easily but resists stretching, which is what draws panels in around a pole.
inline constexpr float hardening = 6.5F;
inline constexpr float stretch_hardening = 8;

inline float hardening_at(float strain) {
    return 1 + hardening * strain * strain + stretch_hardening * std::max(strain, 0.0F);
}

// The lattice as one rigid body, and how far it is from being one.
struct RigidMotion {
    BodyState state;
    MassProperties mass;
    float vibration_mps = 0; // root mean square speed of the nodes, relative to the rigid motion
};

struct Lattice {
    explicit Lattice(const Structure& shared);

    // Sets the nodes moving as a rigid body. `shape_m` is in the car's frame; empty stands for undamaged.
    void place(std::span<const Vec3> shape_m, const BodyState& state, Vec3 centre_of_mass_m);
    // Takes this shape, in the car's frame, as the one in which no link is strained.
    void rest_in(std::span<const Vec3> shape_m);
    // Makes positions relative to another origin.
    void move_origin(Vec3 new_origin_m);

    // Replaces the loads with those that would accelerate the lattice as one body about `centre_m`.
    void reset_loads(Vec3 acceleration_mps2, Vec3 angular_radps2, Vec3 centre_m);
    // Spreads a force at a point over the cell at `coordinates`, keeping its moment.
    void add_load(Vec3 coordinates, Vec3 force_n, Vec3 point_m);

    // Changes the nodes' velocities at once, as an impulse would change those of a rigid body.
    void add_motion(Vec3 change_mps, Vec3 spin_change_radps, Vec3 centre_m);

    // Lets the links of jammed cells give up part of their stress. Otherwise they push against the volume guard for
    // ever, and the wreck never stops trembling.
    void relax_jammed_cells();

    // The frame that fits the cabin best, relative to the origin.
    Pose fit_frame() const;
    // Also writes the nodes in the car's frame into `shape_m`.
    RigidMotion measure(std::vector<Vec3>& shape_m) const;
    Vec3 mean_velocity_mps() const;
    double kinetic_energy_j() const;
    double elastic_energy_j() const;
    // Whether no link has yielded by more than the eye could see.
    bool is_unmarked() const;
    int inverted_cell_count() const;
    std::vector<LinkState> link_states() const;

    const Structure* structure;
    Vec3 origin_m{0}; // travels with the car, so that slow motion is not lost to rounding far from the world's origin
    NodeField position_m;
    NodeField velocity_mps;
    NodeField load_n;
    Aligned<float> rest_length_m;   // by link slot; it is what remembers the dents
    std::vector<bool> was_inverted; // by a cell's first node
    std::vector<int> jammed_cells;  // those that the volume guard held at the end of the last tick
    float strength = 1;             // multiplies every yield force
    float crush_cap_m = infinity;
    bool is_calm = false;        // the blow is over
    float restored_ratio = 1;    // the volume guard opens no corner further than this
    int unyielding_substeps = 0; // see CrushCap
};

// A point near `position_m` whose coordinates, and their differences, are exact in single precision.
inline Vec3 origin_near(Vec3 position_m) {
    return glm::floor(position_m * 4.0F + 0.5F) * 0.25F;
}

// Of the nodes at `shape_m`, or undamaged if that is empty.
MassProperties mass_properties(const LatticeModel& model, std::span<const Vec3> shape_m);

} // namespace crumple::lattice

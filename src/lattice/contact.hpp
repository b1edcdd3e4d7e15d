// A contact is a plane that a point of a lattice's surface may not cross. It is found every few sub-steps, and held
// in every one.
#pragma once

#include "lattice/lattice.hpp"

namespace crumple::lattice {

// A rigid car may rest this far inside other bodies. Pushing it out on waking would dent it.
constexpr float resting_overlap_m = 0.025F;

// A host's body as it moves through the sub-steps.
struct ObstacleMotion {
    Obstacles::Body body;
    // Since the contacts were found.
    Vec3 shift_m{0};
    Vec3 turn_rad{0};
    // Since the start of the tick.
    Vec3 impulse_ns{0};
    Vec3 angular_impulse_nms{0};
    bool moves = false;
};

// A blend of up to four nodes.
struct SurfacePoint {
    Lattice* lattice = nullptr;
    int count = 0;
    std::array<int, 4> nodes{};
    std::array<float, 4> weights{};

    Vec3 blend(const NodeField& field) const {
        Vec3 sum(0);
        for (int i = 0; i < count; ++i) sum += weights[i] * field[nodes[i]];
        return sum;
    }
    Vec3 position_m() const { return count > 0 ? blend(lattice->position_m) : Vec3(0); }
    Vec3 undamaged_m() const {
        Vec3 sum_m(0);
        for (int i = 0; i < count; ++i) sum_m += weights[i] * lattice->structure->model.nodes[nodes[i]].position_m;
        return sum_m;
    }
    Vec3 velocity_mps() const { return count > 0 ? blend(lattice->velocity_mps) : Vec3(0); }
};

// The gap is dot(normal, point - other point) - offset_m, less the motion of the obstacle.
struct Contact {
    SurfacePoint point;
    SurfacePoint other;                 // no nodes where the other side is an obstacle
    ObstacleMotion* obstacle = nullptr; // none where the other side is a lattice
    Vec3 normal{0};                     // the way `point` is pushed
    float offset_m = 0;
    float slop_m = 0; // an overlap up to this deep is kept from growing, but is not pushed out
    float friction = 0;
    float push_out_mps = 0.25F; // for a deeper overlap: slow enough not to dent the car

    // The solver's own.
    Vec3 arm_m{0};
    float node_response = 0;
    float least_gap_m = 0;
    float impulse_ns = 0;
    float closing_speed_mps = 0; // when it first pushed
    int first_substep = -1;
};

void prepare_contact(Contact& contact);

// Of `point`, relative to the other side.
Vec3 sliding_velocity_mps(const Contact& contact);

// After the nodes have moved: stops those that crossed a plane in this sub-step at that plane, with friction.
void hold_contacts(std::span<Contact> contacts, int substep, float dt_s);

// After something else has moved them again: puts them back, and cancels their closing velocity.
void restore_contacts(std::span<Contact> contacts, int substep);

} // namespace crumple::lattice

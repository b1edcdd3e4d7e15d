#include "lattice/contact.hpp"

#include "core/geometry.hpp"

#include <algorithm>

namespace crumple::lattice {
namespace {

constexpr float settled_gap_m = 2e-4F;
constexpr float negligible_overlap_m = 1e-6F;
constexpr int settling_rounds = 6;

float node_response(const SurfacePoint& point) {
    float response = 0;
    for (int i = 0; i < point.count; ++i) {
        response += point.weights[i] * point.weights[i] * point.lattice->structure->inverse_mass[point.nodes[i]];
    }
    return response;
}

bool has_moving_obstacle(const Contact& contact) {
    return contact.obstacle != nullptr && contact.obstacle->moves;
}

[[gnu::always_inline]] inline float gap_m(const Contact& contact) {
    const SurfacePoint& point = contact.point;
    Vec3 apart_m = point.count == 1 ? point.lattice->position_m[point.nodes[0]] : point.position_m();
    if (contact.obstacle == nullptr) apart_m -= contact.other.position_m();
    if (has_moving_obstacle(contact)) {
        apart_m -= contact.obstacle->shift_m + glm::cross(contact.obstacle->turn_rad, contact.arm_m);
    }
    return glm::dot(contact.normal, apart_m) - contact.offset_m;
}

inline Vec3 relative_velocity_mps(const Contact& contact) {
    Vec3 velocity_mps = contact.point.velocity_mps() - contact.other.velocity_mps();
    if (has_moving_obstacle(contact)) {
        const Obstacles::Body& body = contact.obstacle->body;
        velocity_mps -= body.velocity_mps + glm::cross(body.spin_radps, contact.arm_m);
    }
    return velocity_mps;
}

// The change of relative speed along a unit direction for each unit of impulse along it.
inline float response_along(const Contact& contact, Vec3 direction) {
    if (!has_moving_obstacle(contact)) return contact.node_response;
    const Obstacles::Body& body = contact.obstacle->body;
    const Vec3 lever_m = glm::cross(contact.arm_m, direction);
    return contact.node_response + body.inverse_mass + glm::dot(lever_m, body.inverse_inertia * lever_m);
}

inline void push(const SurfacePoint& point, Vec3 impulse_ns, Vec3 shift_kgm) {
    for (int i = 0; i < point.count; ++i) {
        const float share = point.weights[i] * point.lattice->structure->inverse_mass[point.nodes[i]];
        point.lattice->velocity_mps.add(point.nodes[i], impulse_ns * share);
        point.lattice->position_m.add(point.nodes[i], shift_kgm * share);
    }
}

inline void push_apart(const Contact& contact, Vec3 impulse_ns, Vec3 shift_kgm) {
    push(contact.point, impulse_ns, shift_kgm);
    push(contact.other, -impulse_ns, -shift_kgm);
    if (!has_moving_obstacle(contact)) return;
    ObstacleMotion& obstacle = *contact.obstacle;
    const Vec3 moment = glm::cross(contact.arm_m, impulse_ns);
    obstacle.impulse_ns -= impulse_ns;
    obstacle.angular_impulse_nms -= moment;
    obstacle.body.velocity_mps -= impulse_ns * obstacle.body.inverse_mass;
    obstacle.body.spin_radps -= obstacle.body.inverse_inertia * moment;
    obstacle.shift_m -= shift_kgm * obstacle.body.inverse_mass;
    obstacle.turn_rad -= obstacle.body.inverse_inertia * glm::cross(contact.arm_m, shift_kgm);
}

inline Vec3 friction_impulse_ns(const Contact& contact, Vec3 velocity_mps, float normal_impulse_ns) {
    const Vec3 sliding_mps = velocity_mps - contact.normal * glm::dot(velocity_mps, contact.normal);
    const float speed_mps = glm::length(sliding_mps);
    if (speed_mps < 1e-6F) return Vec3(0);
    const Vec3 direction = sliding_mps / speed_mps;
    return -direction * std::min(speed_mps / response_along(contact, direction), contact.friction * normal_impulse_ns);
}

void record(Contact& contact, float impulse_ns, float closing_speed_mps, int substep) {
    contact.impulse_ns += impulse_ns;
    if (contact.first_substep >= 0 || impulse_ns <= 0) return;
    contact.first_substep = substep;
    contact.closing_speed_mps = closing_speed_mps;
}

// Most contacts are one node on something fixed, where mass cancels out and there is much less to do.
bool is_node_on_fixed(const Contact& contact) {
    return contact.point.count == 1 && contact.obstacle != nullptr && !contact.obstacle->moves;
}

// Takes up to `most_mps` off the node's closing speed, with friction, and returns the change of velocity.
inline Vec3 brake_node(Contact& contact, float most_mps, int substep) {
    NodeField& velocities_mps = contact.point.lattice->velocity_mps;
    const Vec3 velocity_mps = velocities_mps[contact.point.nodes[0]];
    const float closing_mps = -glm::dot(velocity_mps, contact.normal);
    if (closing_mps <= 0) return Vec3(0);
    const float braking_mps = std::min(closing_mps, most_mps);
    const Vec3 sliding_mps = velocity_mps + contact.normal * closing_mps;
    const float grip_mps = contact.friction * braking_mps;
    const float squared = length_squared(sliding_mps);
    const float held = squared > grip_mps * grip_mps ? grip_mps / std::sqrt(squared) : 1;
    const Vec3 change_mps = contact.normal * braking_mps - sliding_mps * held;
    velocities_mps.set(contact.point.nodes[0], velocity_mps + change_mps);
    record(contact, braking_mps / contact.node_response, closing_mps, substep);
    return change_mps;
}

void take_out(Contact& contact, float overlap_m, int substep) {
    const Vec3 velocity_mps = relative_velocity_mps(contact);
    const float closing_mps = std::max(-glm::dot(velocity_mps, contact.normal), 0.0F);
    const float mass_kg = 1 / response_along(contact, contact.normal);
    const float impulse_ns = closing_mps * mass_kg;
    push_apart(contact, contact.normal * impulse_ns + friction_impulse_ns(contact, velocity_mps, impulse_ns),
               contact.normal * (overlap_m * mass_kg));
    record(contact, impulse_ns, closing_mps, substep);
}

// Returns the overlap that it took out.
inline float restore(Contact& contact, int substep) {
    const float overlap_m = contact.least_gap_m - gap_m(contact);
    if (overlap_m <= negligible_overlap_m) return 0;
    if (is_node_on_fixed(contact)) {
        brake_node(contact, infinity, substep);
        contact.point.lattice->position_m.add(contact.point.nodes[0], contact.normal * overlap_m);
    } else {
        take_out(contact, overlap_m, substep);
    }
    return overlap_m;
}

} // namespace

void prepare_contact(Contact& contact) {
    contact.node_response = node_response(contact.point) + node_response(contact.other);
    if (contact.obstacle != nullptr)
        contact.arm_m = contact.point.position_m() - contact.obstacle->body.centre_of_mass_m;
    contact.least_gap_m = std::min(gap_m(contact), 0.0F);
}

Vec3 sliding_velocity_mps(const Contact& contact) {
    return relative_velocity_mps(contact);
}

void hold_contacts(std::span<Contact> contacts, int substep, float dt_s) {
    bool shares_nodes = false;
    for (Contact& contact : contacts) {
        const float overlap_m = contact.least_gap_m - gap_m(contact);
        if (overlap_m > 0 && is_node_on_fixed(contact)) {
            contact.point.lattice->position_m.add(contact.point.nodes[0],
                                                  brake_node(contact, overlap_m / dt_s, substep) * dt_s);
        } else if (overlap_m > 0) {
            const Vec3 velocity_mps = relative_velocity_mps(contact);
            const float closing_mps = std::max(-glm::dot(velocity_mps, contact.normal), 0.0F);
            // Never more than stops it: a bounce would be energy from nowhere.
            const float impulse_ns = std::min(overlap_m / dt_s, closing_mps) / response_along(contact, contact.normal);
            const Vec3 total_ns = contact.normal * impulse_ns + friction_impulse_ns(contact, velocity_mps, impulse_ns);
            push_apart(contact, total_ns, total_ns * dt_s);
            record(contact, impulse_ns, closing_mps, substep);
            shares_nodes |= contact.point.count > 1 || contact.other.count > 0 || has_moving_obstacle(contact);
        }
        if (contact.least_gap_m < -contact.slop_m) {
            contact.least_gap_m = std::min(contact.least_gap_m + contact.push_out_mps * dt_s, -contact.slop_m);
            restore(contact, substep);
        }
    }
    if (shares_nodes) restore_contacts(contacts, substep);
}

void restore_contacts(std::span<Contact> contacts, int substep) {
    for (int round = 0; round < settling_rounds; ++round) {
        float deepest_shared_m = 0;
        for (Contact& contact : contacts) {
            const float overlap_m = restore(contact, substep);
            if (contact.point.count + contact.other.count > 1) deepest_shared_m = std::max(deepest_shared_m, overlap_m);
        }
        if (deepest_shared_m < settled_gap_m) return;
    }
}

} // namespace crumple::lattice

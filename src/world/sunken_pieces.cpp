#include "world/sunken_pieces.hpp"

#include "world/world_state.hpp"

#include <algorithm>

namespace crumple {

void lift_sunken_piece(Host& host, BodyId piece, std::span<const Approach> approaches) {
    constexpr float overlooked_m = 0.04F;
    constexpr float longest_lift_m = 0.02F;
    for (const Approach& approach : approaches) {
        if (approach.other_inverse_mass > 0 || approach.depth_m < overlooked_m) continue;
        const MassProperties mass = host.mass_of(piece);
        BodyState state = host.state(piece);
        const Vec3 lever_m = glm::conjugate(state.pose.rotation) *
                             glm::cross(approach.point_m - state.pose.to_world(mass.centre_m), approach.normal);
        const float inverse_mass = 1 / mass.mass_kg + glm::dot(lever_m, glm::inverse(mass.inertia_kgm2) * lever_m);
        const float impulse_ns = closing_of(approach, state, mass).speed_mps / inverse_mass;
        state.pose.position_m += approach.normal * std::min(approach.depth_m - overlooked_m, longest_lift_m);
        host.set_state(piece, state);
        host.apply_impulse_at(piece, approach.normal * impulse_ns, approach.point_m);
    }
}

void give_way_if_flattened(WorldState& world, BodyId piece, std::span<const Approach> approaches) {
    constexpr float flattened_m = 0.05F;
    const Car* pressing = nullptr;
    bool is_sunk = false;
    for (const Approach& approach : approaches) {
        const Car* car = world.car_of(approach.other);
        if (car != nullptr && approach.depth_m > 0) pressing = car;
        is_sunk |= approach.other_inverse_mass == 0 && approach.depth_m > flattened_m;
    }
    if (is_sunk && pressing != nullptr) world.host.ignore_car(piece, pressing->body);
}

} // namespace crumple

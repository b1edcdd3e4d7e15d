// What a damage-only game has reported since the last tick, in Crumple's conventions.
#pragma once

#include <crumple/host.hpp>

namespace crumple {

struct Car;
struct WorldState;

struct Reports {
    struct State {
        CarId car;
        BodyState state;
    };
    struct Contact {
        CarId car;
        BodyId other;
        Vec3 point_m{0};
        Vec3 normal{0};
        Vec3 other_velocity_mps{0};
        float other_inverse_mass = 0;
        std::optional<float> energy_j;
        float radius_m = 0;
    };

    std::vector<State> states; // in order of car
    std::vector<Contact> contacts;
};

void keep_state(Reports& reports, CarId car, const BodyState& state);
// When the car is put somewhere else.
void forget_reports(Reports& reports, CarId car);
void order_contacts(Reports& reports);

// Before the host's step: turns the reported contacts into the world's contacts and hits, and crushes lattices.
void land_reports(WorldState& world);
// After it.
void take_reported_state(const WorldState& world, Car& car);

} // namespace crumple

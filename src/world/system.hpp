// The stages of a tick that follow the contacts, and what they have in common.
#pragma once

#include <crumple/view.hpp>

#include <memory>

namespace crumple {

class Hasher;
struct Car;
struct WorldState;

// State whose layout only its own system knows, so that the others need not be compiled again when it changes.
template <class State>
using Opaque = std::unique_ptr<State, void (*)(State*)>;

template <class State>
Opaque<State> no_state() {
    return {nullptr, nullptr};
}

template <class State, class... Arguments>
Opaque<State> make_state(Arguments&&... arguments) {
    return {new State(std::forward<Arguments>(arguments)...), [](State* state) { delete state; }};
}

// Any of these may be missing.
struct System {
    // After the host's step, with the tick's contacts and hits.
    void (*step)(WorldState& world) = nullptr;
    void (*describe_car)(const WorldState& world, const Car& car, CarView& view) = nullptr;
    void (*describe_world)(const WorldState& world, Frame& frame) = nullptr;
    // Only what the simulation depends on, and nothing for a car that is as new.
    void (*hash_car)(const Car& car, Hasher& hasher) = nullptr;
    void (*hash_world)(const WorldState& world, Hasher& hasher) = nullptr;
    // Makes the car as new, keeping its settings. Also called before a car is removed.
    void (*reset_car)(WorldState& world, Car& car) = nullptr;
    // Before the world is destroyed, to take its bodies out of the host.
    void (*close)(WorldState& world) = nullptr;
};

} // namespace crumple

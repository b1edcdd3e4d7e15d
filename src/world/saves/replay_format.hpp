// What the recorder and the player of replays share.
#pragma once

#include "world/saves/systems.hpp"

#include <crumple/replay.hpp>

namespace crumple {

inline constexpr Envelope replay_envelope{"CRUMPRPL", "replay", replay_file_version};

// What comes before a tick, in this order, and the hash after it.
struct ReplayTick {
    Bytes snapshot; // usually empty
    std::vector<WorldInput> inputs;
    struct Hands {
        CarId car;
        Bytes bytes; // of `transfer_hands`
    };
    std::vector<Hands> hands; // of the cars whose controls or forces have changed
    Bytes hits;               // of `transfer_hand_hits`; empty if there are none
    std::uint64_t hash = 0;
};

void transfer_tick(Archive& archive, ReplayTick& tick);
void transfer_world_def(Archive& archive, WorldDef& def);

inline void transfer_hands(Archive& archive, Car& car) {
    transfer_controls(archive, car);
    transfer_loads(archive, car);
}

// As `apply_input`, unrecorded.
Status carry_out(World& world, const WorldInput& input);

} // namespace crumple

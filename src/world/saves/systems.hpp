// What each system adds to a damage save and to a snapshot. Readers throw Failure.
#pragma once

#include "core/archive_values.hpp"
#include "world/saves/sections.hpp"
#include "world/world_state.hpp"

namespace crumple {

struct SectionFormat {
    bool (*is_as_new)(const Car& car);
    void (*write)(Archive& archive, const Car& car, Precision precision);
    // With no archive, the change makes the section as new.
    SectionChange (*read)(Archive* archive, WorldState& world, Car& car, Precision precision);
};

extern const SectionFormat shape_section;
extern const SectionFormat dents_section;
extern const SectionFormat swaps_section;
extern const SectionFormat parts_section;
extern const SectionFormat glass_section;
extern const SectionFormat mechanics_section;
extern const SectionFormat paint_section;

// A lattice's nodes in the car's frame, or none.
void transfer_nodes(Archive& archive, std::vector<Vec3>& nodes_m, const CarKind& kind, Precision precision);
std::uint64_t fingerprint_of(const CarKind& kind);

// Whether the state is there. A reader makes it.
template <class State, class... Arguments>
bool transfer_presence(Archive& archive, Opaque<State>& state, const Arguments&... arguments) {
    if (!archive.flag(state != nullptr)) return false;
    if (!state) state = make_state<State>(arguments...);
    return true;
}

// An outline is only ever written. It is quick, and names bulky state by its revision or its address.
enum class Depth : std::uint8_t { whole, outline };

// Snapshots. A reader fills a new world that the host knows nothing of, and leaves the host alone.
void transfer_car(Archive& archive, WorldState& world, Car& car, Depth depth);
void transfer_gear(Archive& archive, WorldState& world, Car& car);
void transfer_glass(Archive& archive, Car& car);
void transfer_swaps(Archive& archive, Car& car);
void transfer_car_parts(Archive& archive, Car& car, Depth depth);
void transfer_car_paint(Archive& archive, WorldState& world, Car& car, Depth depth);
void transfer_car_dents(Archive& archive, const WorldState& world, Car& car, Depth depth);
void transfer_world_parts(Archive& archive, WorldState& world);
void transfer_world_paint(Archive& archive, WorldState& world);
void transfer_world_dents(Archive& archive, WorldState& world, Depth depth);
void transfer_terrain(Archive& archive, WorldState& world);
void transfer_debris(Archive& archive, WorldState& world);

// What a game sets in nearly every tick, which a replay records by itself.
void transfer_controls(Archive& archive, Car& car);
void transfer_loads(Archive& archive, Car& car);
void transfer_hand_hits(Archive& archive, WorldState& world);

void transfer_damage_settings(Archive& archive, DamageSettings& damage);

} // namespace crumple

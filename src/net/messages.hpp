// What the reliable stream carries. Each message starts with its type.
#pragma once

#include "net/packets.hpp"
#include "world/world_state.hpp"

#include <crumple/handling.hpp>

namespace crumple::net {

enum class Message : std::uint8_t {
    level,
    car,
    car_gone,
    seat,
    places,
    ground,
    crater,
    paint_map,
    paint_steps,
    events,
    ready
};

using SharedBytes = std::shared_ptr<const Bytes>;

template <class Write>
Bytes message(Message type, const Write& write) {
    return written([&](Archive& archive) {
        archive.choice(type, Message::ready);
        write(archive);
    });
}

// What peers must have in common.
struct Level {
    float tick_s = 0;
    DetailTier detail = DetailTier::medium;
    std::uint64_t terrain = 0; // a digest of it as built

    static Level of(const WorldState& world);
};
void transfer(Archive& archive, Level& level);

// A car is sent as these, each only when it has changed, and they are applied in this order.
enum class Facet : std::uint8_t { setup, shape, dents, swaps, loose, parts, glass, mechanics };
inline constexpr std::size_t facet_count = 8;

struct CarSetup {
    std::uint64_t fingerprint = 0;
    std::string name; // of the model, to choose between liveries
    std::optional<Vec3> paint_colour;
    DamageSettings damage;
    Handling handling;
};
void transfer(Archive& archive, CarSetup& setup);

// A thing of a car that can lie in the road: a part by its index, or a wheel by -1 less its own. 0 is the car itself.
using Piece = std::int16_t;
std::vector<Piece> loose_pieces(Car& car);
// None unless it is the car itself or is loose.
BodyId body_of(Car& car, Piece piece);

Bytes write_facet(Car& car, Facet facet);
// Of those that are a section of a save: all but `setup` and `loose`. Throws Failure, having changed nothing.
void read_section_facet(WorldState& world, Car& car, Facet facet, std::span<const std::uint8_t> bytes);

// `is_old` is sent, and the time is not.
void transfer_event(Archive& archive, Event& event);

// Where one body is.
struct Place {
    CarId car; // on the server; none for a body of the level
    Piece piece = 0;
    BodyId body; // of the level
    BodyState state;
    bool asleep = false;
    Controls controls; // of a car itself
};
void transfer(Archive& archive, Place& place);
Place place_of(const Host& host, Car& car, Piece piece);

// Sent unreliably.
struct Poses {
    std::uint32_t tick = 0;     // of the server's world
    std::uint16_t stamp_ms = 0; // for the client to echo
    std::uint16_t round_trip_ms = 0;
    // What to add to `tick` for the client's tick whose controls have just arrived.
    std::optional<std::uint32_t> lead_ticks;
    std::vector<Place> places;
};
void transfer(Archive& archive, Poses& poses);

} // namespace crumple::net

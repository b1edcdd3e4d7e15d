// Surfaces, the paint of bodies and patches, as items that are sent one by one.
#pragma once

#include "net/messages.hpp"

#include <set>

namespace crumple::net {

// Items are sent in this order, which keeps the newest patch on top.
struct GroundKey {
    enum class Kind : std::uint8_t { surface, body, patch };

    Kind kind = Kind::surface;
    std::uint32_t id = 0; // on the server

    auto operator<=>(const GroundKey&) const = default;
};
void transfer(Archive& archive, GroundKey& key);

// An item keeps its address for as long as it is unchanged.
using GroundItems = std::map<GroundKey, SharedBytes>;

struct Locals {
    std::set<CarId> cars;
    std::set<GroundKey> ground;
    std::set<int> craters;
};

// Returns whether anything has changed. What the terrain paints follows from its craters, and is left out.
bool list_ground(const WorldState& world, const Locals& locals, GroundItems& items);

// The client's side.
class GroundReplica {
public:
    explicit GroundReplica(World& world);

    // Empty bytes remove the item. `local_car` takes the server's id. Throws Failure.
    void apply(GroundKey key, std::span<const std::uint8_t> bytes, const std::function<Car*(CarId)>& local_car);
    // Removes the patches that the level was built with, and whatever of its paint the server no longer has.
    void drop_level();

private:
    void clear_body(BodyId body);

    World& world_;
    std::set<GroundKey> level_;
    std::map<std::uint32_t, PatchId> patches_; // by the server's ids
    std::map<std::uint32_t, BodyId> bodies_;
};

} // namespace crumple::net

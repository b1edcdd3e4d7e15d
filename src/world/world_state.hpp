#pragma once

#include "ground/ground.hpp"
#include "world/car.hpp"
#include "world/contacts.hpp"
#include "world/parts.hpp"

#include <crumple/conventions.hpp>

#include <map>

namespace crumple {

struct HandHits;
struct Reports;
struct TickWork;
struct WorldDebris;
struct WorldDents;
struct WorldPaint;
struct WorldReplay;
struct WorldTerrain;

struct WorldState {
    WorldState(Host& world_host, const WorldDef& world_def) : host(world_host), def(world_def) {}

    static WorldState& of(World& world) { return *world.state_; }
    static const WorldState& of(const World& world) { return *world.state_; }

    // Null for a stale id, and for a body that is no car.
    Car* find(CarId id) const;
    Car* car_of(BodyId body) const;
    BodyKind kind_of(BodyId body) const;
    // Between steps, the event is kept for the next one.
    void raise(const Event& event) { (is_stepping ? events : waiting_events).push_back(event); }

    Host& host;
    WorldDef def;
    Conventions conventions;
    std::uint64_t tick = 0;
    double time_s = 0; // at the start of the coming tick
    double unspent_s = 0;

    std::vector<std::unique_ptr<Car>> cars; // in order of id
    std::vector<std::unique_ptr<Car>> pool; // spares: as new, with no id, and with a proxy parked far away
    std::map<BodyId, Car*> cars_by_body;    // spares included
    std::vector<std::weak_ptr<const CarKind>> kinds;
    std::uint32_t last_car_id = 0;

    ground::Ground ground;
    std::map<BodyId, BodyKind> body_kinds; // of what is neither scenery nor a car
    std::vector<Event> events;
    std::vector<Event> waiting_events;
    bool is_stepping = false;
    // Of the tick that is being taken.
    std::vector<CarContact> contacts;
    std::vector<Hit> hits;

    // Each is made when it is first needed.
    Opaque<HandHits> hand_hits = no_state<HandHits>();
    Opaque<Reports> reports = no_state<Reports>(); // only in a damage-only world
    Opaque<WorldParts> parts = no_state<WorldParts>();
    Opaque<WorldPaint> paint = no_state<WorldPaint>();
    Opaque<WorldDents> dents = no_state<WorldDents>();
    Opaque<WorldDebris> debris = no_state<WorldDebris>();
    Opaque<WorldTerrain> terrain = no_state<WorldTerrain>();
    Opaque<WorldReplay> replay = no_state<WorldReplay>(); // while one is being recorded

    // Working memory.
    Opaque<TickWork> work = no_state<TickWork>();
    std::vector<Approach> approaches;
};

inline Error stale_car_error() {
    return {"there is no such car in this world"};
}

// One tick. Appends to the events.
void step_world(WorldState& world);

} // namespace crumple

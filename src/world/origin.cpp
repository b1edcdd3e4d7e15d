// Everything in a world that holds a position in it.
#include "core/geometry.hpp"
#include "world/damage_only/reports.hpp"
#include "world/debris_state.hpp"
#include "world/dents_state.hpp"
#include "world/paint_state.hpp"
#include "world/parts/state.hpp"
#include "world/terrain_state.hpp"

#include <crumple/origin.hpp>

namespace crumple {
namespace {

constexpr float longest_shift_m = 1e6F;
constexpr float everywhere_m = 1e9F;

void shift_bodies(WorldState& world, Vec3 by_m) {
    Host& host = world.host;
    std::vector<BodyId> bodies;
    host.find_bodies({Vec3(-everywhere_m), Vec3(everywhere_m)}, bodies);
    for (const auto& car : world.cars) {
        if (car->live) bodies.push_back(car->body);
    }
    // Moving a body wakes it, and its neighbours.
    std::vector<BodyId> sleepers = bodies;
    std::erase_if(sleepers, [&](BodyId body) { return !host.is_asleep(body); });
    for (const BodyId body : bodies) {
        BodyState state = host.state(body);
        state.pose.position_m += by_m;
        host.set_state(body, state);
    }
    for (const BodyId body : sleepers) host.put_to_sleep(body);
}

void shift_car(Car& car, Vec3 by_m) {
    car.state.pose.position_m += by_m;
    car.state_before.pose.position_m += by_m;
    if (car.lattice) car.lattice->origin_m += by_m;
    car.sleep_rule.shift(by_m);
    for (FloorSample& sample : car.floor_trace) sample.position_m += by_m;
    for (drive::Corner& corner : car.gear.vehicle().corners()) {
        if (corner.road.hit) corner.road.hit->point_m += by_m;
    }
    if (!car.parts) return;
    for (CarPart& part : car.parts->parts) {
        if (part.is_seated()) continue;
        part.body.state.pose.position_m += by_m;
        part.body.aim.pose.position_m += by_m;
    }
}

// Views share what is behind these pointers, so it is replaced.
template <class Value, class Change>
void replace(std::shared_ptr<const Value>& shared, const Change& change) {
    auto changed = std::make_shared<Value>(*shared);
    change(*changed);
    shared = std::move(changed);
}

void shift_terrain(WorldTerrain& terrain, Vec3 by_m) {
    const Vec2 on_map_m(by_m.x, by_m.z);
    replace(terrain.ground.plan, [&](TerrainPlan& plan) {
        plan.corner_m += by_m;
        for (std::vector<Marking>& markings : plan.markings) {
            for (Marking& marking : markings) {
                marking.strip.from_m += on_map_m;
                marking.strip.to_m += on_map_m;
            }
        }
    });
    for (auto& shared : terrain.ground.tiles) {
        replace(shared, [&](TerrainTile& tile) {
            for (Crater& crater : tile.craters) crater.centre_m += on_map_m;
            for (Curb& curb : tile.curbs) curb = {curb.from_m + by_m, curb.to_m + by_m, curb.stones};
        });
    }
    for (WorldTerrain::Tile& tile : terrain.tiles) {
        for (WorldTerrain::Piece& piece : tile.pieces) piece.pose.position_m += by_m;
    }
    for (Crater& crater : terrain.craters) crater.centre_m += on_map_m;
    for (WorldTerrain::Heap& heap : terrain.heaps) {
        replace(heap.rubble, [&](Rubble& rubble) {
            rubble.crater.centre_m += on_map_m;
            for (RubblePiece& piece : rubble.pieces) {
                piece.home_m += on_map_m;
                piece.pose.position_m += by_m;
            }
        });
    }
    terrain.view.reset();
}

void shift_debris(const Host& host, WorldDebris& debris, Vec3 by_m) {
    debris.field.shift(by_m);
    // Read again, or the slightest difference in rounding would count as a move that carries the pieces.
    for (WorldDebris::Footing& footing : debris.footings) footing.pose = host.state(footing.body).pose;
}

} // namespace

Status shift_origin(World& world, Vec3 new_origin_m, MovedBodies bodies) {
    if (!(glm::length(new_origin_m) <= longest_shift_m))
        return Error{"the new origin must be within 1,000 km of the old"};
    WorldState& state = WorldState::of(world);
    const Vec3 by_m = -new_origin_m;
    if (bodies == MovedBodies::by_crumple || state.reports) shift_bodies(state, by_m);
    for (const auto& car : state.cars) shift_car(*car, by_m);
    for (const auto& spare : state.pool) {
        state.host.set_state(spare->body, spare->state);
        state.host.put_to_sleep(spare->body);
    }
    state.ground.shift(by_m);
    for (Event& event : state.events) event.point_m += by_m;
    for (Event& event : state.waiting_events) event.point_m += by_m;
    if (state.reports) {
        for (Reports::State& report : state.reports->states) report.state.pose.position_m += by_m;
        for (Reports::Contact& report : state.reports->contacts) report.point_m += by_m;
    }
    if (state.parts) {
        for (Stay& stay : state.parts->stays) stay.pose.position_m += by_m;
    }
    if (state.paint) {
        for (TrackedScrape& tracked : state.paint->scrapes) tracked.scrape.point_m += by_m;
    }
    if (state.dents) {
        for (DentableProp& prop : state.dents->props) prop.pose.position_m += by_m;
    }
    if (state.debris) shift_debris(state.host, *state.debris, by_m);
    if (state.terrain) shift_terrain(*state.terrain, by_m);
    return {};
}

} // namespace crumple

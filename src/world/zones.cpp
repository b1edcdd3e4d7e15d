#include "world/zones.hpp"

#include "core/geometry.hpp"
#include "core/hash.hpp"
#include "world/world_state.hpp"
#include "world/zone_field.hpp"
#include "world/zones_state.hpp"

#include <algorithm>

namespace crumple {
namespace {

constexpr float farthest_zone_m = 1000;
// A contact that is this near the bodywork stands for a hit on it.
constexpr float on_skin_m = 0.15F;

// False for NaN.
bool between(float value, float low, float high) {
    return value >= low && value <= high;
}

Status check(const DamageZone& zone) {
    if (zone.type > ZoneType::reinforced) return Error{"a damage zone's type is unknown"};
    if (!between(zone.resistance.value_or(1), least_resistance, greatest_resistance))
        return Error{"a damage zone's resistance must be from 0.25 to 100"};
    if (!between(zone.blend_m, 0, farthest_zone_m)) return Error{"a damage zone's blend must be from 0 to 1,000 m"};
    return {};
}

Status check(const ProtectionBox& zone) {
    if (!between(zone.blend_m, 0, farthest_zone_m)) return Error{"a protection box's blend must be from 0 to 1,000 m"};
    return {};
}

Status check(const HitZone& zone) {
    if (!(zone.least_energy_j >= 0) || !std::isfinite(zone.least_energy_j))
        return Error{"a hit zone's least energy must be finite, and not negative"};
    if (!between(zone.sphere_radius_m, 0, farthest_zone_m))
        return Error{"a hit zone's sphere must have a radius from 0 to 1,000 m"};
    if (!(zone.threshold_j >= 1)) return Error{"a hit zone's threshold must be at least 1 J"};
    return {};
}

Result<ZoneDef> checked(ZoneDef def) {
    ZoneBox& box = std::visit([](auto& zone) -> ZoneBox& { return zone.box; }, def);
    const float turn = glm::length(box.pose.rotation);
    if (!(glm::length(box.pose.position_m) <= farthest_zone_m))
        return Error{"a zone must be within 1,000 m of its car"};
    if (!between(turn, 0.5F, 2)) return Error{"a zone's rotation must be a unit quaternion"};
    for (int axis = 0; axis < 3; ++axis) {
        if (!between(box.size_m[axis], 0.001F, farthest_zone_m))
            return Error{"each side of a zone must be from 1 mm to 1,000 m long"};
    }
    if (const Status valid = std::visit([](const auto& zone) { return check(zone); }, def); !valid)
        return valid.error();
    box.pose.rotation /= turn;
    return def;
}

bool changes_damage(const ZoneDef& def) {
    return !std::holds_alternative<HitZone>(def);
}

void follow_damage_zones(Car& car) {
    CarZones& zones = *car.zones;
    zones.changes_damage = std::ranges::any_of(zones.all, changes_damage, &Zone::def);
    zones.node_freedoms = protect_nodes(car.kind->model->lattice, zones.all);
    zones.structure.reset();
    car.restructure();
}

Result<Zone*> find_zone(Car* car, ZoneId id) {
    if (car == nullptr) return stale_car_error();
    if (car->zones) {
        const auto zone = std::ranges::find(car->zones->all, id, &Zone::id);
        if (zone != car->zones->all.end()) return &*zone;
    }
    return Error{"the car has no such zone"};
}

template <class Visit>
Status for_each_tally(Car* car, std::string_view name, const Visit& visit) {
    if (car == nullptr) return stale_car_error();
    bool found = name.empty();
    for (Zone& zone : car->zones ? std::span(car->zones->all) : std::span<Zone>()) {
        const auto* def = std::get_if<HitZone>(&zone.def);
        if (def == nullptr || (!name.empty() && name != def->name && name != def->group)) continue;
        visit(zone.tally);
        found = true;
    }
    if (!found) return Error{"the car has no hit zone or group named \"" + std::string(name) + "\""};
    return {};
}

bool lands_in(const HitZone& zone, const BodySpot& spot) {
    const auto touches = [&](Vec3 point_m) { return distance_to_box_m(zone.box, point_m) <= zone.sphere_radius_m; };
    return touches(spot.undamaged_m) ||
           (length_squared(spot.skin_m - spot.undamaged_m) <= on_skin_m * on_skin_m && touches(spot.skin_m));
}

void count_hit(WorldState& world, const Hit& hit, Zone& zone) {
    const auto* def = std::get_if<HitZone>(&zone.def);
    if (def == nullptr || hit.closing.energy_j < def->least_energy_j || !lands_in(*def, hit.spot)) return;
    const Car* other = world.car_of(hit.other);
    Event event{.type = EventType::zone_hit,
                .time_s = hit.time_s,
                .car = hit.car->id,
                .point_m = hit.point_m,
                .other_car = other != nullptr ? other->id : CarId{},
                .other_body = hit.other,
                .normal = hit.normal,
                .closing_speed_mps = hit.closing.speed_mps,
                .energy_j = hit.closing.energy_j,
                .part = hit.spot.part,
                .zone = zone.id};
    world.events.push_back(event);

    HitTally& tally = zone.tally;
    const float passed_before = def->repeats ? std::floor(tally.energy_j / def->threshold_j) : 0;
    ++tally.hits;
    tally.energy_j += hit.closing.energy_j;
    if (std::floor(tally.energy_j / def->threshold_j) <= passed_before) return;
    if (!def->repeats && tally.thresholds > 0) return;
    ++tally.thresholds;
    event.type = EventType::zone_threshold;
    event.energy_j = tally.energy_j;
    world.events.push_back(event);
}

void step_zones(WorldState& world) {
    for (const Hit& hit : world.hits) {
        if (!hit.car->zones) continue;
        for (Zone& zone : hit.car->zones->all) count_hit(world, hit, zone);
    }
}

void hash_zones(const Car& car, Hasher& hasher) {
    if (!car.zones) return;
    for (const Zone& zone : car.zones->all) {
        if (zone.tally.hits == 0) continue;
        hasher.add(zone.id);
        hasher.add(zone.tally);
    }
}

void reset_zones(WorldState& /*world*/, Car& car) {
    if (!car.zones) return;
    for (Zone& zone : car.zones->all) zone.tally = {};
}

} // namespace

Status check_zone(const ZoneDef& def) {
    const Result<ZoneDef> valid = checked(def);
    return valid ? Status() : valid.error();
}

void follow_zones(Car& car) {
    follow_damage_zones(car);
}

const System zone_system{.step = step_zones, .hash_car = hash_zones, .reset_car = reset_zones};

float zone_softness(const Car& car, Vec3 undamaged_m) {
    return has_damage_zones(car) ? softness_at(car.zones->all, undamaged_m) : 1;
}

bool has_damage_zones(const Car& car) {
    return car.zones && car.zones->changes_damage;
}

std::span<const float> node_freedoms(const Car& car) {
    return car.zones ? car.zones->node_freedoms : std::span<const float>();
}

const lattice::Structure& structure_of(const Car& car) {
    if (!has_damage_zones(car)) return car.kind->structure;
    CarZones& zones = *car.zones;
    if (!zones.structure)
        zones.structure = std::make_unique<const lattice::Structure>(with_zones(car.kind->model->lattice, zones.all));
    return *zones.structure;
}

Result<ZoneId> add_zone(World& world, CarId car, const ZoneDef& def) {
    Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return stale_car_error();
    Result<ZoneDef> accepted = checked(def);
    if (!accepted) return accepted.error();
    if (!found->zones) found->zones = make_state<CarZones>();
    CarZones& zones = *found->zones;
    if (std::ssize(zones.all) >= most_zones) return Error{"a car can have at most 256 zones"};
    const Zone& zone = zones.all.emplace_back(Zone{ZoneId{++zones.last_id}, *std::move(accepted)});
    if (changes_damage(zone.def)) follow_damage_zones(*found);
    return zone.id;
}

Status set_zone(World& world, CarId car, ZoneId zone, const ZoneDef& def) {
    Car* found = WorldState::of(world).find(car);
    const Result<Zone*> known = find_zone(found, zone);
    if (!known) return known.error();
    Result<ZoneDef> accepted = checked(def);
    if (!accepted) return accepted.error();
    (*known)->def = *std::move(accepted);
    follow_damage_zones(*found);
    return {};
}

Status remove_zone(World& world, CarId car, ZoneId zone) {
    Car* found = WorldState::of(world).find(car);
    if (const Result<Zone*> known = find_zone(found, zone); !known) return known.error();
    std::erase_if(found->zones->all, [&](const Zone& known) { return known.id == zone; });
    follow_damage_zones(*found);
    return {};
}

std::span<const Zone> zones_of(const World& world, CarId car) {
    const Car* found = WorldState::of(world).find(car);
    return found != nullptr && found->zones ? found->zones->all : std::span<const Zone>();
}

Result<HitTally> hit_tally(const World& world, CarId car, std::string_view name) {
    HitTally sum;
    const Status found = for_each_tally(WorldState::of(world).find(car), name, [&](const HitTally& tally) {
        sum = {sum.hits + tally.hits, sum.energy_j + tally.energy_j, sum.thresholds + tally.thresholds};
    });
    if (!found) return found.error();
    return sum;
}

Status reset_hit_zones(World& world, CarId car, std::string_view name) {
    return for_each_tally(WorldState::of(world).find(car), name, [](HitTally& tally) { tally = {}; });
}

} // namespace crumple

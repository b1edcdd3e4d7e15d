// A snapshot, a save of a car's damage, or one section of such a save after a byte that says which.
#include "fuzz/targets/inputs.hpp"
#include "fuzz/targets/toy_world.hpp"
#include "world/saves/sections.hpp"
#include "world/world_state.hpp"

#include <crumple/dent.hpp>
#include <crumple/replay.hpp>
#include <crumple/terrain.hpp>
#include <crumple/traffic.hpp>
#include <crumple/zones.hpp>

namespace crumple::test {
namespace {

// It would be most of the bytes, and get most of the changes. The street has some.
Bytes snapshot_without_debris(ToyWorld& toys) {
    WorldState::of(toys.world).debris.reset();
    return or_fail(encode_snapshot(toys.world, toys.host));
}

void add_wreck_seeds(std::vector<Bytes>& seeds) {
    ToyWorld toys;
    const CarId car = or_fail(toys.add_car());
    toys.play(3);
    seeds.push_back(snapshot_without_debris(toys));
    toys.wreck(car);
    seeds.push_back(snapshot_without_debris(toys));
    seeds.push_back(or_fail(encode_damage(toys.world, car)));
    for (std::uint8_t section = 0; section < section_count; ++section) {
        for (const Precision precision : {Precision::exact, Precision::compact}) {
            const Car& wreck = *WorldState::of(toys.world).find(car);
            seeds.push_back(joined({&section, 1}, write_section(wreck, static_cast<Section>(section), precision)));
        }
    }
}

// What a game adds, and what is still to happen.
Bytes busy_snapshot() {
    ToyWorld toys;
    World& world = toys.world;
    const CarId car = or_fail(toys.add_car(toy_model(), DamageModel::dent));
    for (const ZoneDef& zone : {ZoneDef(DamageZone{.resistance = 2}), ZoneDef(ProtectionBox{}),
                                ZoneDef(HitZone{.box = {.size_m = Vec3(5)}, .threshold_j = 100, .repeats = true})})
        or_fail(add_zone(world, car, zone));
    or_fail(fill_pool(world, toy_model(), 1));
    const TriangleMesh plate{{{0.6F, 0, 0}, {0.8F, 0, 0}, {0.7F, 0.02F, 0.2F}}, {0, 2, 1}};
    const BodyId ramp = or_fail(toys.host.add_body({plate, {{{0, 0, -1.2F}}}}));
    or_fail(make_dentable(world, ramp, {plate}));
    const BodyId field = or_fail(toys.host.add_body({HeightField{4, 1, std::vector(16, 0.01F)}, {{{-2, 0, -2}}}}));
    or_fail(paint_terrain(world, field, {3, 1, std::vector(9, SurfaceId::gravel)}));
    or_fail(set_parent_body(world, ramp, field));
    or_fail(toys.host.add_body({Cylinder{0.3F, 0.9F}, {{{-1.05F, 0.45F, 0}}}, Motion::dynamic}));
    or_fail(add_patch(world, {.surface = SurfaceId::oil, .size_m = {4, 0.2F, 4}, .follows = ramp}));
    toys.play(2);
    or_fail(straighten(world, car, {.radius_m = 2, .duration_s = 1}));
    or_fail(world.add_force(car, {100, 0, 0}, {0, 1, 0}));
    toys.hit(car);
    return snapshot_without_debris(toys);
}

Bytes street_snapshot() {
    ToyWorld toys;
    toys.add_street();
    or_fail(blast(toys.world, {.point_m = {-16.5F, 0, 0}, .radius_m = 0.8F}));
    or_fail(toys.world.add_car({toy_model(), {{{-18, 0, -3}}, {0, 0, 5}}}));
    toys.play(1);
    return or_fail(encode_snapshot(toys.world, toys.host));
}

std::vector<Bytes> saves_seeds() {
    std::vector<Bytes> seeds{busy_snapshot(), street_snapshot()};
    add_wreck_seeds(seeds);
    return seeds;
}

// Changed bytes seldom make a whole range-coded stream, so the codes are also reached from what they are given.
void pass_through_compact_form(WorldState& world, Car& car, Section section) {
    const Result<SectionChange> change =
        read_section(world, car, section, write_section(car, section, Precision::compact));
    if (change) (*change)();
}

bool restore_one_car(ToyWorld& toys, FuzzInput input) {
    const CarId id = or_fail(toys.add_car());
    if (starts_with(input, "CRUMP")) return static_cast<bool>(restore_damage(toys.world, id, resealed(input)));
    WorldState& world = WorldState::of(toys.world);
    Car& car = *world.find(id);
    const auto section = static_cast<Section>(input.front());
    const Result<SectionChange> change = read_section(world, car, section, input.subspan(1));
    if (!change) return false;
    (*change)();
    pass_through_compact_form(world, car, section);
    return true;
}

bool run_saves(FuzzInput input) {
    if (input.empty()) return false;
    ToyWorld toys;
    if (starts_with(input, "CRUMPSNP")) {
        if (!restore_snapshot(toys.world, toys.host, resealed(input), {&toy_model(), 1})) return false;
    } else if (!restore_one_car(toys, input)) {
        return false;
    }
    toys.play(1);
    for (const CarId car : toys.world.cars()) toys.hit(car, 500);
    toys.play(1);
    return true;
}

} // namespace

const FuzzTarget saves_target{"saves", saves_seeds, run_saves, change_binary_number};

} // namespace crumple::test

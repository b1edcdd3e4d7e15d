// One car in a snapshot: its body and lattice, then each system's share.
#include "world/hand_hits_state.hpp"
#include "world/repairs_state.hpp"
#include "world/saves/systems.hpp"
#include "world/state_checks.hpp"
#include "world/zones_state.hpp"

namespace crumple {

struct SavedRules {
    static void transfer_rules(Archive& archive, SleepRule& sleep, WakeRule& wake) {
        archive(sleep.calm_s_, sleep.quiet_s_, sleep.still_s_, sleep.pressed_for_s_, sleep.still_since_);
        archive(wake.borne_n_, wake.borne_depth_m_, wake.just_settled_, wake.touching_, wake.is_pinned_,
                wake.overloaded_s_);
    }
};

namespace {

void transfer_field(Archive& archive, lattice::NodeField& field, float most) {
    archive.expect(field.values().size(), "a lattice has the wrong size");
    for (float& value : std::span(field.data(), field.values().size())) archive.within(value, -most, most);
}

// Its loads, strength, cap and calm are set in each tick.
void transfer_lattice(Archive& archive, lattice::Lattice& lattice) {
    archive.within(lattice.origin_m, 1e8F);
    transfer_field(archive, lattice.position_m, 1e5F);
    transfer_field(archive, lattice.velocity_mps, 1e4F);
    archive.expect(lattice.rest_length_m.size(), "a lattice has the wrong size");
    for (float& length_m : lattice.rest_length_m) archive.within(length_m, -farthest_on_car_m, farthest_on_car_m);
    archive.within(lattice.restored_ratio, 0, 1);
    archive.fixed(lattice.was_inverted);
    const LatticeModel& model = lattice.structure->model;
    archive.list(lattice.jammed_cells, [&](int& cell) {
        archive.within(cell, 0, lattice.structure->node_count - 1);
        archive.require(glm::all(glm::lessThan(model.at(cell), model.size - 1)), "a lattice has no such cell");
    });
    archive.within(lattice.strength, least_toughness, greatest_toughness);
    archive.within(lattice.crush_cap_m, 0, infinity);
    archive.within(lattice.unyielding_substeps, -1'000'000, 1'000'000);
}

void transfer_zone(Archive& archive, Zone& zone) {
    transfer_kind(archive, zone.def);
    std::visit([&](auto& def) { archive(def.box.pose, def.box.size_m); }, zone.def);
    if (auto* damage = std::get_if<DamageZone>(&zone.def)) {
        archive.choice(damage->type, ZoneType::reinforced);
        archive(damage->resistance, damage->blend_m);
    } else if (auto* box = std::get_if<ProtectionBox>(&zone.def)) {
        archive(box->blend_m);
    } else if (auto* hit = std::get_if<HitZone>(&zone.def)) {
        archive(hit->name, hit->group, hit->least_energy_j, hit->sphere_radius_m, hit->repeats);
        archive.within(hit->threshold_j, 1, infinity);
    }
    archive(zone.id, zone.tally.energy_j);
    archive.within(zone.tally.hits, 0, 1 << 30);
    archive.within(zone.tally.thresholds, 0, 1 << 30);
    if (archive.is_reading()) or_fail(check_zone(zone.def));
}

void transfer_zones(Archive& archive, Car& car) {
    if (!transfer_presence(archive, car.zones)) return;
    archive(car.zones->last_id);
    archive.list(car.zones->all, [&](Zone& zone) { transfer_zone(archive, zone); });
    archive.require(car.zones->all.size() <= most_zones, "a car has too many zones");
    if (archive.is_reading()) follow_zones(car);
}

void transfer_repairs(Archive& archive, Car& car) {
    if (!transfer_presence(archive, car.repairs)) return;
    archive.list(car.repairs->under_way, [&](CarRepairs::Straightening& work) {
        archive(work.def.centre_m, work.def.duration_s);
        archive.within(work.def.radius_m, 0, infinity);
        archive.within(work.done, 0, 1);
        archive.require(work.def.duration_s > 0 && work.done < 1, "a repair is over already");
    });
}

void transfer_lost_masses(Archive& archive, Car& car) {
    const CarModel& model = *car.kind->model;
    float left_kg = car.kind->structure.mass_kg;
    archive.list(car.lost_masses, [&](LostMass& lost) {
        archive.within(lost.key, -static_cast<int>(model.wheels.size()), static_cast<int>(model.parts.size()) - 1);
        archive.within(lost.mass_kg, 0, left_kg);
        archive.within(lost.undamaged_m, farthest_on_car_m);
        left_kg -= lost.mass_kg;
    });
    archive.require(car.lost_masses.size() <= model.wheels.size() + model.parts.size(), "a car has lost too much");
    if (archive.is_reading()) car.restructure();
}

bool could_be_a_car(const MassProperties& mass) {
    constexpr float least_m2 = 1e-7F;
    constexpr float most_m2 = farthest_on_car_m * farthest_on_car_m;
    if (!(mass.mass_kg >= 1e-4F)) return false;
    const Mat3 spread_m2 = mass.inertia_kgm2 / mass.mass_kg;
    for (int axis = 0; axis < 3; ++axis) {
        const int next = (axis + 1) % 3;
        const float most_product_m2 = std::sqrt(std::abs(spread_m2[axis][axis] * spread_m2[next][next]));
        if (!(spread_m2[axis][axis] >= least_m2 && spread_m2[axis][axis] <= most_m2 &&
              std::max(std::abs(spread_m2[axis][next]), std::abs(spread_m2[next][axis])) < most_product_m2))
            return false;
    }
    return glm::determinant(spread_m2) > 0;
}

void transfer_body(Archive& archive, Car& car) {
    archive(car.state_before, car.mass, car.bounds_m);
    archive.require(could_be_a_car(car.mass), "a car has no mass, or an inertia that no body could have");
    transfer_nodes(archive, car.shape_m, *car.kind, Precision::exact);
    archive.points(car.dented_shape_m, car.kind->model->lattice.nodes.size(), farthest_on_car_m);
    archive.points(car.hulled_shape_m, car.kind->model->lattice.nodes.size(), farthest_on_car_m);
    archive.list(car.hulls_m, [&](std::vector<Vec3>& hull_m) {
        archive.list(hull_m, [&](Vec3& point_m) { archive.within(point_m, farthest_on_car_m); });
    });
    transfer_lost_masses(archive, car);
    if (archive.flag(car.lattice != nullptr)) {
        if (!car.lattice) car.lattice = std::make_unique<lattice::Lattice>(car.structure());
        transfer_lattice(archive, *car.lattice);
    }
    archive.require(!car.live || car.lattice, "a live car has no lattice");
    archive.list(car.recent_impacts, [&](Car::RecentTouch& touch) { archive(touch.other, touch.part, touch.time_s); });
}

} // namespace

void transfer_damage_settings(Archive& archive, DamageSettings& damage) {
    archive.within(damage.toughness, least_toughness, greatest_toughness);
    archive.within(damage.crush_cap_m, 0, infinity);
    archive.choice(damage.mode, DamageMode::invulnerable);
    archive.choice(damage.model, DamageModel::swap);
    archive(damage.importance);
}

void transfer_car(Archive& archive, WorldState& world, Car& car, Depth depth) {
    transfer_damage_settings(archive, car.damage);
    if (archive.flag(car.paint_colour.has_value())) {
        if (!car.paint_colour) car.paint_colour.emplace();
        archive.bytes(&*car.paint_colour, sizeof(Vec3)); // a world takes any colour
    }
    archive(car.state, car.asleep, car.live, car.shape_revision, car.last_hit_by);
    archive.choice(car.motion, CarMotion::kinematic);
    archive.require(!car.live || (car.uses_lattice() && car.motion == CarMotion::simulated),
                    "a car that needs no lattice is live");
    SavedRules::transfer_rules(archive, car.sleep_rule, car.wake_rule);
    // Zones come first, because the lattice's strength depends on them.
    transfer_zones(archive, car);
    if (depth == Depth::whole) transfer_body(archive, car);
    transfer_gear(archive, world, car);
    transfer_repairs(archive, car);
    transfer_glass(archive, car);
    transfer_swaps(archive, car);
    transfer_car_parts(archive, car, depth);
    transfer_car_paint(archive, world, car, depth);
    transfer_car_dents(archive, world, car, depth);
}

void transfer_loads(Archive& archive, Car& car) {
    archive.list(car.loads, [&](BodyLoad& load) {
        archive(load.force_n, load.point_m);
        if (archive.is_reading()) or_fail(check_force(load.force_n, load.point_m, *car.kind->model));
        archive.within(load.wheel, -1, static_cast<int>(car.kind->model->wheels.size()) - 1);
    });
}

void transfer_hand_hits(Archive& archive, WorldState& world) {
    if (!archive.flag(world.hand_hits && !world.hand_hits->waiting.empty())) {
        if (archive.is_reading()) world.hand_hits.reset();
        return;
    }
    if (!world.hand_hits) world.hand_hits = make_state<HandHits>();
    std::vector<HandHits::Waiting> waiting = world.hand_hits->waiting;
    archive.list(waiting, [&](HandHits::Waiting& hit) {
        archive(hit.car, hit.blow.radius_m);
        const Car* car = world.find(hit.car);
        archive.require(car != nullptr && hit.blow.radius_m > 0, "a hit has no car or no size");
        archive.within(hit.part, -1, car != nullptr ? static_cast<int>(car->kind->model->parts.size()) - 1 : 0);
        archive.within(hit.blow.point_m, farthest_on_car_m);
        archive.within(hit.blow.direction, 2);
        archive.within(hit.slide, 2);
        archive.require(std::abs(glm::length(hit.blow.direction) - 1) < 0.05F && glm::length(hit.slide) < 1.05F,
                        "a hit's direction is not of unit length");
        archive.within(hit.blow.energy_j, 0, 1e8F);
        archive.within(hit.shear, 0, 1);
    });
    world.hand_hits->waiting = std::move(waiting);
}

} // namespace crumple

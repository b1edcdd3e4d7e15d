#include "net/messages.hpp"

#include "drive/saved.hpp"
#include "world/parts/state.hpp"
#include "world/saves/systems.hpp"
#include "world/terrain_state.hpp"

namespace crumple::net {
namespace {

constexpr float farthest_m = 5e5F;
// Each leaves the length of the vector within what a world accepts of a car.
constexpr float velocity_steps_per_mps = 144;
constexpr float spin_steps_per_radps = 1300;
constexpr float unit_steps = 32767;

Section section_of(Facet facet) {
    constexpr std::array<Section, facet_count> sections = {Section::shape, Section::shape,    Section::dents,
                                                           Section::swaps, Section::parts,    Section::parts,
                                                           Section::glass, Section::mechanics};
    return sections[static_cast<std::size_t>(facet)];
}

void transfer_rotation(Archive& archive, Quat& rotation) {
    for (int axis = 0; axis < 4; ++axis) transfer_steps<std::int16_t>(archive, rotation[axis], unit_steps);
    if (!archive.is_reading()) return;
    archive.require(std::abs(glm::length(rotation) - 1) < 0.05F, "a rotation is not of unit length");
    rotation = glm::normalize(rotation);
}

// What has fallen off the map, or has come to grief in the host, must not spoil the rest of its packet.
void transfer_position(Archive& archive, Vec3 position_m, Vec3& read_m) {
    for (int axis = 0; axis < 3; ++axis)
        position_m[axis] = std::isnan(position_m[axis]) ? 0 : std::clamp(position_m[axis], -farthest_m, farthest_m);
    archive.within(position_m, farthest_m);
    if (archive.is_reading()) read_m = position_m;
}

void transfer_index(Archive& archive, int& index) {
    auto narrow = static_cast<std::int16_t>(index);
    archive(narrow);
    archive.require(narrow >= -1, "an index is negative");
    index = narrow;
}

} // namespace

Level Level::of(const WorldState& world) {
    Level level{world.def.tick_s, world.def.detail};
    if (!world.terrain) return level;
    const TerrainPlan& plan = *world.terrain->ground.plan;
    Hasher hasher;
    hasher.add(plan.corner_m);
    hasher.add(plan.tiles);
    hasher.add_all(plan.heights_m);
    hasher.add_all(plan.cells);
    level.terrain = hasher.digest();
    return level;
}

void transfer(Archive& archive, Level& level) {
    archive(level.tick_s, level.terrain);
    archive.choice(level.detail, DetailTier::high);
}

void transfer(Archive& archive, CarSetup& setup) {
    archive(setup.fingerprint, setup.name, setup.paint_colour);
    transfer_damage_settings(archive, setup.damage);
    drive::transfer_handling(archive, setup.handling);
}

std::vector<Piece> loose_pieces(Car& car) {
    std::vector<Piece> pieces;
    const CarModel& model = *car.kind->model;
    for (auto index = -std::ssize(model.wheels); index < std::ssize(model.parts); ++index) {
        const auto piece = static_cast<Piece>(index);
        if (piece != 0 && body_of(car, piece)) pieces.push_back(piece);
    }
    return pieces;
}

BodyId body_of(Car& car, Piece piece) {
    if (piece == 0) return car.body;
    if (piece > 0) return is_loose(car, piece) ? car.parts->parts[piece].body.id : BodyId();
    const std::span<BodyId> wheels = loose_wheels_of(car);
    return -1 - piece < std::ssize(wheels) ? wheels[-1 - piece] : BodyId();
}

Bytes write_facet(Car& car, Facet facet) {
    if (facet == Facet::loose) return encoded(loose_pieces(car));
    if (facet != Facet::setup) return write_section(car, section_of(facet), Precision::compact);
    return encoded(CarSetup{fingerprint_of(*car.kind), car.kind->model->name, car.paint_colour, car.damage,
                            car.gear.vehicle().handling()});
}

void read_section_facet(WorldState& world, Car& car, Facet facet, std::span<const std::uint8_t> bytes) {
    or_fail(read_section(world, car, section_of(facet), bytes))();
}

void transfer_event(Archive& archive, Event& event) {
    constexpr float most_energy_j = 1e12F;
    archive.choice(event.type, EventType::repaired);
    archive(event.car, event.is_old);
    transfer_index(archive, event.index);
    transfer_index(archive, event.part);
    transfer_position(archive, event.point_m, event.point_m);
    transfer_steps(archive, event.normal, unit_steps);
    if (archive.flag(event.other_car || event.striker)) archive(event.other_car, event.striker);
    if (archive.flag(static_cast<bool>(event.other_body))) archive(event.other_body);
    if (archive.flag(static_cast<bool>(event.zone))) archive(event.zone);
    transfer_steps<std::int16_t>(archive, event.closing_speed_mps, 50);
    transfer_steps<std::int16_t>(archive, event.slide_speed_mps, 50);
    event.energy_j = event.energy_j > 0 ? std::min(event.energy_j, most_energy_j) : 0;
    archive.within(event.energy_j, 0, most_energy_j);
}

void transfer(Archive& archive, Place& place) {
    archive(place.car);
    if (place.car) {
        archive(place.piece);
    } else {
        archive(place.body);
    }
    transfer_position(archive, place.state.pose.position_m, place.state.pose.position_m);
    transfer_rotation(archive, place.state.pose.rotation);
    archive(place.asleep);
    if (!place.asleep) {
        transfer_steps(archive, place.state.velocity_mps, velocity_steps_per_mps);
        transfer_steps(archive, place.state.spin_radps, spin_steps_per_radps);
    }
    if (place.car && place.piece == 0) transfer_pedals(archive, place.controls);
}

Place place_of(const Host& host, Car& car, Piece piece) {
    if (piece == 0) return {car.id, 0, {}, car.state, car.asleep, drive::Saved::controls_of(car.gear.vehicle())};
    const BodyId body = body_of(car, piece);
    return {car.id, piece, {}, host.state(body), host.is_asleep(body)};
}

void transfer(Archive& archive, Poses& poses) {
    archive(poses.tick, poses.stamp_ms, poses.round_trip_ms, poses.lead_ticks, poses.places);
}

} // namespace crumple::net

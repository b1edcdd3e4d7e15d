#include "world/lattice_contacts.hpp"

#include "world/world_state.hpp"

#include <algorithm>

namespace crumple {
namespace {

Car& car_with(std::span<Car* const> cars, const lattice::Lattice* lattice) {
    return **std::ranges::find(cars, lattice, [](const Car* car) { return car->lattice.get(); });
}

template <class Meeting>
BodyId other_body(std::span<Car* const> cars, const Meeting& meeting) {
    return meeting.obstacle != nullptr ? meeting.obstacle->body.id : car_with(cars, meeting.other_lattice).body;
}

// A rigid car, or a part that is off its seat, is an obstacle to a lattice, and has no contact of its own.
std::optional<CarContact> seen_from_obstacle(const WorldState& world, const CarContact& contact) {
    const PartOwner owner = owner_of(world, contact.other);
    Car* rigid = owner.car != nullptr ? owner.car : world.car_of(contact.other);
    if (rigid == nullptr || (owner.car == nullptr && rigid->live)) return std::nullopt;
    return CarContact{rigid,
                      contact.car->body,
                      contact.time_s,
                      contact.point_m,
                      -contact.normal,
                      -contact.velocity_mps,
                      contact.impulse_ns,
                      locate(*rigid, contact.point_m, owner.car != nullptr ? owner.part : -1)};
}

void note_touch(WorldState& world, std::span<Car* const> cars, const lattice::Touch& touch) {
    Car& car = car_with(cars, touch.lattice);
    float other_inverse_mass = 0;
    Vec3 other_velocity_mps(0);
    const Vec3 point_m = touch.lattice->origin_m + touch.point_m;
    if (touch.obstacle != nullptr) {
        const Obstacles::Body& body = touch.obstacle->body;
        other_inverse_mass = body.inverse_mass;
        other_velocity_mps = body.velocity_mps - touch.obstacle->impulse_ns * body.inverse_mass;
        const float pressing_mps = glm::dot(body.velocity_mps, touch.normal);
        if (other_inverse_mass == 0 && pressing_mps > 0.005F) car.sleep_rule.note_press(pressing_mps);
    } else {
        const Car& other = car_with(cars, touch.other_lattice);
        other_inverse_mass = 1 / other.mass.mass_kg;
        other_velocity_mps = other.velocity_at_mps(point_m);
    }
    const Closing closing = closing_at(touch.closing_speed_mps, 1 / car.mass.mass_kg + other_inverse_mass);
    if (!closing.is_impact()) return;
    const double step_s = static_cast<double>(world.def.tick_s) / lattice::substep_count(world.def.tick_s);
    const CarContact contact{&car,
                             other_body(cars, touch),
                             world.time_s + touch.first_substep * step_s,
                             point_m,
                             touch.normal,
                             car.velocity_at_mps(point_m) - other_velocity_mps,
                             glm::length(touch.impulse_ns),
                             locate_undamaged(car, touch.undamaged_m)};
    note_impact(world, {contact, closing, true});
    if (const auto reverse = seen_from_obstacle(world, contact)) note_impact(world, {*reverse, closing});
}

// Pressings are many, so they are merged before the dear work of tracing one back through the dents.
void note_pressings(WorldState& world, std::span<Car* const> cars, Car& car, const lattice::Island& island) {
    const std::size_t first = world.contacts.size();
    for (const lattice::Pressing& pressing : island.pressings()) {
        if (pressing.lattice != car.lattice.get() || pressing.other_lattice == pressing.lattice) continue;
        const SkinSample& skin = car.kind->skin.nearest(pressing.undamaged_m);
        const bool seated = is_seated(car, skin.part);
        add_contact(world, {&car,
                            other_body(cars, pressing),
                            world.time_s,
                            pressing.lattice->origin_m + pressing.point_m,
                            pressing.normal,
                            pressing.velocity_mps,
                            pressing.impulse_ns,
                            {seated ? skin.part : 0, seated ? skin.pane : -1, pressing.undamaged_m}});
    }
    const std::size_t end = world.contacts.size();
    for (std::size_t index = first; index < end; ++index) {
        CarContact& contact = world.contacts[index];
        contact.spot = locate_undamaged(car, contact.spot.undamaged_m);
        if (const auto reverse = seen_from_obstacle(world, contact)) add_contact(world, *reverse);
    }
}

} // namespace

void note_lattice_contacts(WorldState& world, std::span<Car* const> cars, const lattice::Island& island) {
    for (const lattice::Touch& touch : island.touches()) {
        if (touch.other_lattice != touch.lattice) note_touch(world, cars, touch);
    }
    for (Car* car : cars) note_pressings(world, cars, *car, island);
}

} // namespace crumple

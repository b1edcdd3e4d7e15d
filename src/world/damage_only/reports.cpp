#include "world/damage_only/reports.hpp"

#include "core/geometry.hpp"
#include "world/crush_by_energy.hpp"
#include "world/world_state.hpp"

#include <algorithm>

namespace crumple {
namespace {

using Contact = Reports::Contact;

// The game's collider seldom follows the damage, so a contact at rest may be far from the bodywork, and pins nothing.
constexpr float resting_mps = 0.1F;
// Points whose normals differ by more than this are on different faces of the other body, as in a corner.
constexpr float same_face_cosine = 0.9F;
// A lighter body changes the car's motion by too little to tell whether the blow is over.
constexpr float telling_mass_share = 0.1F;

const BodyState* reported_state(const Reports& reports, CarId car) {
    const auto at = std::ranges::lower_bound(reports.states, car, {}, &Reports::State::car);
    return at != reports.states.end() && at->car == car ? &at->state : nullptr;
}

// How readily the car gives way to a push at that point, turning included.
float inverse_mass_at(const Car& car, Vec3 point_m, Vec3 normal) {
    const Vec3 lever_m = glm::cross(car.state.pose.to_local(point_m) - car.mass.centre_m,
                                    glm::conjugate(car.state.pose.rotation) * normal);
    return 1 / car.mass.mass_kg + glm::dot(lever_m, glm::inverse(car.mass.inertia_kgm2) * lever_m);
}

Vec3 passing_mps(const WorldState& world, const Car& car, const Contact& contact) {
    const Car* other = world.car_of(contact.other);
    return car.velocity_at_mps(contact.point_m) -
           (other != nullptr ? other->velocity_at_mps(contact.point_m) : contact.other_velocity_mps);
}

struct Meeting {
    Closing closing;   // of both sides together
    float spent_j = 0; // how much of that energy went in this step
};

// An engine reports a contact a little before it acts on it, and may take several steps to resolve it. So a step
// spends only what the car's change of velocity accounts for.
Meeting weigh(const WorldState& world, const Car& car, const Contact& contact, float own_share) {
    const Car* other = world.car_of(contact.other);
    const float own_inverse = inverse_mass_at(car, contact.point_m, contact.normal);
    const float inverse = own_inverse + (other != nullptr ? inverse_mass_at(*other, contact.point_m, contact.normal)
                                                          : contact.other_inverse_mass);
    const float speed_mps = std::max(-glm::dot(passing_mps(world, car, contact), contact.normal), 0.0F);
    if (contact.energy_j) {
        const float energy_j = *contact.energy_j / own_share;
        return {{std::max(speed_mps, std::sqrt(2 * energy_j * inverse)), energy_j}, energy_j};
    }
    const Closing closing = closing_at(speed_mps, inverse);
    const BodyState* after = reported_state(*world.reports, car.id);
    if (after == nullptr || contact.other_inverse_mass * car.mass.mass_kg * telling_mass_share > 1)
        return {closing, closing.energy_j};
    const Vec3 arm_m = contact.point_m - car.state.pose.to_world(car.mass.centre_m);
    const Vec3 change_mps =
        after->velocity_mps + glm::cross(after->spin_radps, arm_m) - car.velocity_at_mps(contact.point_m);
    const float lost_mps = glm::dot(change_mps, contact.normal) * inverse / own_inverse;
    const Closing left = closing_at(std::clamp(speed_mps - lost_mps, 0.0F, speed_mps), inverse);
    return {closing, closing.energy_j - left.energy_j};
}

// The points of one face strike as one, at their middle.
Contact middle_of(std::span<const Contact> face) {
    Contact middle = face.front();
    Vec3 offsets_m(0);
    for (const Contact& contact : face.subspan(1)) {
        offsets_m += contact.point_m - middle.point_m;
        middle.normal += contact.normal;
        if (contact.energy_j) middle.energy_j = middle.energy_j.value_or(0) + *contact.energy_j;
    }
    middle.point_m += offsets_m / static_cast<float>(face.size());
    middle.normal = glm::normalize(middle.normal);
    return middle;
}

void land_face(WorldState& world, Car& car, std::span<const Contact> face, std::vector<Blow>& blows) {
    const Contact middle = middle_of(face);
    // Two cars crush alike.
    const Car* other = world.car_of(middle.other);
    const float own_share = other != nullptr && other->damage.mode != DamageMode::invulnerable ? 0.5F : 1;
    const Meeting meeting = weigh(world, car, middle, own_share);
    const float speed_mps = meeting.closing.speed_mps;
    const bool is_impact = Closing{speed_mps, meeting.spent_j}.is_impact();
    const float impulse_ns = speed_mps > 0 ? 2 * meeting.spent_j / speed_mps : 0;
    const auto as_contact = [&](const Contact& contact, float share) {
        return CarContact{&car,
                          contact.other,
                          world.time_s,
                          contact.point_m,
                          contact.normal,
                          passing_mps(world, car, contact),
                          share * impulse_ns,
                          locate(car, contact.point_m)};
    };
    for (const Contact& contact : face) {
        if (is_impact || glm::length(passing_mps(world, car, contact)) > resting_mps)
            add_contact(world, as_contact(contact, 1 / static_cast<float>(face.size())));
    }
    if (!is_impact) return;
    note_impact(world, {as_contact(middle, 1), meeting.closing, car.uses_lattice()});
    if (!car.uses_lattice()) return;
    blows.push_back({car.state.pose.to_local(middle.point_m), glm::conjugate(car.state.pose.rotation) * middle.normal,
                     own_share * meeting.spent_j, middle.radius_m});
}

} // namespace

void keep_state(Reports& reports, CarId car, const BodyState& state) {
    auto at = std::ranges::lower_bound(reports.states, car, {}, &Reports::State::car);
    if (at == reports.states.end() || at->car != car) at = reports.states.insert(at, {car});
    at->state = state;
}

void forget_reports(Reports& reports, CarId car) {
    std::erase_if(reports.states, [&](const Reports::State& report) { return report.car == car; });
    std::erase_if(reports.contacts, [&](const Contact& report) { return report.car == car; });
}

void order_contacts(Reports& reports) {
    // Engines report from several threads, so the order of arrival must not matter.
    std::ranges::sort(reports.contacts, {}, [](const Contact& contact) {
        const Vec3 at_m = contact.point_m;
        const Vec3 normal = contact.normal;
        return std::tuple(contact.car, contact.other, normal.x, normal.y, normal.z, at_m.x, at_m.y, at_m.z,
                          contact.energy_j, contact.radius_m);
    });
}

void land_reports(WorldState& world) {
    if (!world.reports) return;
    std::vector<Contact>& all = world.reports->contacts;
    // All are weighed before any car is crushed, which would change what the other side of a crash finds.
    std::vector<std::pair<Car*, std::vector<Blow>>> crushes;
    std::vector<Blow> blows;
    for (auto first = all.begin(); first != all.end();) {
        const auto end = std::find_if(first, all.end(), [&](const Contact& contact) {
            return contact.car != first->car || contact.other != first->other ||
                   glm::dot(contact.normal, first->normal) < same_face_cosine;
        });
        Car* car = world.find(first->car);
        if (car != nullptr) land_face(world, *car, {first, end}, blows);
        if (!blows.empty() && (end == all.end() || end->car != first->car))
            crushes.emplace_back(car, std::exchange(blows, {}));
        first = end;
    }
    for (const auto& [car, its_blows] : crushes) {
        const BodyState state = car->state;
        crush_by_energy(world, *car, its_blows);
        car->state = state;
    }
    all.clear();
}

void take_reported_state(const WorldState& world, Car& car) {
    const BodyState* reported = reported_state(*world.reports, car.id);
    car.state = reported != nullptr ? *reported : car.state_before;
}

} // namespace crumple

#include "world/contacts.hpp"

#include "model/unbend.hpp"
#include "world/world_state.hpp"

#include <algorithm>

namespace crumple {
namespace {

constexpr double same_crash_s = 0.15;
constexpr float same_place_m = 0.1F;

bool is_same_crash(Car& car, int part, BodyId other, double time_s) {
    if (!other) return false;
    std::erase_if(car.recent_impacts,
                  [&](const Car::RecentTouch& touch) { return time_s - touch.time_s > same_crash_s; });
    const auto ongoing = std::ranges::find_if(
        car.recent_impacts, [&](const Car::RecentTouch& touch) { return touch.other == other && touch.part == part; });
    if (ongoing == car.recent_impacts.end()) {
        car.recent_impacts.push_back({other, part, time_s});
        return false;
    }
    ongoing->time_s = time_s;
    return true;
}

CarId striker_of(const Car& car, const Car& other, Vec3 normal) {
    const float other_lead_mps = glm::dot(car.state.velocity_mps + other.state.velocity_mps, normal);
    // Both cars' events must name the same striker, even when they meet at equal speeds.
    constexpr float equal_mps = 0.05F;
    if (std::abs(other_lead_mps) < equal_mps) return std::min(car.id, other.id);
    return other_lead_mps > 0 ? other.id : car.id;
}

} // namespace

float Hit::shear() const {
    const float speed_mps = glm::length(velocity_mps);
    return speed_mps > 0 ? glm::length(glm::cross(velocity_mps, normal)) / speed_mps : 0;
}

BodySpot locate_undamaged(const Car& car, Vec3 undamaged_m) {
    const SkinSample& skin = car.kind->skin.nearest(undamaged_m);
    const bool seated = is_seated(car, skin.part);
    const Quat bend = bend_rotation(car.kind->model->lattice, car.shape_m, undamaged_m);
    return {seated ? skin.part : 0, seated ? skin.pane : -1, undamaged_m, skin.position_m,
            glm::conjugate(car.state.pose.rotation * bend)};
}

BodySpot locate(const Car& car, Vec3 point_m, int part) {
    const LatticeModel& lattice = car.kind->model->lattice;
    if (part < 0) return locate_undamaged(car, unbend_point(lattice, car.shape_m, car.state.pose.to_local(point_m)));
    const Pose pose = part_pose(car, part);
    const std::span<const Vec3> nodes_m = part_nodes_m(car, part);
    const Vec3 undamaged_m = unbend_point(lattice, nodes_m, pose.to_local(point_m));
    const SkinSample& skin = car.kind->skin.nearest(undamaged_m);
    return {part, skin.part == part ? skin.pane : -1, undamaged_m, skin.position_m,
            glm::conjugate(pose.rotation * bend_rotation(lattice, nodes_m, undamaged_m))};
}

void add_contact(WorldState& world, const CarContact& contact) {
    // The contacts of one car arrive together.
    for (auto known = world.contacts.rbegin(); known != world.contacts.rend() && known->car == contact.car; ++known) {
        if (known->other != contact.other || known->spot.part != contact.spot.part ||
            known->spot.pane != contact.spot.pane)
            continue;
        const float impulse_ns = known->impulse_ns + contact.impulse_ns;
        if (contact.impulse_ns > known->impulse_ns) *known = contact;
        known->impulse_ns = impulse_ns;
        return;
    }
    world.contacts.push_back(contact);
}

void note_approaches(WorldState& world, Car& car, int part, std::span<const Approach> approaches,
                     const BodyState& state, const MassProperties& mass) {
    Hit hardest;
    std::size_t located = 0;
    BodySpot spot;
    for (std::size_t index = 0; index < approaches.size(); ++index) {
        const Approach& approach = approaches[index];
        const Closing closing = closing_of(approach, state, mass);
        const Vec3 arm_m = approach.point_m - state.pose.to_world(mass.centre_m);
        // Each of a body's hulls meets the other body, often at much the same place, and tracing a point is dear.
        const bool is_new_place =
            index == 0 || glm::distance(approaches[located].point_m, approach.point_m) > same_place_m;
        if (is_new_place || closing.is_impact()) {
            located = index;
            spot = locate(car, approach.point_m, part);
        }
        const CarContact contact{&car,
                                 approach.other,
                                 world.time_s,
                                 approach.point_m,
                                 approach.normal,
                                 state.velocity_mps + glm::cross(state.spin_radps, arm_m) - approach.other_velocity_mps,
                                 closing.speed_mps / (1 / mass.mass_kg + approach.other_inverse_mass),
                                 spot};
        add_contact(world, contact);
        if (closing.speed_mps > hardest.closing.speed_mps) hardest = {contact, closing};
        if (index + 1 < approaches.size() && approaches[index + 1].other == approach.other) continue;
        note_impact(world, std::exchange(hardest, {}));
    }
}

void note_impact(WorldState& world, const Hit& hit) {
    // A hit made by hand counts however small it is.
    if (hit.other ? !hit.closing.is_impact() : hit.closing.energy_j <= 0) return;
    Car& car = *hit.car;
    if (is_same_crash(car, is_seated(car, hit.spot.part) ? 0 : hit.spot.part, hit.other, hit.time_s)) return;
    if (car.damage.mode != DamageMode::invulnerable) world.hits.push_back(hit);
    // What befalls a part that lies in the road is no impact on its car.
    if (hit.other && is_loose(car, hit.spot.part)) return;
    Event impact{.type = EventType::impact,
                 .time_s = hit.time_s,
                 .car = car.id,
                 .point_m = hit.point_m,
                 .other_body = hit.other,
                 .normal = hit.normal,
                 .closing_speed_mps = hit.closing.speed_mps,
                 .energy_j = hit.closing.energy_j,
                 .part = hit.spot.part};
    if (const Car* other = world.car_of(hit.other)) {
        impact.other_car = other->id;
        impact.striker = striker_of(car, *other, hit.normal);
        if (impact.striker == other->id) car.last_hit_by = other->id;
    }
    world.events.push_back(impact);
}

} // namespace crumple

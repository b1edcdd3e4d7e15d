#include "world/parts/settling.hpp"

#include "core/poses.hpp"

#include <algorithm>
#include <bit>

namespace crumple {
namespace {

// Longer than a host takes to manage by itself where it can.
constexpr float between_looks_s = 0.7F;
constexpr int settling_looks = 2;
// A car stays within these. A wreck that rocks on its dents may stray further, and so may a piece under a wheel.
constexpr float staying_m = 0.03F;
constexpr float staying_rad = 0.03F;
constexpr float wreck_leeway = 2;
constexpr float piece_leeway = 3;
constexpr float motionless_mps = 0.05F;
constexpr float trembling_mps = 1;
constexpr float trembling_radps = 0.7F;

float pace_mps(const BodyState& state) {
    return glm::length(state.velocity_mps) + glm::length(state.spin_radps);
}

// Whether the body is asleep, or may as well be.
bool has_settled(WorldState& world, BodyId body, float leeway) {
    if (!body || world.host.is_asleep(body)) return true;
    WorldParts& shared = *world.parts;
    const BodyState state = world.host.state(body);
    const Pose now{state.pose.to_world(world.host.mass_of(body).centre_m), state.pose.rotation};
    const auto last = std::ranges::lower_bound(shared.last_stays, body, {}, &Stay::body);
    // As it works at an overlap, a host can turn a pinched piece round and round without giving it any speed.
    const bool has_no_speed = leeway == piece_leeway && pace_mps(state) < motionless_mps;
    const bool stays = last != shared.last_stays.end() && last->body == body &&
                       glm::distance(last->pose.position_m, now.position_m) < leeway * staying_m &&
                       (has_no_speed || glm::length(turn_between_rad(last->pose.rotation, now.rotation)) <
                                            leeway * leeway * staying_rad);
    shared.stays.push_back(stays ? Stay{body, last->pose, std::min(last->looks + 1, settling_looks)} : Stay{body, now});
    return shared.stays.back().looks == settling_looks;
}

// What lies on a wreck, such as a game's own crate, would wake it again.
void settle_props_near(WorldState& world, const Car& car) {
    const Vec3 centre_m = car.state.pose.to_world(car.bounds_m.centre());
    std::vector<BodyId>& near = world.parts->near;
    world.host.find_bodies(Bounds{centre_m, centre_m}.grown(glm::length(car.bounds_m.size())), near);
    for (const BodyId body : near) {
        if (world.host.mass_of(body).mass_kg == 0 || pace_mps(world.host.state(body)) > motionless_mps) continue;
        Car* other = world.car_of(body);
        if (other != nullptr && !other->gear.vehicle().is_idle()) continue;
        world.host.put_to_sleep(body);
        if (other != nullptr) other->asleep = world.host.is_asleep(body);
    }
}

void hold_still(Host& host, CarPart& part) {
    if (!part.body.id) return;
    if (part.drive == Drive::none) part.drive = Drive::leaning;
    part.open.rate_radps = part.droop.rate_radps = 0;
    host.put_to_sleep(part.body.id);
    part.body.state = host.state(part.body.id);
}

void settle_car(WorldState& world, Car& car) {
    for (const BodyId wheel : car.gear.loose_wheels()) {
        if (wheel && has_settled(world, wheel, piece_leeway)) world.host.put_to_sleep(wheel);
    }
    bool is_still = !car.live && car.motion == CarMotion::simulated && car.gear.vehicle().throttle() == 0 &&
                    has_settled(world, car.body, car.shape_m.empty() ? 1 : wreck_leeway);
    if (is_still) stop_trembling_wheels(car);
    is_still &= car.gear.vehicle().is_idle();
    bool is_awake = !car.asleep;
    for (const CarPart& part : car.parts->parts) {
        if (!part.body.id) continue;
        const bool is_settled = has_settled(world, part.body.id, piece_leeway);
        if (part.freedom == Freedom::colliding && is_settled) world.host.put_to_sleep(part.body.id);
        if (part.freedom != Freedom::attached) continue;
        is_still &= is_settled && part.drive != Drive::opening && part.drive != Drive::shutting;
        is_awake |= !world.host.is_asleep(part.body.id);
    }
    if (!is_still || !is_awake) return;
    // Where its wheels last felt the road, or they would take it that the road had moved.
    if (!car.asleep) world.host.set_state(car.body, car.state = {car.state_before.pose});
    car.loads.clear();
    world.host.put_to_sleep(car.body);
    car.asleep = world.host.is_asleep(car.body);
    for (CarPart& part : car.parts->parts) {
        if (part.freedom == Freedom::attached) hold_still(world.host, part);
    }
    settle_props_near(world, car);
}

} // namespace

void stop_trembling_wheels(Car& car) {
    for (drive::Corner& corner : car.gear.vehicle().corners()) {
        if (std::abs(corner.spin_radps) * corner.radius_m() < trembling_mps) corner.spin_radps = 0;
    }
}

void settle_hinged_parts(Host& host, Car& car) {
    for (std::size_t index = 1; car.parts && index < car.parts->parts.size(); ++index) {
        CarPart& part = car.parts->parts[index];
        const bool is_worked = part.drive == Drive::opening || part.drive == Drive::shutting;
        const float rate_radps = std::abs(part.open.rate_radps) + std::abs(part.droop.rate_radps);
        if (part.freedom == Freedom::attached && !is_worked && rate_radps < trembling_radps) hold_still(host, part);
    }
}

void settle_wedged_piece(WorldState& world, BodyId body) {
    const PartOwner owner = owner_of(world, body);
    if (owner.car != nullptr && !owner.ignores_car && pace_mps(world.host.state(body)) < trembling_mps)
        world.host.put_to_sleep(body);
}

void settle_heaps(WorldState& world) {
    WorldParts& shared = *world.parts;
    // Now, in the tick that did the damage, so that quiet ticks allocate nothing.
    constexpr std::size_t usual_bodies_per_car = 5;
    const std::size_t room = std::bit_ceil(usual_bodies_per_car * world.cars.size() + shared.owners.size());
    shared.stays.reserve(room);
    shared.last_stays.reserve(room);
    shared.near.reserve(2 * room);

    const auto ticks = static_cast<std::uint64_t>(std::ceil(between_looks_s / world.def.tick_s));
    if (world.tick % ticks != ticks - 1) return;
    std::swap(shared.stays, shared.last_stays);
    shared.stays.clear();
    for (const auto& car : world.cars) {
        if (car->parts) settle_car(world, *car);
    }
    std::ranges::sort(shared.stays, {}, &Stay::body);
}

} // namespace crumple

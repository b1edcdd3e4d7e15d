#include "world/parts/loose.hpp"

#include "core/geometry.hpp"
#include "parts/clearance.hpp"
#include "world/sunken_pieces.hpp"

#include <algorithm>

namespace crumple {
namespace {

constexpr float upward_share = 0.5F;
// The same kick that suits a door would fire a light trim like a bullet.
constexpr float fastest_kick_mps = 5;
constexpr double ignoring_s = 0.1;
// Ignoring ends sooner for a part that would get this much further in during one tick.
constexpr float ignored_inroad_m = 0.02F;
// After this long on its way outward, a part that is still not clear takes the shortest way.
constexpr double patience_s = 0.7;
// A part that is wedged must not go on pushing its car. The host then finds it a place.
constexpr double longest_clearing_s = 2;
constexpr float easing_mps = 0.9F;
constexpr float easing_mps2 = 40;
constexpr float slight_inward_mps = 0.3F;
// The host takes up the last of the overlap without throwing the part.
constexpr float clear_within_m = 0.01F;

struct Escape {
    Vec3 direction{0}; // in the world
    bool is_clear = false;
};

Escape find_escape(const PartRef& ref, double loose_s) {
    const Car& car = ref.car;
    WorldParts& shared = parts_of(ref.world);
    const Pose& pose = ref.part.body.state.pose;
    const KindParts& kind = car.kind->derived<KindParts>();
    const std::vector<Vec3>& hull_m = ref.part.shape.hull_m;
    shared.part_points_m.resize(hull_m.size());
    std::ranges::transform(hull_m, shared.part_points_m.begin(),
                           [&](Vec3 point_m) { return car.state_before.pose.to_local(pose.to_world(point_m)); });
    std::span<const Vec3> body_m = kind.surface_m;
    if (!car.shape_m.empty() && (car.live || !car.hulls_m.empty())) {
        shared.body_points_m.resize(body_m.size());
        std::ranges::transform(car.kind->structure.surface_nodes, shared.body_points_m.begin(),
                               [&](int node) { return car.shape_m[node]; });
        body_m = shared.body_points_m;
    }
    const Vec3 outward = ref.part.pose.rotation * ref.outward();
    const parts::WayOut way = parts::shortest_way_out(shared.part_points_m, body_m, kind.node_spacing_m, outward);
    Vec3 direction = car.state.pose.rotation * (loose_s < patience_s ? outward : way.direction);
    // The ground is in the way of a part that would leave downward.
    if (loose_s >= patience_s && glm::dot(direction, ref.world.host.gravity_mps2()) > 0.5F * standard_gravity_mps2) {
        const Vec3 up = -direction_or(ref.world.host.gravity_mps2(), {0, -1, 0});
        const Vec3 away_m = pose.to_world(ref.part.body.mass.centre_m) - car.state.pose.to_world(car.mass.centre_m);
        direction = direction_or(away_m - up * glm::dot(away_m, up), direction);
    }
    return {direction, way.depth_m < clear_within_m};
}

void clear_car(const PartRef& ref) {
    CarPart& part = ref.part;
    Host& host = ref.world.host;
    const float dt_s = ref.world.def.tick_s;
    const double loose_s = ref.world.time_s - part.freed_s;
    const Escape escape = find_escape(ref, loose_s);
    const BodyState state = host.state(part.body.id);
    const Vec3 centre_m = state.pose.to_world(part.body.mass.centre_m);
    const float outward_mps = glm::dot(state.velocity_mps - ref.car.velocity_at_mps(centre_m), escape.direction);
    if (loose_s >= ignoring_s || -outward_mps * dt_s > ignored_inroad_m) part.freedom = Freedom::clearing;
    if (part.freedom == Freedom::ignoring) return;
    if (escape.is_clear || loose_s > longest_clearing_s) {
        part.freedom = Freedom::colliding;
        host.ignore_car(part.body.id, {});
        return;
    }
    float change_mps = 0;
    if (outward_mps < -slight_inward_mps && !std::exchange(part.has_shed_speed, true)) change_mps = -outward_mps;
    change_mps += std::clamp(easing_mps - outward_mps - change_mps, 0.0F, easing_mps2 * dt_s);
    if (change_mps == 0) return;
    const Vec3 impulse_ns = escape.direction * (change_mps * ref.geometry.mass_kg);
    host.apply_impulse(part.body.id, impulse_ns, Vec3(0));
    if (!ref.car.asleep) ref.car.loads.push_back({-impulse_ns / dt_s, ref.car.state.pose.to_local(centre_m)});
}

void remove_part(const PartRef& ref) {
    ref.raise(EventType::part_removed, -1, ref.part.body.state.pose.to_world(ref.centre_m()));
    remove_body(ref);
    ref.part.freedom = Freedom::gone;
}

} // namespace

Vec3 kick_of_ns(const PartRef& ref) {
    const Vec3 outward = ref.car.state.pose.rotation * (ref.part.pose.rotation * ref.outward());
    const Vec3 up = -direction_or(ref.world.host.gravity_mps2(), {0, -1, 0});
    return glm::normalize(outward + upward_share * up) *
           std::min(ref.profile().kick_ns, fastest_kick_mps * ref.geometry.mass_kg);
}

void set_loose(const PartRef& ref, const std::optional<Hinging>& hinging) {
    CarPart& part = ref.part;
    Car& car = ref.car;
    leave_seat(ref);
    const Pose pose = car.state.pose * part.pose;
    const Vec3 own_centre_m = part.body.id ? part.body.mass.centre_m : ref.centre_m();
    const Vec3 centre_m = pose.to_world(own_centre_m);
    const Vec3 carried_mps = car.velocity_at_mps(centre_m);
    BodyState& state = part.body.state;
    state.pose = pose;
    if (hinging) {
        state.velocity_mps =
            carried_mps + car.state.pose.rotation * hinging->velocity_mps(part, part.pose.to_world(own_centre_m));
        state.spin_radps = car.state.spin_radps + car.state.pose.rotation * hinging->spin_radps(part);
    }
    const float mass_kg = ref.geometry.mass_kg;
    const Vec3 kick_ns = kick_of_ns(ref);
    state.velocity_mps += kick_ns / mass_kg;
    car.lose_mass(ref.world.host, {ref.index, mass_kg, ref.geometry.centre_m}, mass_kg * carried_mps + kick_ns,
                  centre_m);
    part.freedom = Freedom::ignoring;
    part.freed_s = ref.world.time_s;
    part.owes_kick = part.is_straining = false;
    ref.raise(EventType::part_detached, -1, centre_m);
    if (!part.body.id) {
        remove_part(ref);
        return;
    }
    ref.world.host.set_state(part.body.id, state);
    WorldParts& shared = parts_of(ref.world);
    shared.loose.emplace_back(car.id, ref.index);
    // Now, so that the ticks that ease it clear allocate nothing.
    shared.part_points_m.reserve(part.shape.hull_m.size());
    shared.body_points_m.reserve(car.kind->structure.surface_nodes.size());
}

void prepare_loose(const PartRef& ref) {
    if (ref.part.freedom != Freedom::colliding) clear_car(ref);
    note_part_contacts(ref);
    lift_sunken_piece(ref.world.host, ref.part.body.id, ref.world.approaches);
    if (ref.part.freedom == Freedom::colliding)
        give_way_if_flattened(ref.world, ref.part.body.id, ref.world.approaches);
}

void follow_loose(const PartRef& ref) {
    ref.part.body.state = ref.world.host.state(ref.part.body.id);
}

void prune_loose(WorldState& world) {
    WorldParts& shared = parts_of(world);
    std::ptrdiff_t removed = 0;
    for (const auto& [car, index] : shared.loose) {
        const PartRef ref(world, *world.find(car), index);
        const bool is_too_many = std::ssize(shared.loose) - removed > shared.limits.most;
        if (!is_too_many && world.time_s - ref.part.freed_s < shared.limits.lifetime_s) break;
        remove_part(ref);
        ++removed;
    }
    shared.loose.erase(shared.loose.begin(), shared.loose.begin() + removed);
}

} // namespace crumple

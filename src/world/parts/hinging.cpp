#include "world/parts/hinging.hpp"

#include "core/geometry.hpp"
#include "core/poses.hpp"
#include "core/trig.hpp"

#include <algorithm>

namespace crumple {
namespace {

constexpr float widest_droop_rad = 10 * pi / 180;
// A drooping part stands a little proud, so that it turns clear of its neighbours.
constexpr float droop_standoff_m = 0.045F;
constexpr float road_clearance_m = 0.03F;
// In multiples of the part's own weight.
constexpr float hinge_friction = 0.06F;
constexpr float seal_friction = 0.3F;
constexpr float stay_friction = 1.5F;
constexpr float bracket_friction = 0.05F;
constexpr float bracket_spring_per_rad = 5.5F;
constexpr float hand_radps = 2;
// A part that leans on something is held there, or it would tap against it for ever.
constexpr float firmest_lean_mps = 0.5F;
constexpr float standing_mps = 0.1F;
// The host lets a sleeping body fall for a tick when a neighbour wakes it.
constexpr float unfelt_m = 0.004F;

bool stands(const Car& car) {
    return glm::length(car.state.velocity_mps) + glm::length(car.state.spin_radps) < standing_mps;
}

// A live car has moved already. A rigid one is about to.
Pose pose_after_tick(const Car& car, float dt_s) {
    if (car.live || car.asleep) return car.state.pose;
    const Quat rotation = small_rotation(car.state.spin_radps * dt_s) * car.state.pose.rotation;
    return {car.state.pose.to_world(car.mass.centre_m) + car.state.velocity_mps * dt_s - rotation * car.mass.centre_m,
            rotation};
}

float next_open_rad(const PartRef& ref, const Hinging& hinging) {
    const CarPart& part = ref.part;
    const float stop_rad = ref.profile().open_stop_rad;
    return std::clamp(part.open.angle_rad + part.open.rate_radps * ref.world.def.tick_s,
                      std::min(hinging.closed_stop_rad(part), stop_rad), stop_rad);
}

float next_droop_rad(const PartRef& ref, const Hinging& hinging) {
    return std::clamp(ref.part.droop.angle_rad + ref.part.droop.rate_radps * ref.world.def.tick_s, 0.0F,
                      hinging.droop_stop_rad);
}

} // namespace

Hinging::Hinging(const PartRef& ref) : outward(ref.outward()) {
    const CarPart& part = ref.part;
    const int bearing = parts::bearing_count(part.joints);
    if (bearing == 0 || parts::is_latched(part.joints)) return;
    const std::span<const Vec3> nodes_m = ref.car.crushed_shape_m();
    int bearers_built = 0;
    std::optional<std::size_t> first_hinge;
    for (std::size_t joint = 0; joint < part.joints.size(); ++joint) {
        const parts::JointState& state = part.joints[joint];
        if (state.kind == JointKind::latch) continue;
        ++bearers_built;
        const Vec3 anchor_m = ref.geometry.probes[joint].under(nodes_m);
        if (state.holds) {
            pivot_m += anchor_m / static_cast<float>(bearing);
            own_pivot_m += ref.probe_m(joint) / static_cast<float>(bearing);
        }
        if (state.kind != JointKind::hinge || first_hinge) continue;
        first_hinge = joint;
        open_axis = direction_or(part.seat.rotation * ref.model().joints[joint].axis, open_axis);
    }
    const auto is_fixed_mount = [](const parts::JointState& joint) {
        return joint.kind == JointKind::mount && joint.holds;
    };
    opens = first_hinge && std::ranges::none_of(part.joints, is_fixed_mount);
    droops = bearing == 1 && bearers_built > 1;
    if (!droops) return;

    // Gravity picks the way round. Where it has no say, as on a level lid, the side of the car does.
    const Vec3 arm_m = ref.centre_m() - own_pivot_m;
    const float lowering = -glm::cross(outward, arm_m).y;
    const float inboard = -glm::cross(outward, arm_m).x * pivot_m.x;
    droop_axis = outward * std::copysign(1.0F, std::abs(lowering) > 0.25F * glm::length(arm_m) ? lowering : inboard);
    droop_stop_rad = widest_droop_rad;
    for (const parts::Probe& probe : ref.geometry.outline) {
        const float fall_m = -glm::cross(droop_axis, probe.undamaged_m - own_pivot_m).y;
        const float room_m = std::max(probe.undamaged_m.y - road_clearance_m, road_clearance_m);
        if (fall_m * droop_stop_rad > room_m) droop_stop_rad = room_m / fall_m;
    }
}

Pose Hinging::pose_at(float open_rad, float droop_rad) const {
    const Quat opened = trig::rotation(open_axis, open_rad);
    const Quat rotation = opened * trig::rotation(droop_axis, droop_rad);
    const float standoff_m = droop_standoff_m * std::min(4 * droop_rad / widest_droop_rad, 1.0F);
    const Vec3 proud = opens ? outward : direction_or({outward.x, 0, outward.z}, outward);
    return {pivot_m + proud * standoff_m - rotation * own_pivot_m, rotation};
}

parts::Pendulum Hinging::opening(const PartRef& ref) const {
    const Mat3 turn = glm::mat3_cast(ref.part.pose.rotation * ref.part.seat.rotation);
    return {open_axis, ref.part.pose.rotation * (ref.centre_m() - own_pivot_m), ref.geometry.mass_kg,
            turn * ref.geometry.inertia_kgm2 * glm::transpose(turn)};
}

parts::Pendulum Hinging::drooping(const PartRef& ref) const {
    parts::Pendulum pendulum = opening(ref);
    pendulum.axis = ref.part.pose.rotation * droop_axis;
    return pendulum;
}

Vec3 Hinging::spin_radps(const CarPart& part) const {
    return open_axis * part.open.rate_radps + part.pose.rotation * droop_axis * part.droop.rate_radps;
}

Vec3 Hinging::velocity_mps(const CarPart& part, Vec3 point_m) const {
    return glm::cross(spin_radps(part), point_m - pivot_m);
}

Vec3 felt_change_mps(const WorldState& world, const Car& car, Vec3 point_m) {
    const auto velocity_mps = [&](const BodyState& state) {
        return state.velocity_mps + glm::cross(state.spin_radps, state.pose.rotation * (point_m - car.mass.centre_m));
    };
    return glm::conjugate(car.state.pose.rotation) *
           (velocity_mps(car.state) - velocity_mps(car.state_before) - world.host.gravity_mps2() * world.def.tick_s);
}

void steer_feeler(const PartRef& ref) {
    Host& host = ref.world.host;
    CarPart& part = ref.part;
    PartBody& body = part.body;
    const float dt_s = ref.world.def.tick_s;
    const Pose start = ref.car.state_before.pose * part.pose;
    const bool rests =
        ref.car.asleep && part.open.rate_radps == 0 && part.droop.rate_radps == 0 && part.drive != Drive::opening;
    body.aim = {start};
    if (rests && host.is_asleep(body.id)) return;

    const Hinging hinging(ref);
    const Pose end =
        pose_after_tick(ref.car, dt_s) * hinging.pose_at(next_open_rad(ref, hinging), next_droop_rad(ref, hinging));
    body.aim = {end, (end.to_world(body.mass.centre_m) - start.to_world(body.mass.centre_m)) / dt_s,
                turn_between_rad(start.rotation, end.rotation) / dt_s};
    // Another car's lattice may have pushed it since the last tick.
    const BodyState now = host.state(body.id);
    host.set_state(
        body.id,
        {start, body.aim.velocity_mps - host.gravity_mps2() * dt_s + now.velocity_mps - body.state.velocity_mps,
         body.aim.spin_radps + now.spin_radps - body.state.spin_radps});
}

PartBlow follow_feeler(const PartRef& ref, const Hinging& hinging) {
    CarPart& part = ref.part;
    part.open.angle_rad = hinging.opens ? next_open_rad(ref, hinging) : part.open.angle_rad;
    part.droop.angle_rad = next_droop_rad(ref, hinging);
    part.pose = hinging.pose_at(part.open.angle_rad, part.droop.angle_rad);
    PartBody& body = part.body;
    if (!body.id) return {};
    body.state = ref.world.host.state(body.id);

    const Pose blown = part.pose * relative_to(body.aim.pose, body.state.pose);
    float furthest_m = 0;
    float along_m2 = 0;
    float lever_m2 = 0;
    for (const Vec3 probe_m : part.shape.probes_m) {
        const Vec3 meant_m = part.pose.to_world(probe_m);
        const Vec3 off_m = blown.to_world(probe_m) - meant_m;
        const Vec3 tangent_m = glm::cross(hinging.open_axis, meant_m - hinging.pivot_m);
        furthest_m = std::max(furthest_m, glm::length(off_m));
        along_m2 += glm::dot(off_m, tangent_m);
        lever_m2 += length_squared(tangent_m);
    }
    // The host damps and rounds a fast body's motion a little.
    const float dt_s = ref.world.def.tick_s;
    const float pace_mps = glm::length(body.aim.velocity_mps) + glm::length(body.aim.spin_radps);
    if (furthest_m < unfelt_m * std::max(1.0F, 3600 * dt_s * dt_s) + 0.005F * pace_mps * dt_s || lever_m2 == 0)
        return {};

    const float wanted_rad = part.open.angle_rad + along_m2 / lever_m2;
    const float stop_rad = ref.profile().open_stop_rad;
    const float reached_rad = std::clamp(wanted_rad, std::min(hinging.closed_stop_rad(part), stop_rad), stop_rad);
    const bool is_lean = stands(ref.car) && furthest_m < firmest_lean_mps * dt_s + unfelt_m;
    part.open.rate_radps = is_lean ? 0 : part.open.rate_radps + (reached_rad - part.open.angle_rad) / dt_s;
    part.open.angle_rad = reached_rad;
    part.drive = is_lean ? Drive::leaning : Drive::none;
    part.pose = hinging.pose_at(reached_rad, part.droop.angle_rad);
    return {true, blown, std::max(wanted_rad - reached_rad, 0.0F), is_lean};
}

float push_swings(const PartRef& ref, const Hinging& hinging) {
    CarPart& part = ref.part;
    const Car& car = ref.car;
    if (car.asleep && part.drive == Drive::leaning) {
        part.open.rate_radps = part.droop.rate_radps = 0;
        return 0;
    }
    const float dt_s = ref.world.def.tick_s;
    const Quat to_car = glm::conjugate(car.state.pose.rotation);
    const Vec3 centre_m = part.pose.to_world(ref.centre_m());
    const Vec3 change_mps = felt_change_mps(ref.world, car, centre_m);
    const Vec3 spin_change_radps = to_car * (car.state.spin_radps - car.state_before.spin_radps);
    float struck_radps = 0;
    if (hinging.opens) {
        const parts::Pendulum door = hinging.opening(ref);
        // The body shelters a part until it stands well out.
        const float exposed = std::min(3 * part.open.angle_rad, 1.0F);
        const Vec3 wind_n =
            exposed * parts::wind_force_n(part.pose.rotation * hinging.outward, ref.geometry.area_m2,
                                          to_car * car.velocity_at_mps(car.state.pose.to_world(centre_m)) +
                                              hinging.velocity_mps(part, centre_m));
        if (wind_n != Vec3(0) && !car.asleep) ref.car.loads.push_back({car.state.pose.rotation * wind_n, centre_m});
        const float closed_rad = std::min(hinging.closed_stop_rad(part), ref.profile().open_stop_rad);
        const bool is_shut = part.open.angle_rad <= closed_rad && part.open.rate_radps == 0;
        if (part.drive == Drive::leaning && !stands(car)) part.drive = Drive::none;
        const bool is_held = part.drive == Drive::held_open || part.drive == Drive::leaning;
        const float friction = is_held ? stay_friction : is_shut ? seal_friction : hinge_friction;
        part.open.push(door, door.jolt_nms(change_mps, spin_change_radps) + door.turning_nms(wind_n * dt_s),
                       friction * door.weight_nm() * dt_s, dt_s);
        if (part.drive == Drive::held_open && part.open.rate_radps < 0) part.drive = Drive::none;
        if (part.drive == Drive::opening) part.open.rate_radps = hand_radps;
        if (part.drive == Drive::shutting) part.open.rate_radps = -hand_radps;
        struck_radps = part.open.stop_between(closed_rad, ref.profile().open_stop_rad);
        if (struck_radps != 0 && part.drive != Drive::none) {
            part.drive = struck_radps > 0 ? Drive::held_open : Drive::none;
            part.open.rate_radps = 0;
            struck_radps = std::min(struck_radps, 0.0F); // a hand does not slam
        }
    }
    if (hinging.droops) {
        const parts::Pendulum hanger = hinging.drooping(ref);
        const float spring_nms = -bracket_spring_per_rad * part.droop.angle_rad * hanger.weight_nm() * dt_s;
        part.droop.push(hanger, hanger.jolt_nms(change_mps, spin_change_radps) + spring_nms,
                        bracket_friction * hanger.weight_nm() * dt_s, dt_s);
        // The bent bracket keeps it from going quite back into place.
        const float least_rad = std::min(part.droop.angle_rad, 0.25F * hinging.droop_stop_rad);
        part.droop.stop_between(least_rad, hinging.droop_stop_rad);
    }
    return struck_radps;
}

} // namespace crumple

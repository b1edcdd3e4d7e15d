#include "world/parts/attached.hpp"

#include "core/geometry.hpp"
#include "world/debris.hpp"
#include "world/parts/hinging.hpp"
#include "world/parts/loose.hpp"
#include "world/parts/pinning.hpp"

#include <algorithm>

namespace crumple {
namespace {

// A hinge's stop acts this far from its pin, and takes this long over a slam.
constexpr float stop_lever_m = 0.12F;
constexpr float slam_s = 0.01F;
constexpr float off_seat_rad = 0.03F;
// A part whose shape is further than this from its opening's cannot shut.
constexpr float worst_fit_m = 0.06F;

bool fits_opening(const PartRef& ref) {
    for (std::size_t probe = 0; probe < ref.geometry.probes.size(); ++probe) {
        if (glm::distance(ref.probe_m(probe), ref.geometry.probes[probe].under(ref.car.crushed_shape_m())) >
            worst_fit_m)
            return false;
    }
    return true;
}

void report_break(const PartRef& ref, int joint) {
    const Vec3 point_m = part_pose(ref.car, ref.index).to_world(ref.probe_m(joint));
    const bool is_latch = ref.part.joints[joint].kind == JointKind::latch;
    ref.raise(is_latch ? EventType::latch_opened : EventType::joint_broken, joint, point_m);
    emit_fasteners(ref.world, {point_m, ref.car.state.pose.rotation * ref.outward(), ref.car.velocity_at_mps(point_m)});
    ref.part.owes_kick = true;
}

void wear(const PartRef& ref, float dt_s) {
    if (ref.car.damage.mode == DamageMode::invulnerable) return;
    std::vector<parts::JointState>& joints = ref.part.joints;
    std::uint64_t held = 0;
    const int count = std::min<int>(std::ssize(joints), 64);
    for (int joint = 0; joint < count; ++joint) held |= std::uint64_t{joints[joint].holds} << joint;
    parts::wear_joints(joints, ref.profile(), ref.car.damage.toughness, dt_s);
    for (int joint = 0; joint < count; ++joint) {
        if ((held >> joint & 1) != 0 && !joints[joint].holds) report_break(ref, joint);
    }
}

// The gap that the part can hold against its weakest joint without crumpling.
float give_m(const PartRef& ref) {
    float least_m = infinity;
    for (const parts::JointState& joint : ref.part.joints) {
        const JointStrength& strength = parts::strength_of(ref.profile(), joint.kind);
        least_m = std::min(least_m, 0.9F * ref.car.damage.toughness * strength.strength_n / strength.stiffness_n_per_m);
    }
    return least_m;
}

// A gap comes of the body's distortion, of a blow, and of the stretch that it takes to haul the part along.
void measure_gaps(const PartRef& ref, const PartBlow& blow, bool is_crushed) {
    CarPart& part = ref.part;
    const float dt_s = ref.world.def.tick_s;
    std::vector<Vec3>& gaps_m = parts_of(ref.world).gaps_m;
    gaps_m.assign(part.joints.size(), Vec3(0));
    if (part.is_seated() && (is_crushed || part.is_straining))
        part.is_straining =
            part.seat.strain(ref.geometry, ref.car.crushed_shape_m(), part.joints, give_m(ref), dt_s, gaps_m);
    const auto holding = std::ranges::count_if(part.joints, &parts::JointState::holds);
    const Vec3 haul_n = felt_change_mps(ref.world, ref.car, part.pose.to_world(ref.centre_m())) *
                        (ref.geometry.mass_kg / dt_s / static_cast<float>(std::max<std::ptrdiff_t>(holding, 1)));
    for (std::size_t index = 0; index < part.joints.size(); ++index) {
        parts::JointState& joint = part.joints[index];
        if (blow.landed)
            gaps_m[index] = part.pose.to_world(ref.probe_m(index)) - blow.pose.to_world(ref.probe_m(index));
        joint.gap_m =
            glm::length(gaps_m[index] + haul_n / parts::strength_of(ref.profile(), joint.kind).stiffness_n_per_m) +
            stop_lever_m * blow.past_stop_rad;
    }
}

void slam(const PartRef& ref, const Hinging& hinging, float rate_radps) {
    const float load_n = hinging.opening(ref).moment_kgm2() * rate_radps / (stop_lever_m * slam_s) /
                         static_cast<float>(parts::bearing_count(ref.part.joints));
    for (parts::JointState& joint : ref.part.joints) joint.gap_m = load_n / ref.profile().hinge.stiffness_n_per_m;
    wear(ref, slam_s);
}

void kick_swings(const PartRef& ref, const Hinging& hinging) {
    const Vec3 kick_ns = glm::conjugate(ref.car.state.pose.rotation) * kick_of_ns(ref);
    const parts::Pendulum door = hinging.opening(ref);
    if (hinging.opens) ref.part.open.rate_radps += door.turning_nms(kick_ns) / door.moment_kgm2();
    // The part falls off the stump of its joint, whichever way it is kicked.
    if (hinging.droops) ref.part.droop.rate_radps = std::max(ref.part.droop.rate_radps, 1.0F);
    ref.part.owes_kick = false;
}

// In the car's frame, and beyond what the part would have if it did not swing.
Vec3 swing_momentum_ns(const PartRef& ref, const Hinging& hinging) {
    const Vec3 spin_radps = hinging.spin_radps(ref.part);
    if (spin_radps == Vec3(0)) return Vec3(0);
    return ref.geometry.mass_kg *
           glm::cross(spin_radps, ref.part.pose.rotation * (ref.centre_m() - hinging.own_pivot_m));
}

// The car's mass includes the part's, so the car must make up for whatever momentum the part gains by swinging.
void react(const PartRef& ref, const Hinging& hinging, Vec3 spin_change_radps, Vec3 momentum_before_ns) {
    // Under a sleeping car, the ground does.
    if ((spin_change_radps == Vec3(0) && momentum_before_ns == Vec3(0)) || ref.car.asleep) return;
    const parts::Pendulum pendulum = hinging.opening(ref);
    const float dt_s = ref.world.def.tick_s;
    const Quat& to_world = ref.car.state.pose.rotation;
    const Vec3 centre_m = hinging.pivot_m + pendulum.arm_m;
    const Vec3 gained_ns =
        to_world * swing_momentum_ns(ref, hinging) - ref.car.state_before.pose.rotation * momentum_before_ns;
    ref.car.loads.push_back({-gained_ns / dt_s, centre_m});
    // A couple, as two opposite forces a metre apart.
    const Vec3 torque_nm = -(pendulum.inertia_kgm2 * spin_change_radps) / dt_s;
    const Vec3 lever_m = direction_or(glm::cross(torque_nm, pendulum.arm_m), Vec3(0));
    const Vec3 force_n = to_world * glm::cross(torque_nm, lever_m);
    ref.car.loads.push_back({force_n, centre_m + lever_m});
    ref.car.loads.push_back({-force_n, centre_m});
}

// Whatever struck the part pushes the car through the joints, unless that is pinned.
void pass_on_blow(const PartRef& ref) {
    if (ref.car.asleep && ref.car.wake_rule.is_pinned()) return;
    const PartBody& body = ref.part.body;
    const Vec3 force_n =
        ref.geometry.mass_kg * (body.state.velocity_mps - body.aim.velocity_mps) / ref.world.def.tick_s;
    ref.car.loads.push_back({force_n, ref.part.pose.to_world(body.mass.centre_m)});
}

void swing(const PartRef& ref, const Hinging& hinging) {
    CarPart& part = ref.part;
    const bool was_in_place = part.is_seated() && part.open.angle_rad == 0 && part.droop.angle_rad == 0;
    const bool owed_kick = part.owes_kick;
    if (owed_kick) kick_swings(ref, hinging);
    const float struck_radps = push_swings(ref, hinging);
    if (was_in_place && (part.open.rate_radps > 0 || part.droop.rate_radps > 0) && is_pinned(ref)) {
        part.open = part.droop = {};
        part.owes_kick = owed_kick;
        return;
    }
    if (struck_radps > 0) slam(ref, hinging, struck_radps);
    if (part.open.angle_rad > off_seat_rad && part.is_seated() && !try_leaving_seat(ref)) {
        part.open = {};
        part.pose = hinging.pose_at(0, part.droop.angle_rad);
        if (part.drive == Drive::none) part.drive = Drive::leaning;
    }
    if (struck_radps < 0 && !hinging.droops && !part.is_seated() && fits_opening(ref)) {
        take_seat(ref);
        try_latch(ref);
    }
}

} // namespace

void break_joints(const PartRef& ref) {
    for (int joint = 0; joint < std::ssize(ref.part.joints); ++joint) {
        if (!ref.part.joints[joint].holds) continue;
        ref.part.joints[joint] = {ref.part.joints[joint].kind, false, 0};
        report_break(ref, joint);
    }
}

void try_latch(const PartRef& ref) {
    if (!ref.part.is_seated() || ref.part.droop.angle_rad > 0) return;
    for (int index = 0; index < std::ssize(ref.part.joints); ++index) {
        parts::JointState& joint = ref.part.joints[index];
        if (joint.kind != JointKind::latch || joint.holds || joint.health <= full_joint_health / 2) continue;
        joint.holds = true;
        ref.part.open = {};
        ref.part.pose = {};
        ref.part.drive = Drive::none;
        ref.raise(EventType::latch_closed, index, ref.car.state.pose.to_world(ref.probe_m(index)));
    }
}

void prepare_attached(const PartRef& ref) {
    steer_feeler(ref);
    note_part_contacts(ref);
}

bool step_attached(const PartRef& ref, bool is_crushed) {
    CarPart& part = ref.part;
    const Hinging before(ref);
    const Vec3 spin_before_radps = before.spin_radps(part);
    const Vec3 momentum_before_ns = swing_momentum_ns(ref, before);
    const PartBlow blow = before.opens || before.droops ? follow_feeler(ref, before) : PartBlow{};
    const int bearing = parts::bearing_count(part.joints);
    const bool was_latched = parts::is_latched(part.joints);
    measure_gaps(ref, blow, is_crushed);
    wear(ref, ref.world.def.tick_s);
    if (blow.landed) part.pose = blow.pose;

    const bool is_held = parts::bearing_count(part.joints) > 0 || parts::is_latched(part.joints) ||
                         (part.joints.empty() && !part.owes_kick);
    if (!is_held) {
        if (part.is_seated() && (is_pinned(ref) || !try_leaving_seat(ref))) {
            part.open.rate_radps = part.droop.rate_radps = 0;
            return true;
        }
        set_loose(ref, blow.landed ? std::nullopt : std::optional(before));
        return false;
    }
    const bool is_struck = blow.landed && !blow.is_lean;
    if (is_struck) pass_on_blow(ref);
    const bool has_changed =
        bearing != parts::bearing_count(part.joints) || was_latched != parts::is_latched(part.joints);
    const Hinging now = has_changed ? Hinging(ref) : before;
    if (now.opens || now.droops) swing(ref, now);
    if (!blow.is_lean) react(ref, now, now.spin_radps(part) - spin_before_radps, momentum_before_ns);
    const bool moves = part.open.rate_radps != 0 || part.droop.rate_radps != 0 || is_struck;
    if (part.body.id && ref.car.asleep && !moves) {
        ref.world.host.put_to_sleep(part.body.id);
        part.body.state = ref.world.host.state(part.body.id);
    }
    return now.opens || now.droops || part.is_straining;
}

} // namespace crumple

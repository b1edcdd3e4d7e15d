// What a game can ask of parts.
#include "world/parts/attached.hpp"
#include "world/parts/loose.hpp"

#include <algorithm>

namespace crumple {
namespace {

template <class Act>
Status with_part(World& world, CarId car, int part, const Act& act) {
    Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return stale_car_error();
    if (part == 0) return Error{"the shell has no joints"};
    if (part < 0 || part >= std::ssize(found->kind->model->parts))
        return Error{"the car has no part " + std::to_string(part)};
    const PartRef ref(WorldState::of(world), *found, part);
    found->parts->is_busy = true;
    return act(ref);
}

Status check_attached(const PartRef& ref) {
    return ref.part.freedom == Freedom::attached ? Status() : Error{ref.model().name + " is no longer on the car"};
}

Status check_hinged(const PartRef& ref) {
    if (Status attached = check_attached(ref); !attached) return attached;
    const auto is_hinge = [](const parts::JointState& joint) { return joint.kind == JointKind::hinge && joint.holds; };
    return std::ranges::any_of(ref.part.joints, is_hinge) ? Status()
                                                          : Error{ref.model().name + " has no hinge to swing on"};
}

Status unlatch(const PartRef& ref, Drive drive) {
    if (Status hinged = check_hinged(ref); !hinged) return hinged;
    for (int index = 0; index < std::ssize(ref.part.joints); ++index) {
        parts::JointState& joint = ref.part.joints[index];
        if (joint.kind != JointKind::latch || !joint.holds) continue;
        joint.holds = false;
        ref.raise(EventType::latch_opened, index, ref.car.state.pose.to_world(ref.probe_m(index)));
    }
    ref.part.drive = drive;
    return {};
}

} // namespace

int find_part(const CarModel& model, std::string_view name) {
    const auto found = std::ranges::find(model.parts, name, &Part::name);
    return found != model.parts.end() ? static_cast<int>(found - model.parts.begin()) : -1;
}

std::optional<PartStatus> part_status(const World& world, CarId car, int part) {
    const Car* found = WorldState::of(world).find(car);
    if (found == nullptr || part < 0 || part >= std::ssize(found->kind->model->parts)) return std::nullopt;
    PartStatus status;
    if (!found->parts) {
        for (const Joint& joint : found->kind->model->parts[part].joints) status.joints.push_back({joint.kind});
        return status;
    }
    const CarPart& state = found->parts->parts[part];
    status = {state_of(state),      {},
              state.open.angle_rad, state.droop.angle_rad,
              state.body.id,        state.freedom == Freedom::colliding};
    for (const parts::JointState& joint : state.joints)
        status.joints.push_back({joint.kind, joint.gap_m, joint.load_n, joint.health, joint.holds});
    return status;
}

Status open_part(World& world, CarId car, int part) {
    return with_part(world, car, part, [](const PartRef& ref) { return unlatch(ref, Drive::opening); });
}

Status unlatch_part(World& world, CarId car, int part) {
    return with_part(world, car, part, [](const PartRef& ref) { return unlatch(ref, Drive::none); });
}

Status shut_part(World& world, CarId car, int part) {
    return with_part(world, car, part, [](const PartRef& ref) -> Status {
        if (Status hinged = check_hinged(ref); !hinged) return hinged;
        ref.part.drive = ref.part.is_seated() ? Drive::none : Drive::shutting;
        try_latch(ref);
        return {};
    });
}

Status detach_part(World& world, CarId car, int part) {
    return with_part(world, car, part, [](const PartRef& ref) -> Status {
        if (Status attached = check_attached(ref); !attached) return attached;
        const Hinging hinging(ref);
        break_joints(ref);
        set_loose(ref, hinging);
        return {};
    });
}

Status mend_joint(World& world, CarId car, int part, int joint) {
    return with_part(world, car, part, [&](const PartRef& ref) -> Status {
        if (Status attached = check_attached(ref); !attached) return attached;
        std::vector<parts::JointState>& joints = ref.part.joints;
        if (joint < 0 || joint >= std::ssize(joints))
            return Error{ref.model().name + " has no joint " + std::to_string(joint)};
        // A mended latch waits for its part to be shut.
        const bool is_latch = joints[joint].kind == JointKind::latch;
        joints[joint] = {joints[joint].kind, !is_latch || joints[joint].holds};
        ref.part.owes_kick = false;
        if (!Hinging(ref).droops) ref.part.droop = {};
        if (ref.part.is_seated() && ref.part.droop.angle_rad == 0) take_seat(ref);
        try_latch(ref);
        return {};
    });
}

Status refit_part(World& world, CarId car, int part) {
    return with_part(world, car, part, [](const PartRef& ref) -> Status {
        for (parts::JointState& joint : ref.part.joints) joint = {joint.kind};
        take_seat(ref);
        return {};
    });
}

Status define_part_profile(World& world, const PartProfile& profile) {
    if (Status valid = validate_part_profile(profile); !valid) return valid;
    std::vector<PartProfile>& profiles = parts_of(WorldState::of(world)).profiles;
    std::erase_if(profiles, [&](const PartProfile& known) { return known.name == profile.name; });
    profiles.push_back(profile);
    return {};
}

Status set_part_profile(World& world, CarId car, int part, std::string_view profile) {
    return with_part(world, car, part, [&](const PartRef& ref) -> Status {
        std::string earlier = std::exchange(ref.part.profile, std::string(profile));
        if (ref.profile().name == profile) return {};
        ref.part.profile = std::move(earlier);
        return Error{"there is no part profile named \"" + std::string(profile) + "\""};
    });
}

Status limit_loose_parts(World& world, const LoosePartLimits& limits) {
    if (!(limits.lifetime_s >= 0)) return Error{"a loose part's lifetime must not be negative"};
    if (limits.most < 0) return Error{"the cap on loose parts must not be negative"};
    parts_of(WorldState::of(world)).limits = limits;
    return {};
}

bool are_parts_at_rest(const World& world) {
    const auto is_still = [&](const CarPart& part) {
        if (part.freedom != Freedom::attached)
            return !part.body.id || WorldState::of(world).host.is_asleep(part.body.id);
        return part.open.rate_radps == 0 && part.droop.rate_radps == 0 && !part.is_straining;
    };
    return std::ranges::all_of(WorldState::of(world).cars, [&](const auto& car) {
        return !car->parts || std::ranges::all_of(car->parts->parts, is_still);
    });
}

} // namespace crumple

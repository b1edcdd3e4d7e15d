#include "world/parts/pinning.hpp"

#include "core/geometry.hpp"
#include "world/by_car.hpp"

#include <algorithm>

namespace crumple {
namespace {

constexpr float pinning_contact_m = 0.3F;
constexpr float pinning_gap_m = 0.1F;
constexpr float wrapped_m = 0.05F;
constexpr float moved_on_m = 0.03F;

Vec3 place_against_m(const PartRef& ref, BodyId other) {
    return ref.world.host.state(other).pose.to_local(ref.car.state.pose.to_world(ref.centre_m()));
}

bool is_still_wrapped(const PartRef& ref) {
    const CarPart& part = ref.part;
    return part.wrapped_round && ref.world.host.has_body(part.wrapped_round) &&
           glm::distance(place_against_m(ref, part.wrapped_round), part.wrapped_at_m) < moved_on_m;
}

} // namespace

bool is_pinned(const PartRef& ref) {
    if (is_still_wrapped(ref)) return true;
    const Pose& pose = ref.car.state.pose;
    const Vec3 outward = pose.rotation * ref.outward();
    const Vec3 down = direction_or(ref.world.host.gravity_mps2(), {0, -1, 0});
    const Bounds near_m = ref.geometry.bounds_m.grown(pinning_contact_m);
    for (const CarContact* contact : contacts_of(ref.world, ref.car)) {
        if (!contact->other || !is_seated(ref.car, contact->spot.part)) continue;
        // The ground under a wreck holds in only what faces it.
        const bool is_underneath = glm::dot(contact->normal, down) < -0.7F && glm::dot(outward, down) < 0.5F;
        if (!is_underneath && near_m.contains(contact->spot.undamaged_m)) return true;
    }
    // Bodies that sleep against each other have no contacts.
    const BodyFilter is_solid = [&](BodyId body) {
        return body != ref.car.body && owner_of(ref.world, body).car == nullptr;
    };
    for (std::size_t probe = ref.geometry.joint_count; probe < ref.geometry.probes.size(); probe += 2) {
        const Vec3 from_m = pose.to_world(ref.probe_m(probe)) - pinning_gap_m * outward;
        if (ref.world.host.cast_ray(from_m, 2 * pinning_gap_m * outward, is_solid)) return true;
    }
    return false;
}

bool try_leaving_seat(const PartRef& ref) {
    CarPart& part = ref.part;
    // A try wakes all that is near.
    if (is_still_wrapped(ref)) return false;
    leave_seat(ref);
    part.wrapped_round = {};
    if (!part.body.id) return true;
    std::vector<Approach>& approaches = ref.world.approaches;
    ref.world.host.find_approaches(part.body.id, 0, approaches);
    const auto deepest = std::ranges::max_element(approaches, {}, &Approach::depth_m);
    if (deepest == approaches.end() || deepest->depth_m < wrapped_m ||
        owner_of(ref.world, deepest->other).car != nullptr)
        return true;
    remove_body(ref);
    part.shape = {};
    part.wrapped_round = deepest->other;
    part.wrapped_at_m = place_against_m(ref, deepest->other);
    return false;
}

} // namespace crumple

#include "game/hit_log.hpp"

#include <crumple/repair.hpp>

#include <algorithm>

namespace crumple::sandbox {
namespace {

constexpr std::size_t most_hits = 200;
constexpr float least_collision_j = 2000;
// An event does not say what shape struck, and most things in a scene are broad.
constexpr float collision_radius_m = 3;
constexpr double longest_wait_s = 0.25;

HitDef moved(HitDef hit, const Pose& pose) {
    hit.point_m = pose.to_world(hit.point_m);
    if (hit.direction) hit.direction = pose.rotation * *hit.direction;
    return hit;
}

Pose inverse_of(const Pose& pose) {
    return {pose.to_local(Vec3(0)), glm::conjugate(pose.rotation)};
}

} // namespace

void HitLog::add(const LoggedHit& hit) {
    if (is_replaying() || hits_.size() == most_hits) return;
    hits_.push_back(hit);
    next_ = hits_.size();
}

Status HitLog::fire(World& world, CarId car, const HitDef& hit, const Pose& frame) {
    Status fired = apply_hit(world, car, moved(hit, frame));
    if (fired) add({car, hit, world.time_s()});
    return fired;
}

void HitLog::note(const World& world, const Event& event) {
    if (event.type != EventType::impact || !event.other_body || event.energy_j < least_collision_j) return;
    const std::optional<CarView> car = world.view(event.car);
    if (!car) return;
    const float share = event.other_car ? 0.5F : 1; // two cars share the energy
    const HitDef hit{event.point_m, event.normal, std::min(share * event.energy_j, greatest_hit_energy_j), 0,
                     collision_radius_m};
    add({event.car, moved(hit, inverse_of(car->pose)), event.time_s});
}

Status HitLog::replay(World& world) {
    std::vector<CarId> repaired;
    for (const LoggedHit& hit : hits_) {
        if (std::ranges::find(repaired, hit.car) != repaired.end()) continue;
        repaired.push_back(hit.car);
        if (Status done = repair_all(world, hit.car); !done) return done;
    }
    next_ = 0;
    due_s_ = world.time_s() + longest_wait_s;
    return {};
}

void HitLog::carry_on(World& world) {
    while (is_replaying() && world.time_s() + world.tick_s() / 2 >= due_s_) {
        const LoggedHit& logged = hits_[next_++];
        if (is_replaying()) due_s_ += std::min(hits_[next_].time_s - logged.time_s, longest_wait_s);
        const std::optional<CarStatus> car = world.status(logged.car);
        // Only a car that has gone can refuse a hit that it took before, and then there is nothing left to replay on.
        if (!car || !apply_hit(world, logged.car, moved(logged.hit, car->state.pose))) next_ = hits_.size();
    }
}

} // namespace crumple::sandbox

#include "scene/derby/driver.hpp"

#include "core/trig.hpp"

#include <algorithm>

namespace crumple::scene {
namespace {

constexpr float slowest_reaction_s = 1.2F;
constexpr float gentlest_hit_mps = 25 / kmh_per_mps;
constexpr float hardest_hit_mps = 60 / kmh_per_mps;
constexpr float fastest_backwards_mps = 11;
constexpr float sight_m = 26;
constexpr int far_looks = 6; // at random cars, for when none is in sight
constexpr float longest_lead_s = 1.5F;
constexpr float turning_radius_m = 6;
constexpr float rethink_s = 1.5F;
constexpr float pull_clear_s = 1.4F;
constexpr float rolling_on_mps = 3.5F; // after a glancing blow
constexpr float stuck_mps = 0.6F;
constexpr float stuck_after_s = 0.9F;

// What it reckons with when it compares targets.
constexpr float cruising_mps = 8;
constexpr float pulling_mps2 = 2.5F;
constexpr float braking_mps2 = 4.5F;
constexpr float turning_s_per_rad = 1.6F;
constexpr float run_up_m = 9;
constexpr float short_run_s_per_m = 0.6F;
constexpr float sharing_s = 1.5F; // for each other driver with the same target, so that no heap forms
constexpr float hurt_nose_s = 2;
constexpr float backwards_s = 0.3F;
constexpr float loyalty_s = 0.8F;
constexpr float whim_s = 0.5F;

Vec2 left_of(Vec2 ahead) {
    return {ahead.y, -ahead.x};
}

// x is to the car's left, and y is the way in which it is driven.
Vec2 seen_from(const Rival& self, float way, Vec2 point_m) {
    const Vec2 offset_m = point_m - self.position_m;
    return {glm::dot(offset_m, left_of(self.nose)), way * glm::dot(offset_m, self.nose)};
}

float speed_along(const Rival& self, float way) {
    return way * glm::dot(self.velocity_mps, self.nose);
}

// Where the target will be when this car gets there.
Vec2 meeting_point_m(const Field& field, const Rival& self, const Rival& target) {
    const Vec2 offset_m = target.position_m - self.position_m;
    const float distance_m = std::max(glm::length(offset_m), 0.1F);
    const float own_mps = std::max(glm::length(self.velocity_mps), 0.6F * cruising_mps);
    const float closing_mps = std::max(own_mps - glm::dot(target.velocity_mps, offset_m) / distance_m, 1.0F);
    const float lead_s = std::clamp((distance_m - self.half_length_m) / closing_mps, 0.0F, longest_lead_s);
    const Vec2 point_m = target.position_m + lead_s * target.velocity_mps;
    const float inside_m = field.radius_m() - target.half_length_m;
    return glm::length(point_m) > inside_m ? inside_m * glm::normalize(point_m) : point_m;
}

} // namespace

Driver::Driver(int car, std::uint64_t seed)
    : car_(car), random_(scramble(seed) + scramble(car + 1)), wait_s_(random_.between(0, slowest_reaction_s)) {}

void Driver::drop_target(Field& field) {
    if (target_ >= 0) --field.rivals[std::exchange(target_, -1)].chasers;
}

void Driver::pull_clear(Field& field, float way) {
    drop_target(field);
    way_ = way;
    committed_s_ = pull_clear_s;
    patience_s_ = 0;
    stuck_s_ = 0;
}

bool Driver::wall_is_close(const Field& field) const {
    const Rival& self = field.rivals[car_];
    const float speed_mps = speed_along(self, way_);
    if (speed_mps < 0) return false;
    const float reach_m = self.half_length_m + 1 + speed_mps * (0.2F + speed_mps / (2 * braking_mps2));
    const Vec2 stop_m = self.position_m + way_ * reach_m * self.nose;
    if (glm::length(stop_m) < field.radius_m() || glm::dot(self.position_m, way_ * self.nose) < 0) return false;
    // A car between it and the wall is worth hitting.
    if (target_ < 0) return true;
    const Vec2 target_m = seen_from(self, way_, field.rivals[target_].position_m);
    return target_m.y < 0 || target_m.y > reach_m || std::abs(target_m.x) > self.half_length_m;
}

void Driver::react(Field& field, float elapsed_s) {
    const Rival& self = field.rivals[car_];
    patience_s_ -= elapsed_s;
    committed_s_ -= elapsed_s;
    stuck_s_ = std::abs(speed_along(self, way_)) < stuck_mps ? stuck_s_ + elapsed_s : 0;
    if (speed_along(self, way_) > 3 * stuck_mps) wiggle_ = 0;
    const std::optional<Vec2> hit_m = std::exchange(hit_m_, std::nullopt);
    if (hit_m && seen_from(self, way_, *hit_m).y > self.half_length_m / 2) {
        pull_clear(field, speed_along(self, way_) > rolling_on_mps + hit_mps_ / 2 ? way_ : -way_);
    } else if (stuck_s_ > stuck_after_s) {
        pull_clear(field, -way_);
        wiggle_ = random_.between(-1, 1);
    } else if (wall_is_close(field)) {
        pull_clear(field, -way_);
    }
    if (target_ >= 0 && !field.rivals[target_].is_running) patience_s_ = 0;
}

// About how long a good hit on that car would take.
float Driver::cost_s(const Field& field, int target, float way, float nose_hurt) {
    const Rival& self = field.rivals[car_];
    const Rival& other = field.rivals[target];
    const Vec2 aim_m = seen_from(self, way, meeting_point_m(field, self, other));
    const float speed_mps = speed_along(self, way);
    const float distance_m = glm::length(aim_m);
    float cost = distance_m / cruising_mps + turning_s_per_rad * std::abs(trig::atan2(aim_m.x, aim_m.y));
    cost += std::max(-speed_mps, 0.0F) / braking_mps2;
    // Speed that it has already is as good as a run-up.
    const float had_m = std::max(speed_mps, 0.0F) * speed_mps / (2 * pulling_mps2);
    cost += short_run_s_per_m * std::max(run_up_m + 2 * self.half_length_m - distance_m - had_m, 0.0F);
    if (glm::length(Vec2(std::abs(aim_m.x) - turning_radius_m, aim_m.y)) < turning_radius_m - 1)
        cost += pi * turning_s_per_rad;
    const Vec2 offset_m = other.position_m - self.position_m;
    if (glm::dot(other.velocity_mps, offset_m) > 0) // it is getting away
        cost += glm::dot(other.velocity_mps, glm::normalize(offset_m)) / pulling_mps2 / 2;
    cost += way > 0 ? hurt_nose_s * nose_hurt : backwards_s;
    cost += sharing_s * static_cast<float>(other.chasers);
    return cost + random_.between(0, whim_s);
}

void Driver::choose_target(Field& field, float nose_hurt) {
    const int last_target = target_;
    const float last_way = way_;
    drop_target(field);
    float least_s = infinity;
    const auto consider = [&](int other) {
        if (other == car_ || !field.rivals[other].is_running) return;
        for (const float way : {1.0F, -1.0F}) {
            if (committed_s_ > 0 && way != last_way) continue;
            const bool is_same = other == last_target && way == last_way;
            const float cost = cost_s(field, other, way, nose_hurt) - (is_same ? loyalty_s : 0);
            if (cost >= least_s) continue;
            least_s = cost;
            target_ = other;
            way_ = way;
        }
    };
    field.near(field.rivals[car_].position_m, sight_m, consider);
    if (target_ < 0 && !field.running().empty()) {
        if (last_target >= 0) consider(last_target);
        for (int look = 0; look < far_looks; ++look)
            consider(field.running()[random_.below(static_cast<int>(field.running().size()))]);
    }
    patience_s_ = rethink_s * random_.between(0.7F, 1.3F);
    if (target_ < 0) return;
    ++field.rivals[target_].chasers;
    if (target_ != last_target) hit_mps_ = glm::mix(gentlest_hit_mps, hardest_hit_mps, random_.unit() * random_.unit());
}

// Moves the aim to one side of the nearest wreck in the way.
Vec2 Driver::round_wrecks(const Field& field, Vec2 aim_m) const {
    constexpr float look_m = 12;
    const Rival& self = field.rivals[car_];
    const float distance_m = glm::distance(aim_m, self.position_m);
    if (distance_m < 1) return aim_m;
    const Vec2 ahead = (aim_m - self.position_m) / distance_m;
    float nearest_m = std::min(distance_m, look_m);
    field.near(self.position_m + look_m / 2 * ahead, look_m / 2, [&](int other) {
        const Rival& wreck = field.rivals[other];
        if (wreck.is_running) return;
        const Vec2 offset_m = wreck.position_m - self.position_m;
        const float along_m = glm::dot(offset_m, ahead);
        const float aside_m = glm::dot(offset_m, left_of(ahead));
        const float berth_m = wreck.half_length_m + self.half_length_m / 2;
        if (along_m < 0 || along_m > nearest_m || std::abs(aside_m) > berth_m) return;
        nearest_m = along_m;
        aim_m = wreck.position_m - std::copysign(berth_m + 0.5F, aside_m) * left_of(ahead);
    });
    return aim_m;
}

Controls Driver::head_for(const Rival& self, Vec2 aim_m, float speed_mps) const {
    constexpr float steer_per_rad = 2.5F;
    constexpr float damping_s = 0.25F;
    constexpr float cornering_mps = 6;
    constexpr float pedal_per_mps = 0.7F;
    const Vec2 seen_m = seen_from(self, way_, aim_m);
    const float left_rad = trig::atan2(seen_m.x, seen_m.y);
    const float now_mps = speed_along(self, way_);
    Controls controls{.gear = static_cast<int>(way_)};
    if (now_mps < -stuck_mps) {
        controls.brake = 1;
        return controls;
    }
    // Whichever end leads, steering left takes it to the car's left.
    const float steer = -steer_per_rad * (left_rad - damping_s * way_ * self.yaw_radps);
    controls.steer = wiggle_ != 0 ? wiggle_ : std::clamp(steer, -1.0F, 1.0F);
    if (way_ < 0) speed_mps = std::min(speed_mps, fastest_backwards_mps);
    speed_mps =
        glm::mix(speed_mps, std::min(speed_mps, cornering_mps), glm::smoothstep(0.4F, 1.2F, std::abs(left_rad)));
    controls.throttle = std::clamp(pedal_per_mps * (speed_mps - now_mps), 0.0F, 1.0F);
    controls.brake = std::clamp(pedal_per_mps * (now_mps - speed_mps - 2), 0.0F, 1.0F);
    return controls;
}

Controls Driver::drive(Field& field, float nose_hurt, float elapsed_s) {
    if (wait_s_ > 0) {
        wait_s_ -= elapsed_s;
        return {.brake = 1};
    }
    react(field, elapsed_s);
    if (patience_s_ <= 0) choose_target(field, nose_hurt);
    const Rival& self = field.rivals[car_];
    if (target_ < 0) return head_for(self, Vec2(0), gentlest_hit_mps);
    const Rival& target = field.rivals[target_];
    const Vec2 aim_m = round_wrecks(field, meeting_point_m(field, self, target));
    // The target's own speed counts towards the hit, or has to be made up.
    const float fleeing_mps = glm::dot(target.velocity_mps, way_ * self.nose);
    return head_for(self, aim_m, std::clamp(hit_mps_ + fleeing_mps, 0.7F * gentlest_hit_mps, hardest_hit_mps));
}

} // namespace crumple::scene

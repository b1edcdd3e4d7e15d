#include "net/prediction.hpp"

#include "core/geometry.hpp"

#include <algorithm>

namespace crumple::net {
namespace {

constexpr double remembered_s = 1;
constexpr float easing_s = 0.12F;
constexpr float jump_m = 5;
constexpr float jump_rad = 1.2F;
constexpr float longest_guess_s = 0.4F;
// Less than this is left alone, so that a body can sleep.
constexpr float unseen_m = 0.01F;
constexpr float unseen_rad = 0.005F;
constexpr float unseen_mps = 0.05F;

// Twice the sine of half the angle, which is the angle while that is small.
Vec3 turn_between_rad(Quat from, Quat to) {
    const Quat turn = to * glm::conjugate(from);
    return Vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -2.0F : 2.0F);
}

Vec3 shorter(Vec3 a, Vec3 b) {
    return length_squared(a) < length_squared(b) ? a : b;
}

void move(BodyState& state, Vec3 shift_m, Vec3 turn_rad) {
    state.pose.position_m += shift_m;
    state.pose.rotation = glm::normalize(small_rotation(turn_rad) * state.pose.rotation);
}

} // namespace

BodyState Prediction::recall(double at_s) const {
    const auto later = std::ranges::lower_bound(past_, at_s, {}, &Moment::time_s);
    if (later == past_.begin() || later == past_.end()) {
        auto [time_s, state] = later == past_.end() ? past_.back() : *later;
        const float ahead_s = std::clamp(static_cast<float>(at_s - time_s), -longest_guess_s, longest_guess_s);
        move(state, state.velocity_mps * ahead_s, state.spin_radps * ahead_s);
        return state;
    }
    auto [time_s, state] = *(later - 1);
    const auto share = static_cast<float>((at_s - time_s) / (later->time_s - time_s));
    move(state, share * (later->state.pose.position_m - state.pose.position_m),
         share * turn_between_rad(state.pose.rotation, later->state.pose.rotation));
    state.velocity_mps = glm::mix(state.velocity_mps, later->state.velocity_mps, share);
    state.spin_radps = glm::mix(state.spin_radps, later->state.spin_radps, share);
    return state;
}

std::optional<BodyState> Prediction::hear(const BodyState& state, double at_s, const BodyState& now, double now_s) {
    if (past_.empty()) past_.push_back({now_s, now});
    heard_s_ = now_s;
    const BodyState then = recall(at_s);
    const float age_s = std::clamp(static_cast<float>(now_s - at_s), 0.0F, longest_guess_s);
    // Where the client has had the same crash a moment later than the server, its speed is already right.
    velocity_mps_ = shorter(state.velocity_mps - then.velocity_mps, state.velocity_mps - now.velocity_mps);
    spin_radps_ = shorter(state.spin_radps - then.spin_radps, state.spin_radps - now.spin_radps);
    shift_m_ = state.pose.position_m - then.pose.position_m;
    turn_rad_ = turn_between_rad(then.pose.rotation, state.pose.rotation);
    if (glm::length(shift_m_) > jump_m || glm::length(turn_rad_) > jump_rad) {
        BodyState ahead = state;
        move(ahead, state.velocity_mps * age_s, Vec3(0));
        past_ = {{now_s, ahead}};
        is_out_ = false;
        return ahead;
    }
    // The ground has a say in height, pitch and roll, so only the rest is carried forward.
    shift_m_ += velocity_mps_ * Vec3(age_s, 0, age_s);
    is_out_ = glm::length(shift_m_) > unseen_m || glm::length(turn_rad_) > unseen_rad ||
              glm::length(velocity_mps_) > unseen_mps || glm::length(spin_radps_) > unseen_mps;
    return std::nullopt;
}

bool Prediction::ease(BodyState& now, double now_s) {
    if (!past_.empty() && now_s <= past_.back().time_s) return false;
    const float dt_s = past_.empty() ? 0 : std::min(static_cast<float>(now_s - past_.back().time_s), longest_guess_s);
    past_.push_back({now_s, now});
    while (now_s - past_.front().time_s > remembered_s) past_.pop_front();
    is_out_ = is_out_ && now_s - heard_s_ < remembered_s / 2;
    if (!is_out_) return false;
    const float share = dt_s / (dt_s + easing_s);
    for (auto& [time_s, state] : past_) {
        const auto ago_s = static_cast<float>(now_s - time_s);
        move(state, share * (shift_m_ - velocity_mps_ * Vec3(ago_s, 0, ago_s)), share * turn_rad_);
        state.velocity_mps += share * velocity_mps_;
        state.spin_radps += share * spin_radps_;
    }
    for (Vec3* left : {&shift_m_, &turn_rad_, &velocity_mps_, &spin_radps_}) *left *= 1 - share;
    shift_m_ += velocity_mps_ * Vec3(dt_s, 0, dt_s);
    now = past_.back().state;
    return true;
}

} // namespace crumple::net

#include "world/sleep_rule.hpp"

namespace crumple {
namespace {

constexpr float calm_vibration_mps = 0.35F;
// Longer than the pause at the deepest point of a crash.
constexpr float shortest_calm_s = 0.08F;
// Below this the body only hums. Jammed cells can chatter for ever, so the longer the calm, the more is put up with.
constexpr float quiet_vibration_mps = 0.04F;
constexpr float patience_mps2 = 0.06F;
constexpr float quiet_before_sleep_s = 0.1F;
constexpr float quiet_while_touching_s = 1.5F;
// A car is still while its nose and tail, this far from its middle, stay within this distance.
constexpr Vec3 probe_m{0, 1, 2};
constexpr float still_within_m = 0.015F;
constexpr float still_before_rest_s = 0.4F;
constexpr float fastest_press_mps = 2;
constexpr float after_press_s = 0.3F;

} // namespace

void SleepRule::observe(const lattice::RigidMotion& motion, float dt_s) {
    calm_s_ = motion.vibration_mps < calm_vibration_mps ? calm_s_ + dt_s : 0;
    quiet_s_ = motion.vibration_mps < quiet_vibration_mps + patience_mps2 * calm_s_ ? quiet_s_ + dt_s : 0;
    pressed_for_s_ = std::max(pressed_for_s_ - dt_s, 0.0F);
    const Pose& pose = motion.state.pose;
    const auto stays = [&](Vec3 point_m) {
        return glm::distance(pose.to_world(point_m), still_since_.to_world(point_m)) < still_within_m;
    };
    still_s_ += dt_s;
    if (calm_s_ > 0 && stays(probe_m) && stays({0, probe_m.y, -probe_m.z})) return;
    still_s_ = 0;
    still_since_ = pose;
}

void SleepRule::note_press(float speed_mps) {
    *this = {};
    if (speed_mps < fastest_press_mps) pressed_for_s_ = after_press_s;
}

bool SleepRule::lets_cells_relax() const {
    return is_calm() || pressed_for_s_ > 0;
}

bool SleepRule::is_calm() const {
    return calm_s_ >= shortest_calm_s;
}

bool SleepRule::is_quiet(bool touches) const {
    return quiet_s_ >= (touches ? quiet_while_touching_s : quiet_before_sleep_s);
}

bool SleepRule::is_at_rest() const {
    return still_s_ >= still_before_rest_s;
}

} // namespace crumple

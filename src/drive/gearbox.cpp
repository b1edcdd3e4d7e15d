#include "drive/gearbox.hpp"

#include "drive/units.hpp"

namespace crumple::drive {
namespace {

constexpr float standstill_mps = 0.6F;
constexpr float direction_change_below_mps = 2.5F;
constexpr float pedal_pressed = 0.05F;
constexpr float least_time_in_gear_s = 0.7F;
constexpr float eagerness_fall_per_s = 0.35F;
// Shares of the redline.
constexpr float gentle_upshift = 0.45F;
constexpr float eager_upshift = 0.95F;
constexpr float downshift_margin = 0.8F;

} // namespace

float Gearbox::ratio(const Handling::Transmission& transmission, int gear) {
    if (gear == 0) return 0;
    return transmission.final_drive * (gear < 0 ? -transmission.reverse_ratio : transmission.ratios[gear - 1]);
}

int Gearbox::automatic_gear(const Handling& handling, float wheel_radps) const {
    if (gear_ > 0 && hold_left_s_ > 0) return gear_;
    const int top = static_cast<int>(handling.transmission.ratios.size());
    const float upshift_radps =
        glm::mix(gentle_upshift, eager_upshift, square(eagerness_)) * handling.engine.redline_rpm * radps_per_rpm;
    const auto engine_radps = [&](int gear) { return wheel_radps * ratio(handling.transmission, gear); };
    int gear = std::max(gear_, 1);
    while (gear < top && engine_radps(gear) > upshift_radps) ++gear;
    while (gear > 1 && engine_radps(gear - 1) < downshift_margin * upshift_radps) --gear;
    return gear;
}

Controls Gearbox::update(const Handling& handling, Controls controls, float speed_mps, float wheel_radps, float dt_s) {
    const int top = static_cast<int>(handling.transmission.ratios.size());
    gear_ = std::min(gear_, top);
    shift_left_s_ = std::max(0.0F, shift_left_s_ - dt_s);
    hold_left_s_ = std::max(0.0F, hold_left_s_ - dt_s);

    const bool throttle = controls.throttle > pedal_pressed;
    const bool brake = controls.brake > pedal_pressed;
    if (!controls.brake_reverses || controls.manual || controls.gear <= 0) {
        backing_ = false;
    } else if (backing_) {
        backing_ = !(throttle && !brake && speed_mps > -standstill_mps);
    } else {
        backing_ = brake && !throttle && speed_mps < standstill_mps;
    }
    if (backing_) {
        std::swap(controls.throttle, controls.brake);
        controls.gear = -1;
    }
    eagerness_ = std::max(controls.throttle, eagerness_ - eagerness_fall_per_s * dt_s);

    int wanted = std::clamp(controls.gear, -1, top);
    if (wanted > 0 && !controls.manual) wanted = automatic_gear(handling, wheel_radps);
    if (wanted < 0 && gear_ >= 0 && speed_mps > direction_change_below_mps) wanted = 0;
    if (wanted != gear_) {
        if (wanted > 0 && gear_ > 0) shift_left_s_ = handling.transmission.shift_s;
        hold_left_s_ = least_time_in_gear_s;
        gear_ = wanted;
    }
    return controls;
}

} // namespace crumple::drive

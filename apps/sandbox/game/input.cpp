#include "game/input.hpp"

#include <algorithm>

namespace crumple::sandbox {
namespace {

constexpr float stick_dead_zone = 0.14F;
constexpr float trigger_dead_zone = 0.05F;
constexpr float full_travel = 0.97F; // a worn stick or trigger stops short of 1
constexpr float steering_curve = 1.5F;
constexpr float turn_radps = 2.2F;
constexpr float turn_rad_per_window = 2.6F;
constexpr float hurry_factor = 4;

// Rises from 0 at the edge of the dead zone, without a jump.
float beyond(float dead_zone, float value) {
    return std::copysign(std::clamp((std::abs(value) - dead_zone) / (full_travel - dead_zone), 0.0F, 1.0F), value);
}

Vec2 live_part(Vec2 stick) {
    const float length = glm::length(stick);
    return length > stick_dead_zone ? stick / length * beyond(stick_dead_zone, length) : Vec2(0);
}

float axis(bool negative, bool positive) {
    return static_cast<float>(positive) - static_cast<float>(negative);
}

} // namespace

Controls pedals_and_steering(const Input& input, bool flying) {
    const DirectionKeys letters = flying ? DirectionKeys{} : input.letters;
    const DirectionKeys& arrows = input.arrows;
    Controls controls{.throttle = static_cast<float>(arrows.up || letters.up),
                      .brake = static_cast<float>(arrows.down || letters.down),
                      .steer = axis(arrows.left || letters.left, arrows.right || letters.right),
                      .handbrake = static_cast<float>(input.handbrake)};
    for (const PadState& pad : input.pads) {
        controls.throttle = std::max(controls.throttle, beyond(trigger_dead_zone, pad.right_trigger));
        controls.brake = std::max(controls.brake, beyond(trigger_dead_zone, pad.left_trigger));
        if (pad.handbrake) controls.handbrake = 1;
        const float stick = flying ? 0 : beyond(stick_dead_zone, pad.left_stick.x);
        controls.steer += std::copysign(std::pow(std::abs(stick), steering_curve), stick);
    }
    controls.steer = std::clamp(controls.steer, -1.0F, 1.0F);
    return controls;
}

CameraInput camera_input(const Input& input, bool flying, float elapsed_s) {
    const float look_keys = axis(input.look_left, input.look_right);
    Vec2 turning(flying ? 0 : look_keys, 0);
    Vec3 fly(axis(input.letters.left, input.letters.right), look_keys, axis(input.letters.down, input.letters.up));
    for (const PadState& pad : input.pads) {
        turning += live_part(pad.right_stick);
        const Vec2 stick = live_part(pad.left_stick);
        fly += Vec3(stick.x, 0, stick.y);
    }
    if (input.hurry) fly *= hurry_factor;
    return {turning * turn_radps * elapsed_s + input.drag * turn_rad_per_window, flying ? fly : Vec3(0), input.scroll};
}

} // namespace crumple::sandbox

#include "drive/driveline.hpp"

#include "drive/units.hpp"

#include <utility>

namespace crumple::drive {
namespace {

constexpr float free_rev_s = 0.6F;      // for the peak torque to take the engine alone from rest to the redline
constexpr float clutch_strength = 1.6F; // times the peak torque
// The clutch starts to bite just above idle, and is fully in at a speed that rises with the throttle.
constexpr float bite_idles = 1.1F;
constexpr float gentle_launch_idles = 1.7F;
constexpr float hard_launch_of_redline = 0.55F;
constexpr float idle_drag_share = 0.3F; // of the drag at the redline
constexpr float preload_share = 0.5F;   // of the peak torque: what a differential locks against while coasting
constexpr float efficiency = 0.9F;

// Where a rising, piecewise linear function crosses zero, or else the bound nearest to that.
// Regula falsi in its Illinois form, from a guess that is usually close.
template <class Function>
float find_zero(float guess, float low, float high, const Function& function) {
    constexpr int most_steps = 12;
    constexpr float close_radps = 2e-3F;
    float near = std::clamp(guess, low, high);
    float near_value = function(near);
    if (std::abs(near_value) < close_radps) return near;
    float far = near_value > 0 ? low : high;
    if (far == near) return near;
    float far_value = function(far);
    if (far_value * near_value >= 0) return far;
    for (int step = 0; step < most_steps && std::abs(near_value) >= close_radps; ++step) {
        const float next = near + (far - near) * near_value / (near_value - far_value);
        const float value = function(next);
        if (value * near_value < 0) {
            far = near;
            far_value = near_value;
        } else {
            far_value /= 2;
        }
        near = next;
        near_value = value;
    }
    return near;
}

float torque_share(const Handling::Engine& engine, float rpm) {
    const std::vector<float>& curve = engine.torque_curve;
    const float at = ramp(engine.idle_rpm, engine.redline_rpm, rpm) * static_cast<float>(curve.size() - 1);
    const auto below = static_cast<std::size_t>(at);
    return glm::mix(curve[below], curve[std::min(below + 1, curve.size() - 1)], at - static_cast<float>(below));
}

} // namespace

float Driveline::Shaft::speed_with(std::span<const Tread> treads, float trial_nms) const {
    float speed_radps = 0;
    for (const End& end : ends)
        speed_radps += end.share * treads[end.wheel].spin_with(end.share * (trial_nms - impulse_nms));
    return speed_radps;
}

void Driveline::Shaft::apply(std::span<Tread> treads, float new_impulse_nms) {
    for (const End& end : ends) treads[end.wheel].drive_nms += end.share * (new_impulse_nms - impulse_nms);
    impulse_nms = new_impulse_nms;
}

void Driveline::connect(const Handling& handling, std::span<const Corner> corners) {
    const Handling::Transmission& transmission = handling.transmission;
    const auto is_driven = [&](const Corner& corner) {
        const DrivenWheels other_end = corner.setup.front ? DrivenWheels::rear : DrivenWheels::front;
        return !corner.condition.lost && transmission.driven != other_end;
    };
    float fronts = 0;
    float rears = 0;
    for (const Corner& corner : corners) (corner.setup.front ? fronts : rears) += is_driven(corner) ? 1 : 0;
    const bool both_ends = fronts > 0 && rears > 0;
    const float front_share = both_ends ? transmission.front_torque_share : std::min(fronts, 1.0F);

    clutch_ = {};
    differentials_.clear();
    Shaft centre{.lock = transmission.centre_lock / 2};
    for (int wheel = 0; wheel < static_cast<int>(corners.size()); ++wheel) {
        const CornerSetup& setup = corners[wheel].setup;
        if (!is_driven(corners[wheel])) continue;
        const float share = setup.front ? front_share / fronts : (1 - front_share) / rears;
        clutch_.ends.push_back({wheel, share});
        centre.ends.push_back({wheel, setup.front ? 1 / fronts : -1 / rears});
        const float lock = setup.front ? transmission.front_lock : transmission.rear_lock;
        if (lock > 0 && setup.partner > wheel && is_driven(corners[setup.partner])) {
            differentials_.push_back({.ends = {{wheel, 1}, {setup.partner, -1}}, .lock = lock * share});
        }
    }
    if (both_ends && centre.lock > 0) differentials_.push_back(std::move(centre));
    engine_kgm2_ = free_rev_s * handling.engine.peak_torque_nm / (handling.engine.redline_rpm * radps_per_rpm);
}

float Driveline::wheel_radps(std::span<const Corner> corners) const {
    float speed_radps = 0;
    for (const Shaft::End& end : clutch_.ends) speed_radps += end.share * corners[end.wheel].spin_radps;
    return speed_radps;
}

void Driveline::settle(const Handling& handling, float power) {
    engine_radps_ = power > 0 ? handling.engine.idle_rpm * radps_per_rpm : 0;
}

// Goes by the driven wheels that are on the ground; with none there, nothing is held back.
void Driveline::limit_wheelspin(std::span<const Tread> treads) {
    float sum_radps = 0;
    float share = 0;
    for (const Shaft::End& end : clutch_.ends) {
        const Tread& tread = treads[end.wheel];
        if (!tread.gripping()) continue;
        const float rolling_radps = std::max(0.0F, std::copysign(1.0F, ratio_) * tread.rolling_spin_radps());
        sum_radps += end.share * (rolling_radps + tread.useful_overspeed_radps());
        share += end.share;
    }
    if (share > 0) traction_limit_radps_ = sum_radps / share;
}

void Driveline::prepare(const Handling& handling, const Controls& controls, const Gearbox& gearbox, float power,
                        std::span<const Corner> corners, std::span<Tread> treads, float dt_s) {
    const Handling::Engine& engine = handling.engine;
    const float redline_radps = engine.redline_rpm * radps_per_rpm;
    const float peak_nm = engine.peak_torque_nm * engine.boost;
    const float radps_per_nm = dt_s / engine_kgm2_;
    const float full_radps =
        power * efficiency * peak_nm * torque_share(engine, engine_radps_ / radps_per_rpm) * radps_per_nm;
    idle_radps_ = engine.idle_rpm * radps_per_rpm;
    drag_radps_ = engine.braking * engine.peak_torque_nm * radps_per_nm *
                  glm::mix(idle_drag_share, 1.0F, engine_radps_ / redline_radps);
    throttle_radps_ = glm::mix(-drag_radps_, full_radps, controls.throttle);
    governor_radps_ = power > 0 ? full_radps : -drag_radps_;
    if (power <= 0) throttle_radps_ = -drag_radps_;

    const float gear_ratio = Gearbox::ratio(handling.transmission, gearbox.gear());
    const float gentle_radps = gentle_launch_idles * idle_radps_;
    const float launch_radps = std::max(gentle_radps, controls.throttle * hard_launch_of_redline * redline_radps);
    const float geared_radps = gear_ratio * wheel_radps(corners);
    float bite =
        ramp(bite_idles * idle_radps_, launch_radps, std::max(engine_radps_, geared_radps)) * (1 - controls.clutch);
    // The handbrake, and the brakes in mid-air, stop driven wheels without having to drag the engine down.
    const bool in_the_air = std::ranges::none_of(treads, &Tread::gripping);
    if (controls.throttle == 0) bite *= 1 - std::max(controls.handbrake, in_the_air ? controls.brake : 0);
    limit_radps_ = redline_radps;
    if (gearbox.shifting()) {
        // The throttle is cut or blipped to meet the new gear.
        bite = 0;
        limit_radps_ = std::clamp(geared_radps, idle_radps_, redline_radps);
        throttle_radps_ = governor_radps_;
        drag_radps_ = std::max(drag_radps_, (engine_radps_ - limit_radps_) / 4);
    }
    ratio_ = bite > 0 && !clutch_.ends.empty() ? gear_ratio : 0;
    clutch_nms_ = bite * clutch_strength * peak_nm * std::abs(ratio_) * dt_s;
    preload_nms_ = preload_share * engine.peak_torque_nm * handling.transmission.final_drive * dt_s;

    traction_limit_radps_ = infinity;
    traction_limited_ = false;
    if (handling.assists.traction_control && ratio_ != 0 && controls.throttle > 0) {
        limit_wheelspin(treads);
        limit_radps_ = std::min(limit_radps_, std::max(launch_radps, traction_limit_radps_ * std::abs(ratio_)));
    }

    // The treads start each tick without drive; last tick's impulses are the first guess.
    clutch_.apply(treads, within(std::exchange(clutch_.impulse_nms, 0), clutch_nms_));
    for (Shaft& differential : differentials_) differential.apply(treads, std::exchange(differential.impulse_nms, 0));
}

float Driveline::engine_spin_with(float wheel_impulse_nms) const {
    const float free_radps = engine_radps_ - (ratio_ != 0 ? wheel_impulse_nms / (ratio_ * engine_kgm2_) : 0);
    const float spin_radps = std::max(free_radps - drag_radps_, std::min(limit_radps_, free_radps + throttle_radps_));
    return std::max({spin_radps, std::min(idle_radps_, free_radps + governor_radps_), 0.0F});
}

void Driveline::solve(std::span<Tread> treads) {
    for (Shaft& differential : differentials_) {
        const float most_nms = differential.lock * std::max(std::abs(clutch_.impulse_nms), preload_nms_);
        differential.apply(treads, find_zero(differential.impulse_nms, -most_nms, most_nms, [&](float trial_nms) {
                               return differential.speed_with(treads, trial_nms);
                           }));
    }
    if (ratio_ == 0) return;
    // Counted the way that the gear drives, so that reverse is like any other.
    const float way = std::copysign(1.0F, ratio_);
    const auto wheels_radps = [&](float trial_nms) { return way * clutch_.speed_with(treads, way * trial_nms); };
    const float guess_nms = way * clutch_.impulse_nms;
    float drive_nms = find_zero(guess_nms, -clutch_nms_, clutch_nms_, [&](float trial_nms) {
        return wheels_radps(trial_nms) - engine_spin_with(way * trial_nms) / std::abs(ratio_);
    });
    if (drive_nms > 0 && traction_limit_radps_ < infinity) {
        constexpr float near_limit = 0.999F;
        traction_limited_ = wheels_radps(drive_nms) > near_limit * traction_limit_radps_;
        if (traction_limited_) {
            drive_nms = find_zero(guess_nms, 0, drive_nms,
                                  [&](float trial_nms) { return wheels_radps(trial_nms) - traction_limit_radps_; });
        }
    }
    clutch_.apply(treads, way * drive_nms);
}

} // namespace crumple::drive

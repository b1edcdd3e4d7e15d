#include "drive/tread.hpp"

#include "drive/units.hpp"

namespace crumple::drive {
namespace {

constexpr float carcass_damping_s = 0.012F;
constexpr float road_give_share = 2; // another wheel may be standing on the same body
constexpr float least_speed_mps = 1e-4F;
constexpr float sticks_below_mps = 0.3F;
// Rubber that barely slides has its full grip, which a car needs to pull away up a steep hill.
constexpr float slowest_reference_mps = 2.5F;
constexpr float least_secant_n = 1e-3F;
constexpr float bearing_drag_mps2 = 0.6F; // at the tread of a wheel in the air
constexpr float jam_loads = 4;
constexpr float abs_off_below_mps = 1.2F;
// Shares of the slip at peak grip. The rear keeps more in hand, so that the car brakes in a straight line.
constexpr float front_abs_slip = 0.8F;
constexpr float rear_abs_slip = 0.55F;
constexpr float abs_tuned_tick_s = 1.0F / 60; // at which those shares hold as they stand
constexpr float most_abs_grip = 1.5F;
constexpr float traction_slip = 0.7F;
constexpr float cornering_slip_cut = 0.7F;
constexpr float pull_away_overspeed_mps = 0.35F;
constexpr float most_peak_slip = 0.3F;
constexpr GripScale flat_tyre{0.6F, 0.7F, 0.35F};
constexpr float flat_rolling_resistance = 0.07F;

GripScale grip_scale(const Corner& corner, const Tyre& tyre) {
    const SurfaceDef& surface = *corner.road.surface;
    const GripScale& own = corner.setup.grip;
    const float affinity = tyre.affinity[static_cast<std::size_t>(surface.surface_class)];
    const float flat = corner.condition.deflation;
    return {own.peak * surface.peak_grip * affinity * glm::mix(1.0F, flat_tyre.peak, flat),
            own.sliding * surface.sliding_grip * affinity * glm::mix(1.0F, flat_tyre.sliding, flat),
            own.stiffness * surface.stiffness * glm::mix(1.0F, flat_tyre.stiffness, flat)};
}

float skid_of(float saturation, float slip_speed_mps) {
    constexpr float starts = 0.85F * TyreCurves::peak_saturation;
    constexpr float full = 2.5F * TyreCurves::peak_saturation;
    constexpr float silent_below_mps = 0.5F;
    constexpr float full_above_mps = 3;
    return ramp(starts, full, saturation) * ramp(silent_below_mps, full_above_mps, slip_speed_mps);
}

} // namespace

void Tread::prepare(Corner& corner, const Tyre& tyre, const Motion& start, Vec3 normal, float load_n, float dt_s) {
    *this = {};
    const CornerSetup& setup = corner.setup;
    radius_m_ = corner.radius_m();
    inertia_kgm2_ = setup.inertia_kgm2;
    momentum_nms_ = inertia_kgm2_ * corner.spin_radps;
    friction_nms_ = bearing_drag_mps2 / radius_m_ * inertia_kgm2_ * dt_s;
    corner.slip = Vec2(0);
    corner.skid = 0;
    constexpr float least_load_n = 1;
    gripping_ = load_n > least_load_n;
    if (!gripping_) return;

    const Vec3 axle = corner.hub_rotation * Vec3(1, 0, 0);
    const Vec3 forward = glm::normalize(glm::cross(axle, normal));
    along_ = start.axis(corner.push_point_m, forward);
    across_ = start.axis(corner.push_point_m, glm::cross(normal, forward));
    const Vec3 road_mps = start.from_world(corner.road.hit->ground_velocity_mps);
    road_speed_mps_ = {glm::dot(road_mps, forward), glm::dot(road_mps, across_.direction)};
    const Vec2 speed_mps = Vec2(start.speed_along(along_), start.speed_along(across_)) - road_speed_mps_;
    start_speed_mps_ = speed_mps.x;

    const TyreCurves curves(tyre.formula, setup.nominal_load_n, load_n, glm::dot(axle, normal),
                            grip_scale(corner, tyre));
    const float tread_mps = corner.spin_radps * radius_m_;
    const float camber_mps = curves.camber_slip() * std::min(std::abs(speed_mps.x), std::abs(tread_mps));
    const Vec2 slip_mps{tread_mps - speed_mps.x, camber_mps - speed_mps.y};
    // Dividing by the largest speed keeps slip finite when spinning from rest or sliding sideways.
    const float pace_mps =
        std::max({std::abs(speed_mps.x), std::abs(speed_mps.y), std::abs(tread_mps), least_speed_mps});
    const Vec2 reference_mps{std::max(pace_mps, slowest_reference_mps), pace_mps};
    const Vec2 slip = slip_mps / reference_mps;
    const TyreResponse response = curves.respond(slip);
    // The solve sees the velocity at the end of the tick, by when the wheel has turned with the car.
    road_speed_mps_.y += camber_mps + glm::dot(start.spin_radps(), normal) * dt_s * speed_mps.x;

    carcass_n_ = setup.carcass_n_per_m *
                 Vec2(glm::dot(corner.deflection_m, forward), glm::dot(corner.deflection_m, across_.direction));
    carcass_ns_per_m_ = setup.carcass_n_per_m * (dt_s + carcass_damping_s);
    const Vec2 patch_give =
        ramp(0, sticks_below_mps, pace_mps) * reference_mps / glm::max(response.secant_n, least_secant_n);
    // A body under the wheel gives way to any change from the last tick's push. A light one would otherwise chatter.
    const float road_give = road_give_share * corner.road.inverse_mass;
    const Vec2 body_give = dt_s * (Vec2(along_.inverse_mass, across_.inverse_mass) + road_give);
    const Vec2 scale_s = dt_s / (1.0F + carcass_ns_per_m_ * (patch_give + body_give));
    held_ns_ = (carcass_n_ + carcass_ns_per_m_ * road_give * corner.grip_ns) * scale_s;
    firmness_kg_ = carcass_ns_per_m_ * scale_s;
    most_ns_ = dt_s * glm::max(curves.peak_n(), glm::abs(response.secant_n * slip));
    grip_ns_ = glm::clamp(corner.grip_ns, -most_ns_, most_ns_);

    peak_slip_ = std::min(most_peak_slip, TyreCurves::peak_saturation * curves.peak_n().x / curves.stiffness_n().x);
    cornering_share_ =
        ramp(0, TyreCurves::peak_saturation, std::abs(slip.y) * curves.stiffness_n().y / curves.peak_n().y);
    const float resistance =
        corner.road.surface->rolling_resistance + flat_rolling_resistance * corner.condition.deflation;
    friction_nms_ = resistance * load_n * radius_m_ * dt_s;

    constexpr float creeping_mps = 0.5F;
    corner.slip = Vec2(slip_mps.x, speed_mps.y) / std::max(std::abs(speed_mps.x), creeping_mps);
    corner.skid = skid_of(response.saturation, glm::length(slip_mps));
}

void Tread::set_brakes(const Corner& corner, const Braking& braking, float dt_s) {
    const CornerSetup& setup = corner.setup;
    friction_nms_ += braking.handbrake * setup.handbrake_nm * dt_s;
    if (corner.condition.jammed) friction_nms_ += jam_loads * setup.rest_load_n * radius_m_ * dt_s;
    const float pedal_nms = braking.pedal * setup.brake_nm * dt_s;
    if (!braking.abs || !gripping_ || std::abs(start_speed_mps_) < abs_off_below_mps) {
        friction_nms_ += pedal_nms;
        return;
    }
    const float slip =
        peak_slip_ * (setup.front ? front_abs_slip : rear_abs_slip * (1 - cornering_slip_cut * cornering_share_));
    abs_nms_ = pedal_nms;
    // The car slows during the tick, which eats into the slip: a long tick must aim lower to brake as hard.
    const float grip = within(corner.grip_ns.x / (dt_s * std::max(corner.load_n, 1.0F)), most_abs_grip);
    const float lead_radps = grip * standard_gravity_mps2 * (dt_s - abs_tuned_tick_s) / radius_m_;
    abs_spin_radps_ = (1 - slip) * (rolling_spin_radps() + lead_radps);
}

float Tread::useful_overspeed_radps() const {
    const float slip = traction_slip * peak_slip_ * (1 - cornering_slip_cut * cornering_share_);
    return (pull_away_overspeed_mps + slip * std::abs(start_speed_mps_)) / radius_m_;
}

void Tread::warm_start(Motion& motion) const {
    motion.push(along_, grip_ns_.x);
    motion.push(across_, grip_ns_.y);
}

void Tread::look(const Motion& motion) {
    const float speed_mps = motion.speed_along(along_) - grip_ns_.x * along_.inverse_mass - road_speed_mps_.x;
    locked_grip_ns_ = held_ns_.x - firmness_kg_.x * speed_mps;
}

float Tread::grip_at(float spin_radps) const {
    return within(locked_grip_ns_ + firmness_kg_.x * radius_m_ * spin_radps, most_ns_.x);
}

// The spin at which an angular impulse is used up by the wheel's inertia and the tyre's grip.
float Tread::spin_from(float impulse_nms) const {
    const float unlimited_radps =
        (impulse_nms - radius_m_ * locked_grip_ns_) / (inertia_kgm2_ + firmness_kg_.x * square(radius_m_));
    const float grip_ns = grip_at(unlimited_radps);
    return std::abs(grip_ns) < most_ns_.x ? unlimited_radps : (impulse_nms - radius_m_ * grip_ns) / inertia_kgm2_;
}

float Tread::spin_with(float more_drive_nms) const {
    const float impulse_nms = momentum_nms_ + drive_nms + more_drive_nms;
    const float unbalanced_nms = impulse_nms - radius_m_ * grip_at(0);
    if (std::abs(unbalanced_nms) <= friction_nms_) return 0;
    const float way = std::copysign(1.0F, unbalanced_nms);
    const float spin_radps = spin_from(impulse_nms - way * friction_nms_);
    if (abs_nms_ == 0) return spin_radps;
    const float slowest_radps = std::max(0.0F, way * abs_spin_radps_);
    const float braked_radps = spin_from(impulse_nms - way * (friction_nms_ + abs_nms_));
    return way * std::max(way * braked_radps, std::min(way * spin_radps, slowest_radps));
}

void Tread::push(Motion& motion) {
    spin_radps_ = spin_with(0);
    if (!gripping_) return;
    const float along_ns = grip_at(spin_radps_);
    motion.push(along_, along_ns - grip_ns_.x);
    const float drift_mps = motion.speed_along(across_) - grip_ns_.y * across_.inverse_mass - road_speed_mps_.y;
    const float across_ns = within(held_ns_.y - firmness_kg_.y * drift_mps, most_ns_.y);
    motion.push(across_, across_ns - grip_ns_.y);
    grip_ns_ = {along_ns, across_ns};
}

Vec3 Tread::finish(Corner& corner, float dt_s) const {
    corner.spin_radps = spin_radps_;
    corner.spin_rad += spin_radps_ * dt_s;
    corner.spin_rad -= 2 * pi * std::floor(corner.spin_rad / (2 * pi));
    corner.grip_ns = grip_ns_;
    corner.deflection_m = Vec3(0);
    if (!gripping_) return Vec3(0);
    const Vec2 force_n = grip_ns_ / dt_s;
    const Vec2 deflection_m =
        carcass_n_ / corner.setup.carcass_n_per_m + dt_s * (force_n - carcass_n_) / carcass_ns_per_m_;
    corner.deflection_m = deflection_m.x * along_.direction + deflection_m.y * across_.direction;
    return force_n.x * along_.direction + force_n.y * across_.direction;
}

} // namespace crumple::drive

#include "game/cameras.hpp"

#include <algorithm>

namespace crumple::sandbox {
namespace {

constexpr float chase_fov_rad = 0.9F;
constexpr float fov_rad_per_mps = 0.004F;
constexpr float widest_fov_rad = 1.15F;
constexpr float bonnet_fov_rad = 1.05F;
constexpr float chase_pitch_rad = -0.2F;
constexpr float steepest_pitch_rad = 1.5F;
constexpr float zoom_per_notch = 0.9F;
constexpr float least_reach = 0.3F;
constexpr float standing_mps = 1.5F;
constexpr float dent_delay_s = 0.6F;
constexpr float widest_dent_orbit_rad = 1.5F; // any farther round, and whatever was hit is in the way
constexpr float flying_mps = 9;
constexpr float flown_m_per_notch = 1;
constexpr float free_focus_m = 7;
// How long each thing takes to get about two thirds of the way.
constexpr float heading_lag_s = 0.22F;
constexpr float tumbling_lag_s = 1.2F;
constexpr float height_lag_s = 0.1F;
constexpr float speed_lag_s = 0.5F;
constexpr float recentre_lag_s = 0.25F;
constexpr float dent_lag_s = 0.7F;
constexpr float reach_lag_s = 0.4F;

// The share of a gap that closes in `elapsed_s`, the same however that time is divided into frames.
float closing(float elapsed_s, float lag_s) {
    return 1 - std::exp(-elapsed_s / lag_s);
}

float wrapped(float angle_rad) {
    return std::remainder(angle_rad, 2 * pi);
}

float heading_of(Vec3 direction) {
    return std::atan2(direction.x, direction.z);
}

Vec3 direction_of(float heading_rad, float pitch_rad) {
    return {std::sin(heading_rad) * std::cos(pitch_rad), std::sin(pitch_rad),
            std::cos(heading_rad) * std::cos(pitch_rad)};
}

// Above the foot of the windscreen, and clear of everything ahead of it.
Vec3 bonnet_point_m(const CarModel& model) {
    constexpr float half_width_m = 0.4F;
    constexpr float headroom_m = 0.36F;
    float top_m = model.bounds_m.centre().y;
    for (const CarMesh& mesh : model.meshes) {
        if (mesh.wheel >= 0) continue;
        for (const Vec3 point_m : mesh.surface.positions) {
            if (point_m.z >= model.cabin_front_m && std::abs(point_m.x) < half_width_m)
                top_m = std::max(top_m, point_m.y);
        }
    }
    return {0, top_m + headroom_m, model.cabin_front_m - headroom_m / 2};
}

} // namespace

void CameraRig::set_mode(CameraMode mode) {
    if (std::exchange(mode_, mode) == mode || mode != CameraMode::free) return;
    other_ = chase_;
    const Vec3 ahead = glm::normalize(chase_.target_m - chase_.position_m);
    free_angles_rad_ = {heading_of(ahead), std::asin(ahead.y)};
}

void CameraRig::cut() {
    following_ = false;
    if (mode_ == CameraMode::free) mode_ = CameraMode::chase;
}

void CameraRig::show_dent(Vec3 point_m) {
    dent_orbit_rad_ = std::clamp(heading_of(-point_m), -widest_dent_orbit_rad, widest_dent_orbit_rad);
    idle_s_ = 0;
}

void CameraRig::update(const CarView& car, const CameraInput& input, bool driving, float elapsed_s,
                       const ClearShare& clear_share) {
    if (!std::exchange(following_, true)) {
        heading_rad_ = heading_of(car.pose.rotation * Vec3(0, 0, 1));
        height_m_ = car.pose.to_world(car.model->bounds_m.centre()).y;
        speed_mps_ = glm::length(car.velocity_mps);
        reach_ = 1;
        orbit_rad_ = Vec2(0);
        dent_orbit_rad_.reset();
        bonnet_m_ = bonnet_point_m(*car.model);
    }
    follow_heading(car, elapsed_s);
    orbit(car, mode_ == CameraMode::chase ? input : CameraInput{}, driving, elapsed_s);
    chase(car, elapsed_s, clear_share);
    if (mode_ == CameraMode::bonnet) ride_bonnet(car);
    if (mode_ == CameraMode::free) fly(input, elapsed_s);
}

// Between where the car points and where it goes, so that a slide is seen from the side. A tumble is not followed.
void CameraRig::follow_heading(const CarView& car, float elapsed_s) {
    constexpr float even_weight_mps = 12;
    constexpr float upright_cosine = 0.7F;
    const Vec3 nose = car.pose.rotation * Vec3(0, 0, 1);
    const bool upright = (car.pose.rotation * Vec3(0, 1, 0)).y > upright_cosine;
    const Vec3 travel = car.velocity_mps / even_weight_mps;
    Vec3 wanted = travel;
    if (upright) wanted = glm::dot(nose, travel) > 0 ? nose + travel : nose;
    if (glm::length(Vec2(wanted.x, wanted.z)) < standing_mps / even_weight_mps) return;
    heading_rad_ +=
        wrapped(heading_of(wanted) - heading_rad_) * closing(elapsed_s, upright ? heading_lag_s : tumbling_lag_s);
}

void CameraRig::orbit(const CarView& car, const CameraInput& input, bool driving, float elapsed_s) {
    distance_scale_ = std::clamp(distance_scale_ * std::pow(zoom_per_notch, input.zoom), 0.5F, 5.0F);
    const bool standing = glm::length(car.velocity_mps) < standing_mps;
    idle_s_ = standing && !driving ? idle_s_ + elapsed_s : 0;
    if (input.turn_rad != Vec2(0)) {
        orbit_rad_.x = wrapped(orbit_rad_.x - input.turn_rad.x);
        orbit_rad_.y =
            std::clamp(orbit_rad_.y + input.turn_rad.y, -steepest_pitch_rad - chase_pitch_rad, -chase_pitch_rad);
        dent_orbit_rad_.reset();
    } else if (driving) {
        orbit_rad_ *= 1 - closing(elapsed_s, recentre_lag_s);
        if (!standing && speed_mps_ < glm::length(car.velocity_mps)) dent_orbit_rad_.reset(); // it is driving off
    } else if (dent_orbit_rad_ && idle_s_ > dent_delay_s) {
        orbit_rad_.x += wrapped(*dent_orbit_rad_ - orbit_rad_.x) * closing(elapsed_s, dent_lag_s);
    }
}

void CameraRig::chase(const CarView& car, float elapsed_s, const ClearShare& clear_share) {
    const Bounds& bounds_m = car.model->bounds_m;
    Vec3 target_m = car.pose.to_world(bounds_m.centre());
    height_m_ += (target_m.y - height_m_) * closing(elapsed_s, height_lag_s);
    height_m_ = std::clamp(height_m_, target_m.y - bounds_m.size().y / 2, target_m.y + bounds_m.size().y / 2);
    speed_mps_ += (glm::length(car.velocity_mps) - speed_mps_) * closing(elapsed_s, speed_lag_s);
    // From behind it looks over the roof at the road; from anywhere else, at the car.
    const float behind = std::max(0.0F, std::cos(orbit_rad_.x)) * std::min(1.0F, distance_scale_);
    target_m.y = height_m_ + glm::mix(0.1F, 0.6F, behind) * bounds_m.size().y;

    const float distance_m = distance_scale_ * (0.8F * bounds_m.size().z + 1.9F * bounds_m.size().y);
    const Vec3 back_m = -distance_m * direction_of(heading_rad_ + orbit_rad_.x, chase_pitch_rad + orbit_rad_.y);
    const float clear = std::max(clear_share(target_m, target_m + back_m), least_reach);
    reach_ = std::min(clear, reach_ + (1 - reach_) * closing(elapsed_s, reach_lag_s));
    chase_ = {.position_m = target_m + reach_ * back_m,
              .target_m = target_m,
              .vertical_fov_rad = std::min(chase_fov_rad + fov_rad_per_mps * speed_mps_, widest_fov_rad)};
}

void CameraRig::ride_bonnet(const CarView& car) {
    constexpr Vec3 ahead_m(0, -0.9F, 10);
    other_ = {car.pose.to_world(bonnet_m_), car.pose.to_world(bonnet_m_ + ahead_m), car.pose.rotation * Vec3(0, 1, 0),
              bonnet_fov_rad};
}

void CameraRig::fly(const CameraInput& input, float elapsed_s) {
    free_angles_rad_.x -= input.turn_rad.x;
    free_angles_rad_.y = std::clamp(free_angles_rad_.y + input.turn_rad.y, -steepest_pitch_rad, steepest_pitch_rad);
    const Vec3 ahead = direction_of(free_angles_rad_.x, free_angles_rad_.y);
    const Vec3 right = direction_of(free_angles_rad_.x - pi / 2, 0);
    other_.position_m +=
        flying_mps * elapsed_s * (Mat3(right, other_.up, ahead) * input.fly) + flown_m_per_notch * input.zoom * ahead;
    other_.target_m = other_.position_m + free_focus_m * ahead;
}

} // namespace crumple::sandbox

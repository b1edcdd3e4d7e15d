#pragma once

#include "game/input.hpp"

#include <crumple/render.hpp>

#include <functional>

namespace crumple::sandbox {

enum class CameraMode : std::uint8_t { chase, bonnet, free };
inline constexpr std::array camera_names = {"Chase", "Bonnet", "Free"};

// The share of the way between two points from which the first can be seen.
using ClearShare = std::function<float(Vec3 from_m, Vec3 to_m)>;

class CameraRig {
public:
    CameraMode mode() const { return mode_; }
    // The free camera starts from the chase camera's view.
    void set_mode(CameraMode mode);
    // Jumps behind the car at the next update, rather than swinging there.
    void cut();
    // Once the car stands with nobody at the pedals, the chase camera swings round to this point, in the car's frame.
    void show_dent(Vec3 point_m);

    // `driving` says that a pedal is down.
    void update(const CarView& car, const CameraInput& input, bool driving, float elapsed_s,
                const ClearShare& clear_share);
    const Camera& camera() const { return mode_ == CameraMode::chase ? chase_ : other_; }

private:
    void follow_heading(const CarView& car, float elapsed_s);
    void orbit(const CarView& car, const CameraInput& input, bool driving, float elapsed_s);
    void chase(const CarView& car, float elapsed_s, const ClearShare& clear_share);
    void ride_bonnet(const CarView& car);
    void fly(const CameraInput& input, float elapsed_s);

    CameraMode mode_ = CameraMode::chase;
    Camera chase_;
    Camera other_;

    bool following_ = false;
    float heading_rad_ = 0; // from +Z towards +X
    float height_m_ = 0;
    float speed_mps_ = 0;
    float reach_ = 1;   // the share of its distance that walls leave the chase camera
    Vec2 orbit_rad_{0}; // added to the heading and the pitch
    float distance_scale_ = 1;
    std::optional<float> dent_orbit_rad_;
    float idle_s_ = 0;
    Vec3 bonnet_m_{0};
    Vec2 free_angles_rad_{0}; // heading and pitch
};

} // namespace crumple::sandbox

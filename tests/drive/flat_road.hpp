// A rigid body on an endless plane: enough to drive a Vehicle without a physics engine, and it never sleeps.
#pragma once

#include "drive/vehicle.hpp"

#include <functional>

namespace crumple::drive {

inline constexpr float tick_s = 1.0F / 60;

struct CarPlan {
    VehicleClass vehicle_class = VehicleClass::sedan;
    Vec3 size_m{1.8F, 1.45F, 4.6F};
    float mass_kg = 1400;
    Vec3 centre_m{0, 0.55F, 0.16F};
    float radius_m = 0.32F;
    std::vector<float> axles_m{1.38F, -1.36F};
};

// From a hatchback to a bus with three axles.
std::vector<CarPlan> every_plan();

class FlatRoad {
public:
    explicit FlatRoad(const CarPlan& plan = {}, float speed_kmh = 0);

    void tick();
    void run(float seconds, const std::function<void()>& each_tick = {});
    void drive(const Controls& controls, float seconds, const std::function<void()>& each_tick = {});

    float speed_kmh() const { return glm::length(state.velocity_mps) * kmh_per_mps; }
    Vec3 position_m() const { return state.pose.position_m; }
    float uprightness() const { return (state.pose.rotation * Vec3(0, 1, 0)).y; }
    // Between where the car points and where it goes; positive when it slides to its left.
    float slide_deg() const;
    const Corner& corner(int wheel) const { return vehicle.corners()[wheel]; }

    CarModel model;
    MassProperties mass;
    Vehicle vehicle;
    BodyState state;
    Vec3 gravity_mps2{0, -standard_gravity_mps2, 0};
    const SurfaceDef* left_surface = &builtin_surface(SurfaceId::tarmac);
    const SurfaceDef* right_surface = left_surface;
    float engine_power = 1;

private:
    Road road_under(const Corner& corner) const;
};

} // namespace crumple::drive

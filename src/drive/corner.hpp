// One wheel with its suspension, brake and tyre. Positions are in the car's frame unless they say otherwise.
#pragma once

#include "drive/magic_formula.hpp"

#include <crumple/handling.hpp>
#include <crumple/host.hpp>

namespace crumple::drive {

// What follows from the car and its handling.
struct CornerSetup {
    Vec3 centre_m{0};
    float radius_m = 0;
    float width_m = 0;
    bool front = false;         // front wheels steer, and the others take the handbrake
    int partner = -1;           // across the axle
    float ahead_of_pivot_m = 0; // from the point between the rear wheels that the car turns about
    float rest_load_n = 0;
    float spring_n_per_m = 0;
    float anti_roll_n_per_m = 0;
    float bump_ns_per_m = 0;
    float rebound_ns_per_m = 0;
    float bump_travel_m = 0;
    float droop_m = 0;
    float roll_centre_m = 0; // the height above the road at which the tyre pushes on the body
    float inertia_kgm2 = 0;
    float brake_nm = 0;
    float handbrake_nm = 0;
    float nominal_load_n = 0;
    GripScale grip;
    Vec2 carcass_n_per_m{0};
};

// What damage has done.
struct CornerCondition {
    Vec3 shift_m{0};
    float toe_rad = 0; // positive to the left
    float camber_rad = 0;
    float deflation = 0; // 0 to 1
    bool punctured = false;
    bool jammed = false;
    bool lost = false;
};

// What a wheel's cast found.
struct Road {
    std::optional<WheelHit> hit;
    const SurfaceDef* surface = nullptr;
    float raised_m = 0;
    float inverse_mass = 0;       // as felt along its normal
    float most_load_n = infinity; // that a road which is on the move can be given
};

struct Corner {
    CornerSetup setup;
    CornerCondition condition;
    Road road;

    // Carried from tick to tick.
    float spin_radps = 0;
    float spin_rad = 0;
    float travel_m = 0;    // upward from the ride height
    float squeeze_m = 0;   // what the spring feels of that, and of any that the stop has not kept out
    float buried_m = 0;    // how far the wheel was inside the road already when it came upon it
    bool is_placed = true; // and not yet stepped, so that no road counts as having been run into
    bool touched = false;  // whether the cast hit, which gives the next three a meaning
    float last_reach_m = 0;
    float last_bump_m = 0;
    float last_road_rate_mps = 0;
    Vec3 deflection_m{0}; // of the tyre's carcass
    Vec3 foreseen_mps{0}; // of the body at the tyre, for the end of the last tick
    Vec2 grip_ns{0};      // the tyre's last impulse, along and across

    // Results of the last tick.
    Quat hub_rotation{1, 0, 0, 0};
    Vec3 contact_m{0};
    Vec3 push_point_m{0};
    Vec3 force_n{0};
    float load_n = 0;
    Vec2 slip{0};
    float skid = 0;
    float strike_mps = 0; // how fast the suspension hit its stop, if it did

    Vec3 mount_m() const { return setup.centre_m + condition.shift_m; }
    float radius_m() const {
        constexpr float sidewall_share = 0.16F;
        return setup.radius_m * (1 - sidewall_share * condition.deflation);
    }
};

// Sizes springs, brakes and tyres so that a car of this mass stands exactly at its modelled height.
void fit_corners(const CarModel& model, const Handling& handling, const MassProperties& mass,
                 std::span<Corner> corners);

} // namespace crumple::drive

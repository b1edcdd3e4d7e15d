// A wheel's spin, its brake and its tyre's grip over one tick, solved together and implicitly.
//
// The tyre is a springy carcass in series with a contact patch that slips by the Magic Formula. Rolling, the spring
// gives the relaxation length. At a standstill the patch cannot slip below its grip, and the spring holds the car.
#pragma once

#include "drive/corner.hpp"
#include "drive/motion.hpp"

namespace crumple::drive {

struct Braking {
    float pedal = 0;
    float handbrake = 0;
    bool abs = false;
};

class Tread {
public:
    // `start` is the motion at the start of the tick. With no load, the wheel turns freely in the air.
    void prepare(Corner& corner, const Tyre& tyre, const Motion& start, Vec3 normal, float load_n, float dt_s);
    void set_brakes(const Corner& corner, const Braking& braking, float dt_s);
    // Tries last tick's impulses, which are nearly right.
    void warm_start(Motion& motion) const;

    // One pass: `look` at the body, let the driveline choose `drive_nms` with the help of `spin_with`, then `push`.
    void look(const Motion& motion);
    float spin_with(float more_drive_nms) const;
    void push(Motion& motion);

    // Writes the wheel's new state, and returns the tyre's force on the body.
    Vec3 finish(Corner& corner, float dt_s) const;

    bool gripping() const { return gripping_; }
    bool abs_active() const { return abs_nms_ > 0 && spin_radps_ == abs_spin_radps_; }
    float rolling_spin_radps() const { return start_speed_mps_ / radius_m_; }
    // How much faster than the road the tread may run before it loses grip.
    float useful_overspeed_radps() const;

    float drive_nms = 0;

private:
    friend struct Saved;

    float spin_from(float impulse_nms) const;
    float grip_at(float spin_radps) const;

    bool gripping_ = false;
    Axis along_;
    Axis across_;
    Vec2 road_speed_mps_{0};
    float start_speed_mps_ = 0;
    float radius_m_ = 0;
    float inertia_kgm2_ = 0;
    float momentum_nms_ = 0;
    float peak_slip_ = 0;
    float cornering_share_ = 0; // of the grip

    Vec2 carcass_n_{0};
    Vec2 carcass_ns_per_m_{0};
    Vec2 held_ns_{0}; // impulse = held + firmness * slip speed, up to the most
    Vec2 firmness_kg_{0};
    Vec2 most_ns_{0};
    float locked_grip_ns_ = 0; // along, were the wheel not turning

    float friction_nms_ = 0; // brings the wheel to rest
    float abs_nms_ = 0;      // slows it no further than `abs_spin_radps_`
    float abs_spin_radps_ = 0;

    Vec2 grip_ns_{0};
    float spin_radps_ = 0;
};

} // namespace crumple::drive

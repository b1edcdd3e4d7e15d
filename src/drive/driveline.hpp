// The engine, the clutch and the differentials. Each joins the wheels by one bounded impulse, found so that the
// speeds on its two sides agree at the end of the tick.
#pragma once

#include "drive/gearbox.hpp"
#include "drive/tread.hpp"

namespace crumple::drive {

class Driveline {
public:
    // Again whenever the handling changes or a wheel is lost.
    void connect(const Handling& handling, std::span<const Corner> corners);
    // How fast the driven wheels turn, on average.
    float wheel_radps(std::span<const Corner> corners) const;

    // `power` is the share of its torque that the engine still has; at zero it has stopped.
    void prepare(const Handling& handling, const Controls& controls, const Gearbox& gearbox, float power,
                 std::span<const Corner> corners, std::span<Tread> treads, float dt_s);
    void solve(std::span<Tread> treads);
    void finish() { engine_radps_ = engine_spin_with(clutch_.impulse_nms); }

    // For a car that has gone to sleep.
    void settle(const Handling& handling, float power);
    float engine_radps() const { return engine_radps_; }
    bool traction_control_active() const { return traction_limited_; }

private:
    friend struct Saved;

    // Gives each of some wheels its share of one impulse, and sees their speeds in the same proportions.
    struct Shaft {
        struct End {
            int wheel = 0;
            float share = 0;
        };
        std::vector<End> ends;
        float impulse_nms = 0;
        float lock = 0; // of a differential: the most that it passes, as a share of the drive

        float speed_with(std::span<const Tread> treads, float trial_nms) const;
        void apply(std::span<Tread> treads, float new_impulse_nms);
    };

    void limit_wheelspin(std::span<const Tread> treads);
    float engine_spin_with(float wheel_impulse_nms) const;

    Shaft clutch_; // its impulse is as the wheels feel it, after the gears
    std::vector<Shaft> differentials_;
    float engine_radps_ = 0;
    float engine_kgm2_ = 1;

    // For the present tick.
    float ratio_ = 0; // zero while the clutch is open
    float clutch_nms_ = 0;
    float preload_nms_ = 0;
    float throttle_radps_ = 0; // what the throttle can add, and so on
    float drag_radps_ = 0;
    float governor_radps_ = 0;
    float idle_radps_ = 0;
    float limit_radps_ = 0;
    float traction_limit_radps_ = infinity; // of the wheels, the way that they are driven
    bool traction_limited_ = false;
};

} // namespace crumple::drive

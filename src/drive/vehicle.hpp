// A car's wheels, steering and driveline. It works out the forces on the body, and leaves moving it to the caller.
#pragma once

#include "core/hash.hpp"
#include "drive/driveline.hpp"
#include "drive/steering.hpp"
#include "drive/strut.hpp"

namespace crumple::drive {

class Vehicle {
public:
    explicit Vehicle(const CarModel& model);

    const Handling& handling() const { return handling_; }
    // The handling must be one that `find_complaint` accepts.
    void set_handling(const Handling& handling);
    void set_controls(const Controls& controls);
    // Forgets the road, and sets the wheels rolling with the car.
    void restart(const BodyState& state);
    // After a wheel is lost.
    void reconnect() { driveline_.connect(handling_, corners_); }
    // After a lost wheel is put back. It starts out rolling with the car.
    void refit(int wheel);
    // The next tick must run, even if the body is asleep.
    void disturb() { disturbed_ = true; }
    // Before the first tick. Springs stay sized for this mass, whatever the car sheds later.
    void fit_once(const MassProperties& mass);

    // A tick is `steer`, then filling in each corner's `road` from its `cast_for`, then `push`.
    void steer(const BodyState& state, const MassProperties& mass, float dt_s);
    // Leaves each corner's `force_n`, and `air_force_n`. `engine_power` is the share that damage has left.
    void push(const BodyState& state, const MassProperties& mass, Vec3 gravity_mps2, float engine_power, float dt_s);
    Vec3 air_force_n() const { return air_force_n_; }

    // Whether a tick could change nothing, were the body at rest; and what to call in its place.
    bool is_idle() const;
    void rest(float engine_power);
    // In place of a tick, while something else moves the body: the wheels only keep up with it.
    void coast(const BodyState& state, float dt_s);

    std::span<Corner> corners() { return corners_; }
    std::span<const Corner> corners() const { return corners_; }
    float throttle() const { return pedals_.throttle; }
    // All but what concerns damage.
    Dashboard dashboard() const;
    void add_to(Hasher& hasher) const;

private:
    friend struct Saved;

    void change_gear(const Motion& start, float dt_s);
    void limit_slide(const Motion& start, const Motion& end, const MassProperties& mass, float dt_s);
    Vec3 bogging_force_n(const Corner& corner, Vec3 normal, const Motion& start, float dt_s) const;

    const CarModel* model_;
    Handling handling_;
    std::optional<MassProperties> mass_as_built_;
    Controls controls_{.gear = 0};
    Controls pedals_{.gear = 0};
    bool disturbed_ = true;

    std::vector<Corner> corners_;
    std::vector<Strut> struts_;
    std::vector<Tread> treads_;
    Steering steering_;
    Gearbox gearbox_;
    Driveline driveline_;
    Vec3 road_mps_{0}; // in the world: the velocity of whatever the car was last on
    float speed_mps_ = 0;
    Vec3 air_force_n_{0};
};

} // namespace crumple::drive

// What a bent body and hard knocks do to the wheels, the engine and the lamps.
#pragma once

#include "core/hash.hpp"
#include "drive/corner.hpp"

#include <crumple/driving.hpp>
#include <crumple/events.hpp>

namespace crumple::drive {

struct Fault {
    EventType type = EventType::steering_bent;
    int index = -1;  // the wheel or lamp
    Vec3 point_m{0}; // in the car's frame
};

// What has become of a point of the undamaged body.
class BodyShape {
public:
    virtual Vec3 position_m(Vec3 undamaged_m) const = 0;
    virtual Quat rotation(Vec3 undamaged_m) const = 0;

protected:
    ~BodyShape() = default;
};

class Mechanics {
public:
    explicit Mechanics(const CarModel& model);

    // Call when the body's shape has changed. Mounts follow it; `harmful` lets things fail as well, but only where the
    // body is worse than it was at the last repair, or a new lamp would break as soon as it went into a bent wing.
    void inspect(const BodyShape& shape, const BodyShape& repaired, bool harmful, std::span<Corner> corners,
                 std::vector<Fault>& faults);
    // Call after each tick of driving: a wheel that hits its stop hard enough bursts its tyre or tears off.
    void feel_strikes(std::span<Corner> corners, std::vector<Fault>& faults) const;
    void puncture(std::span<Corner> corners, int wheel, std::vector<Fault>& faults) const;
    // Air and coolant drain, and the engine heats or cools.
    void pass_time(float throttle, float dt_s, std::span<Corner> corners, std::vector<Fault>& faults);

    // The body has been straightened to this shape, which may bring wheels back into line and free them.
    void realign(const BodyShape& shape, std::span<Corner> corners);
    void replace_wheel(std::span<Corner> corners, int wheel);
    void replace_lamp(int lamp) { lamps_broken_[lamp] = false; }
    void replace_radiator();
    void replace_engine();

    float engine_power() const;
    const std::vector<bool>& lamps_broken() const { return lamps_broken_; }
    void describe(Dashboard& dashboard) const;
    void add_to(Hasher& hasher) const;

    MechanicalDamage allowed;

private:
    friend struct Saved;

    void inspect_corner(const BodyShape& shape, const BodyShape& repaired, std::span<Corner> corners, int wheel,
                        std::vector<Fault>& faults);
    void inspect_engine(const BodyShape& shape, const BodyShape& repaired, std::vector<Fault>& faults);
    void inspect_lamps(const BodyShape& shape, const BodyShape& repaired, std::vector<Fault>& faults);
    void tear_off(std::span<Corner> corners, int wheel, std::vector<Fault>& faults) const;
    Vec3 radiator_m(float across) const;
    float radiator_crush_m(const BodyShape& shape) const;
    float lamp_strain(const BodyShape& shape, std::size_t lamp) const;

    const CarModel* model_;
    std::vector<bool> lamps_broken_;
    std::vector<bool> corners_bent_;
    float leak_per_s_ = 0;
    float coolant_ = 1;
    float heat_ = 0;
    bool overheating_ = false;
    bool engine_dead_ = false;
};

} // namespace crumple::drive

// Everything between a car's body and the road, as the world's step sees it.
#pragma once

#include "core/hash.hpp"
#include "drive/mechanics.hpp"
#include "drive/vehicle.hpp"
#include "world/probed_body.hpp"

#include <crumple/events.hpp>
#include <crumple/host.hpp>
#include <crumple/view.hpp>

namespace crumple {

struct Car;
struct WorldState;

// A car's body at the start of a tick, whether rigid or live.
struct Chassis {
    CarId car;
    BodyId body;
    BodyState state;
    MassProperties mass;
    std::span<const Vec3> nodes_m; // for follow_body; empty while undamaged, and when damage is cosmetic only
    std::uint32_t shape_revision = 0;
    bool takes_mechanical_damage = true;
    bool asleep = false;
};

// A push on the body, held through the coming tick. In the world's axes.
struct BodyLoad {
    Vec3 force_n{0};
    Vec3 point_m{0}; // in the car's frame
    int wheel = -1;  // a live lattice takes it at this wheel's mount, or all over if there is none
};

class RunningGear {
public:
    // The wheels start out rolling with the car.
    RunningGear(const CarModel& model, const BodyState& state);

    // Advances one tick, appending to `loads`. A car left without loads may stay asleep. It changes nothing outside the
    // car, so that cars can take it on several threads; `finish_step` then pushes the ground and raises the events.
    void step(const WorldState& world, const Chassis& chassis, float dt_s, std::vector<BodyLoad>& loads);
    void finish_step(WorldState& world, const Chassis& chassis, float dt_s);
    // In place of `step`, for a car that the game moves: the wheels take damage and turn, but find no road.
    void coast(WorldState& world, const Chassis& chassis, float dt_s);
    // The car was put somewhere else.
    void teleported(const BodyState& state);
    // The car is leaving the world.
    void remove(WorldState& world);

    // Fills in `wheels` and `lamps_broken`; `view.pose` is already set.
    void describe(const WorldState& world, CarView& view) const;
    void add_to(Hasher& hasher) const;

    drive::Vehicle& vehicle() { return vehicle_; }
    drive::Mechanics& mechanics() { return mechanics_; }
    Dashboard dashboard() const;
    void puncture(int wheel);

    // Repairs. `nodes_m` is as in a Chassis.
    void note_repair(std::span<const Vec3> nodes_m);
    void note_straightening(std::span<const Vec3> nodes_m);
    void replace_wheel(Host& host, Car& car, int wheel);
    void replace_tyre(int wheel);
    std::span<const BodyId> loose_wheels() const { return loose_wheels_; } // by wheel; none for one that is on
    bool has_wheel(int wheel) const { return !vehicle_.corners()[wheel].condition.lost; }

private:
    friend struct SavedGear;

    ProbedBody shape_of(std::span<const Vec3> nodes_m) { return {*model_, nodes_m, probes_}; }
    void follow_shape(const Chassis& chassis);
    bool can_rest(const WorldState& world, const Chassis& chassis);
    void roll(const WorldState& world, const Chassis& chassis, float dt_s, std::vector<BodyLoad>& loads);
    void report_faults(WorldState& world, const Chassis& chassis);
    void throw_wheel(WorldState& world, const Chassis& chassis, int wheel);

    const CarModel* model_;
    drive::Vehicle vehicle_;
    drive::Mechanics mechanics_;
    std::optional<std::uint32_t> shape_revision_ = 0; // none after a repair, until the body has been inspected again
    std::vector<Vec3> repaired_nodes_m_;              // the shape at the last repair; empty if it was straight
    std::vector<BodyId> loose_wheels_;                // by wheel
    std::vector<drive::Fault> faults_;                // not yet reported
    std::vector<KnownProbe> probes_;
    bool has_rolled_ = false; // between `step` and `finish_step`
};

} // namespace crumple

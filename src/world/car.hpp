#pragma once

#include "lattice/lattice.hpp"
#include "world/running_gear.hpp"
#include "world/sleep_rule.hpp"
#include "world/wake_rule.hpp"

#include <crumple/world.hpp>

namespace crumple {

// What all cars of one model share, beyond the model itself.
struct CarKind {
    explicit CarKind(SharedCarModel baked);

    SharedCarModel model;
    lattice::Structure structure;
    Collider collider;
    Bounds bounds_m;
    std::vector<Vec3> wheel_coordinates; // in the lattice
};

struct Car {
    Car(CarId new_id, BodyId new_body, std::shared_ptr<const CarKind> shared, const CarDef& def);

    // The hand-overs between the host's rigid body and the lattice. Neither changes momentum or shape.
    void wake(Host& host);
    void sleep(Host& host);
    // Reads pose, motion and shape from the live lattice.
    void follow_lattice(float dt_s);

    CarId id;
    BodyId body;
    std::shared_ptr<const CarKind> kind;
    std::optional<Vec3> paint_colour;
    DamageSettings damage;
    RunningGear gear;

    BodyState state;
    MassProperties mass;
    bool asleep = false;
    std::vector<Vec3> shape_m; // the nodes in the car's frame; empty while the car is rigid and undented
    std::uint32_t shape_revision = 0;
    Bounds bounds_m; // of the shape

    std::unique_ptr<lattice::Lattice> lattice; // made at a hit, and kept if that leaves a dent
    bool live = false;
    SleepRule sleep_rule;
    WakeRule wake_rule;

    std::vector<BodyLoad> loads; // for the coming tick
    std::vector<FloorSample> floor_trace;

    struct RecentTouch {
        BodyId other;
        double time_s = 0;
    };
    std::vector<RecentTouch> recent_impacts; // so that one crash is one event
    CarId last_hit_by;
};

} // namespace crumple

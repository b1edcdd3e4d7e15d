// What the cars met in this tick, in the form that every kind of damage reads.
#pragma once

#include "world/wake_rule.hpp"

namespace crumple {

struct Car;
struct WorldState;

// A place on a car, traced back through the pose and the dents of the part that it is on.
struct BodySpot {
    int part = 0;
    int pane = -1;
    Vec3 undamaged_m{0};           // where the contact was; on a lattice that can be some 10 cm off the bodywork
    Vec3 skin_m{0};                // the nearest vertex of the undamaged bodywork
    Quat to_undamaged{1, 0, 0, 0}; // turns a direction in the world into the undamaged car's axes
};

// All that one part or pane of a car had of one other body, however gentle. Located at its firmest point.
struct CarContact {
    Car* car = nullptr;
    BodyId other; // none for a hit made by hand
    double time_s = 0;
    Vec3 point_m{0};      // in the world
    Vec3 normal{0};       // the way the car is pushed
    Vec3 velocity_mps{0}; // of the car's surface there, spin included, relative to the other's
    float impulse_ns = 0; // along the normal; an estimate where the host resolves the contact
    BodySpot spot;
};

// The start of an impact: one for each impact event.
struct Hit : CarContact {
    Closing closing;
    bool is_crushed = false; // a live lattice is taking it, so the car's shape needs nothing more

    float radius_m = 0; // of what strikes, for a hit made by hand

    // 0 straight on, 1 fully glancing.
    float shear() const;
};

// `part` is one that is off its seat, or -1 for whatever is seated at that point.
BodySpot locate(const Car& car, Vec3 point_m, int part = -1);
BodySpot locate_undamaged(const Car& car, Vec3 undamaged_m);

// Adds to the world's contacts, and raises an impact and a hit for each body that is met hard enough. `state` and
// `mass` are those of the host's body that has these approaches: the car's, or else that of `part`.
void note_approaches(WorldState& world, Car& car, int part, std::span<const Approach> approaches,
                     const BodyState& state, const MassProperties& mass);

// Merges it with any of this tick for the same part or pane and the same other body.
void add_contact(WorldState& world, const CarContact& contact);

// Raises an impact event and a hit, unless the contact is gentle or is still the same crash.
void note_impact(WorldState& world, const Hit& hit);

} // namespace crumple

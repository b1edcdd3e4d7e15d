// Damage for a game that keeps its own rigid bodies and vehicle controller. See docs/damage-only.md.
// Every position, direction, velocity and length here is in the game's conventions, whatever unit its name gives.
#pragma once

#include <crumple/conventions.hpp>
#include <crumple/debris.hpp>
#include <crumple/world.hpp>

#include <functional>

namespace crumple {

struct DamageOnlyDef {
    WorldDef world;
    Conventions conventions;
    float ground_height_m = 0; // along the up axis: where parts and debris come to rest
    // For a level that is not flat: the height of the ground below a point. It replaces `ground_height_m`.
    std::function<float(Vec3 point_m)> ground_under;
};

// One point at which the game's body touched something during the game's last step. Leave out the tyres.
struct ContactReport {
    Vec3 point_m{0};
    Vec3 normal{0};                // the way the car is pushed
    std::uint32_t other = 0;       // any number below 2^31 that tells the game's bodies apart
    CarId other_car;               // in place of `other`, its velocity and its mass; report the contact for both cars
    Vec3 other_velocity_mps{0};    // before the step
    float other_mass_kg = 0;       // 0 for what cannot be moved
    std::optional<float> energy_j; // that this car absorbs here; unset works it out from the reported velocities
    std::optional<float> radius_m; // of a post or the like; unset is a wall, or a metre for what can be moved
};

// What the game's controller should do to one of its wheels.
struct WheelDamage {
    Vec3 shift_m{0};           // of its mount, in the car's frame
    Quat rotation{1, 0, 0, 0}; // of its hub, in the car's frame: the next two together
    float toe_rad = 0;         // positive to the car's left
    float camber_rad = 0;
    float deflation = 0; // from 0 to 1
    bool jammed = false;
    bool lost = false;
};

struct PartPlace {
    PartState state = PartState::seated;
    Pose pose; // takes the part's meshes into the world
};

// All that the game needs to make a rigid body of a part. The body's frame is that of the part's meshes.
struct LoosePart {
    std::vector<Vec3> hull_m;
    MassProperties mass;
    BodyState state;
};

// After each of its own steps, the game reports every car's state and contacts, in any order, and calls `step`.
class DamageOnly {
public:
    static Result<std::unique_ptr<DamageOnly>> create(const DamageOnlyDef& def = {});
    ~DamageOnly();
    DamageOnly(const DamageOnly&) = delete;
    DamageOnly& operator=(const DamageOnly&) = delete;

    // The pose is that of the model's frame, whose origin is on the ground under the middle of the car. A spare is
    // taken from the world's pool if there is one.
    Result<CarId> add_car(const CarDef& def);
    // A jump that strains nothing.
    Status teleport(CarId car, const BodyState& state);
    Status shift_origin(Vec3 new_origin_m);

    // A car that is not reported stays as it was.
    Status report_state(CarId car, const BodyState& state);
    Status report_contact(CarId car, const ContactReport& contact);
    void step();

    // Of the last step. `other_body` holds the report's `other`, and is none between cars.
    std::span<const Event> events() const;
    std::optional<WheelDamage> wheel(CarId car, int wheel) const;
    std::optional<PartPlace> part(CarId car, int part) const;
    // Convex pieces of the car as it is now, in its frame, for a game whose collider follows the damage.
    std::vector<std::vector<Vec3>> hulls_m(CarId car) const;
    // Flying and settled.
    std::vector<DebrisPiece> debris() const;

    // Crumple lets a lost part fall to the ground by itself. After this it moves only as `report_part` says.
    Result<LoosePart> take_part(CarId car, int part);
    Status report_part(CarId car, int part, const BodyState& state);

    // For all the rest: meshes, paint, zones, hits, repair and car saves. These speak Crumple's own conventions.
    World& world();
    const World& world() const;

private:
    struct State;
    explicit DamageOnly(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace crumple

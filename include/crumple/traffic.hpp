// Cars that follow the game's paths, and cars that are kept for reuse. See docs/traffic.md.
#pragma once

#include <crumple/world.hpp>

namespace crumple {

enum class CarMotion : std::uint8_t {
    simulated,
    traffic,   // kinematic until something heavy is about to hit it, and simulated from then on
    kinematic, // whatever hits it
    mirrored,  // a car of <crumple/damage_only.hpp>; it cannot be switched to or from
};

// The car keeps its damage, its pose and its velocity.
Status set_car_motion(World& world, CarId car, CarMotion motion);
std::optional<CarMotion> car_motion(const World& world, CarId car);

// Gives a traffic or kinematic car the velocity and spin that bring it to `pose` in `duration_s`. It keeps them until
// the next call. A simulated car is refused, which is how the game hears that its traffic has been hit.
Status move_car(World& world, CarId car, const Pose& pose, float duration_s);

// Makes spare cars of this model until there are `count`. Each holds a body of the host, but costs nothing in a tick.
Status fill_pool(World& world, const SharedCarModel& model, int count);
int pooled_count(const World& world, const SharedCarModel& model);
// As `World::add_car`, with a new id. While there is a spare of the model, it allocates nothing and builds no hull.
Result<CarId> take_from_pool(World& world, const CarDef& def);
// As `World::remove_car`, but the car is made as new and kept as a spare.
Status return_to_pool(World& world, CarId car);
// Frees every spare.
void empty_pool(World& world);

} // namespace crumple

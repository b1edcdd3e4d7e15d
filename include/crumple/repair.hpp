// Mending a car's body and its mechanics, whichever damage model it uses. See docs/repair.md.
// Joints and parts are mended in <crumple/parts.hpp>, glass in <crumple/glass.hpp> and paint in <crumple/paint.hpp>.
#pragma once

#include <crumple/world.hpp>

namespace crumple {

struct StraightenDef {
    Vec3 centre_m{0};          // on the undamaged car
    float radius_m = infinity; // all within it becomes as new, and the repair fades out beyond it
    float duration_s = 0;      // 0 does it at once
};

// Brings the wheels back into line as well. A car that would grow into a wall or another car is moved clear of it.
// Several can be under way together. They pause while the car is crashing.
Status straighten(World& world, CarId car, const StraightenDef& def = {});
bool is_straightening(const World& world, CarId car);
// Leaves the body as far as it has got.
void stop_straightening(World& world, CarId car);

// What is new stays whole on a bent body until the body gets worse there, but a closed arch jams any wheel.
// A wheel comes with its tyre, and the lost one is taken out of the world.
Status replace_wheel(World& world, CarId car, int wheel);
Status replace_tyre(World& world, CarId car, int wheel);
Status replace_lamp(World& world, CarId car, int lamp);
// Fills it with coolant too. An engine that has died stays dead until it is replaced.
Status replace_radiator(World& world, CarId car);
Status replace_engine(World& world, CarId car);

// In place of the old one, wherever that is: with sound joints, clean paint, and whole glass and lamps. Like any part
// on the car it takes the body's shape, so straighten that first.
Status fit_new_part(World& world, CarId car, int part);

// Makes all of the car as new, where it is and as it moves. Its settings, colour, handling and controls are kept.
Status repair_all(World& world, CarId car);

} // namespace crumple

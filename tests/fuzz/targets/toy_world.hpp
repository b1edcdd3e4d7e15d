// A small world, as new for each input.
#pragma once

#include "core/failure.hpp"

#include <crumple/jolt.hpp>
#include <crumple/world.hpp>

namespace crumple::test {

const SharedCarModel& toy_model();

// A floor and a wall. There can be only one at a time, since all share a host, which is slow to make.
class ToyWorld {
public:
    ToyWorld();

    // It meets the wall in the next tick.
    Result<CarId> add_car(const SharedCarModel& model = toy_model(), DamageModel damage = DamageModel::lattice);
    // One tile, beside the floor, with a street.
    void add_street();
    void hit(CarId car, float energy_j = 9000);
    // Gives a toy damage of every kind, in a few ticks.
    void wreck(CarId car);
    // Steps, then reads all that a game would draw. Throws unless it is finite.
    void play(int ticks);

    JoltHost& host;
    World world;
    BodyId floor;
};

} // namespace crumple::test

#include "world/world_state.hpp"

#include <crumple/throttle.hpp>

namespace crumple {

float throttle_of(const World& world, CarId car) {
    Car* found = WorldState::of(world).find(car);
    return found != nullptr ? found->gear.vehicle().throttle() : 0;
}

} // namespace crumple

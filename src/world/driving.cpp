#include "drive/handling_fields.hpp"
#include "world/world_state.hpp"

#include <crumple/driving.hpp>

namespace crumple {

void set_controls(World& world, CarId car, const Controls& controls) {
    if (Car* found = WorldState::of(world).find(car)) found->gear.vehicle().set_controls(controls);
}

Dashboard dashboard(const World& world, CarId car) {
    const Car* found = WorldState::of(world).find(car);
    return found != nullptr ? found->gear.dashboard() : Dashboard{};
}

Status set_handling(World& world, CarId car, const Handling& handling) {
    Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return stale_car_error();
    if (const auto wrong = drive::find_complaint(handling)) {
        return Error{wrong->section + "." + wrong->key + " " + wrong->complaint};
    }
    found->gear.vehicle().set_handling(handling);
    return {};
}

Handling handling_of(const World& world, CarId car) {
    Car* found = WorldState::of(world).find(car);
    return found != nullptr ? found->gear.vehicle().handling() : Handling{};
}

void set_mechanical_damage(World& world, CarId car, const MechanicalDamage& allowed) {
    if (Car* found = WorldState::of(world).find(car)) found->gear.mechanics().allowed = allowed;
}

void puncture_tyre(World& world, CarId car, int wheel) {
    Car* found = WorldState::of(world).find(car);
    if (found != nullptr && found->damage.mode == DamageMode::full) found->gear.puncture(wheel);
}

} // namespace crumple

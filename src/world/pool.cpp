// Spare cars, which keep their memory and their body in the host.
#include "world/carried_cars.hpp"
#include "world/state_checks.hpp"
#include "world/systems.hpp"
#include "world/world_state.hpp"

#include <algorithm>

namespace crumple {
namespace {

constexpr int most_spares = 10'000;

// Queries can find a proxy, so spares wait far below any level, and apart so that none wakes the next.
BodyState parking_place(std::size_t slot) {
    constexpr std::size_t row = 100;
    constexpr float apart_m = 32;
    constexpr float depth_m = 20'000;
    const std::size_t row_index = slot / row;
    return {{{apart_m * static_cast<float>(slot % row), -depth_m, apart_m * static_cast<float>(row_index)}}};
}

void make_spare(WorldState& world, Car& car) {
    const bool has_own_collider = car.live || car.motion == CarMotion::kinematic || !car.hulls_m.empty() ||
                                  !car.shape_m.empty() || !car.lost_masses.empty() || car.dents;
    for (const System* system : systems()) {
        if (system->reset_car != nullptr) system->reset_car(world, car);
    }
    car.gear.remove(world);
    const auto owner = std::ranges::find(world.cars, &car, &std::unique_ptr<Car>::get);
    world.pool.push_back(std::move(*owner));
    world.cars.erase(owner);

    car = Car({}, car.body, car.kind, {car.kind->model, parking_place(world.pool.size())});
    car.gear.vehicle().fit_once(car.mass);
    if (has_own_collider) world.host.set_collider(car.body, car.kind->collider);
    world.host.set_proxy(car.body, true);
    world.host.set_state(car.body, car.state);
    world.host.put_to_sleep(car.body);
    world.cars.reserve(world.cars.size() + world.pool.size());
}

} // namespace

Status fill_pool(World& world, const SharedCarModel& model, int count) {
    if (count < 0 || count > most_spares) return Error{"a pool holds from 0 to 10,000 cars of a model"};
    WorldState& state = WorldState::of(world);
    for (int spares = pooled_count(world, model); spares < count; ++spares) {
        const Result<CarId> car = world.add_car({model, parking_place(state.pool.size() + 1)});
        if (!car) return car.error();
        make_spare(state, *state.find(*car));
    }
    return {};
}

int pooled_count(const World& world, const SharedCarModel& model) {
    return static_cast<int>(std::ranges::count_if(WorldState::of(world).pool,
                                                  [&](const auto& spare) { return spare->kind->model == model; }));
}

Result<CarId> take_from_pool(World& world, const CarDef& def) {
    WorldState& state = WorldState::of(world);
    const auto spare = std::find_if(state.pool.rbegin(), state.pool.rend(),
                                    [&](const auto& car) { return car->kind->model == def.model; });
    if (spare == state.pool.rend()) return world.add_car(def);
    const Result<BodyState> start = checked_car_state(def.state);
    if (!start) return start.error();
    if (const Status valid = check_damage_settings(def.damage, *def.model); !valid) return valid.error();

    Car& car = *state.cars.emplace_back(std::move(*spare));
    state.pool.erase(std::next(spare).base());
    car.id = {++state.last_car_id};
    car.paint_colour = def.paint_colour;
    car.damage = def.damage;
    car.motion = state.reports ? CarMotion::mirrored : CarMotion::simulated;
    car.state = car.state_before = *start;
    car.asleep = false;
    car.gear.vehicle().coast(car.state, 0); // sets the wheels rolling
    state.host.set_proxy(car.body, false);
    state.host.set_state(car.body, car.state);
    return car.id;
}

Status return_to_pool(World& world, CarId car) {
    Car* found = WorldState::of(world).find(car);
    if (found == nullptr) return stale_car_error();
    make_spare(WorldState::of(world), *found);
    return {};
}

void empty_pool(World& world) {
    WorldState& state = WorldState::of(world);
    for (const auto& spare : state.pool) {
        state.host.remove_body(spare->body);
        state.cars_by_body.erase(spare->body);
    }
    state.pool.clear();
}

} // namespace crumple

#include "world/runaway.hpp"

#include "core/geometry.hpp"

namespace crumple {
namespace {

// Each is many times what any input that is accepted can cause in a sound car.
constexpr float wildest_mps2 = 1e6F;
constexpr float wildest_mps = 1e4F;
constexpr float wildest_m = 1e4F;

// Not-a-number is never within a limit.
bool is_field_within(const lattice::NodeField& field, float limit) {
    int beyond = 0;
    for (const float value : field.values()) beyond += std::abs(value) <= limit ? 0 : 1;
    return beyond == 0;
}

} // namespace

void catch_runaway_loads(Car& car) {
    const float most_n = wildest_mps2 * car.mass.mass_kg;
    const auto is_sound = [&](const BodyLoad& load) {
        return length_squared(load.force_n / most_n) <= 1 && length_squared(load.point_m) <= wildest_m * wildest_m;
    };
    if (std::ranges::all_of(car.loads, is_sound)) return;
    car.loads.clear();
    car.gear.teleported(car.state);
}

void catch_runaway_lattices(std::span<Car* const> cars, lattice::Island& island) {
    const auto is_sound = [](const Car* car) {
        return is_field_within(car->lattice->position_m, wildest_m) &&
               is_field_within(car->lattice->velocity_mps, wildest_mps);
    };
    if (std::ranges::all_of(cars, is_sound)) return;
    island.forget_step();
    for (Car* car : cars) {
        lattice::Lattice& lattice = *car->lattice = lattice::Lattice(car->structure());
        if (!car->shape_m.empty()) lattice.rest_in(car->shape_m);
        lattice.place(car->shape_m, {car->state.pose}, car->mass.centre_m);
        car->floor_trace.clear();
    }
}

} // namespace crumple

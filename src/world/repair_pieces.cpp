// Repairs that swap something broken for something new.
#include "world/repairs.hpp"
#include "world/swaps.hpp"
#include "world/systems.hpp"
#include "world/world_state.hpp"

#include <crumple/glass.hpp>
#include <crumple/paint.hpp>
#include <crumple/parts.hpp>
#include <crumple/repair.hpp>

namespace crumple {
namespace {

Status no_such(const char* thing, int index, std::size_t count) {
    if (index >= 0 && index < static_cast<int>(count)) return {};
    return Error{"this car has no " + std::string(thing) + " " + std::to_string(index)};
}

template <class Mend>
Status mend_gear(World& world, CarId id, const Mend& mend) {
    Car* car = WorldState::of(world).find(id);
    if (car == nullptr) return stale_car_error();
    if (Status mended = mend(*car); !mended) return mended;
    car->gear.note_repair(shape_for_mechanics_m(*car));
    raise_repaired(WorldState::of(world), *car);
    return {};
}

} // namespace

Status replace_wheel(World& world, CarId car, int wheel) {
    return mend_gear(world, car, [&](Car& found) {
        Status valid = no_such("wheel", wheel, found.kind->model->wheels.size());
        if (valid) found.gear.replace_wheel(WorldState::of(world).host, found, wheel);
        return valid;
    });
}

Status replace_tyre(World& world, CarId car, int wheel) {
    return mend_gear(world, car, [&](Car& found) -> Status {
        if (Status valid = no_such("wheel", wheel, found.kind->model->wheels.size()); !valid) return valid;
        if (!found.gear.has_wheel(wheel)) return Error{"that wheel is torn off, so it needs a new wheel, not a tyre"};
        found.gear.replace_tyre(wheel);
        return {};
    });
}

Status replace_lamp(World& world, CarId car, int lamp) {
    return mend_gear(world, car, [&](Car& found) {
        Status valid = no_such("lamp", lamp, found.kind->model->lamps.size());
        if (valid) found.gear.mechanics().replace_lamp(lamp);
        return valid;
    });
}

Status replace_radiator(World& world, CarId car) {
    return mend_gear(world, car, [](Car& found) {
        found.gear.mechanics().replace_radiator();
        return Status();
    });
}

Status replace_engine(World& world, CarId car) {
    return mend_gear(world, car, [](Car& found) {
        found.gear.mechanics().replace_engine();
        return Status();
    });
}

Status fit_new_part(World& world, CarId car, int part) {
    if (Status refitted = refit_part(world, car, part); !refitted) return refitted;
    Car& found = *WorldState::of(world).find(car);
    const CarModel& model = *found.kind->model;
    restore_swap_panels(WorldState::of(world), found, part);
    for (int pane = 0; pane < std::ssize(model.panes); ++pane) {
        if (model.panes[pane].part != part) continue;
        if (Status glazed = replace_pane(world, car, pane); !glazed) return glazed;
    }
    for (int lamp = 0; lamp < std::ssize(model.lamps); ++lamp) {
        if (model.lamps[lamp].part == part) found.gear.mechanics().replace_lamp(lamp);
    }
    found.gear.note_repair(shape_for_mechanics_m(found));
    return respray(world, car, part);
}

Status repair_all(World& world, CarId car) {
    WorldState& state = WorldState::of(world);
    return mend_gear(world, car, [&](Car& found) {
        const CarModel& model = *found.kind->model;
        for (const System* system : systems()) {
            if (system->reset_car != nullptr) system->reset_car(state, found);
        }
        for (int wheel = 0; wheel < std::ssize(model.wheels); ++wheel)
            found.gear.replace_wheel(state.host, found, wheel);
        for (int lamp = 0; lamp < std::ssize(model.lamps); ++lamp) found.gear.mechanics().replace_lamp(lamp);
        found.gear.mechanics().replace_radiator();
        found.gear.mechanics().replace_engine();
        found.gear.note_straightening({});
        found.recent_impacts = {};
        found.last_hit_by = {};
        give_shape(state, found, {}, true);
        return Status();
    });
}

} // namespace crumple

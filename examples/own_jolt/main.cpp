// The game owns Jolt, with its layers, listener and threads, and Crumple joins it. See docs/own-jolt.md.
#include "game_physics.hpp"

#include <crumple/car_file.hpp>
#include <crumple/driving.hpp>
#include <crumple/join_jolt.hpp>
#include <crumple/world.hpp>

#include <iostream>

using namespace crumple;

template <class T>
T checked(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *std::move(result);
}

int main(int count, char** arguments) try {
    if (count != 2) {
        std::cerr << "usage: example_own_jolt CAR.crumple\n";
        return 1;
    }
    const auto model = std::make_shared<const CarModel>(checked(load_car(arguments[1])));

    // None of this knows of Crumple.
    game::start_jolt();
    game::Physics physics;
    const JPH::BodyID road = physics.add_box({100, 1, 100}, {0, -1, 0}, game::level_layer);
    const JPH::BodyID checkpoint = physics.add_box({5, 2, 0.5F}, {0, 2, 20}, game::trigger_layer);
    physics.add_box({5, 1.5F, 0.5F}, {0, 1.5F, 40}, game::level_layer);

    const std::unique_ptr<JoltHost> host = checked(join_jolt({.system = &physics.system,
                                                              .jobs = &physics.jobs,
                                                              .car_layer = game::vehicle_layer,
                                                              .loose_layer = game::prop_layer,
                                                              .fixed_layer = game::level_layer,
                                                              .update = [&](float dt_s) { physics.update(dt_s); }}));
    World world(*host, {.tasks = host.get()});
    if (!paint_body(world, from_jolt_id(road), SurfaceId::concrete)) return 1;
    const CarId car = checked(world.add_car({model}));

    set_controls(world, car, {.throttle = 1});
    for (int frame = 0; frame < 360; ++frame) {
        world.advance(1.0 / 60); // in place of physics.update
        for (const Event& event : world.events()) std::cout << event.time_s << " s: " << name_of(event.type) << '\n';
    }
    if (physics.contacts.have_met(checkpoint, to_jolt_id(world.status(car)->body)))
        std::cout << "the game's listener saw the car pass its checkpoint\n";
    std::cout << "health " << world.status(car)->health.overall << '\n';
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}

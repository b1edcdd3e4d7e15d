// Crumple owns the Jolt world: bakes a model, drives it into a wall and reads back the damage. See docs/levels.md.
#include <crumple/bake.hpp>
#include <crumple/driving.hpp>
#include <crumple/level.hpp>
#include <crumple/world.hpp>

#include <iostream>

using namespace crumple;

template <class T>
T checked(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *std::move(result);
}

int main(int count, char** arguments) try {
    // A model file is baked here. A game would ship the baked .crumple file, which loads the same way.
    const SharedCarModel model = checked(load_car(count > 1 ? arguments[1] : "sedan", default_stock_folder()));

    const std::unique_ptr<JoltHost> host = JoltHost::create();
    World world(*host);
    Level level(*host, world);
    checked(level.add({Box{{200, 2, 200}}, "Asphalt", {{0, -1, 0}}}));
    checked(level.add({Box{{10, 3, 1}}, "Concrete", {{0, 1.5F, 40}}}));
    const CarId car = checked(world.add_car({model}));

    set_controls(world, car, {.throttle = 1});
    for (int frame = 0; frame < 360; ++frame) {
        world.advance(1.0 / 60);
        for (const Event& event : world.events()) std::cout << event.time_s << " s: " << name_of(event.type) << '\n';
    }
    const CarView view = *world.view(car); // all that a renderer needs
    std::cout << "stopped at " << view.pose.position_m.z << " m\nhealth " << world.status(car)->health.overall << '\n';
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}

// The program that opens docs/library.md.
#include <crumple/bake.hpp>
#include <crumple/driving.hpp>
#include <crumple/jolt.hpp>
#include <crumple/world.hpp>

#include <iostream>

// NOLINTNEXTLINE(bugprone-exception-escape): `error` throws only for a result that has none
int main() {
    using namespace crumple;
    const Result<SharedCarModel> model = load_car("sedan", default_stock_folder());
    if (!model) {
        std::cerr << model.error().message << '\n';
        return 1;
    }

    const std::unique_ptr<JoltHost> host = JoltHost::create();
    const Result<BodyId> ground = host->add_body({Box{{500, 2, 500}}, {{{0, -1, 0}}}});
    const Result<BodyId> wall = host->add_body({Box{{10, 4, 1}}, {{{0, 2, 40}}}});
    World world(*host);
    const Result<CarId> car = world.add_car({*model});
    if (!ground || !wall || !car) return 1;

    set_controls(world, *car, {.throttle = 1});
    for (int frame = 0; frame < 600; ++frame) {
        world.advance(1.0 / 60);
        for (const Event& event : world.events()) std::cout << event.time_s << " s: " << name_of(event.type) << '\n';
    }
    std::cout << "health " << world.status(*car)->health.overall << '\n';
}

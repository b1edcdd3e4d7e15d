// A car in a Bullet world, with no Jolt: it drives up to 90 km/h and hits a wall. See docs/own-engine.md.
#include "bullet_host.hpp"
#include "game_physics.hpp"

#include <crumple/car_file.hpp>
#include <crumple/driving.hpp>
#include <crumple/world.hpp>

#include <iostream>

using namespace example;

int main(int count, char** arguments) try {
    const auto fail = [](const Error& error) {
        std::cerr << error.message << '\n';
        return 1;
    };
    if (count != 2) return fail({"usage: example_bullet CAR.crumple"});
    Result<CarModel> loaded = load_car(arguments[1]);
    if (!loaded) return fail(loaded.error());
    const auto model = std::make_shared<const CarModel>(*std::move(loaded));

    GamePhysics physics;
    GameBox road(physics.world, {500, 1, 500}, {0, -1, 0});
    GameBox wall(physics.world, {5, 1.5F, 1}, {0, 1.5F, 150});
    BulletHost host(physics.world);
    host.adopt(road.body);
    host.adopt(wall.body);

    World world(host);
    const Result<CarId> car = world.add_car({model});
    if (!car) return fail(car.error());
    bool has_crashed = false;
    while (world.time_s() < 15) {
        const bool is_slow = dashboard(world, *car).speed_mps * kmh_per_mps < 90;
        set_controls(world, *car, has_crashed ? Controls{.brake = 1} : Controls{.throttle = is_slow ? 1.0F : 0.0F});
        world.step();
        for (const Event& event : world.events()) {
            has_crashed = has_crashed || event.type == EventType::impact;
            std::cout << event.time_s << " s: " << name_of(event.type);
            if (event.type == EventType::part_detached) std::cout << ' ' << model->parts[event.part].name;
            std::cout << '\n';
        }
    }
    std::cout << "health " << world.status(*car)->health.overall << '\n';
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}

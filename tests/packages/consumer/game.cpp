// game CAR.crumple: drives the car into a wall, and prints the world's hash if that damaged it.
#include <crumple/car_file.hpp>
#include <crumple/jolt.hpp>
#include <crumple/world.hpp>

#include <iostream>

int main(int argc, char** argv) try {
    using namespace crumple;
    Result<CarModel> model = argc == 2 ? load_car(argv[1]) : Error{"Usage: game CAR.crumple"};
    if (!model) throw std::runtime_error(model.error().message);

    const std::unique_ptr<JoltHost> host = JoltHost::create();
    const Result<BodyId> ground = host->add_body({Box{{100, 2, 100}}, {{{0, -1, 0}}}});
    const Result<BodyId> wall = host->add_body({Box{{10, 4, 1}}, {{{0, 2, 4}}}});
    World world(*host);
    const Result<CarId> car =
        world.add_car({std::make_shared<const CarModel>(*std::move(model)), {.velocity_mps = {0, 0, 15}}});
    if (!ground || !wall || !car) throw std::runtime_error("the scene could not be built");

    for (int tick = 0; tick < 15; ++tick) world.step();
    if (world.status(*car)->health.overall > 0.9F) throw std::runtime_error("the car is hardly damaged");
    std::cout << "crashed " << std::hex << world.state_hash() << '\n';
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

// A .crumple file. Its car hits a wall, and is then hit under the other two damage models.
#include "fuzz/targets/inputs.hpp"
#include "fuzz/targets/toy_world.hpp"

#include <crumple/car_file.hpp>
#include <crumple/driving.hpp>

namespace crumple::test {
namespace {

std::vector<Bytes> car_seeds() {
    CarModel car = *toy_model();
    car.textures = {{"decal", {1, 2, 3}}};
    car.materials[0].base_colour_map.texture = 0;
    car.sockets = {{"plate", 2, {{0, 0.4F, 1.8F}}}};
    car.parts[1].kind = PartKind::bonnet;
    car.meshes[2].role = MeshRole::lamp;
    car.meshes[2].lamp = 0;
    CarMesh tyre{.surface = car.meshes[0].surface, .role = MeshRole::wheel, .wheel = 1};
    car.meshes.push_back(std::move(tyre));
    for (CarMesh& mesh : car.meshes) mesh.coarser_indices = {{0, 2, 8}};
    return {or_fail(encode_car(*toy_model())), or_fail(encode_car(car))};
}

bool run_car(FuzzInput input) {
    Result<CarModel> read = decode_car(resealed(input));
    if (!read) return false;
    promise(static_cast<bool>(encode_car(*read)), "a car that was read can be written");
    ToyWorld toys;
    const Result<CarId> car = toys.add_car(std::make_shared<const CarModel>(*std::move(read)));
    if (!car) return false;
    set_controls(toys.world, *car, {.throttle = 1, .steer = 0.5F});
    toys.play(2);
    for (const DamageModel model : {DamageModel::dent, DamageModel::swap}) {
        if (!toys.world.set_damage(*car, {.model = model})) continue;
        toys.hit(*car);
        toys.play(1);
    }
    return true;
}

} // namespace

const FuzzTarget car_target{"car", car_seeds, run_car, change_binary_number};

} // namespace crumple::test

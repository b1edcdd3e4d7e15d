// crash_hashes CAR.crumple: crashes the car with the runtime alone, and prints digests of all that the crash leaves.
// Every platform must print the same text.
#include "wall_host.hpp"

#include <crumple/car_file.hpp>
#include <crumple/car_meshes.hpp>
#include <crumple/debris.hpp>
#include <crumple/driving.hpp>
#include <crumple/paint_map.hpp>
#include <crumple/world.hpp>

#include <cinttypes>
#include <cstdio>

namespace {

using namespace crumple;

// FNV-1a.
struct Digest {
    std::uint64_t value = 0xCBF29CE484222325U;

    template <class Values>
    Digest& add(const Values& values) {
        for (const std::byte byte : std::as_bytes(std::span(values)))
            value = (value ^ static_cast<std::uint64_t>(byte)) * 0x100000001B3U;
        return *this;
    }
};

void print(const char* crash, const char* what, std::uint64_t digest) {
    std::printf("%-8s %-7s %016" PRIx64 "\n", crash, what, digest);
}

Status crash(const char* name, const SharedCarModel& model, DamageModel damage, bool simd) {
    test::WallHost host;
    World world(host, {.simd = simd, .seed = 7});
    const Result<CarId> car =
        world.add_car({.model = model, .state = {.velocity_mps = {0, 0, 25}}, .damage = {.model = damage}});
    if (!car) return car.error();
    set_controls(world, *car, {.throttle = 0.5F});

    Digest states;
    bool was_live = false;
    for (int tick = 0; tick < 90; ++tick) {
        world.step();
        states.add(std::array{world.state_hash()});
        was_live = was_live || world.status(*car)->lattice_live;
    }
    const CarView view = *world.view(*car);
    const std::shared_ptr<const DebrisView> debris = world.frame().debris;
    if (!view.paint || !debris || world.status(*car)->health.overall > 0.95F ||
        was_live != (damage == DamageModel::lattice))
        return Error{std::string("the ") + name + " crash did too little damage to prove anything"};

    Digest meshes;
    for (const SkinnedMesh& mesh : skin_car(view)) meshes.add(mesh.positions).add(mesh.normals);
    Digest pieces;
    for (const DebrisPiece& piece : debris->flying) pieces.add(std::array{piece.position_m});
    for (const DebrisPiece& piece : *debris->settled) pieces.add(std::array{piece.position_m});
    print(name, "states", states.value);
    print(name, "meshes", meshes.value);
    print(name, "paint", Digest().add(read_texels(*view.paint)).value);
    print(name, "debris", pieces.value);
    return {};
}

Status crash_every_way(const char* car_file) {
    Result<CarModel> car = load_car(car_file);
    if (!car) return car.error();
    if (decode_car(Bytes(100))) return Error{"a damaged car file was accepted"};
    const auto model = std::make_shared<const CarModel>(*std::move(car));
    Status status = crash("lattice", model, DamageModel::lattice, true);
    if (status) status = crash("scalar", model, DamageModel::lattice, false);
    if (status) status = crash("dent", model, DamageModel::dent, true);
    if (status) status = crash("swap", model, DamageModel::swap, true);
    return status;
}

} // namespace

int main(int argc, char** argv) try {
    const Status status = argc == 2 ? crash_every_way(argv[1]) : Error{"Usage: crash_hashes CAR.crumple"};
    if (!status) std::fprintf(stderr, "%s\n", status.error().message.c_str());
    return status ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

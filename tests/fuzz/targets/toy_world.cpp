#include "fuzz/targets/toy_world.hpp"

#include "fuzz/targets/inputs.hpp"
#include "support/toy_car.hpp"
#include "world/world_state.hpp"

#include <crumple/car_meshes.hpp>
#include <crumple/hits.hpp>
#include <crumple/replay.hpp>
#include <crumple/terrain.hpp>

namespace crumple::test {
namespace {

JoltHost& host_as_new() {
    static const std::unique_ptr<JoltHost> host = JoltHost::create({.body_limit = 256});
    static const Bytes bodies = [] {
        or_fail(host->add_body({Box{{20, 1, 20}}, {{{0, -0.5F, 0}}}}));
        or_fail(host->add_body({Box{{20, 3, 1}}, {{{0, 1.5F, 2.4F}}}}));
        return or_fail(host->save_bodies());
    }();
    or_fail(host->restore_bodies(bodies));
    return *host;
}

bool is_finite(Vec3 value) {
    return std::isfinite(value.x) && std::isfinite(value.y) && std::isfinite(value.z);
}

void look_at(const CarView& car) {
    promise(is_finite(car.pose.to_world(Vec3(1))) && is_finite(car.velocity_mps), "a car's motion is finite");
    for (const SkinnedMesh& mesh : skin_car(car))
        promise(std::ranges::all_of(mesh.positions, is_finite), "a car's shape is finite");
    for (const CarMesh& mesh : car.model->meshes) {
        if (is_shown(car, mesh)) promise(is_finite(mesh_pose(car, mesh).to_world(Vec3(1))), "a part's pose is finite");
    }
    for (const Socket& socket : car.model->sockets) socket_pose(car, socket);
}

} // namespace

const SharedCarModel& toy_model() {
    static const SharedCarModel model = std::make_shared<const CarModel>(toy_car());
    return model;
}

ToyWorld::ToyWorld() : host(host_as_new()), world(host, {.detail = DetailTier::low}) {
    // A world would work out the toy's tables anew, which takes longer than all the rest of a run.
    static const auto kind = std::make_shared<const CarKind>(toy_model());
    WorldState::of(world).kinds.push_back(kind);
    std::vector<BodyId> bodies;
    host.find_bodies({Vec3(-1), Vec3(1)}, bodies);
    floor = bodies.at(0);
}

Result<CarId> ToyWorld::add_car(const SharedCarModel& model, DamageModel damage) {
    const Pose pose{{2.5F * static_cast<float>(world.cars().size()), 0, 0}};
    return world.add_car({.model = model, .state = {pose, {1, 0, 12}}, .damage = {.model = damage}});
}

void ToyWorld::add_street() {
    TerrainDef terrain{{-26, 0, -8}, {1, 1}, SurfaceId::dirt};
    terrain.streets.push_back({.road = {{-18, -8}, {-18, 8}, 4}, .sidewalk_m = 1});
    terrain.pieces = {{Cylinder{0.1F, 2}, {{-12, 1, 5}}}};
    or_fail(add_terrain(world, terrain));
}

void ToyWorld::hit(CarId car, float energy_j) {
    // An odd car may be out of reach.
    std::ignore = apply_hit(world, car, {world.status(car)->state.pose.to_world({0.3F, 0.8F, 1.7F}), {}, energy_j});
}

void ToyWorld::wreck(CarId car) {
    for (const auto& [action, index] : {std::pair(CarAction::detach_part, 2), std::pair(CarAction::break_pane, 0),
                                        std::pair(CarAction::puncture_tyre, 3), std::pair(CarAction::open_part, 1)})
        or_fail(apply_input(world, CarInput{car, action, index}));
    play(4);
    for (const DamageModel model : {DamageModel::swap, DamageModel::dent}) {
        or_fail(apply_input(world, DamageInput{car, {.model = model}}));
        hit(car);
        play(1);
    }
}

void ToyWorld::play(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) world.step();
    for (const CarView& car : world.frame().cars) {
        look_at(car);
        promise(world.status(car.id).has_value(), "a car that is drawn has a status");
    }
}

} // namespace crumple::test

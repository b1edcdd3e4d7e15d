#include "core/trig.hpp"
#include "lattice/lattice.hpp"
#include "scene/yaw.hpp"

#include <crumple/tools/crash.hpp>

namespace crumple {
namespace {

constexpr float offset_overlap = 0.4F;
constexpr float pole_radius_m = 0.127F;
// Test cars are braked once the crash is over, so that they do not roll away.
constexpr float braking_after_s = 0.4F;
// The dolly of FMVSS 208 holds the car at this tilt and height. Its sudden stop sets the car rolling.
constexpr float dolly_tilt_rad = 23 * pi / 180;
constexpr float dolly_height_m = 0.23F;
constexpr float dolly_roll_per_m = 0.4F;
constexpr float fastest_roll_radps = 7;
constexpr float scrape_angle_rad = 4 * pi / 180;
constexpr float scrape_steer = 0.12F;
constexpr float scrape_s = 1.2F;
constexpr Vec3 barrier_colour{0.1F, 0.13F, 0.18F};
constexpr Vec3 pole_colour{0.75F, 0.5F, 0.03F};

Vec3 contrasting(Vec3 colour) {
    return colour.b > colour.r ? Vec3(0.75F, 0.45F, 0.02F) : Vec3(0.02F, 0.12F, 0.55F);
}

// Of the body as it will stand.
Bounds turned_bounds_m(const CarModel& car, Quat rotation) {
    Bounds bounds_m;
    for (const LatticeNode& node : car.lattice.nodes) bounds_m.add(rotation * node.position_m);
    return bounds_m;
}

// With its centre of mass on the Z axis if it stands across it.
SceneCar test_car(const SharedCarModel& model, const DamageSettings& damage, Quat rotation) {
    const Vec3 centre_m = rotation * lattice::mass_properties(model->lattice, {}).centre_m;
    const TimedControls brake{braking_after_s, {.brake = 1, .gear = 0}};
    return {{model, {{{-centre_m.x, 0, 0}, rotation}}, {}, damage}, {}, {brake}};
}

// Just short of z = 0, and moving towards it.
SceneCar arriving(const SharedCarModel& model, const CrashDef& def, Quat rotation) {
    SceneCar car = test_car(model, def.damage, rotation);
    const float run_up_m = 0.02F + 0.01F * def.speed_mps;
    car.def.state.pose.position_m.z = -turned_bounds_m(*model, rotation).high.z - run_up_m;
    car.def.state.velocity_mps = {0, 0, def.speed_mps};
    return car;
}

// Just beyond z = 0.
SceneCar standing(const CrashDef& def, Quat rotation) {
    SceneCar car = test_car(def.car, def.damage, rotation);
    car.def.state.pose.position_m.z = -turned_bounds_m(*def.car, rotation).low.z;
    return car;
}

SceneCar thrown_from_dolly(const CrashDef& def) {
    const Quat rotation = trig::rotation({1, 0, 0}, dolly_tilt_rad) * yawed(-pi / 2);
    SceneCar car = test_car(def.car, def.damage, rotation);
    BodyState& state = car.def.state;
    state.pose.position_m.y = dolly_height_m - (rotation * Vec3(def.car->bounds_m.high.x, 0, 0)).y;
    state.velocity_mps = {0, 0, def.speed_mps};
    state.spin_radps = {std::min(dolly_roll_per_m * def.speed_mps, fastest_roll_radps), 0, 0};
    return car;
}

// Its face is at z = 0, and it runs from `right_m` to `left_m`.
SceneProp barrier(const CarModel& car, float right_m, float left_m) {
    const Vec3 size_m(left_m - right_m, car.bounds_m.high.y + 0.6F, 1.5F);
    return {{Box{size_m}, {{{0.5F * (left_m + right_m), size_m.y / 2, size_m.z / 2}}}}, {}, {}, barrier_colour};
}

SceneProp pole(const CarModel& car) {
    const float height_m = car.bounds_m.high.y + 2;
    return {{Cylinder{pole_radius_m, height_m}, {{{0, height_m / 2 - 0.5F, pole_radius_m}}}}, {}, {}, pole_colour};
}

// Steered against the barrier, since it would otherwise glance off at once.
SceneCar grinding(const CrashDef& def) {
    SceneCar car = test_car(def.car, def.damage, yawed(0));
    car.def.state.velocity_mps = {0, 0, def.speed_mps};
    car.script = {{0, {.steer = -scrape_steer, .gear = 0}}, {scrape_s, {.brake = 1, .gear = 0}}};
    return car;
}

// It starts just clear of the car's left side and closes in on its path. It is low enough for mirrors to pass over.
SceneProp roadside_barrier(const SceneCar& car) {
    const CarModel& model = *car.def.model;
    const float speed_mps = car.def.state.velocity_mps.z;
    const float behind_m = model.bounds_m.size().z;
    const Vec3 size_m(0.6F, 0.6F * model.bounds_m.high.y, 2 * behind_m + (scrape_s + 0.1F * speed_mps) * speed_mps);
    const Quat turn = yawed(-scrape_angle_rad);
    const float face_m = turned_bounds_m(model, glm::conjugate(turn)).high.x + 0.02F;
    const Vec3 centre_m = turn * Vec3(face_m + size_m.x / 2, size_m.y / 2, size_m.z / 2 - behind_m);
    return {{Box{size_m}, {{car.def.state.pose.position_m + centre_m, turn}}}, {}, {}, barrier_colour};
}

} // namespace

Scene crash_scene(const CrashDef& def) {
    Scene scene{std::string(crash_test_names[static_cast<int>(def.test)]), 15, {}, {flat_ground(SurfaceId::concrete)}};
    const CarModel& car = *def.car;
    const float width_m = car.bounds_m.size().x;
    const Quat ahead = yawed(0);
    const SharedCarModel& other = def.other ? def.other : def.car;
    switch (def.test) {
        case CrashTest::wall:
            scene.cars = {arriving(def.car, def, ahead)};
            scene.props.push_back(barrier(car, -width_m, width_m));
            break;
        case CrashTest::offset:
            scene.cars = {arriving(def.car, def, ahead)};
            scene.props.push_back(barrier(car, (0.5F - offset_overlap) * width_m, 1.5F * width_m));
            break;
        case CrashTest::pole:
        case CrashTest::front_pole:
            scene.cars = {arriving(def.car, def, def.test == CrashTest::pole ? yawed(-pi / 2) : ahead)};
            scene.props.push_back(pole(car));
            break;
        case CrashTest::side:
        case CrashTest::rear:
            scene.cars = {standing(def, def.test == CrashTest::side ? yawed(pi / 2) : ahead),
                          arriving(other, def, ahead)};
            // Twins are told apart by colour.
            if (other == def.car) scene.cars[1].def.paint_colour = contrasting(car.paint_colour);
            break;
        case CrashTest::scrape:
            scene.cars = {grinding(def)};
            scene.props.push_back(roadside_barrier(scene.cars[0]));
            scene.duration_s = 40;
            break;
        case CrashTest::rollover:
            scene.cars = {thrown_from_dolly(def)};
            scene.duration_s = 40;
            break;
    }
    return scene;
}

} // namespace crumple

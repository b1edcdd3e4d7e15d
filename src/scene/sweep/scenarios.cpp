#include "scene/sweep/scenarios.hpp"

#include "core/random.hpp"
#include "core/trig.hpp"

#include <algorithm>

namespace crumple::sweep {
namespace {

constexpr Vec3 left{1, 0, 0};
constexpr Vec3 up{0, 1, 0};
constexpr Vec3 ahead{0, 0, 1};
// Nothing slides or flies past the end of the ground or of a wall.
constexpr float yard_m = 3000;
constexpr float wall_height_m = 300;
constexpr float endless_m = 1e6F;
constexpr float clearance_m = 0.05F;

Quat turned(Vec3 axis, float angle_deg) {
    return trig::rotation(axis, angle_deg * pi / 180);
}

// How far the car's body and wheels get along a direction.
float reach_m(const CarDef& car, Vec3 direction) {
    const Vec3 own = glm::conjugate(car.state.pose.rotation) * direction;
    float most_m = -infinity;
    for (const LatticeNode& node : car.model->lattice.nodes) most_m = std::max(most_m, glm::dot(node.position_m, own));
    for (const Wheel& wheel : car.model->wheels) {
        const float extent_m = wheel.radius_m * glm::length(Vec2(own.y, own.z)) + wheel.width_m / 2 * std::abs(own.x);
        most_m = std::max(most_m, glm::dot(wheel.centre_m, own) + extent_m);
    }
    return most_m + glm::dot(car.state.pose.position_m, direction);
}

// Moves the car until its rearmost point along the direction is at `from_m`.
void put_beyond(CarDef& car, Vec3 direction, float from_m) {
    car.state.pose.position_m += direction * (from_m + reach_m(car, -direction));
}

// The crash's car stands at the origin, and goes along +Z.
class Stager {
public:
    Stager(const SweepDef& def, const Crash& crash)
        : def_(def), crash_(crash), random_(crash.seed.value_or(0)), speed_mps_(crash.speed_kmh / kmh_per_mps) {}

    Staging stage() && {
        const SceneProp ground = flat_ground(SurfaceId::tarmac, yard_m);
        const float top_m = -ground.body.state.pose.position_m.y;
        add_solid(ground, {Vec3(-endless_m), {endless_m, top_m, endless_m}});
        add_car(crash_.car, crash_.angle_deg).state.velocity_mps = speed_mps_ * ahead;
        constexpr std::array layouts = {&Stager::wall,     &Stager::corner,   &Stager::pole,    &Stager::kerb,
                                        &Stager::rollover, &Stager::two_cars, &Stager::pile_up, &Stager::stack,
                                        &Stager::drop,     &Stager::press,    &Stager::load};
        static_assert(layouts.size() == scenario_names.size());
        (this->*layouts.at(static_cast<std::size_t>(crash_.scenario)))();
        for (SceneProp& prop : staging_.props) prop.body.state.pose.position_m += crash_.place_m;
        for (CarDef& car : staging_.cars) car.state.pose.position_m += crash_.place_m;
        if (staging_.pole_foot_m) *staging_.pole_foot_m += crash_.place_m;
        return std::move(staging_);
    }

private:
    // A grid takes the plain value.
    float vary(float plain, float low, float high) { return crash_.seed ? random_.between(low, high) : plain; }
    int vary_whole(int plain, int low, int high) { return crash_.seed ? low + random_.below(high - low + 1) : plain; }
    int any_model() { return vary_whole(crash_.car, 0, static_cast<int>(def_.cars.size()) - 1); }

    CarDef& subject() { return staging_.cars.front(); }
    float run_up_m() const { return clearance_m + 0.01F * speed_mps_; }

    CarDef& add_car(int model, float heading_deg) {
        staging_.models.push_back(model);
        return staging_.cars.emplace_back(CarDef{def_.cars[model].model, {{Vec3(0), turned(up, heading_deg)}}});
    }

    CarDef& add_any_car(float heading_deg, float most_aside_m) {
        CarDef& car = add_car(any_model(), heading_deg);
        car.state.pose.position_m.x = vary(0, -most_aside_m, most_aside_m);
        return car;
    }

    void add_solid(const SceneProp& prop, const Bounds& bounds_m) {
        staging_.solids.push_back({static_cast<int>(staging_.props.size()), bounds_m});
        staging_.props.push_back(prop);
    }

    BodyDef& add_box(Vec3 size_m, const Pose& pose) {
        add_solid({{Box{size_m}, {pose}}}, {-0.5F * size_m, 0.5F * size_m});
        return staging_.props.back().body;
    }

    // A thick box, a thin one, or a thin mesh.
    void add_wall(Quat turn, float face_m) {
        const int build = vary_whole(0, 0, 2);
        const Vec3 half_m = 0.5F * Vec3(yard_m, 2 * wall_height_m, build == 0 ? 1 : 0.1F);
        Shape shape = Box{2.0F * half_m};
        if (build == 2) {
            TriangleMesh mesh{{}, {0, 1, 2, 0, 2, 3, 4, 6, 5, 4, 7, 6}};
            for (const float side : {-1.0F, 1.0F}) {
                for (const Vec2 corner : {Vec2(-1, -1), Vec2(-1, 1), Vec2(1, 1), Vec2(1, -1)})
                    mesh.vertices_m.push_back(half_m * Vec3(corner, side));
            }
            shape = std::move(mesh);
        }
        add_solid({{shape, {{turn * ahead * (face_m + half_m.z), turn}}}}, {-half_m, {half_m.x, half_m.y, endless_m}});
    }

    void wall() {
        const Quat turn = turned(up, vary(0, -60, 60));
        add_wall(turn, reach_m(subject(), turn * ahead) + run_up_m());
    }

    void corner() {
        constexpr float side_m = 12;
        const Quat turn = turned(up, vary(0, -60, 0));
        const Vec3 corner_m(vary(0.2F, -0.8F, 0.8F) * reach_m(subject(), left), 0,
                            reach_m(subject(), ahead) + run_up_m());
        add_box(Vec3(side_m), {corner_m + turn * Vec3(side_m / 2, 0, side_m / 2), turn});
    }

    void pole() {
        const float radius_m = vary(0.127F, 0.03F, 0.3F);
        const Vec3 foot_m(vary(0, -0.9F, 0.9F) * reach_m(subject(), left), 0,
                          reach_m(subject(), ahead) + run_up_m() + radius_m);
        staging_.props.push_back({{Cylinder{radius_m, 60}, {{foot_m}}}});
        staging_.pole_foot_m = foot_m;
    }

    void kerb() {
        constexpr float pavement_m = 3;
        const Quat turn = turned(up, vary(0, -60, 60));
        const float middle_m = reach_m(subject(), turn * ahead) + run_up_m() + pavement_m / 2;
        add_box({yard_m, 2 * vary(0.15F, 0.1F, 0.35F), pavement_m}, {turn * ahead * middle_m, turn});
    }

    void rollover() {
        BodyState& state = subject().state;
        state.pose.rotation = turned(left, vary(23, 15, 180)) * state.pose.rotation;
        state.spin_radps.x = vary(5, 1, 8);
        state.spin_radps.y = vary(0, -2, 2);
        state.spin_radps.z = vary(0, -2, 2);
        put_beyond(subject(), up, vary(0.23F, 0.2F, 2));
    }

    // The two share the speed.
    void two_cars() {
        CarDef& other = add_any_car(vary(90, 0, 360), 1);
        put_beyond(other, ahead, reach_m(subject(), ahead) + run_up_m());
        const float share = vary(0, 0, 0.5F);
        other.state.velocity_mps = other.state.pose.rotation * ahead * (share * speed_mps_);
        subject().state.velocity_mps *= 1 - share;
    }

    // A queue in which each car is slower than the one behind, and which may end at a wall.
    void pile_up() {
        const int others = vary_whole(2, 2, 4);
        float front_m = reach_m(subject(), ahead);
        for (int place = 1; place <= others; ++place) {
            CarDef& car = add_any_car(vary(0, -40, 40), 0.8F);
            put_beyond(car, ahead, front_m + run_up_m());
            car.state.velocity_mps = ahead * (speed_mps_ * static_cast<float>(others - place) / others / 2.0F);
            front_m = reach_m(car, ahead);
        }
        if (vary_whole(1, 0, 1) == 1) add_wall(turned(up, 0), front_m + vary(1, 0.1F, 3));
    }

    void stack() {
        float top_m = reach_m(subject(), up);
        for (int more = vary_whole(2, 2, 3); more > 0; --more) {
            CarDef& car = add_any_car(crash_.angle_deg + vary(0, -90, 90), 0.3F);
            put_beyond(car, up, top_m + vary(0.1F, clearance_m, 0.5F));
            top_m = reach_m(car, up);
        }
    }

    // Of the heaviest car in the sweep.
    void drop() {
        const auto heaviest =
            std::ranges::max_element(def_.cars, {}, [](const SweepCar& car) { return car.model->mass_kg; });
        CarDef& car = add_car(static_cast<int>(heaviest - def_.cars.begin()), 0);
        car.state.pose.position_m.x = vary(0, -1, 1);
        car.state.pose.position_m.z = vary(0, -2, 2);
        put_beyond(car, up, reach_m(subject(), up) + vary(1, 0.2F, 4));
    }

    // It covers the car or most of it, and stays down.
    void press() {
        const Vec3 size_m(20, 1, 20);
        const float height_m = reach_m(subject(), up);
        const float edge_m = vary(1.2F, 0.2F, 1.6F) * reach_m(subject(), ahead);
        const float speed_mps = vary(0.5F, 0.3F, 1.5F);
        BodyDef& plate = add_box(size_m, {{0, height_m + clearance_m + size_m.y / 2, edge_m - size_m.z / 2}});
        plate.motion = Motion::kinematic;
        plate.state.velocity_mps = -speed_mps * up;
        staging_.press_s = (clearance_m + vary(0.5F, 0.3F, 0.6F) * height_m) / speed_mps;
    }

    // A slab, let go just above the roof.
    void load() {
        const Vec3 size_m(3, 0.6F, 3);
        const Vec3 centre_m(0, reach_m(subject(), up) + clearance_m + size_m.y / 2, vary(0, -0.8F, 0.8F));
        BodyDef& slab = add_box(size_m, {centre_m});
        slab.motion = Motion::dynamic;
        slab.mass_kg = vary(20'000, 2000, 100'000);
    }

    const SweepDef& def_;
    const Crash& crash_;
    Random random_;
    float speed_mps_;
    Staging staging_;
};

} // namespace

Staging stage_crash(const SweepDef& def, const Crash& crash) {
    return Stager(def, crash).stage();
}

} // namespace crumple::sweep

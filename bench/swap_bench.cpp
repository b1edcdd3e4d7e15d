// A fleet of `swap` cars hitting a wall, against the same fleet driving on.
#include "benchmark.hpp"
#include "core/failure.hpp"
#include "world/swap_shape.hpp"

#include <crumple/paint.hpp>
#include <crumple/scene.hpp>
#include <crumple/swap.hpp>

namespace crumple::bench {
namespace {

constexpr int cars = 20;
constexpr float spacing_m = 8;
constexpr float speed_mps = 56 / kmh_per_mps;
constexpr int run_up_ticks = 20;
constexpr int ticks = 60;
constexpr int rounds = 5;

struct Run {
    const char* figure;
    DamageSettings damage;
    bool meets_wall = true;
    bool marks_paint = true;
    bool is_viewed = false; // after every tick, which is what draws the marks
};

// One more car crashes during the run-up, so that what is worked out once for a model is not timed.
Scene fleet(const SharedCarModel& model, const Run& run) {
    const float run_up_m = speed_mps * (run_up_ticks + 0.5F) / 60;
    Scene scene{.props = {flat_ground()}};
    for (int car = 0; car <= cars; ++car) {
        const Pose start{{spacing_m * static_cast<float>(car), 0, car == cars ? 0.95F * run_up_m : 0}};
        scene.cars.push_back({{model, {start, {0, 0, speed_mps}}, {}, run.damage}});
    }
    const Pose wall{{0, 2, model->bounds_m.high.z + run_up_m + 1}};
    if (run.meets_wall) scene.props.push_back({{Box{{4 * cars * spacing_m, 4, 2}}, {wall}}});
    return scene;
}

double car_tick_us(const SharedCarModel& model, const Run& run) {
    const std::unique_ptr<Simulation> simulation = or_fail(Simulation::create(fleet(model, run)));
    World& world = simulation->world();
    PaintSettings paint;
    paint.enabled = run.marks_paint;
    or_fail(set_paint_settings(world, paint));
    if (run.marks_paint && run.meets_wall) or_fail(prepare_paint(world, simulation->cars()[0]));
    for (int tick = 0; tick < run_up_ticks; ++tick) world.step();
    world.remove_car(simulation->cars().back());
    const double us = time_us([&] {
        for (int tick = 0; tick < ticks; ++tick) {
            world.step();
            if (run.is_viewed) world.frame();
        }
    });
    const bool should_swap = run.meets_wall && run.damage.model == DamageModel::swap;
    for (const CarId car : world.cars()) {
        if (should_swap && swap_panels(world, car)[0].stage == SwapStage::intact)
            throw Failure("a car in the swap benchmark was not damaged");
    }
    return us / (cars * ticks);
}

// All that the model itself does in that crash, and it does it once.
double stage_change_us(const CarModel& model) {
    const lattice::Structure structure(model.lattice);
    std::vector<PanelStatus> statuses(model.swap_panels.size());
    statuses.at(0).stage = SwapStage::gone;
    double least_us = infinity;
    for (int round = 0; round < 100; ++round) {
        least_us = std::min(least_us, time_us([&] { blend_stages(structure, model.swap_panels, statuses, {}, {}); }));
    }
    return least_us;
}

Result<Measurement> swap_tick(const Subject& subject) {
    constexpr DamageSettings swap{.model = DamageModel::swap};
    constexpr std::array runs = {Run{"us", swap},
                                 Run{"baseline_us", swap, false},
                                 Run{"unpainted_us", swap, true, false},
                                 Run{"viewed_us", swap, true, true, true},
                                 Run{"invulnerable_us", {.mode = DamageMode::invulnerable}},
                                 Run{"dent_us", {.model = DamageModel::dent}},
                                 Run{"lattice_us", {}}};
    return catch_failure("", [&] {
        std::map<std::string, double> figures;
        for (int round = 0; round < rounds; ++round) {
            for (const Run& run : runs) {
                const double us = car_tick_us(subject.sedan, run);
                figures[run.figure] = round == 0 ? us : std::min(us, figures[run.figure]);
            }
        }
        figures["stage_change_us"] = stage_change_us(*subject.sedan);
        const double us = figures.extract("us").mapped();
        const double baseline_us = figures.extract("baseline_us").mapped();
        return Measurement{us, baseline_us, "the same car rolling on at 56 km/h for that second, with no wall",
                           figures};
    });
}

const Registration registration("swap_tick", swap_tick);

} // namespace
} // namespace crumple::bench

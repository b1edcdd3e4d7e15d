// A fleet of `swap` cars hitting a wall, against the same fleet driving on.
#include "benchmark.hpp"
#include "core/failure.hpp"

#include <crumple/scene.hpp>
#include <crumple/swap.hpp>

namespace crumple::bench {
namespace {

constexpr int cars = 20;
constexpr float spacing_m = 8;
constexpr float speed_mps = 56 / kmh_per_mps;
constexpr int run_up_ticks = 6;
constexpr int impact_ticks = 9; // the 0.15 s that `crash_tick` times
constexpr int ticks = 60;
constexpr int rounds = 15;

// For one car and one tick.
struct Costs {
    double impact_us = infinity;
    double second_us = infinity;

    void keep_least(const Costs& other) {
        impact_us = std::min(impact_us, other.impact_us);
        second_us = std::min(second_us, other.second_us);
    }
};

Scene fleet(const SharedCarModel& model, const DamageSettings& damage, bool meets_wall) {
    Scene scene{.props = {flat_ground()}};
    for (int car = 0; car < cars; ++car) {
        const Pose start{{spacing_m * static_cast<float>(car), 0, 0}};
        scene.cars.push_back({{model, {start, {0, 0, speed_mps}}, {}, damage}});
    }
    const float wall_m = model->bounds_m.high.z + speed_mps * (run_up_ticks + 0.5F) / 60;
    if (meets_wall) scene.props.push_back({{Box{{4 * cars * spacing_m, 4, 2}}, {{{0, 2, wall_m + 1}}}}});
    return scene;
}

Costs run(const Scene& scene) {
    const std::unique_ptr<Simulation> simulation = or_fail(Simulation::create(scene));
    const auto play_us = [&](int count) {
        return time_us([&] {
            for (int tick = 0; tick < count; ++tick) simulation->step();
        });
    };
    play_us(run_up_ticks);
    const double impact_us = play_us(impact_ticks);
    const double second_us = impact_us + play_us(ticks - impact_ticks);
    const bool should_swap = scene.props.size() > 1 && scene.cars[0].def.damage.model == DamageModel::swap;
    for (const CarId car : simulation->cars()) {
        if (should_swap && swap_panels(simulation->world(), car)[0].stage == SwapStage::intact)
            throw Failure("a car in the swap benchmark was not damaged");
    }
    return {impact_us / (cars * impact_ticks), second_us / (cars * ticks)};
}

Result<Measurement> swap_tick(const Subject& subject) {
    return catch_failure("", [&] {
        const DamageSettings swap{.model = DamageModel::swap};
        const std::array scenes = {fleet(subject.sedan, swap, true), fleet(subject.sedan, swap, false),
                                   fleet(subject.sedan, {.mode = DamageMode::invulnerable}, true)};
        std::array<Costs, 3> least{};
        for (int round = 0; round < rounds; ++round) {
            for (std::size_t scene = 0; scene < scenes.size(); ++scene) least[scene].keep_least(run(scenes[scene]));
        }
        const auto& [crashing, driving, unharmed] = least;
        return Measurement{crashing.second_us,
                           driving.second_us,
                           "the same car driving on at 56 km/h for that second, with no wall",
                           {{"first_150_ms_us", crashing.impact_us},
                            {"invulnerable_us", unharmed.second_us},
                            {"invulnerable_first_150_ms_us", unharmed.impact_us}}};
    });
}

const Registration registration("swap_tick", swap_tick);

} // namespace
} // namespace crumple::bench

#include "scene/sweep/trial.hpp"

#include "scene/sweep/referee.hpp"
#include "world/world_state.hpp"

#include <crumple/paint.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ctime>

namespace crumple::sweep {
namespace {

constexpr std::array<std::uint64_t, 4> pictured_ticks = {3, 8, 24, 90};
constexpr std::string_view trace_heading =
    "time_s,energy_j,sunk_m,piece_sunk_m,overlap_m,inverted_cells,live_cars,fastest_car_mps,moving\n";

double thread_cpu_s() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

void trace_tick(Simulation& simulation, const Referee& referee, const Outcome& outcome, SweepCrash& detail) {
    const WorldState& world = WorldState::of(simulation.world());
    int inverted_cells = 0;
    int live_cars = 0;
    float fastest_mps = 0;
    for (const auto& car : world.cars) {
        inverted_cells += car->lattice ? car->lattice->inverted_cell_count() : 0;
        live_cars += car->live ? 1 : 0;
        fastest_mps = std::max(fastest_mps, glm::length(car->state.velocity_mps));
    }
    const Depths& depths = referee.depths();
    detail.trace_csv += fmt::format("{:.3f},{:.0f},{:.3f},{:.3f},{:.3f},{},{},{:.3f},{}\n", world.time_s,
                                    referee.energy().energy_j(), depths.sunk_m, depths.piece_sunk_m, depths.overlap_m,
                                    inverted_cells, live_cars, fastest_mps, outcome.still_moving);
    if (outcome.finite && (referee.is_over() || std::ranges::count(pictured_ticks, world.tick) > 0))
        detail.frames.push_back(simulation.frame());
}

} // namespace

Result<std::unique_ptr<Simulation>> set_up(const Staging& staging, KnownKinds& kinds) {
    auto simulation = Simulation::create({.props = staging.props}, {.world = {.detail = DetailTier::low}});
    if (!simulation) return simulation;
    World& world = (*simulation)->world();
    if (const Status set = set_paint_settings(world, {.enabled = false}); !set) return set.error();
    WorldState& state = WorldState::of(world);
    for (const auto& [model, kind] : kinds) state.kinds.push_back(kind);
    for (const CarDef& def : staging.cars) {
        const Result<CarId> car = world.add_car(def);
        if (!car) return car.error();
        kinds[def.model.get()] = state.find(*car)->kind;
        set_controls(world, *car, {.brake = 1, .gear = 0});
    }
    return simulation;
}

void play_tick(const Staging& staging, Simulation& simulation) {
    const bool was_pressing = simulation.world().time_s() < staging.press_s;
    simulation.step();
    if (!was_pressing || simulation.world().time_s() < staging.press_s) return;
    const BodyId press = simulation.props().back();
    simulation.host().set_state(press, {simulation.host().state(press).pose});
    simulation.host().put_to_sleep(press);
}

Result<Outcome> run_trial(const SweepDef& def, const Crash& crash, KnownKinds& kinds, SweepCrash* detail) {
    const double start_s = thread_cpu_s();
    const Staging staging = stage_crash(def, crash);
    const auto simulation = set_up(staging, kinds);
    if (!simulation) return simulation.error();
    Outcome outcome{.number = crash.number,
                    .scenario = std::string(scenario_names[static_cast<int>(crash.scenario)]),
                    .speed_kmh = crash.speed_kmh,
                    .angle_deg = crash.angle_deg,
                    .from_origin_m = glm::length(crash.place_m)};
    for (const int model : staging.models) outcome.cars.push_back(def.cars[model].name);
    if (detail != nullptr) detail->trace_csv = trace_heading;
    Referee referee(staging, **simulation, outcome);
    while (!referee.is_over()) {
        play_tick(staging, **simulation);
        referee.observe();
        if (detail != nullptr) trace_tick(**simulation, referee, outcome, *detail);
    }
    referee.conclude();
    outcome.cpu_s = static_cast<float>(thread_cpu_s() - start_s);
    return outcome;
}

} // namespace crumple::sweep

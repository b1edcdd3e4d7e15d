// What cars take of the heap, as the allocator itself counts it: Jolt's share and the allocator's own are included.
#include "core/failure.hpp"
#include "slow_benchmarks.hpp"

#include <crumple/debris.hpp>
#include <crumple/derby.hpp>
#include <crumple/paint.hpp>
#include <crumple/repair.hpp>

#include <fmt/format.h>

#include <cstdlib>
#include <ctime>

#ifdef __SANITIZE_ADDRESS__
extern "C" std::size_t __sanitizer_get_current_allocated_bytes(); // NOLINT(*-reserved-identifier,*-identifier-naming)
#elif defined(__GLIBC__)
#include <malloc.h>
#endif

namespace crumple::bench {
namespace {

double heap_kb() {
#ifdef __SANITIZE_ADDRESS__
    return static_cast<double>(__sanitizer_get_current_allocated_bytes()) / 1000;
#elif defined(__GLIBC__)
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1000;
#else
    throw Failure("the heap can be measured only with the GNU C library");
#endif
}

void play(Simulation& simulation, float duration_s) {
    for (long ticks = std::lround(duration_s / simulation.world().tick_s()); ticks > 0; --ticks) simulation.step();
}

struct FleetCost {
    double model_kb = 0; // what the world works out for the first car, and shares
    double car_kb = 0;
    double wreck_kb = 0;
    double first_us = 0;
    double car_us = 0;
};

// The cars drive for a second, so that what they make only once they move is counted, and then meet a wall.
FleetCost fleet_cost(const SharedCarModel& model, DamageModel damage) {
    constexpr int cars = 50;
    constexpr float spacing_m = 8;
    constexpr float speed_mps = 56 / kmh_per_mps;
    const Pose wall{{0, 2, model->bounds_m.high.z + 2.2F * speed_mps + 1}};
    const Scene yard{.props = {flat_ground(), {{Box{{4 * cars * spacing_m, 4, 2}}, {wall}}}}};
    const std::unique_ptr<Simulation> simulation = or_fail(Simulation::create(yard));
    World& world = simulation->world();
    const auto add = [&](int place, float ahead_m) {
        const Pose start{{spacing_m * static_cast<float>(place), 0, ahead_m}};
        const CarId car = or_fail(world.add_car({model, {start, {0, 0, speed_mps}}, {}, {.model = damage}}));
        set_controls(world, car, {.throttle = 0.15F});
    };
    const auto show = [&] { return world.frame().cars.size(); };

    FleetCost cost;
    const double empty_kb = heap_kb();
    cost.first_us = time_us([&] { add(0, 2 * speed_mps); });
    world.step();
    cost.model_kb = heap_kb() - empty_kb;
    // The first car's crash makes all else that is shared.
    or_fail(prepare_paint(world, world.cars()[0]));
    play(*simulation, 1);
    show();

    const double before_kb = heap_kb();
    for (int car = 1; car <= cars; ++car) cost.car_us += time_us([&] { add(car, speed_mps); }) / cars;
    play(*simulation, 1);
    show();
    cost.car_kb = (heap_kb() - before_kb) / cars;
    if (world.status(world.cars().back())->health.overall < 1) throw Failure("a car met the wall too soon");
    play(*simulation, 1);
    show();
    cost.wreck_kb = (heap_kb() - before_kb) / cars;
    if (world.status(world.cars().back())->health.overall == 1) throw Failure("a car missed the wall");
    return cost;
}

Result<Measurement> car_memory(const Subject& subject) {
    return catch_failure("", [&] {
        Measurement measured{.baseline = "adding the first car of its model, which makes what they all share"};
        for (const auto& [name, damage] : {std::pair("swap", DamageModel::swap), std::pair("dent", DamageModel::dent),
                                           std::pair("lattice", DamageModel::lattice)}) {
            const FleetCost cost = fleet_cost(subject.sedan, damage);
            measured.us = cost.car_us;
            measured.baseline_us = cost.first_us;
            measured.figures[fmt::format("{}_undamaged_kb", name)] = cost.car_kb;
            measured.figures[fmt::format("{}_crashed_kb", name)] = cost.wreck_kb;
            measured.figures[fmt::format("{}_first_car_kb", name)] = cost.model_kb;
        }
        return measured;
    });
}

struct Stint {
    double tick_us = 0; // of processor time
    double mean_kb = 0;
    double peak_kb = 0;
    double mended_kb = 0;
};

// Wrecks come and go by the megabyte, which would hide a small leak. So a stint ends with every car mended.
Stint play_stint(Simulation& simulation, int duration_s) {
    World& world = simulation.world();
    Stint stint;
    const std::clock_t start = std::clock();
    for (int second = 0; second < duration_s; ++second) {
        play(simulation, 1);
        // As a game would, so that paint is drawn.
        simulation.frame();
        const double now_kb = heap_kb();
        stint.mean_kb += now_kb / duration_s;
        stint.peak_kb = std::max(stint.peak_kb, now_kb);
    }
    stint.tick_us = 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC * world.tick_s() / duration_s;
    for (const CarId car : world.cars()) or_fail(repair_all(world, car));
    clear_debris(world);
    stint.mended_kb = heap_kb();
    return stint;
}

Result<Measurement> derby_memory(const Subject& subject) {
    constexpr int stints = 6;
    constexpr int stint_minutes = 10;
    const DerbyDef derby{.cars = 8, .models = {subject.sedan}, .time_limit_s = infinity, .rejoin_after_s = 5};
    return catch_failure("", [&] {
        const double outside_kb = heap_kb();
        const std::unique_ptr<Simulation> simulation = or_fail(Simulation::create(or_fail(derby_scene(derby))));
        or_fail(prepare_paint(simulation->world(), simulation->cars()[0]));
        std::array<Stint, stints> played;
        for (int index = 0; index < stints; ++index) {
            played[index] = play_stint(*simulation, 60 * stint_minutes);
            fmt::print(stderr, "derby_memory: {:.0f} kB with every car mended, after {} of {} minutes\n",
                       played[index].mended_kb - outside_kb, (index + 1) * stint_minutes, stints * stint_minutes);
        }

        Measurement measured{played.back().tick_us, played.front().tick_us,
                             "a tick in the first ten minutes of the same hour of derby, against one in the last ten"};
        for (int index = 0; index < stints; ++index) {
            const int minute = (index + 1) * stint_minutes;
            measured.figures[fmt::format("mean_to_minute_{}_kb", minute)] = played[index].mean_kb - outside_kb;
            measured.figures[fmt::format("peak_to_minute_{}_kb", minute)] = played[index].peak_kb - outside_kb;
            measured.figures[fmt::format("mended_at_minute_{}_kb", minute)] = played[index].mended_kb - outside_kb;
        }
        measured.figures["growth_in_second_half_kb"] = played.back().mended_kb - played[stints / 2 - 1].mended_kb;
        measured.figures["cars"] = derby.cars;
        measured.figures["denting_impacts"] = simulation->derby()->denting_impacts;
        return measured;
    });
}

const Registration car_registration("car_memory", car_memory);
const SlowRegistration derby_registration("derby_memory", derby_memory);

} // namespace
} // namespace crumple::bench

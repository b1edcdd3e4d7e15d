#include "benchmark.hpp"

#include <crumple/hits.hpp>
#include <crumple/tools/crash.hpp>

namespace crumple::bench {
namespace {

constexpr int rounds = 20;
constexpr int most_ticks = 300;
constexpr float speed_mps = 56 / kmh_per_mps;

Result<Measurement> hand_hit(const Subject& subject) {
    const Scene crash = crash_scene({CrashTest::wall, speed_mps, subject.sedan});
    const Scene standing{.cars = {{{subject.sedan}}}, .props = {flat_ground()}};
    for (const Scene* scene : {&crash, &standing}) {
        if (const auto trial = Simulation::create(*scene); !trial) return trial.error();
    }
    Status status;
    const auto hit_us = [&](const HitDef& hit) {
        const std::unique_ptr<Simulation> simulation = *Simulation::create(standing);
        simulation->step();
        return time_us([&] {
            if (Status applied = apply_hit(simulation->world(), simulation->cars()[0], hit); !applied) status = applied;
            simulation->step();
        });
    };
    const auto crash_us = [&] {
        const std::unique_ptr<Simulation> simulation = *Simulation::create(crash);
        const auto is_live = [&] { return simulation->world().status(simulation->cars()[0])->lattice_live; };
        for (int tick = 0; tick < most_ticks && !is_live(); ++tick) simulation->step();
        return time_us([&] {
            for (int tick = 0; tick < most_ticks && is_live(); ++tick) simulation->step();
        });
    };
    const Bounds& bounds_m = subject.sedan->bounds_m;
    const HitDef wall{{0, 0.5F, bounds_m.high.z},
                      Vec3(0, 0, -1),
                      0.5F * subject.sedan->mass_kg * speed_mps * speed_mps,
                      0,
                      flat_hit_radius_m};
    Measurement measured = race(rounds, [&] { return hit_us(wall); }, crash_us);
    measured.baseline = "the wall crash of the same energy, for as long as its lattice is live";
    const Vec3 door_m(bounds_m.high.x, 0.6F, 0);
    const Measurement small = race(
        rounds, [&] { return hit_us({.point_m = door_m}); },
        [&] { return hit_us({.point_m = door_m, .energy_j = 60, .radius_m = 0.005F}); });
    measured.figures = {{"door_3_kj_us", small.us}, {"door_60_j_us", small.baseline_us}};
    if (!status) return status.error();
    return measured;
}

const Registration registration("hand_hit", hand_hit);

} // namespace
} // namespace crumple::bench

#include "core/failure.hpp"
#include "jointed_car.hpp"

#include <crumple/paint.hpp>
#include <crumple/tools/crash.hpp>

namespace crumple::bench {
namespace {

constexpr int rounds = 60;
constexpr int drawn_rounds = 15;

// Parts, glass, paint and debris are on. Paint marks are drawn when a renderer asks, which is timed beside the rest.
Result<Measurement> crash_tick(const Subject& subject) {
    const Scene scene = crash_scene({CrashTest::wall, crash_speed_mps, subject.sedan});
    if (const auto trial = Simulation::create(scene); !trial) return trial.error();
    const auto ours_us = [&](bool draws_paint) {
        const std::unique_ptr<Simulation> simulation = or_fail(Simulation::create(scene));
        const CarId car = simulation->cars()[0];
        or_fail(prepare_paint(simulation->world(), car));
        const double total_us = time_us([&] {
            for (int tick = 0; tick < crash_ticks; ++tick) {
                simulation->step();
                if (draws_paint) simulation->world().view(car);
            }
        });
        return total_us / crash_ticks;
    };
    JointedCrash baseline;
    Measurement measured = race(
        rounds, [&] { return ours_us(false); },
        [&] {
            baseline = crash_jointed_car(*subject.sedan);
            return baseline.tick_us;
        });
    const Measurement others = race(
        drawn_rounds, [&] { return ours_us(true); }, [&] { return crash_jointed_car(*subject.sedan, false).tick_us; });
    measured.figures = {{"with_paint_drawn_us", others.us}, {"baseline_without_parts_us", others.baseline_us}};
    measured.baseline = baseline.words;
    return measured;
}

const Registration registration("crash_tick", crash_tick);

} // namespace
} // namespace crumple::bench

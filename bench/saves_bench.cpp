#include "benchmark.hpp"

#include "core/failure.hpp"

#include <crumple/replay.hpp>
#include <crumple/tools/crash.hpp>

namespace crumple::bench {
namespace {

constexpr int rounds = 10;

// Throws Failure.
Measurement measure(const Subject& subject) {
    const Scene scene = crash_scene({CrashTest::wall, 56 / kmh_per_mps, subject.sedan});
    const auto crash_us = [&](Simulation& simulation) {
        return time_us([&] {
            for (int tick = 0; tick < 120; ++tick) simulation.step();
        });
    };
    Measurement measured = race(
        rounds,
        [&] {
            const auto simulation = or_fail(Simulation::create(scene));
            or_fail(start_recording(simulation->world(), simulation->host()));
            return crash_us(*simulation);
        },
        [&] { return crash_us(*or_fail(Simulation::create(scene))); });
    measured.baseline = "the same two seconds of a wall crash, unrecorded";

    const auto wreck = or_fail(Simulation::create(scene));
    crash_us(*wreck);
    World& world = wreck->world();
    Bytes bytes;
    const auto figure = [&](const std::string& name, const auto& encode, const auto& restore) {
        const Measurement both = race(
            rounds, [&] { return time_us([&] { bytes = or_fail(encode()); }); },
            [&] { return time_us([&] { or_fail(restore()); }); });
        measured.figures[name + "_encode_us"] = both.us;
        measured.figures[name + "_restore_us"] = both.baseline_us;
        measured.figures[name + "_bytes"] = static_cast<double>(bytes.size());
    };
    figure(
        "snapshot", [&] { return encode_snapshot(world, wreck->host()); },
        [&] { return restore_snapshot(world, wreck->host(), bytes); });
    figure(
        "damage", [&] { return encode_damage(world, wreck->cars()[0]); },
        [&] { return restore_damage(world, wreck->cars()[0], bytes); });
    return measured;
}

Result<Measurement> saves(const Subject& subject) {
    return catch_failure("", [&] { return measure(subject); });
}

const Registration registration("saves", saves);

} // namespace
} // namespace crumple::bench

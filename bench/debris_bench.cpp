#include "benchmark.hpp"
#include "core/failure.hpp"
#include "jolt/physics.hpp"
#include "world/debris_field.hpp"
#include "world/world_state.hpp"

#include <crumple/debris.hpp>
#include <crumple/jolt.hpp>
#include <crumple/world.hpp>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>

namespace crumple::bench {
namespace {

constexpr int pieces = 2000;
constexpr int rounds = 9;
constexpr int ticks = 90; // from the launch, through the flight, into the first bounces
constexpr float tick_s = 1.0F / 60;
constexpr float size_m = 0.035F;
constexpr Vec3 ground_size_m{200, 2, 200};

// They are far enough apart that the baseline's bodies seldom meet.
std::vector<debris::Launch> launches() {
    Random random(1);
    std::vector<debris::Launch> all(pieces);
    for (debris::Launch& launch : all) {
        const Vec3 position_m{random.between(-20, 20), random.between(0.8F, 1.5F), random.between(-20, 20)};
        const Vec3 velocity_mps{random.between(-4, 4), random.between(4, 7), random.between(-4, 4)};
        launch = {DebrisKind::shard, position_m, position_m - Vec3(0.25F, 0, 0), velocity_mps, Vec3(1), size_m};
    }
    return all;
}

template <class Tick>
double us_per_tick(const Tick& tick) {
    const double us = time_us([&] {
        for (int left = ticks; left > 0; --left) tick();
    });
    return us / ticks;
}

// A world with no cars, whose whole tick is timed.
struct Litter {
    Litter() {
        or_fail(host->add_body({Box{ground_size_m}, {{{0, -1, 0}}}}));
        for (const debris::Launch& launch : launches()) field.add(launch);
    }
    double us_per_step() {
        return us_per_tick([&] { world.step(); });
    }

    std::unique_ptr<JoltHost> host = JoltHost::create();
    World world{*host};
    debris::Field& field = debris_field(WorldState::of(world));
};

double jolt_us_per_tick() {
    const std::unique_ptr<jolt::Physics> owned = jolt::own_physics({});
    jolt::Physics& physics = *owned;
    physics.bodies().CreateAndAddBody({new JPH::BoxShape(jolt::to_jolt(0.5F * ground_size_m)), JPH::Vec3(0, -1, 0),
                                       JPH::Quat::sIdentity(), JPH::EMotionType::Static, jolt::layers::fixed},
                                      JPH::EActivation::DontActivate);
    const JPH::ShapeRefC chip = new JPH::BoxShape({size_m / 2, 0.002F, size_m / 2}, 0.001F);
    for (const debris::Launch& launch : launches()) {
        JPH::BodyCreationSettings settings(chip, jolt::to_jolt(launch.position_m), JPH::Quat::sIdentity(),
                                           JPH::EMotionType::Dynamic, jolt::layers::moving);
        settings.mLinearVelocity = jolt::to_jolt(launch.velocity_mps);
        settings.mRestitution = 0.3F;
        physics.bodies().CreateAndAddBody(settings, JPH::EActivation::Activate);
    }
    physics.system().OptimizeBroadPhase();
    return us_per_tick([&] { physics.step(tick_s); });
}

Measurement measure() {
    Measurement result = race(rounds, [] { return Litter().us_per_step(); }, jolt_us_per_tick);
    result.baseline = "2,000 Jolt boxes on the same throws, without swept collision";

    Litter litter;
    litter.world.step();
    const auto frame_us = [&] { return us_per_tick([&] { return litter.world.frame(); }); };
    result.figures["flying_frame_us"] = race(rounds, frame_us, frame_us).us;
    Litter counted;
    for (int left = ticks; left > 0; --left) {
        counted.world.step();
        result.figures["flying_share"] += static_cast<double>(counted.field.flying_count()) / pieces / ticks;
    }
    while (counted.field.flying_count() > 0) counted.world.step();
    Litter swept;
    clear_debris(swept.world);
    const Measurement resting =
        race(rounds, [&] { return counted.us_per_step(); }, [&] { return swept.us_per_step(); });
    result.figures["settled_tick_us"] = resting.us;
    result.figures["empty_tick_us"] = resting.baseline_us;
    return result;
}

const Registration registration("debris_tick", [](const Subject&) { return catch_failure("", measure); });

} // namespace
} // namespace crumple::bench

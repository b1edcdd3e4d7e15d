// The sound of real simulations.
#include "listening.hpp"
#include "support/stock_car.hpp"

#include <gtest/gtest.h>
#include <crumple/scene.hpp>

#include <fstream>

namespace crumple::test {
namespace {

class Drive : public testing::Test, protected Studio {
protected:
    void start(float speed_kmh, const std::vector<SceneProp>& props) {
        Scene scene{.cars = {{.def = {.model = stock_car()}}}, .props = props};
        scene.cars[0].def.state.velocity_mps = {0, 0, speed_kmh / kmh_per_mps};
        clear();
        simulation = or_fail(Simulation::create(scene));
    }

    // As heard from behind the car.
    Samples drive(const Controls& controls, float length_s) {
        World& world = simulation->world();
        set_controls(world, simulation->cars()[0], controls);
        Samples samples;
        for (long count = std::lround(length_s / frame_s); count > 0; --count) {
            simulation->step();
            frame = simulation->frame();
            events.assign(world.events().begin(), world.events().end());
            readings = sound::take_readings(world);
            listener = {.position_m = frame.cars[0].pose.position_m + Vec3(0, 2, -6),
                        .velocity_mps = frame.cars[0].velocity_mps};
            const Samples more = record(frame_s);
            samples.insert(samples.end(), more.begin(), more.end());
        }
        if (const char* file = std::getenv("SOUND_DUMP"))
            std::ofstream(file, std::ios::app).write(reinterpret_cast<const char*>(samples.data()), samples.size() * 8);
        return samples;
    }

    std::unique_ptr<Simulation> simulation;
};

SceneProp wall(Vec3 centre_m, Vec3 size_m) {
    return {.body = {.shape = Box{size_m}, .state = {.pose = {centre_m}}}};
}

TEST_F(Drive, TheEngineIdlesAndThenPulls) {
    start(0, {flat_ground()});
    const float idling = level(drive({}, 0.7F));
    EXPECT_GT(idling, 0.005F);
    EXPECT_EQ(readings.engines.at(0).load, 0);
    EXPECT_GT(level(drive({.throttle = 1}, 4)), 2 * idling);
    EXPECT_EQ(readings.engines.at(0).load, 1);
}

TEST_F(Drive, ReversingOnTheBrakePedalLoadsTheEngine) {
    start(0, {flat_ground()});
    drive({.brake = 1, .brake_reverses = true}, 1.5F);
    EXPECT_EQ(readings.engines.at(0).load, 1);
}

TEST_F(Drive, AHandbrakeSlideSoundsOfItsSurface) {
    const auto slide = [&](SurfaceId surface) {
        start(70, {flat_ground(surface)});
        drive({.handbrake = 1, .gear = 0}, 0.6F);
        return Spectrum(drive({.handbrake = 1, .gear = 0}, 0.4F));
    };
    EXPECT_GT(slide(SurfaceId::tarmac).share_between(700, 1300), 0.5F);
    EXPECT_GT(slide(SurfaceId::gravel).share_between(1300, 12000), 0.5F);
    EXPECT_LT(slide(SurfaceId::snow).share_between(700, 12000), 0.2F);
}

TEST_F(Drive, AFasterCrashIsLouder) {
    float last = 0;
    for (const float speed_kmh : {8.0F, 25.0F, 70.0F}) {
        start(speed_kmh, {flat_ground(), wall({0, 1, 3.5F}, {8, 2, 1})});
        const Samples samples = drive({.gear = 0}, 1.5F);
        EXPECT_GT(level(samples), 1.4F * last) << speed_kmh;
        EXPECT_LE(peak(samples), 1);
        last = level(samples);
    }
}

} // namespace
} // namespace crumple::test

// What the manual's samples take for granted: a world, a car in it, and a folder with the files that they name.
#pragma once

#include "support/stock_car.hpp"

#include <crumple/hits.hpp>
#include <crumple/jolt.hpp>
#include <crumple/world.hpp>

#include <gtest/gtest.h>

namespace crumple::test {

struct Stage {
    void run_for(float duration_s) {
        for (const double until_s = world.time_s() + duration_s; world.time_s() < until_s;) world.step();
    }

    // It lands in the next tick.
    void hit_nose(CarId target, float energy_j) {
        const Vec3 nose_m = world.status(target)->state.pose.position_m + Vec3(0, 0.6F, 2.3F);
        ASSERT_TRUE(apply_hit(world, target, {.point_m = nose_m, .direction = Vec3(0, 0, -1), .energy_j = energy_j}));
    }

    float health(CarId target) const { return world.status(target)->health.overall; }

    const SharedCarModel model = stock_car();
    const std::unique_ptr<JoltHost> host = JoltHost::create();
    const BodyId ground = or_fail(host->add_body({Box{{500, 2, 500}}, {{{0, -1, 0}}}}));
    World world{*host};
    const CarId car = or_fail(world.add_car({model}));
    const float frame_s = 1.0F / 60;
};

class InFolder {
public:
    InFolder() { std::filesystem::current_path(folder_.path()); }
    ~InFolder() {
        std::error_code ignored;
        std::filesystem::current_path(before_, ignored);
    }
    InFolder(const InFolder&) = delete;
    InFolder& operator=(const InFolder&) = delete;

private:
    std::filesystem::path before_ = std::filesystem::current_path();
    ScratchFolder folder_;
};

// A test is named after the page that quotes it.
class Samples : public testing::Test, public Stage, InFolder {};
class SamplesWithNoWorld : public testing::Test, InFolder {};

} // namespace crumple::test
